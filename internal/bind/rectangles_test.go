package bind_test

import (
	"image"
	"slices"
	"testing"
)

func TestFewRectanglesCoverWhatChangedAndLittleElse(t *testing.T) {
	dirtyAfter := func(limit int) (rects []image.Rectangle, texels int) {
		s := newCharacter(t, "human", "mannequin")
		s.TakeDirty(1)
		s.strike("chest", "rifle") // which goes through, to another part of the atlas
		rects = s.TakeDirty(limit)
		for _, r := range rects {
			texels += r.Dx() * r.Dy()
		}
		return rects, texels
	}
	all, changed := dirtyAfter(4096)
	for _, limit := range []int{1, 3, 8} {
		few, texels := dirtyAfter(limit)
		if len(few) != limit || limit == 8 && texels > changed*5/4 {
			t.Errorf("%d rectangles have %d texels, where %d changed", len(few), texels, changed)
		}
		for _, r := range all {
			if !slices.ContainsFunc(few, r.In) {
				t.Errorf("%v is not among %v", r, few)
			}
		}
	}
}

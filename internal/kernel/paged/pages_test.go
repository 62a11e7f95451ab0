package paged_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/internal/kernel/paged"
)

// drawPlane also returns the same values in a plain list.
func drawPlane(t *rapid.T, size int) (*paged.Plane[uint16], []uint16) {
	plane, plain := &paged.Plane[uint16]{Grid: paged.NewGrid(size)}, make([]uint16, size*size)
	for range rapid.IntRange(0, 8).Draw(t, "strokes") {
		first, length := rapid.IntRange(0, len(plain)-1).Draw(t, "first"), rapid.IntRange(1, 3*size).Draw(t, "length")
		for index := first; index < min(first+length, len(plain)); index++ {
			plain[index] = uint16(index + length)
			*plane.Ref(index) = plain[index]
		}
	}
	if rapid.IntRange(0, 3).Draw(t, "dense") == 3 {
		plane.Dense()
	}
	return plane, plain
}

func drawSize(t *rapid.T) int { return rapid.SampledFrom([]int{64, 49, 50, 17, 1}).Draw(t, "size") }

func TestFrameHoldsTheNearestTexels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := drawSize(t)
		plane, plain := drawPlane(t, size)
		nearest := func(x int) int { return min(max(x-paged.Border, 0), size-1) }
		var got, want paged.Frame[uint16]
		for page := range plane.Pages() {
			corner := plane.Rect(page).Min
			for y := range want {
				for x := range want {
					want[y][x] = plain[nearest(corner.Y+y)*size+nearest(corner.X+x)]
				}
			}
			holds := plane.ReadFrame(&got, page)
			if got != want || !holds && want != (paged.Frame[uint16]{}) {
				t.Fatalf("page %d is %v (%v), want %v", page, got, holds, want)
			}
		}
	})
}

func TestCopyingEveryPageCopiesThePlane(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := drawSize(t)
		to, had := drawPlane(t, size)
		from, want := drawPlane(t, size)
		differs := make([]bool, to.Pages())
		for index := range want {
			if had[index] != want[index] {
				differs[index/size/paged.Size*to.Columns+index%size/paged.Size] = true
			}
		}
		for page := range to.Pages() {
			if changed := to.CopyPage(from, page); changed != differs[page] {
				t.Fatalf("page %d changed: %v", page, changed)
			}
		}
		if !slices.Equal(to.Dense(), want) {
			t.Fatal("the planes differ")
		}
	})
}

package shell

import (
	"image"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/sim/mesh"
)

func TestAMaskIsChosenSavedAndWatched(t *testing.T) {
	a := sitDownToCase(t, "whole", "")
	paint := func(shade byte, width int) {
		var file strings.Builder
		row := &image.Gray{Pix: []byte{shade, shade}, Stride: width, Rect: image.Rect(0, 0, width, 1)}
		if png.Encode(&file, row) != nil || os.WriteFile(a.path("mask.png"), []byte(file.String()), 0o600) != nil {
			t.Fatal("the mask could not be written")
		}
	}
	paints := func(want mesh.Kind) func() bool {
		return func() bool {
			loaded := a.look().Model
			if loaded == nil || loaded.Mesh.Parts()[0].Mask == nil {
				return false
			}
			kind, _ := loaded.Mesh.Parts()[0].Mask(0, [3]float32{1})
			return kind == want
		}
	}
	paint(255, 1)
	a.Click("Target section")
	a.Click("Parts section")
	a.expect("need a mask")
	a.Key("P", 0)
	a.ClickAt(a.Center("Viewport"))
	a.Click("Mask image…")
	a.name(a.path("mask.png"))
	a.until("cloth", paints(mesh.Cloth))
	a.Find("mask")
	equal(t, "the hint stays", a.Shows("need a mask"), false)
	a.saveAndReplay()
	if saved, _ := os.ReadFile(a.path("my fight.json")); !strings.Contains(string(saved), `: "mask.png"`) {
		t.Errorf("the mask's path is not in:\n%s", saved)
	}
	paint(0, 2)
	a.until("the repainted mask", paints(mesh.Flesh))
}

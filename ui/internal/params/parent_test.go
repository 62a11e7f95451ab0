package params

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/flaybench/flaybench/sim/tissue"
)

func TestAValueGoesBackToItsParents(t *testing.T) {
	f := open(t, tall)
	f.Click("Extends")
	f.Click("human")
	if f.doc.Preset().Viscera.Gravity != 18 || !f.Shows("not inherited") {
		t.Fatal("extending did not keep the values as the preset's own")
	}
	f.Click("Inherit viscera.gravity")
	if gravity := f.doc.Preset().Viscera.Gravity; gravity != 9.81 {
		t.Errorf("gravity is %g", gravity)
	}
	f.Click("Extends")
	f.Click("Inherit every value")
	if saved := f.doc.Preset().EncodeFor(""); bytes.Count(saved, []byte(":")) != 3 {
		t.Errorf("more is left than the format, the name and the parent:\n%s", saved)
	}
}

func TestAnImageIsChosenAndCleared(t *testing.T) {
	f, path := open(t, tall), filepath.Join(t.TempDir(), "fibres.png")
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, 2, 2))) // memory takes any write
	if err := os.WriteFile(path, file.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	f.Browse = func(_ string, _ []string, accept func(string) error) {
		if accept(path+".gone") == nil || accept(path) != nil {
			t.Error("the missing image was taken, or the good one refused")
		}
	}
	f.Click("Surface to texture")
	f.Click("Blood")
	f.Click("textures.blood.normal")
	if textures := f.doc.Preset().Textures; textures.Blood.Normal == nil || textures.Layers[tissue.Skin].Normal != nil {
		t.Fatalf("got %+v", textures)
	}
	f.Click("Clear textures.blood.normal")
	if f.doc.Preset().Textures.Blood.Normal != nil {
		t.Error("the image stayed")
	}
}

package model

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/sim/mesh"
)

func plainPNG(shade color.NRGBA) []byte {
	pixel := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	pixel.SetNRGBA(0, 0, shade)
	var file bytes.Buffer
	must(png.Encode(&file, pixel))
	return file.Bytes()
}

func TestAMasksColoursAreKinds(t *testing.T) {
	plain, folder := mustLoad(t, "testdata/cases/whole.gltf"), t.TempDir()
	for shade, want := range map[color.NRGBA]mesh.Kind{
		{0, 0, 0, 255}: mesh.Flesh, {255, 0, 0, 255}: mesh.Flesh, {127, 127, 127, 255}: mesh.Flesh, {0, 0, 127, 255}: mesh.Flesh,
		{255, 255, 255, 255}: mesh.Cloth, {0, 255, 0, 255}: mesh.Cloth, {128, 128, 255, 255}: mesh.Cloth,
		{0, 0, 255, 255}: mesh.Armor, {127, 127, 255, 255}: mesh.Armor, {255, 255, 255, 0}: unpainted,
	} {
		path := save(folder, "mask.png", plainPNG(shade))
		painted, err := plain.WithKindMasks(t.Context(), map[string]string{"*": path})
		must(err)
		kind, ok := painted.Mesh.Parts()[0].Mask(0, [3]float32{1})
		if kind != want || ok != (want != unpainted) || !slices.Contains(painted.Files, path) {
			t.Errorf("%v gives %v, %v, from the files %q", shade, kind, ok, painted.Files)
		}
	}
	if plain.Mesh.Parts()[0].Mask != nil || plain.Parts[0].KindMask != nil {
		t.Error("the original is painted too")
	}
}

func TestABadMaskIsRefusedWithItsCause(t *testing.T) {
	whole, bare, folder := mustLoad(t, "testdata/cases/whole.gltf"), mustLoad(t, "testdata/cases/sleeve.gltf"), t.TempDir()
	white := plainPNG(color.NRGBA{255, 255, 255, 255})
	good, other := save(folder, "good.png", white), save(folder, "other.png", white)
	for want, paths := range map[string]map[string]string{
		"none.png":          {"*": folder + "/none.png"},
		"not a PNG":         {"*": save(folder, "text.png", []byte("hello"))},
		"damaged":           {"*": save(folder, "cut.png", white[:len(white)-20])},
		"the nearest is":    {"Bodie": good},
		"equally well":      {"*": good, "**": other},
		"needs the path of": {"*": ""},
	} {
		if _, err := whole.WithKindMasks(t.Context(), paths); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gives %v, want %q", paths, err, want)
		}
	}
	if _, err := bare.WithKindMasks(t.Context(), map[string]string{"Body": good}); err == nil || !strings.Contains(err.Error(), "no UVs") {
		t.Errorf("a part without UVs gives %v", err)
	}
}

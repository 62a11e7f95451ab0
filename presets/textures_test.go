package presets_test

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

func pngOf(picture image.Image) string {
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // memory takes any write
	return file.String()
}

func greyPNG(width int) string { return pngOf(image.NewGray(image.Rect(0, 0, width, 1))) }

func TestImagesLeadFromTheFileThatNamesThem(t *testing.T) {
	in := folderWith(t, map[string]string{
		"base/m.png": greyPNG(1), "base/n.png": greyPNG(2), "kids/m.png": greyPNG(3),
		"base/p.json": `{"format": 2, "textures": {"muscle": {"color": "m.png", "normal": "n.png", "size_mm": 9}}}`,
		"kids/k.json": `{"format": 2, "extends": "../base/p.json", "textures": {"muscle": {"normal": null}, "blood": {"color": "m.png"}}}`,
	})
	kid := load(t, in("kids/k.json"))
	muscle, blood := kid.Textures.Layers[tissue.Muscle], kid.Textures.Blood
	if muscle.Color.Pixels.Rect.Dx() != 1 || muscle.Normal != nil || muscle.SizeMM != 9 || blood.Color.Pixels.Rect.Dx() != 3 {
		t.Errorf("got %+v and %+v", muscle, blood)
	}
	want := `{"format":2,"extends":"base/p.json","textures":{"muscle":{"normal":null},"blood":{"color":"kids/m.png"}}}`
	if got := squeezed(kid.EncodeFor(in("top.json"))); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if load(t, in("base/p.json")).Textures.Layers[tissue.Muscle].Color.Pixels != muscle.Color.Pixels {
		t.Error("the same file was decoded twice")
	}
	if files := kid.Files(); len(files) != 5 {
		t.Errorf("its files are %v", files)
	}
}

func TestEveryKindOfImageKeepsItsColour(t *testing.T) {
	pixel, want := image.Rect(0, 0, 1, 1), color.NRGBA{200, 100, 50, 255}
	opaque := &image.RGBA{Pix: []byte{200, 100, 50, 255}, Stride: 4, Rect: pixel}
	var photo bytes.Buffer
	_ = jpeg.Encode(&photo, opaque, &jpeg.Options{Quality: 100}) // memory takes any write
	files := map[string]string{
		"opaque": pngOf(opaque), "photo": photo.String(), "palette": pngOf(image.NewPaletted(pixel, color.Palette{want})),
		"deep and clear": pngOf(&image.NRGBA64{Pix: []byte{200, 0, 100, 0, 50, 0, 0, 0}, Stride: 8, Rect: pixel}),
	}
	in := folderWith(t, files)
	for name := range files {
		loaded, err := presets.LoadImage(in(name))
		if err != nil {
			t.Fatal(err)
		}
		for channel, value := range []int{200, 100, 50} {
			if off := int(loaded.Pixels.Pix[channel]) - value; off < -2 || off > 2 {
				t.Errorf("%s is %v", name, loaded.Pixels.Pix)
			}
		}
	}
}

func TestABadImageIsRefusedByPlaceAndCause(t *testing.T) {
	const header = 33 // bytes: enough to learn the size, and no pixels
	in := folderWith(t, map[string]string{"wide.png": greyPNG(4097)[:header], "cut.png": greyPNG(9)[:header], "a.tga": "\x00\x00\x02"})
	for name, cause := range map[string]string{
		"wide.png": "4097 × 1 pixels is over the limit of 4096", "cut.png": "cannot be decoded", "a.tga": "not a PNG or JPEG", "gone.png": "",
	} {
		_, err := presets.Parse(in("p.json"), []byte(fileWith("textures.fat.color", `"`+name+`"`)))
		for _, part := range []string{"p.json:1:36: textures.fat.color: ", name + ": ", cause} {
			if err == nil || !strings.Contains(err.Error(), part) {
				t.Errorf("no %q in %v", part, err)
			}
		}
	}
}

func TestAGameSuppliesFilesFromAnywhere(t *testing.T) {
	pack := fstest.MapFS{
		"gore/base.json": {Data: []byte(`{"format": 2, "extends": "realistic", "textures": {"skin": {"color": "../art/s.png"}}}`)},
		"art/s.png":      {Data: []byte(greyPNG(7))},
	}
	for _, prefix := range []string{"", "res://"} {
		p, err := presets.ParseWith(prefix+"gore/orc.json", []byte(`{"format": 2, "extends": "base.json"}`), func(path string) ([]byte, error) {
			return pack.ReadFile(strings.TrimPrefix(path, prefix))
		})
		if err != nil || p.Textures.Layers[tissue.Skin].Color.Pixels.Rect.Dx() != 7 {
			t.Errorf("with the prefix %q: %v", prefix, err)
		}
	}
}

func TestImagesChangeNoDigestAndNoSavedActor(t *testing.T) {
	plain := presets.Default()
	textured := plain.Clone()
	for _, slot := range tables.ImageSlots() {
		slot.SetImage(textured, &presets.Image{Pixels: image.NewNRGBA(image.Rect(0, 0, 2, 2))})
	}
	textured.Textures.Layers[tissue.Fat].SizeMM = 7
	var digests [2]uint64
	var saved [2][]byte
	for i, p := range []*presets.Preset{plain, textured} {
		actor, err := sim.NewSlab(p, tissue.Limb)
		if err != nil {
			t.Fatal(err)
		}
		axe, _ := p.Weapon("axe")
		actor.Hit(vec.Vec2{X: 0.5, Y: 0.5}, axe)
		digests[i] = actor.Digest()
		saved[i], _ = actor.MarshalBinary() // a slab always saves
	}
	if digests[0] != digests[1] || len(saved[0]) == 0 || !bytes.Equal(saved[0], saved[1]) {
		t.Errorf("the digests are %x, and the saved actors have %d and %d bytes", digests, len(saved[0]), len(saved[1]))
	}
}

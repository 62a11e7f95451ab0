package godot

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"
)

const pictureSize = "320x320"

type camera struct {
	Eye, LookAt [3]float32
	Degrees     float32
}

func (c camera) flags() []string {
	point := func(p [3]float32) string { return fmt.Sprintf("%g,%g,%g", p[0], p[1], p[2]) }
	return []string{"--eye=" + point(c.Eye), "--look-at=" + point(c.LookAt), fmt.Sprintf("--fov=%g", c.Degrees)}
}

func (p *project) testPictures(t *testing.T, renderer string) {
	t.Helper()
	folder := t.ArtifactDir()
	view := camera{Eye: [3]float32{0.15, 1.4, 0.9}, LookAt: [3]float32{0, 1.3, 0}, Degrees: 55}
	flags := []string{"--rendering-method", renderer, "--resolution", pictureSize, "--fixed-fps", "15"}
	if used := play[string](t, p, flags, "pictures.gd", map[string]any{"Folder": folder, "Camera": view}); used != renderer {
		t.Skipf("Godot fell back to %s", used)
	}
	reference := filepath.Join(folder, "workbench.png")
	arguments := []string{"render", "--pass=layers", "--preset=realistic", "--script=wounds.json", "--size=" + pictureSize, "--out", reference}
	p.runWorkbench(t, append(arguments, view.flags()...)...)
	read := func(name string) image.Image { return readPicture(t, filepath.Join(folder, name)) }

	wounded, agreed := compareLayers(read("layers.png"), read("workbench.png"))
	t.Logf("the layers agree on %d of %d wounded pixels", agreed, wounded)
	if wounded < 500 || agreed*100 < wounded*97 {
		t.Fail()
	}
	// In Compatibility a few hundred pixels of skin differ slightly. A wrong material changes many thousands.
	if changed := countChanged(read("own.png"), read("unhurt.png")); changed > 1000 {
		t.Errorf("%d pixels of an unhurt body differ from Godot's own drawing of it", changed)
	}
	if changed := countChanged(read("unhurt.png"), read("hurt.png")); changed < 200 {
		t.Errorf("wounds change only %d pixels", changed)
	}
}

// compareLayers counts the pixels that are wounded in either picture, and those of them that agree.
func compareLayers(got, want image.Image) (wounded, agreed int) {
	const firstWound = 3
	labels := color.Palette{}
	for _, rgb := range []uint32{0x000000, 0x808080, 0x00ff00, 0xff8080, 0xffff00, 0xff0000, 0xffffff, 0x800080, 0x0000ff} {
		labels = append(labels, color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff})
	}
	for y := range want.Bounds().Dy() {
		for x := range want.Bounds().Dx() {
			ours, theirs := labels.Index(got.At(x, y)), labels.Index(want.At(x, y))
			if max(ours, theirs) < firstWound {
				continue
			}
			wounded++
			if ours == theirs {
				agreed++
			}
		}
	}
	return wounded, agreed
}

func countChanged(a, b image.Image) (changed int) {
	differ := func(a, b uint32) bool { return max(a, b)-min(a, b) > 12<<8 }
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			r1, g1, b1, _ := a.At(x, y).RGBA()
			r2, g2, b2, _ := b.At(x, y).RGBA()
			if differ(r1, r2) || differ(g1, g2) || differ(b1, b2) {
				changed++
			}
		}
	}
	return changed
}

func readPicture(t *testing.T, path string) image.Image {
	t.Helper()
	file, err := os.Open(path)
	check(t, err)
	picture, err := png.Decode(file)
	check(t, err)
	check(t, file.Close())
	return picture
}

func writeSquare(t *testing.T, path string) {
	t.Helper()
	file, err := os.Create(path)
	check(t, err)
	check(t, png.Encode(file, image.NewGray(image.Rect(0, 0, 8, 8))))
	check(t, file.Close())
}

package main

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/testing/systest"
)

var drawWith = flag.String("draw-with", "", "a released workbench, to draw the reference pictures that testdata/pictures lacks")

// referencePictures holds the arguments of render for each.
var referencePictures = map[string]string{
	"slab-bullet":       "--preset human --script bullet",
	"slab-slash":        "--preset zombie --script slash --lighting night",
	"slab-shotgun":      "--preset creature --script shotgun --yaw 40 --lighting daylight",
	"slab-peel":         "--preset reference --script peel",
	"slab-normals":      "--preset heavy --script burst --texture normal",
	"guts":              "--preset human --script spill --tick 90 --view strands --zoom 1.5",
	"character-body":    "--preset human --script assault --view character",
	"character-shot":    "--preset human --script assault --tick 20 --view wounds --zoom 2",
	"character-bruise":  "--preset human --script assault --tick 70 --view wounds",
	"character-slash":   "--preset zombie --script assault --tick 170 --view wounds --lighting daylight",
	"character-shotgun": "--preset creature --script assault --tick 140 --view wounds --yaw 45 --lighting night",
	"character-plain":   "--preset reference --script assault --tick 170 --view wounds --zoom 0.6",
	"character-rim-lit": "--preset heavy --script assault --tick 170 --view wounds --zoom 2.5 --yaw 0 --lighting night",
	"character-masks":   "--preset testdata/pictures/masks-only.json --script assault --tick 170 --view wounds --zoom 0.6",
}

func TestReleasedPresetsLookAsTheyDid(t *testing.T) {
	for name, arguments := range referencePictures {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			render := func(program, path string) {
				systest.Run(t, program, append([]string{"render", "--size", "200x150", "--out", path}, strings.Fields(arguments)...)...)
			}
			reference, drawn := filepath.Join("testdata", "pictures", name+".png"), filepath.Join(t.ArtifactDir(), name+".png")
			if _, err := os.Stat(reference); err != nil && *drawWith != "" {
				render(*drawWith, reference)
			}
			render("workbench", drawn)
			if err := comparePictures(readPicture(t, reference), readPicture(t, drawn)); err != nil {
				t.Errorf("%v; go test -artifacts keeps the new picture", err)
			}
		})
	}
}

// comparePictures forgives rounding and a few edge pixels, but neither a faint wide change nor a strong small one.
func comparePictures(want, got *image.RGBA) error {
	const visibleLevels, mostVisiblePixels, mostMeanLevels = 8, 45, 0.15
	if got.Rect != want.Rect {
		return fmt.Errorf("the picture is %v, want %v", got.Rect.Size(), want.Rect.Size())
	}
	var visible, total int
	for pixel := 0; pixel < len(want.Pix); pixel += 4 {
		levels := 0
		for channel := pixel; channel < pixel+3; channel++ {
			gap := int(got.Pix[channel]) - int(want.Pix[channel])
			levels = max(levels, gap, -gap)
		}
		total += max(levels-1, 0)
		if levels > visibleLevels {
			visible++
		}
	}
	mean := float64(total) / float64(len(want.Pix)/4)
	if visible > mostVisiblePixels || mean > mostMeanLevels {
		return fmt.Errorf("%d pixels changed visibly (%d may), and the mean change beyond rounding is %.2f levels (%g may be)",
			visible, mostVisiblePixels, mean, mostMeanLevels)
	}
	return nil
}

func TestPictureToleranceIsTight(t *testing.T) {
	want := readPicture(t, "testdata/pictures/character-body.png")
	for _, change := range []struct {
		name           string
		pixels, levels int
		forgiven       bool
	}{
		{"rounding", 30000, 1, true},
		{"a few edge pixels", 20, 60, true},
		{"a faint tint on the body", 4000, 3, false},
		{"a lost wound", 64, 20, false},
	} {
		got := readPicture(t, "testdata/pictures/character-body.png")
		for pixel := range change.pixels {
			got.Pix[4*pixel] += uint8(change.levels)
		}
		if err := comparePictures(want, got); (err == nil) != change.forgiven {
			t.Errorf("%s: %v", change.name, err)
		}
	}
}

func readPicture(t *testing.T, path string) *image.RGBA {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	picture := image.NewRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	return picture
}

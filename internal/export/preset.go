package export

import (
	"image"
	"strings"

	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/presets"
)

const presetName = "preset.json"

// presetFiles lists a preset that stands alone, and its images.
func presetFiles(preset *presets.Preset) []output {
	text, images := standalone(preset)
	return append(images, output{
		File:   File{Name: presetName, About: "The whole preset, which needs no file but its images here."},
		encode: func() ([]byte, error) { return text, nil },
	})
}

// standalone returns a preset's text, and copies of its images.
// The text names no file outside the export, which can then be moved or kept.
func standalone(preset *presets.Preset) (text []byte, images []output) {
	flat := preset.Clone()
	flat.SetParent(nil)
	for _, slot := range tables.ImageSlots() {
		own := slot.Image(preset)
		if own == nil {
			continue
		}
		space := linear
		if slot.SRGB {
			space = srgb
		}
		name, about := strings.ReplaceAll(slot.Key, ".", "_"), "The preset's "+slot.Key+". "+slot.Help
		copied := png(name, about, space, Channels{}, func() image.Image { return own.Pixels })
		images = append(images, copied)
		slot.SetImage(flat, &presets.Image{Path: copied.Name, Pixels: own.Pixels})
	}
	return flat.EncodeFor(""), images
}

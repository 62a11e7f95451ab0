package export

import (
	"image"
	"strings"

	"github.com/flaybench/flaybench/presets"
)

// standalone returns a preset's text for the manifest, and copies of its images.
// The text names no file outside the export, which can then be moved or kept.
func standalone(preset *presets.Preset) (text []byte, images []output) {
	flat := preset.Clone()
	flat.SetParent(nil)
	for _, slot := range presets.ImageSlots() {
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

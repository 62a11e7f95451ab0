package bind

import (
	"image"
	"slices"
	"sync/atomic"

	"github.com/flaybench/flaybench/internal/base/suggest"
	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/presets/live"
)

// Values returns a parameter's number, or the three of a colour.
func Values(preset *presets.Preset, key string) []float64 {
	parameter, err := preset.Parameter(key)
	Check(BadArgument, err)
	if parameter.Kind != presets.Color {
		return []float64{parameter.Number(preset)}
	}
	color := parameter.Color(preset)
	return []float64{float64(color[0]), float64(color[1]), float64(color[2])}
}

// PresetImage returns the pixels of the image with that key, which are none if the preset has no image there.
func PresetImage(preset *presets.Preset, key string) *image.NRGBA {
	slots := tables.ImageSlots()
	keys := make([]string, len(slots))
	for i, slot := range slots {
		keys[i] = slot.Key
	}
	at := slices.Index(keys, key)
	if at < 0 {
		Fail(BadArgument, "%s", suggest.Unknown("image", key, keys))
	}
	if found := slots[at].Image(preset); found != nil {
		return found.Pixels
	}
	return &image.NRGBA{}
}

// Watcher is a [live.Watcher] whose first news is the file as it was found.
type Watcher struct {
	*live.Watcher
	polled atomic.Bool
}

// Poll returns a handle to the new version, or 0 if there is none.
func (w *Watcher) Poll() Handle {
	if !w.polled.Swap(true) {
		return Register(w.Preset())
	}
	preset, err := w.Watcher.Poll()
	Check(BadData, err)
	if preset == nil {
		return 0
	}
	return Register(preset)
}

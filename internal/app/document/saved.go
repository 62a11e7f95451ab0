package document

import "github.com/flaybench/flaybench/presets"

// SavedPreset returns the active pane's preset as it was last opened or saved.
func (d *Document) SavedPreset() *presets.Preset {
	return d.state.file(d.state.active, Preset).origin.saved.preset
}

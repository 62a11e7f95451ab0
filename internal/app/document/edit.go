package document

import (
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
)

// EditPreset lets edit change a copy of the active pane's preset, and adopts
// the copy as an undo step called label. An invalid result is refused, and the
// document stays as it was.
func (d *Document) EditPreset(label string, edit func(*presets.Preset)) error {
	return d.editPreset(d.state.active, label, edit)
}

func (d *Document) editPreset(pane int, label string, edit func(*presets.Preset)) error {
	next := d.state
	f := next.file(pane, Preset)
	f.preset = f.preset.Clone()
	edit(f.preset)
	if err := f.preset.Validate(); err != nil {
		return err
	}
	d.commit(label, next)
	return nil
}

// EditScript is [Document.EditPreset] for the active pane's script. A model's
// path must be absolute.
func (d *Document) EditScript(label string, edit func(*script.Script)) error {
	next := d.state
	f := next.file(next.active, Script)
	f.script = f.script.Clone()
	edit(f.script)
	if err := f.script.Validate(); err != nil {
		return err
	}
	d.commit(label, next)
	return nil
}

// Record adds what the artist did in a viewport to the active pane's script, at
// the playhead's tick, and lengthens the script if need be. It returns the new
// playhead, which shows the result.
func (d *Document) Record(playhead int, events ...script.Event) (int, error) {
	if len(events) == 0 {
		return playhead, nil
	}
	err := d.EditScript("Record "+events[0].Type.String(), func(s *script.Script) {
		s.Ticks = max(s.Ticks, playhead+1)
		for _, event := range events {
			event.Tick = playhead
			insert(s, event)
		}
	})
	if err != nil {
		return playhead, err
	}
	return playhead + 1, nil
}

package document

import (
	"slices"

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

// Difference is a parameter on which the panes disagree.
type Difference struct {
	Parameter presets.Parameter
	// Values holds each pane's value, formatted. It is empty for a pane whose
	// preset lacks the parameter's weapon.
	Values []string
}

// Differences lists the parameters that are not the same in all panes.
func (d *Document) Differences() []Difference {
	var all []*presets.Preset
	for i := range d.state.count {
		all = append(all, d.state.file(i, Preset).preset)
	}
	return Differences(all)
}

// Differences lists the parameters that are not the same in all the presets,
// in the order of the parameter table.
func Differences(all []*presets.Preset) []Difference {
	var rows []Difference
	rowOf := map[string]int{}
	for i, preset := range all {
		for _, parameter := range preset.Parameters() {
			row, seen := rowOf[parameter.Key]
			if !seen {
				row, rowOf[parameter.Key] = len(rows), len(rows)
				rows = append(rows, Difference{Parameter: parameter, Values: make([]string, len(all))})
			}
			rows[row].Values[i] = parameter.Format(preset)
		}
	}
	return slices.DeleteFunc(rows, func(row Difference) bool {
		return !slices.ContainsFunc(row.Values, func(value string) bool { return value != row.Values[0] })
	})
}

// CopyParameter copies one value from the preset of one pane to that of another.
func (d *Document) CopyParameter(parameter presets.Parameter, from, to int) error {
	source := d.state.file(from, Preset).preset
	return d.editPreset(to, "Copy "+parameter.Label+" to "+Letter(to), func(p *presets.Preset) {
		parameter.Copy(p, source)
	})
}

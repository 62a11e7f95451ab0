package document

import (
	"path/filepath"
	"slices"

	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/presets"
)

// Difference is a parameter or an image on which the panes disagree.
type Difference struct {
	// Parameter has only its key, group, label and owner if the difference is in an image.
	Parameter presets.Parameter
	// Values holds each pane's value, formatted. It is empty for a pane whose
	// preset lacks the parameter's weapon.
	Values []string

	copy func(to, from *presets.Preset)
}

// Differences lists what is not the same in all panes.
func (d *Document) Differences() []Difference {
	var all []*presets.Preset
	for i := range d.state.count {
		all = append(all, d.state.file(i, Preset).preset)
	}
	return Differences(all)
}

// Differences lists the parameters that are not the same in all the presets,
// in the order of the parameter table, and then the images.
func Differences(all []*presets.Preset) []Difference {
	var rows []Difference
	rowOf := map[string]int{}
	for i, preset := range all {
		for _, parameter := range preset.Parameters() {
			row, seen := rowOf[parameter.Key]
			if !seen {
				row, rowOf[parameter.Key] = len(rows), len(rows)
				rows = append(rows, Difference{Parameter: parameter, Values: make([]string, len(all)), copy: parameter.Copy})
			}
			rows[row].Values[i] = parameter.Format(preset)
		}
	}
	rows = slices.DeleteFunc(rows, func(row Difference) bool {
		return !slices.ContainsFunc(row.Values, func(value string) bool { return value != row.Values[0] })
	})
	return append(rows, imageDifferences(all)...)
}

func imageDifferences(all []*presets.Preset) (rows []Difference) {
	for _, slot := range tables.ImageSlots() {
		if !slices.ContainsFunc(all, func(p *presets.Preset) bool { return slot.Differs(p, all[0]) }) {
			continue
		}
		row := Difference{
			Parameter: presets.Parameter{Key: slot.Key, Group: "Images", Label: slot.Label, Owner: slot.Owner},
			copy:      func(to, from *presets.Preset) { slot.SetImage(to, slot.Image(from)) },
		}
		for _, preset := range all {
			row.Values = append(row.Values, ImageName(slot, preset))
		}
		rows = append(rows, row)
	}
	return rows
}

// ImageName words what a preset has in a slot.
func ImageName(slot tables.ImageSlot, preset *presets.Preset) string {
	if image := slot.Image(preset); image != nil {
		return filepath.Base(image.Path)
	}
	return "no image"
}

// CopyAcross copies one value from the preset of one pane to that of another.
func (d *Document) CopyAcross(difference Difference, from, to int) error {
	source := d.state.file(from, Preset).preset
	return d.editPreset(to, "Copy "+difference.Parameter.Label+" to "+Letter(to), func(p *presets.Preset) {
		difference.copy(p, source)
	})
}

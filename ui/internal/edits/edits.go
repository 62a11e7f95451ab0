// Package edits joins controls to the document, so that one drag is one undo step.
package edits

import (
	"cmp"
	"slices"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/report/tune"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// Apply carries out what a control did in one frame. However many edits change
// makes, and however long the drag, they are undone together. If change fails,
// the artist is told and the whole step is taken back.
func Apply(kit *widgets.Kit, doc *document.Document, edit widgets.Edit, change func() error) {
	if edit == widgets.Unchanged {
		return
	}
	var err error
	if edit != widgets.Cancelled {
		doc.BeginGesture()
		err = change()
	}
	kit.Complain(err)
	switch {
	case err != nil || edit == widgets.Cancelled:
		doc.CancelGesture()
	case edit == widgets.Done:
		doc.EndGesture()
	}
}

// Pin adds an expectation, in place of any of the same measure, tick and zone. The
// script then names its preset, so that it can be checked by itself.
func Pin(doc *document.Document, pinned script.Expectation) error {
	preset := doc.File(document.Preset)
	if !slices.Contains(document.Preset.Builtins(), preset.Name) {
		preset.Name = ""
	}
	return doc.EditScript("Pin "+pinned.Measure.Label(), func(s *script.Script) {
		s.Preset = cmp.Or(preset.Path, preset.Name, s.Preset)
		tune.Pin(s, pinned)
	})
}

// InMenuOrder moves the hits to sever up beside the hits to bone.
func InMenuOrder(measures []script.Measure) []script.Measure {
	counts := slices.DeleteFunc(slices.Clone(measures), func(m script.Measure) bool { return !tune.CountsHits(m) })
	return append(counts, slices.DeleteFunc(slices.Clone(measures), tune.CountsHits)...)
}

// QuantityOf describes a numeric parameter to a number field.
func QuantityOf(parameter presets.Parameter) widgets.Quantity {
	return widgets.Quantity{
		Unit: parameter.Unit, Min: parameter.Min, Max: parameter.Max,
		SliderMin: parameter.SliderMin, SliderMax: parameter.SliderMax,
		Logarithmic: parameter.Logarithmic, Integer: parameter.Kind != presets.Real,
	}
}

// FullLabel returns a parameter's label with its region, weapon or surface: "Fat · limb".
func FullLabel(parameter presets.Parameter) string {
	if parameter.Owner != "" {
		return parameter.Label + " · " + parameter.Owner
	}
	return parameter.Label
}

package timeline

import (
	"gioui.org/layout"

	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// anchorFields edits a list with no number, one, or one for each strand.
func (f form) anchorFields(key *eventKey) []layout.Widget {
	usual := int(f.presetValue(key))
	listed := len(f.shown.AnchorEvery)
	fields := []layout.Widget{f.choice("Anchoring", "How many nodes apart the mesentery's links are.",
		[]string{"Preset's links", "Own links", "Links by strand"}, min(listed, 2), func(e *script.Event, chosen int) {
			e.AnchorEvery = resized(append(e.AnchorEvery, usual), []int{0, 1, e.Count}[chosen])
		})}
	if listed == 0 {
		return fields
	}
	strand := min(f.editor.strand, listed-1)
	if listed > 1 {
		fields = append(fields, widgets.Wide(medium, func(gtx layout.Context) layout.Dimensions {
			state, strands := f.editor.numbers.Of("Of strand"), widgets.Quantity{Max: float64(listed - 1), Integer: true}
			chosen, _ := state.Update(gtx, strands, float64(strand))
			f.editor.strand = int(chosen)
			return f.kit.Number(state, "Of strand", strands, chosen).Layout(gtx)
		}))
	}
	every := number{label: "Every", name: key.Label, width: narrow, Quantity: quantityOf(key, true)}
	return append(fields, f.number(every, float64(f.shown.AnchorEvery[strand]), func(e *script.Event, every float64) {
		if len(e.AnchorEvery) > 1 && strand < len(e.AnchorEvery) {
			e.AnchorEvery[strand] = int(every)
		} else {
			e.AnchorEvery = []int{int(every)}
		}
	}))
}

// fitAnchors keeps a spacing for each strand when their number changes.
func fitAnchors(e *script.Event) {
	if len(e.AnchorEvery) > 1 {
		e.AnchorEvery = resized(e.AnchorEvery, e.Count)
	}
}

// resized cuts a list that is not empty to a length, or repeats its last value up to that.
func resized(list []int, length int) []int {
	for len(list) < length {
		list = append(list, list[len(list)-1])
	}
	return list[:length]
}

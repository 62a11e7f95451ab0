package sidebar

import (
	"math"

	"gioui.org/layout"
	"gioui.org/widget"

	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

const largestBound = 1e9

// bounds is the popup that edits the range of one expectation.
type bounds struct {
	panel     *Panel
	index     int
	low, high widgets.Number
	unbounded widget.Clickable
	sliderMax float64 // fixed as it opens, so that a drag doesn't chase it
}

func (b *bounds) layout(gtx layout.Context) layout.Dimensions {
	p := b.panel
	all := p.doc.Script().Expectations
	if b.index >= len(all) {
		p.kit.ClosePopup()
		return layout.Dimensions{}
	}
	e := all[b.index]
	open := e.Max > math.MaxFloat32
	if b.sliderMax == 0 {
		b.sliderMax = math.Ceil(2*float64(e.Min) + 10)
		if !open {
			b.sliderMax = math.Ceil(2*float64(e.Max) + 10)
		}
	}
	quantity := widgets.Quantity{Unit: e.Measure.Unit(), Max: largestBound, SliderMax: b.sliderMax, Integer: e.Measure.Unit() == ""}
	change := func(edit widgets.Edit, low, high float32) {
		p.editScript(edit, "Change an expectation", func(s *script.Script) {
			s.Expectations[b.index].Min, s.Expectations[b.index].Max = low, high
		})
	}
	if b.unbounded.Clicked(gtx) {
		high := float32(math.Inf(1))
		if open {
			high = e.Min
		}
		change(widgets.Done, e.Min, high)
	}
	low, edit := b.low.Update(gtx, quantity, float64(e.Min))
	change(edit, float32(low), max(e.Max, float32(low)))
	rows := []layout.Widget{p.kit.Note(e.Measure.Label()), p.kit.Number(&b.low, "At least", quantity, low).Layout}
	if !open {
		high, edit := b.high.Update(gtx, quantity, float64(e.Max))
		change(edit, min(e.Min, float32(high)), float32(high))
		rows = append(rows, p.kit.Number(&b.high, "At most", quantity, high).Layout)
	}
	rows = append(rows, p.kit.Checkbox(&b.unbounded, "No upper limit", open).Layout)
	return widgets.Wide(200, func(gtx layout.Context) layout.Dimensions { return widgets.Column(gtx, theme.Tiny, rows...) })(gtx)
}

package sidebar

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"gioui.org/io/semantic"
	"gioui.org/layout"
	"gioui.org/widget"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/flaybench/flaybench/internal/app/session"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/edits"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

type expectations struct {
	pin, atPlayheadBox, zoneMenu widget.Clickable
	zone                         string
	atPlayhead, wanted           bool
	rows                         widgets.States[int, expectationRow]
}

type expectationRow struct{ edit, remove widget.Clickable }

// Verdict sums up how a pane's latest run meets a script's expectations. The
// text is empty if there are none, or no run yet.
func Verdict(result session.Result, s *script.Script) (string, color.NRGBA) {
	if result.Recording == nil || len(s.Expectations) == 0 {
		return "", theme.Dim
	}
	count := 0
	for _, expectation := range s.Expectations {
		if met, _ := result.Recording.Judge(expectation); met {
			count++
		}
	}
	return fmt.Sprintf("%d of %d met", count, len(s.Expectations)), verdictColor(count == len(s.Expectations))
}

// judge is [replay.Recording.Judge] with no more decimals than an artist needs.
func judge(run *replay.Recording, e script.Expectation) (met bool, found string) {
	met, found = run.Judge(e)
	if e.Measure != script.Digest && run.Scene.CheckZone(e.Zone) == nil {
		found = e.Measure.Format(float32(math.Round(100*float64(run.InZone(e.Zone).Measure(e.Measure, e.Tick))) / 100))
	}
	return met, found
}

func verdictColor(met bool) color.NRGBA {
	if met {
		return theme.Good
	}
	return theme.Error
}

// ShowExpectations unfolds them and scrolls to them.
func (p *Panel) ShowExpectations() {
	delete(p.unfolded, "Expectations")
	p.expectations.wanted = true
}

func (p *Panel) addExpectations(gtx layout.Context) {
	if p.expectations.wanted {
		p.list.ScrollTo(len(p.rows))
		p.expectations.wanted = false
	}
	result := p.session.Result(p.doc.Active())
	section := p.section(gtx, "Expectations")
	section.Detail, section.DetailColor = Verdict(result, p.doc.Script())
	p.add(section, func() []layout.Widget {
		var rows []layout.Widget
		for i, expectation := range p.doc.Script().Expectations {
			rows = append(rows, func(gtx layout.Context) layout.Dimensions { return p.layoutExpectation(gtx, i, expectation, result) })
		}
		if len(rows) == 0 && p.doc.PaneCount() == 1 {
			rows = append(rows, p.kit.Note("Pin a result, and see whether it holds while you tune. “workbench check” tests it too."))
		}
		rows = append(rows, p.pinRow(gtx, result))
		if e := &p.expectations; result.Recording != nil && len(result.Recording.Zones()) > 0 {
			return append(rows, p.kit.Labelled("Pin in", p.kit.ZoneMenu(&e.zoneMenu, &e.zone, result.Recording.Zones(), nil).Layout))
		}
		p.expectations.zone = ""
		return rows
	})
}

func (p *Panel) layoutExpectation(gtx layout.Context, index int, expectation script.Expectation, result session.Result) layout.Dimensions {
	row := p.expectations.rows.Of(index)
	if row.remove.Clicked(gtx) {
		p.editScript(widgets.Done, "Remove an expectation", func(s *script.Script) {
			s.Expectations = slices.Delete(s.Expectations, index, index+1)
		})
	}
	if row.edit.Clicked(gtx) && expectation.Measure != script.Digest {
		p.kit.OpenPopup(p.kit.AtPointer(), (&bounds{panel: p, index: index}).layout)
	}
	icon, found := p.kit.Icon(icons.ActionHourglassEmpty, theme.Dim), p.kit.Caption("not run yet")
	if result.Recording != nil {
		met, value := judge(result.Recording, expectation)
		icon, found.Text = p.kit.Icon(icons.ActionCheckCircle, theme.Good), "met: "+value
		if !met {
			icon, found = p.kit.Icon(icons.NavigationCancel, theme.Error), p.kit.Caption("not met: "+value).In(theme.Error)
		}
	}
	words := func(gtx layout.Context) layout.Dimensions {
		semantic.DescriptionOp(fmt.Sprint("Expectation ", index+1)).Add(gtx.Ops)
		background := color.NRGBA{}
		if (row.edit.Hovered() || gtx.Focused(&row.edit)) && expectation.Measure != script.Digest {
			background = theme.Header
			p.kit.Tip("Click to change the range")
		}
		return widgets.Box(gtx, background, layout.UniformInset(theme.Tiny), func(gtx layout.Context) layout.Dimensions {
			return widgets.Column(gtx, 0, p.kit.Paragraph(expectation.String()).Layout, found.Layout)
		})
	}
	remove := p.kit.IconButton(&row.remove, icons.NavigationClose, "Remove this expectation")
	remove.Color = theme.Dim
	return widgets.Row(gtx, layout.Rigid(layout.Spacer{}.Layout), layout.Rigid(icon),
		layout.Flexed(1, func(gtx layout.Context) layout.Dimensions { return row.edit.Layout(gtx, words) }), layout.Rigid(remove.Layout))
}

func (p *Panel) pinRow(gtx layout.Context, result session.Result) layout.Widget {
	e := &p.expectations
	if e.atPlayheadBox.Clicked(gtx) {
		e.atPlayhead = !e.atPlayhead
	}
	pin := p.kit.Dropdown(&e.pin, "Pin a result", func() []widgets.MenuItem { return p.pinItems(result) }).
		Named("Pin a result", "Adds what the run gives now to the script, as an expectation.")
	pin.Disabled = result.Recording == nil
	when := p.kit.Checkbox(&e.atPlayheadBox, "at playhead", e.atPlayhead).Tipped("Measure at the playhead, not at the end of the script")
	return func(gtx layout.Context) layout.Dimensions {
		return widgets.Row(gtx, layout.Flexed(1, pin.Layout), layout.Rigid(when.Layout))
	}
}

func (p *Panel) pinItems(result session.Result) []widgets.MenuItem {
	if result.Stale {
		return []widgets.MenuItem{{Label: "The run is not finished yet"}}
	}
	tick := 0
	if p.expectations.atPlayhead {
		tick = min(max(p.session.Clock.Tick(), 1), p.doc.Script().Ticks)
	}
	var items []widgets.MenuItem
	for _, measure := range edits.InMenuOrder(script.Measures()) {
		zone := p.expectations.zone
		if zone != "" && !measure.OfWounds() {
			continue
		}
		pinned := result.Recording.InZone(zone).Pin(measure, tick)
		pinned.Zone = zone
		_, value := judge(result.Recording, pinned)
		items = append(items, widgets.MenuItem{Label: measure.Label(), Detail: value, Do: func() { p.kit.Complain(edits.Pin(p.doc, pinned)) }})
	}
	return items
}

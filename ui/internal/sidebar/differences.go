package sidebar

import (
	"cmp"
	"fmt"
	"strings"

	"gioui.org/layout"
	"gioui.org/widget"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/ui/internal/edits"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

type differences struct {
	list     []document.Difference
	revision int // of the document that list is of
	buttons  widgets.States[int, [document.MaxPanes]widget.Clickable]
	parting  widget.Clickable
}

func (p *Panel) addDifferences(gtx layout.Context) {
	d := &p.differences
	if p.doc.PresetCount() == 1 {
		return
	}
	if d.revision != p.doc.Revision() {
		d.list, d.revision = p.doc.Differences(), p.doc.Revision()
	}
	section := p.section(gtx, "Differences")
	section.Detail = fmt.Sprint(len(d.list))
	p.add(section, func() []layout.Widget {
		rows := []layout.Widget{p.parting(gtx)}
		if len(d.list) == 0 {
			return append(rows, p.kit.Note("The presets are the same. Move a slider to set them apart."))
		}
		rows = append(rows, p.kit.Note("Click a value to copy it across."))
		for i, difference := range d.list {
			if group := difference.Parameter.Group; i == 0 || group != d.list[i-1].Parameter.Group {
				rows = append(rows, p.groupRow(group))
			}
			rows = append(rows, func(gtx layout.Context) layout.Dimensions { return p.layoutDifference(gtx, i, difference) })
		}
		return rows
	})
}

// parting offers to go to the first tick on which the runs differ.
func (p *Panel) parting(gtx layout.Context) layout.Widget {
	tick, found := p.session.Divergence()
	if !found {
		verdict := "The runs never part"
		if !p.session.Recorded() {
			verdict = "Comparing the runs…"
		}
		return p.kit.Button(&p.differences.parting, verdict).Enabled(false).Flat().Layout
	}
	if p.differences.parting.Clicked(gtx) {
		p.session.Clock.Pause()
		p.session.Clock.Seek(tick + 1)
	}
	button := p.kit.Button(&p.differences.parting, fmt.Sprintf("The runs part on tick %d: go there", tick))
	button.Name = "Go to where the runs part"
	return button.Layout
}

// columns lays out a label and a cell for each pane. More than two cells get a line to themselves.
func (p *Panel) columns(gtx layout.Context, label widgets.LabelStyle, unit string, cell func(pane int) layout.Widget) layout.Dimensions {
	panes := p.doc.PresetCount()
	indented := func(gtx layout.Context) layout.Dimensions {
		return widgets.Row(gtx, layout.Rigid(layout.Spacer{}.Layout), layout.Flexed(1, label.Layout), layout.Rigid(p.kit.Caption(unit).Layout))
	}
	var cells []layout.FlexChild
	if panes == 2 {
		cells = append(cells, layout.Flexed(2.5, indented))
	}
	for pane := range panes {
		cells = append(cells, layout.Flexed(1, cell(pane)))
	}
	line := func(gtx layout.Context) layout.Dimensions {
		return layout.Flex{Alignment: layout.Middle, Gap: gtx.Dp(theme.Tiny)}.Layout(gtx, cells...)
	}
	if panes == 2 {
		return line(gtx)
	}
	return widgets.Column(gtx, theme.Tiny, indented, line)
}

func (p *Panel) groupRow(group string) layout.Widget {
	return func(gtx layout.Context) layout.Dimensions {
		return layout.Inset{Top: theme.Small}.Layout(gtx, func(gtx layout.Context) layout.Dimensions {
			return p.columns(gtx, p.kit.Caption(group).With(theme.Strong), "", func(pane int) layout.Widget {
				letter := p.kit.Caption(document.Letter(pane)).With(theme.Strong)
				if pane == p.doc.Active() {
					letter.Color = theme.AccentText
				}
				return func(gtx layout.Context) layout.Dimensions { return layout.Center.Layout(gtx, letter.Layout) }
			})
		})
	}
}

func (p *Panel) layoutDifference(gtx layout.Context, index int, difference document.Difference) layout.Dimensions {
	parameter, label := difference.Parameter, edits.FullLabel(difference.Parameter)
	return p.columns(gtx, p.kit.Label(label), parameter.Unit, func(pane int) layout.Widget {
		state, value := &p.differences.buttons.Of(index)[pane], difference.Values[pane]
		if state.Clicked(gtx) {
			p.copyFrom(pane, difference)
		}
		button := p.kit.Button(state, cmp.Or(value, "none")).Enabled(value != "")
		button.Name = "Copy " + parameter.Key + " from " + document.Letter(pane)
		withUnit := strings.TrimSpace(value + " " + parameter.Unit)
		button.Tip = fmt.Sprintf("%s in %s: %s\nClick to copy it across.", label, document.Letter(pane), withUnit)
		if parameter.Kind == presets.Color && value != "" {
			button.Text, button.Background = " ", widgets.Opaque(parameter.Color(p.doc.Pane(pane).Preset))
		}
		return button.Layout
	})
}

// copyFrom copies a pane's value to the other pane or, among several, asks to which.
func (p *Panel) copyFrom(from int, difference document.Difference) {
	copyTo := func(panes ...int) func() {
		return func() {
			edits.Apply(p.kit, p.doc, widgets.Done, func() error {
				for _, to := range panes {
					if err := p.doc.CopyAcross(difference, from, to); err != nil {
						return err
					}
				}
				return nil
			})
		}
	}
	var others []int
	var items []widgets.MenuItem
	for to := range p.doc.PresetCount() {
		if to != from {
			others = append(others, to)
			items = append(items, widgets.MenuItem{Label: "Copy to " + p.doc.Pane(to).Title(), Do: copyTo(to)})
		}
	}
	if len(others) == 1 {
		copyTo(others...)()
		return
	}
	p.kit.OpenMenu(p.kit.AtPointer(), append(items, widgets.MenuItem{Label: "Copy to all", Do: copyTo(others...)}))
}

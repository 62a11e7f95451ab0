package params

import (
	"fmt"
	"slices"

	"gioui.org/layout"
	"gioui.org/widget"

	"github.com/flaybench/flaybench/internal/base/subject"
	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// focus is the state of the order and folding of the groups.
type focus struct {
	on   subject.Set
	more widgets.States[string, widget.Clickable]
}

// FocusOn brings the groups of some subjects to the top, unfolded.
func (p *Panel) FocusOn(subjects subject.Set) {
	p.focus.on = subjects
	for _, parameter := range p.table {
		if tables.Traits(parameter).Subjects&subjects != 0 {
			delete(p.unfolded, parameter.Group)
		}
	}
	p.list.ScrollTo(0)
}

func (p *Panel) inFocus(g group) bool {
	return len(g.parameters) > 0 && tables.Traits(g.parameters[0]).Subjects&p.focus.on != 0
}

// focusFirst otherwise keeps the table's order.
func (p *Panel) focusFirst(groups []group) []group {
	var first, rest []group
	for _, g := range groups {
		if p.inFocus(g) {
			first = append(first, g)
		} else {
			rest = append(rest, g)
		}
	}
	if len(first) > 0 && len(rest) > 0 {
		rest[0].startsTheRest = true
	}
	return append(first, rest...)
}

// MoreKey is where the settings note that all of a group's rows show, and not only the leading ones.
func MoreKey(group string) string { return group + ", all rows" }

// foldRows returns the parameters of a group that show and, if it has leading ones, the button for the rest.
func (p *Panel) foldRows(gtx layout.Context, g group) ([]presets.Parameter, []layout.Widget) {
	leading := slices.DeleteFunc(slices.Clone(g.parameters), func(r presets.Parameter) bool { return !tables.Traits(r).Leading })
	if len(leading) == 0 || p.filtering() {
		return g.parameters, nil
	}
	state, key := p.focus.more.Of(g.name), MoreKey(g.name)
	if state.Clicked(gtx) {
		p.unfolded[key] = !p.unfolded[key]
	}
	shown, button := g.parameters, p.kit.Button(state, "Fewer").Flat()
	if !p.unfolded[key] {
		var folded int
		for _, parameter := range g.parameters {
			if !tables.Traits(parameter).Leading && parameter.Owner == leading[0].Owner {
				folded++
			}
		}
		shown, button.Text = leading, fmt.Sprint(folded, " more")
	}
	button.Name, button.Color, button.AlignStart = "More of "+g.name, theme.AccentText, true
	return shown, []layout.Widget{besideMarks(button.Layout)}
}

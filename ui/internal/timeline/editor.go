package timeline

import (
	"math"
	"slices"
	"strings"

	"gioui.org/layout"
	"gioui.org/unit"
	"gioui.org/widget"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/edits"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// Widths of number fields.
const (
	narrow unit.Dp = 72
	medium unit.Dp = 92
	wide   unit.Dp = 124
)

// editor is the state of the row that edits the selected events.
type editor struct {
	numbers widgets.States[string, widgets.Number]
	buttons widgets.States[string, widget.Clickable]
	// subject is what the row last showed. Text that is being typed belongs to it.
	subject selection
	// strand is the one whose anchoring shows, where a spill lists them one by one.
	strand int
}

func (p *Panel) layoutEditor(gtx layout.Context) layout.Dimensions {
	if p.editor.subject.script != p.selected.script || !slices.Equal(p.editor.subject.indices, p.selected.indices) {
		p.editor.numbers = widgets.States[string, widgets.Number]{}
	}
	defer func() { p.editor.subject = p.selected.selection }()

	inset := layout.UniformInset(theme.Small)
	inset.Left = theme.Medium
	return inset.Layout(gtx, func(gtx layout.Context) layout.Dimensions {
		duplicate := p.button(gtx, icons.ContentContentCopy, p.commands.duplicate)
		remove := p.button(gtx, icons.ActionDelete, p.commands.remove)
		if p.selected.empty() {
			return widgets.Flow(gtx, theme.Large, p.key()...)
		}
		return layout.Flex{}.Layout(gtx,
			layout.Flexed(1, func(gtx layout.Context) layout.Dimensions { return widgets.Flow(gtx, theme.Medium, p.fields()...) }),
			layout.Rigid(duplicate.Layout), layout.Rigid(remove.Layout))
	})
}

// fields returns the controls for the selected events. They show the first
// one's values and change them all, so events of mixed types get only a tick.
func (p *Panel) fields() []layout.Widget {
	first := p.selected.script.Events[p.selected.indices[0]]
	heading := p.selected.noun()
	if len(p.selected.indices) == 1 {
		heading = title(first.Type)
	}
	fields := []layout.Widget{p.kit.Label(heading).With(theme.Strong).Layout, widgets.Wide(medium, p.layoutTick)}
	if slices.ContainsFunc(p.selected.indices, func(i int) bool { return p.selected.script.Events[i].Type != first.Type }) {
		return fields
	}
	return append(fields, form{Panel: p, shown: &first}.fields(tables.Event(first.Type).Keys)...)
}

func (p *Panel) layoutTick(gtx layout.Context) layout.Dimensions {
	first, last := p.selected.ticks()
	room := func(length int) float64 { return float64(length - 1 - (last - first)) }
	ticks := widgets.Quantity{Max: room(script.MaxTicks), SliderMax: max(room(p.selected.script.Ticks), 1), Integer: true}
	state := p.editor.numbers.Of("Event tick")
	tick, edit := state.Update(gtx, ticks, float64(first))
	p.apply(edit, func() error { return p.shift("Move", p.selected.selection, int(tick)-first, false) })
	field := p.kit.Number(state, "Tick", ticks, tick)
	field.Name, field.NoBar = "Event tick", true
	return field.Layout(gtx)
}

// apply carries out what a number field did.
func (p *Panel) apply(edit widgets.Edit, change func() error) {
	edits.Apply(p.kit, p.doc, edit, change)
	p.selected.follow(p.doc.Script()) // a cancelled drag goes back a version
}

// form makes controls that show one event's values and change all selected events.
type form struct {
	*Panel
	shown *script.Event
	// gates are the keys whose being given, or not, makes the form's controls count.
	gates []*eventKey
}

// alter changes the selected events, after making those that differ at a gate like the shown one.
func (f form) alter(what string, change func(*script.Event)) error {
	return f.Panel.alter(what, func(e *script.Event) {
		for _, gate := range f.gates {
			gate.Match(e, f.shown)
		}
		change(e)
		fitAnchors(e)
	})
}

// number describes a numeric field of an event.
type number struct {
	label, name string // the name is by default the label
	width       unit.Dp
	widgets.Quantity
}

func (f form) number(n number, value float64, set func(*script.Event, float64)) layout.Widget {
	if n.name == "" {
		n.name = n.label
	}
	// A click in a viewport leaves more digits than a field can show.
	value = math.Round(value*1000) / 1000
	return widgets.Wide(n.width, func(gtx layout.Context) layout.Dimensions {
		state := f.editor.numbers.Of(n.name)
		value, edit := state.Update(gtx, n.Quantity, value)
		f.apply(edit, func() error { return f.alter(n.name, func(e *script.Event) { set(e, value) }) })
		field := f.kit.Number(state, n.label, n.Quantity, value)
		field.Name, field.NoBar = n.name, true
		return field.Layout(gtx)
	})
}

// coordinates returns a caption and a field for each axis of a vector.
func (f form) coordinates(key *eventKey, axes string) layout.Widget {
	children := []layout.FlexChild{layout.Rigid(f.kit.Caption(key.Label).Layout)}
	for i, axis := range strings.Split(axes, "") {
		n := number{label: axis, name: key.Label + " " + axis, width: narrow, Quantity: quantityOf(key, false)}
		if key.Unit != "" {
			n.width += theme.Large
		}
		field := f.number(n, key.Field(f.shown).Field(i).Float(), func(e *script.Event, value float64) {
			key.Field(e).Field(i).SetFloat(value)
		})
		children = append(children, layout.Rigid(field))
	}
	return func(gtx layout.Context) layout.Dimensions { return widgets.Row(gtx, children...) }
}

func (f form) checkbox(label, help string, checked bool, set func(e *script.Event, checked bool)) layout.Widget {
	return func(gtx layout.Context) layout.Dimensions {
		state := f.editor.buttons.Of(label)
		if state.Clicked(gtx) {
			f.kit.Complain(f.alter(label, func(e *script.Event) { set(e, !checked) }))
		}
		return f.kit.Checkbox(state, label, checked).Tipped(label + "\n" + help).Layout(gtx)
	}
}

func (f form) choice(name, help string, labels []string, chosen int, set func(e *script.Event, chosen int)) layout.Widget {
	return f.kit.Dropdown(f.editor.buttons.Of(name), labels[chosen], func() []widgets.MenuItem {
		return widgets.Choices(labels, chosen, func(index int) {
			f.kit.Complain(f.alter(name, func(e *script.Event) { set(e, index) }))
		})
	}).Named(name, help).Layout
}

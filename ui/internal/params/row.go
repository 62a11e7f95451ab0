package params

import (
	"image/color"
	"math/rand/v2"
	"strings"

	"gioui.org/layout"
	"gioui.org/op/paint"
	"gioui.org/widget"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/ui/internal/edits"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// row is the state of one parameter's controls.
type row struct {
	number widgets.Number
	button widget.Clickable // re-rolls, toggles, or opens the choices or the colour picker
	mark   widget.Clickable
}

// idleOpacity dims a row that has no effect. It can still be edited.
const idleOpacity = 0.4

func (p *Panel) layoutRow(gtx layout.Context, parameter presets.Parameter, label string) layout.Dimensions {
	r := p.rows.Of(parameter.Key)
	tip := label + "  (" + parameter.Key + ")\n" + parameter.Help
	if p.inherited(parameter.Differs) {
		tip += "\nInherited from " + nameOf(p.base()) + "."
	}
	if parameter.Inherited(p.doc.Preset()) {
		tip += "\nIt follows the zone's region until it is set here."
	}
	if why := p.noEffect(parameter); why != "" {
		tip += "\nNo effect here. " + why
		defer paint.PushOpacity(gtx.Ops, idleOpacity).Pop()
	}
	var control layout.Widget
	switch parameter.Kind {
	case presets.Toggle:
		control = p.toggle(gtx, r, parameter, tip)
	case presets.Choice:
		control = p.kit.LabelledIn(p.ink(parameter.Differs), label, p.choice(r, parameter, label))
	case presets.Color:
		control = p.kit.LabelledIn(p.ink(parameter.Differs), label, p.swatch(r, parameter, tip))
	default:
		control = p.number(gtx, r, parameter, label, tip)
	}
	take := func(from *presets.Preset) {
		p.change(widgets.Done, parameter, func(preset *presets.Preset) error {
			parameter.Copy(preset, from)
			return nil
		})
	}
	return p.marked(gtx, control, &r.mark, setting{parameter.Key, label, parameter.Differs, parameter.Format, take})
}

// ink returns the colour of a row's text, which is dim where the value is inherited.
func (p *Panel) ink(differs func(a, b *presets.Preset) bool) color.NRGBA {
	if p.inherited(differs) {
		return theme.Dim
	}
	return theme.Text
}

// change applies one step of a control's edit to the preset.
func (p *Panel) change(edit widgets.Edit, parameter presets.Parameter, set func(*presets.Preset) error) {
	edits.Apply(p.kit, p.doc, edit, func() error {
		var refused error
		before := p.doc.Preset()
		if err := p.doc.EditPreset("Change "+parameter.Label, func(preset *presets.Preset) { refused = set(preset) }); err != nil {
			return err
		}
		if p.Touched != nil && p.doc.Preset() != before {
			p.Touched(parameter)
		}
		return refused
	})
}

func (p *Panel) setNumber(edit widgets.Edit, parameter presets.Parameter, value float64) {
	p.change(edit, parameter, func(preset *presets.Preset) error { return parameter.SetNumber(preset, value) })
}

func (p *Panel) number(gtx layout.Context, r *row, parameter presets.Parameter, label, tip string) layout.Widget {
	quantity := edits.QuantityOf(parameter)
	quantity.Default, quantity.HasDefault = parameter.Number(p.base()), true
	value, edit := r.number.Update(gtx, quantity, parameter.Number(p.doc.Preset()))
	p.setNumber(edit, parameter, value)
	if r.button.Clicked(gtx) {
		p.setNumber(widgets.Done, parameter, float64(rand.Uint32()))
	}
	field := p.kit.Number(&r.number, label, quantity, parameter.Number(p.doc.Preset()))
	field.Tip, field.Name, field.NoBar = tip, parameter.Key, parameter.Kind == presets.Seed
	field.Muted = p.inherited(parameter.Differs) || parameter.Inherited(p.doc.Preset())
	if parameter.Kind != presets.Seed {
		return field.Layout
	}
	reroll := p.kit.IconButton(&r.button, icons.PlacesCasino, "Roll a new seed")
	reroll.Name, reroll.Background = "Roll "+parameter.Key, theme.Control
	return func(gtx layout.Context) layout.Dimensions {
		return layout.Flex{Gap: gtx.Dp(theme.Tiny)}.Layout(gtx, layout.Flexed(1, field.Layout), layout.Rigid(reroll.Layout))
	}
}

func (p *Panel) toggle(gtx layout.Context, r *row, parameter presets.Parameter, tip string) layout.Widget {
	if r.button.Clicked(gtx) {
		p.setNumber(widgets.Done, parameter, 1-parameter.Number(p.doc.Preset()))
	}
	box := p.kit.Checkbox(&r.button, parameter.Label, parameter.Number(p.doc.Preset()) != 0).Tipped(tip)
	box.Name, box.Color = parameter.Key, p.ink(parameter.Differs)
	return box.Layout
}

func (p *Panel) choice(r *row, parameter presets.Parameter, label string) layout.Widget {
	names := make([]string, len(parameter.Choices))
	for i, name := range parameter.Choices {
		names[i] = widgets.Title(strings.ReplaceAll(name, "_", " "))
	}
	chosen := int(parameter.Number(p.doc.Preset()))
	dropdown := p.kit.Dropdown(&r.button, names[chosen], func() []widgets.MenuItem {
		return widgets.Choices(names, chosen, func(i int) { p.setNumber(widgets.Done, parameter, float64(i)) })
	}).Named(label, parameter.Help)
	dropdown.Name, dropdown.Color = parameter.Key, p.ink(parameter.Differs)
	return dropdown.Layout
}

func (p *Panel) swatch(r *row, parameter presets.Parameter, tip string) layout.Widget {
	return func(gtx layout.Context) layout.Dimensions {
		clicked := r.button.Clicked(gtx)
		value := parameter.Color(p.doc.Preset())
		button := p.kit.Button(&r.button, hexOf(value)).Tipped(tip)
		button.Name, button.Background, button.Color = parameter.Key, widgets.Opaque(value), inkOn(value)
		dims := button.Layout(gtx)
		if clicked {
			p.kit.OpenPopup(p.kit.AtButton(gtx, &r.button, dims.Size), p.pickerFor(parameter))
		}
		return dims
	}
}

func (p *Panel) pickerFor(parameter presets.Parameter) layout.Widget {
	picker := &colorPicker{kit: p.kit}
	return func(gtx layout.Context) layout.Dimensions {
		value, edit := picker.update(gtx, parameter.Color(p.doc.Preset()), parameter.Color(p.base()))
		p.change(edit, parameter, func(preset *presets.Preset) error { return parameter.SetColor(preset, value) })
		return picker.layout(gtx)
	}
}

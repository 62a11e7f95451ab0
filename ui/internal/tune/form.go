package tune

import (
	"slices"

	"gioui.org/layout"
	"gioui.org/unit"
	"gioui.org/widget"

	"github.com/flaybench/flaybench/internal/report/tune"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/edits"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// field is a number that belongs to a form and not to the document.
type field struct {
	state widgets.Number
	value float64
}

func (f *field) widget(kit *widgets.Kit, label, name string, q widgets.Quantity, width unit.Dp) layout.Widget {
	return widgets.Wide(width, func(gtx layout.Context) layout.Dimensions {
		f.value, _ = f.state.Update(gtx, q, f.value)
		number := kit.Number(&f.state, label, q, f.value)
		number.Name, number.NoBar = name, true
		return number.Layout(gtx)
	})
}

// dialForm chooses a parameter and a stretch of its values.
type dialForm struct {
	name string // of its menu, and in the names of its fields
	// parameter has no key while there is none, which only an optional form allows.
	parameter presets.Parameter
	optional  bool
	// outcomesOnly leaves out the parameters that change nothing but the look.
	outcomesOnly bool
	// settled is set once the artist has chosen the parameter, or run a job with it.
	settled bool
	// followed is set once a slider has been moved.
	followed bool

	from, to field
	menu     widget.Clickable
}

func (d *dialForm) offers(parameter presets.Parameter) bool {
	return parameter.Kind != presets.Color && (!d.outcomesOnly || parameter.Affects != presets.Look)
}

func (d *dialForm) set(preset *presets.Preset, parameter presets.Parameter) {
	dial := tune.NewDial(parameter, preset, tune.DefaultSteps)
	d.parameter, d.from, d.to = parameter, field{value: dial.From}, field{value: dial.To}
}

func (d *dialForm) follow(preset *presets.Preset, parameter presets.Parameter) {
	if d.settled || !d.offers(parameter) {
		return
	}
	d.followed = true
	if parameter.Key != d.parameter.Key {
		d.set(preset, parameter)
	}
}

// suggest keeps the form on a parameter that bears on the script, until the artist points to one.
func (d *dialForm) suggest(preset *presets.Preset, s *script.Script) {
	if d.settled || d.followed {
		return
	}
	if key := suggestedKey(preset, s); key != d.parameter.Key {
		if parameter, err := preset.Parameter(key); err == nil {
			d.set(preset, parameter)
		}
	}
}

func suggestedKey(preset *presets.Preset, s *script.Script) string {
	layers := "layers." + s.Target.Region.String()
	switch {
	case len(s.Events) > 0 && !slices.ContainsFunc(s.Events, func(e script.Event) bool { return e.Type.Wounds() }):
		return "viscera.tear_strain"
	case !preset.Anatomy.Fitted || s.Target.Model == "" && s.Target.Zone == "":
		return layers + ".muscle_mm"
	}
	// Fitted muscle fills whatever room there is, so its slider would change nothing.
	for _, event := range slices.Backward(s.Events) {
		if event.Weapon != "" && slices.Contains(preset.WeaponNames(), event.Weapon) {
			return "weapons." + event.Weapon + ".depth_mm"
		}
	}
	return layers + ".fat_mm"
}

// dial returns the stretch. That of a seed is so many seeds long.
func (d *dialForm) dial(seeds int) tune.Dial {
	dial := tune.Dial{Parameter: d.parameter, From: min(d.from.value, d.to.value), To: max(d.from.value, d.to.value)}
	if d.parameter.Kind == presets.Seed {
		dial.From, dial.To = d.from.value, min(d.from.value+float64(seeds-1), d.parameter.Max)
	}
	return dial
}

// ranged reports whether the parameter has a range to choose, as a switch has not.
func (d *dialForm) ranged() bool {
	return d.parameter.Key != "" && d.parameter.Kind != presets.Toggle && d.parameter.Kind != presets.Choice
}

func (d *dialForm) controls(h host, caption string) []layout.Widget {
	label, help := "nothing else", "Choose one for a grid."
	if d.parameter.Key != "" {
		label, help = labelOf(d.parameter), d.parameter.Help
	}
	controls := []layout.Widget{
		h.kit.Caption(caption).Layout,
		h.kit.Dropdown(&d.menu, label, func() []widgets.MenuItem { return d.groupItems(h) }).Named(d.name, help).Layout,
	}
	if !d.ranged() {
		return controls
	}
	q, width := edits.QuantityOf(d.parameter), unit.Dp(104)
	if d.parameter.Kind == presets.Seed || d.parameter.Logarithmic {
		width = 124
	}
	controls = append(controls, d.from.widget(h.kit, "From", d.name+" from", q, width))
	if d.parameter.Kind == presets.Seed {
		return controls
	}
	return append(controls, d.to.widget(h.kit, "To", d.name+" to", q, width))
}

func labelOf(parameter presets.Parameter) string {
	if parameter.Kind == presets.Seed {
		return parameter.Label + " · " + parameter.Group
	}
	return edits.FullLabel(parameter)
}

func groupOf(parameter presets.Parameter) string {
	if parameter.Owner != "" {
		return parameter.Group + " · " + parameter.Owner
	}
	return parameter.Group
}

// groupItems lists the groups of the parameter panel. Each opens a menu of its parameters.
func (d *dialForm) groupItems(h host) (items []widgets.MenuItem) {
	if d.optional {
		forget := func() { d.parameter = presets.Parameter{} }
		items = append(items, widgets.MenuItem{Label: "Nothing else", Checked: d.parameter.Key == "", Do: forget})
	}
	var names []string
	groups := map[string][]widgets.MenuItem{}
	preset := h.doc.Preset()
	for _, parameter := range preset.Parameters() {
		if !d.offers(parameter) {
			continue
		}
		name := groupOf(parameter)
		if groups[name] == nil {
			names, groups[name] = append(names, name), []widgets.MenuItem{{Label: name}}
		}
		groups[name] = append(groups[name], widgets.MenuItem{
			Label: parameter.Label, Detail: tune.Format(parameter, parameter.Number(preset)), Checked: parameter.Key == d.parameter.Key,
			Do: func() {
				d.set(preset, parameter)
				d.settled = true
			},
		})
	}
	for _, name := range names {
		items = append(items, widgets.MenuItem{
			Label: name, Detail: "›", Checked: d.parameter.Key != "" && name == groupOf(d.parameter),
			Do: func() { h.kit.OpenMenu(h.kit.AtPointer(), groups[name]) },
		})
	}
	return items
}

// momentForm chooses when outcomes are measured.
type momentForm struct {
	early   bool
	seconds field
	menu    widget.Clickable
}

// tick returns the playhead to measure at, where 0 means the end.
func (m *momentForm) tick(s *script.Script) int {
	if !m.early {
		return 0
	}
	return min(max(int(m.seconds.value*sim.TicksPerSecond+0.5), 1), s.Ticks)
}

func (m *momentForm) controls(h host) []layout.Widget {
	labels, chosen := []string{"at the end", "at a time"}, 0
	if m.early {
		chosen = 1
	}
	controls := []layout.Widget{h.kit.Dropdown(&m.menu, labels[chosen], func() []widgets.MenuItem {
		return widgets.Choices(labels, chosen, func(index int) {
			const hundredths = 100
			m.early, m.seconds.value = index == 1, float64(max(h.session.Clock.Tick(), 1)*hundredths/sim.TicksPerSecond)/hundredths
		})
	}).Named("Moment", "When the outcome is measured.").Layout}
	if m.early {
		length := widgets.Quantity{Unit: "s", Max: float64(h.doc.Script().Ticks) / sim.TicksPerSecond}
		controls = append(controls, m.seconds.widget(h.kit, "", "Time", length, 68))
	}
	return controls
}

// measureMenu returns a drop-down of the outcomes.
func measureMenu(kit *widgets.Kit, state *widget.Clickable, chosen script.Measure, choose func(script.Measure)) widgets.DropdownStyle {
	return kit.Dropdown(state, chosen.Label(), func() []widgets.MenuItem {
		var labels []string
		measures := edits.InMenuOrder(tune.Measures())
		for _, measure := range measures {
			labels = append(labels, measure.Label())
		}
		return widgets.Choices(labels, slices.Index(measures, chosen), func(index int) { choose(measures[index]) })
	})
}

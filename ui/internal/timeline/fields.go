package timeline

import (
	"cmp"
	"reflect"
	"slices"

	"gioui.org/layout"

	"github.com/flaybench/flaybench/internal/base/keytable"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

type eventKey = keytable.Key[script.Event]

// fields returns a control for each key that counts in the shown event.
func (f form) fields(keys []eventKey) (fields []layout.Widget) {
	onModel := f.doc.Script().Target.Model != ""
	for i := range keys {
		key := &keys[i]
		var own []layout.Widget
		if key.Only.Refusal(onModel) == "" {
			own = f.keyFields(key)
		}
		own = append(own, f.under(key).fields(key.Branch(f.shown))...)
		if key.Names == keytable.Weapon { // it is changed most often
			fields = append(own, fields...)
		} else {
			fields = append(fields, own...)
		}
	}
	return fields
}

// under returns the form for what depends on whether a key is given.
func (f form) under(key *eventKey) form {
	f.gates = append(slices.Clip(f.gates), key)
	return f
}

func (f form) keyFields(key *eventKey) []layout.Widget {
	if key.Flag == nil {
		return f.valueFields(key)
	}
	toggle := f.checkbox(key.Switch, key.Help, key.Given(f.shown), func(e *script.Event, given bool) {
		if !given {
			key.Drop(e)
			return
		}
		key.Give(e)
		if key.Parameter != "" {
			setNumber(key.Field(e), f.presetValue(key))
		}
	})
	if !key.Given(f.shown) {
		return []layout.Widget{toggle}
	}
	return append([]layout.Widget{toggle}, f.under(key).valueFields(key)...)
}

func (f form) valueFields(key *eventKey) []layout.Widget {
	var field layout.Widget
	switch value := key.Value(f.shown).(type) {
	case *bool:
		field = f.checkbox(key.Label, key.Help, *value, func(e *script.Event, checked bool) { set(key, e, checked) })
	case *int, *uint32, *float32:
		field = f.numberField(key)
	case *vec.Vec2:
		field = f.coordinates(key, "UV")
	case *vec.Vec3:
		field = f.coordinates(key, "XYZ")
	case *string:
		field = f.nameField(key, *value)
	case *[]int:
		return f.anchorFields(key)
	default:
		field = f.choice(key.Label, key.Help, key.Choices, int(key.Field(f.shown).Uint()), func(e *script.Event, chosen int) {
			key.Field(e).SetUint(uint64(chosen))
		})
	}
	return []layout.Widget{field}
}

// set changes a key whose value says whether it is given.
func set(key *eventKey, e *script.Event, value any) {
	if key.IsDefault(value) && !key.Required {
		key.Drop(e)
		return
	}
	key.Give(e)
	key.Field(e).Set(reflect.ValueOf(value))
}

func (f form) presetValue(key *eventKey) float64 {
	parameter, _ := f.doc.Preset().Parameter(key.Parameter) // a test holds the table to known ones
	return parameter.Number(f.doc.Preset())
}

// quantityOf lets the user type what a script's file may hold.
func quantityOf(key *eventKey, whole bool) widgets.Quantity {
	q := widgets.Quantity{Unit: key.Unit, Min: key.Min, Max: key.Max, Integer: whole}
	if key.Typical != 0 {
		q.SliderMin, q.SliderMax = max(-key.Typical, key.Min), key.Typical
	}
	return q
}

func (f form) numberField(key *eventKey) layout.Widget {
	const mostShortLetters = 8
	shown := key.Field(f.shown)
	n := number{label: key.Label, width: medium, Quantity: quantityOf(key, !shown.CanFloat())}
	if key.Unit != "" || len(key.Label) > mostShortLetters {
		n.width = wide
	}
	return f.number(n, shown.Convert(reflect.TypeFor[float64]()).Float(), func(e *script.Event, value float64) {
		setNumber(key.Field(e), value)
	})
}

func setNumber(field reflect.Value, value float64) {
	field.Set(reflect.ValueOf(value).Convert(field.Type()))
}

// nameField offers the names that a key can take and, last, to leave it out.
func (f form) nameField(key *eventKey, shown string) layout.Widget {
	names := f.namesFor(key)
	if shown != "" && !slices.Contains(names, shown) {
		names = append(names, shown) // another preset's, or another model's
	}
	labels := slices.Clone(names)
	if !key.Required || shown == "" {
		names = append(names, "")
		labels = append(labels, cmp.Or(key.Switch, "None"))
	}
	return f.choice(key.Label, key.Help, labels, slices.Index(names, shown), func(e *script.Event, chosen int) {
		former := e.Weapon
		set(key, e, names[chosen])
		if former != "" && e.Weapon == "" {
			weapon, _ := f.doc.Preset().Weapon(former) // an unknown one has no size
			e.Radius, e.DepthMM = weapon.RadiusMM, weapon.DepthMM
		}
	})
}

func (p *Panel) namesFor(key *eventKey) (names []string) {
	loaded := p.session.Result(p.doc.Active()).Model
	switch {
	case key.Names == keytable.Weapon:
		return p.doc.Preset().WeaponNames()
	case key.Names == keytable.Clip && loaded != nil:
		for _, clip := range loaded.Clips {
			names = append(names, clip.Name)
		}
		return names
	case key.Names == keytable.BodyPart && loaded != nil:
		for _, landmark := range loaded.Mesh.Landmarks() {
			names = append(names, landmark.Name)
		}
		return names
	}
	return slices.Clone(key.Choices)
}

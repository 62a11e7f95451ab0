package params

import (
	"fmt"
	"slices"
	"strings"

	"gioui.org/layout"
	"gioui.org/widget"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/edits"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// weapons is the state of the group that tunes one weapon at a time.
type weapons struct {
	chosen              *string // shared with the viewport, whose clicks use it
	choose, add, remove widget.Clickable
	name                widgets.TextField
	naming              string // the weapon whose name is being typed
}

func (w *weapons) keepChoiceAmong(names []string) {
	if !slices.Contains(names, *w.chosen) {
		*w.chosen = names[0]
	}
}

func (p *Panel) isStandard(weapon string) bool {
	return slices.Contains(p.defaults.WeaponNames(), weapon)
}

func (p *Panel) weaponRows(gtx layout.Context, parameters []presets.Parameter) []layout.Widget {
	w := &p.weapons
	chosen := *w.chosen
	if w.add.Clicked(gtx) {
		p.addWeapon()
	}
	if w.remove.Clicked(gtx) {
		p.kit.Complain(p.removeWeapon(chosen))
	}
	own := !p.isStandard(chosen)
	picker := p.kit.Dropdown(&w.choose, chosen, func() []widgets.MenuItem {
		names := p.weaponNames
		return widgets.Choices(names, slices.Index(names, chosen), func(i int) { *w.chosen = names[i] })
	}).Named("Weapon to tune", "Clicks in the viewport use it too.")
	rows := []layout.Widget{besideMarks(func(gtx layout.Context) layout.Dimensions {
		return widgets.Row(gtx,
			layout.Flexed(1, picker.Layout),
			layout.Rigid(p.kit.IconButton(&w.add, icons.ContentAdd, "Add a weapon\nIt starts as a copy of this one.").Layout),
			layout.Rigid(p.kit.IconButton(&w.remove, icons.ActionDelete, "Remove this weapon").Enabled(own).Layout))
	})}
	if own {
		p.updateWeaponName(gtx, chosen)
		rows = append(rows, besideMarks(p.kit.Labelled("Name", p.kit.TextField(&w.name, "Weapon name").Layout)))
	}
	return append(rows, p.rowsOf(parameters, chosen)...)
}

// updateWeaponName renames the weapon on Enter, or when the field loses the keyboard.
func (p *Panel) updateWeaponName(gtx layout.Context, chosen string) {
	w := &p.weapons
	event := w.name.Update(gtx)
	if w.name.Focused(gtx) && event < widgets.Submitted {
		w.naming = chosen
		return
	}
	if event >= widgets.Submitted {
		widgets.Blur(gtx)
	}
	if typed := strings.TrimSpace(w.name.Text()); w.naming == chosen && typed != chosen && event != widgets.Escaped {
		edits.Apply(p.kit, p.doc, widgets.Done, func() error { return p.renameWeapon(chosen, typed) })
	}
	w.naming = ""
	if w.name.Text() != *w.chosen {
		w.name.SetText(*w.chosen)
	}
}

func (p *Panel) addWeapon() {
	from := *p.weapons.chosen
	name := "weapon 1"
	for n := 2; slices.Contains(p.weaponNames, name); n++ {
		name = fmt.Sprint("weapon ", n)
	}
	err := p.doc.EditPreset("Add a weapon", func(preset *presets.Preset) {
		if preset.Weapons == nil {
			preset.Weapons = map[string]presets.Weapon{}
		}
		preset.Weapons[name], _ = preset.Weapon(from) // The chosen weapon always exists.
	})
	p.kit.Complain(err)
	if err == nil {
		*p.weapons.chosen = name
	}
}

// renameWeapon also renames the weapon in the script, which would otherwise stop working.
func (p *Panel) renameWeapon(from, to string) error {
	if slices.Contains(p.weaponNames, to) {
		return fmt.Errorf("there is already a weapon called “%s”", to)
	}
	err := p.doc.EditPreset("Rename "+from, func(preset *presets.Preset) {
		preset.Weapons[to] = preset.Weapons[from]
		delete(preset.Weapons, from)
	})
	if err != nil {
		return err
	}
	*p.weapons.chosen = to
	return p.doc.EditScript("Rename "+from, func(s *script.Script) {
		for i := range s.Events {
			if s.Events[i].Weapon == from {
				s.Events[i].Weapon = to
			}
		}
	})
}

func (p *Panel) removeWeapon(name string) error {
	events := p.doc.Script().Events
	if at := slices.IndexFunc(events, func(e script.Event) bool { return e.Weapon == name }); at >= 0 {
		return fmt.Errorf("the script uses “%s” at tick %d: change or delete its events first", name, events[at].Tick)
	}
	return p.doc.EditPreset("Remove "+name, func(preset *presets.Preset) { delete(preset.Weapons, name) })
}

package sidebar

import (
	"path/filepath"
	"slices"

	"gioui.org/layout"
	"gioui.org/widget"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/flaybench/flaybench/internal/app/retarget"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

var (
	positionQuantity = widgets.Quantity{Unit: "m", Min: -1e6, Max: 1e6, SliderMin: -5, SliderMax: 5, HasDefault: true}
	yawQuantity      = widgets.Quantity{Unit: "°", Min: -3600, Max: 3600, SliderMin: -180, SliderMax: 180, HasDefault: true}
)

type motion struct {
	buttons widgets.States[string, widget.Clickable]
	numbers widgets.States[string, widgets.Number]
}

func (p *Panel) addMotion(gtx layout.Context) {
	now := p.doc.Script().Target
	if now.Model == "" {
		return
	}
	section := p.sectionAtFirst(gtx, "Motion", false)
	switch {
	case now.HasLoop && !now.Loop:
		section.Detail = "plays once"
	case now.RootMotion:
		section.Detail = "root motion"
	case now.Stand:
		section.Detail = "stands"
	}
	p.add(section, func() []layout.Widget { return p.motionRows(gtx) })
}

func (p *Panel) motionRows(gtx layout.Context) []layout.Widget {
	now := p.doc.Script().Target
	stand := p.targetSwitch(gtx, "Stand", "Turns the model to face +Z, and stands its default pose on the floor.", now.Stand,
		func(t *script.Target, on bool) { t.Stand = on })
	loop := p.targetSwitch(gtx, "Loop", "Without it the clip plays once and holds, as a death should.", !now.HasLoop || now.Loop,
		retarget.SetLoop)
	rootMotion := p.targetSwitch(gtx, "Root motion", "Each loop of a clip starts where the last one ended.", now.RootMotion,
		func(t *script.Target, on bool) { t.RootMotion = on })
	rows := []layout.Widget{
		func(gtx layout.Context) layout.Dimensions { return widgets.Row(gtx, stand, loop, rootMotion) },
		p.placeField(gtx, "Position X", positionQuantity, func(t *script.Target) *float32 { return &t.Position.X }),
		p.placeField(gtx, "Position Y", positionQuantity, func(t *script.Target) *float32 { return &t.Position.Y }),
		p.placeField(gtx, "Position Z", positionQuantity, func(t *script.Target) *float32 { return &t.Position.Z }),
		p.placeField(gtx, "Yaw", yawQuantity, func(t *script.Target) *float32 { return &t.YawDegrees }),
	}
	for _, path := range now.ClipsFrom {
		rows = append(rows, p.clipFileRow(gtx, path))
	}
	add := p.motion.buttons.Of("add")
	if add.Clicked(gtx) {
		p.host.BrowseForClips()
	}
	const tip = "Add clips from a file…\nA glTF file with the same joint names. It needs no mesh."
	return append(rows, p.kit.Button(add, "Add clips from a file…").Tipped(tip).Layout)
}

func (p *Panel) targetSwitch(gtx layout.Context, label, help string, on bool, set func(*script.Target, bool)) layout.FlexChild {
	state := p.motion.buttons.Of(label)
	if state.Clicked(gtx) {
		p.editScript(widgets.Done, "Switch "+label, func(s *script.Script) { set(&s.Target, !on) })
	}
	return layout.Rigid(p.kit.Checkbox(state, label, on).Tipped(label + "\n" + help).Layout)
}

func (p *Panel) placeField(gtx layout.Context, label string, q widgets.Quantity, field func(*script.Target) *float32) layout.Widget {
	state := p.motion.numbers.Of(label)
	value, edit := state.Update(gtx, q, float64(*field(&p.doc.Script().Target)))
	p.editScript(edit, "Place the model", func(s *script.Script) { *field(&s.Target) = float32(value) })
	number := p.kit.Number(state, label, q, value)
	number.Tip = label + "\nWhere the model starts. Aimed shots come along, and rays keep their place in the world."
	return number.Layout
}

func (p *Panel) clipFileRow(gtx layout.Context, path string) layout.Widget {
	name, remove := filepath.Base(path), p.motion.buttons.Of(path)
	if remove.Clicked(gtx) {
		p.editScript(widgets.Done, "Remove "+name, func(s *script.Script) {
			s.Target.ClipsFrom = slices.DeleteFunc(s.Target.ClipsFrom, func(other string) bool { return other == path })
		})
	}
	button := p.kit.IconButton(remove, icons.NavigationClose, "Remove "+name)
	return func(gtx layout.Context) layout.Dimensions {
		return widgets.Row(gtx, widgets.Gap(), layout.Flexed(1, p.kit.Label(name).Layout), layout.Rigid(button.Layout))
	}
}

package params

import (
	"slices"
	"strings"

	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/widget"

	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// zones is the state of the group that edits one zone's thicknesses at a time.
type zones struct {
	chosen, slabZone            string
	choose, inherit, showOnSlab widget.Clickable
	// wanted asks to scroll to the group, which the list can't do while it is laid out.
	wanted     bool
	exceptions widgets.States[string, widget.Clickable]
}

// follow turns to the slab's zone whenever that changes.
func (z *zones) follow(names []string, target script.Target) {
	if target.Zone != z.slabZone {
		z.chosen, z.slabZone = target.Zone, target.Zone
	}
	if !slices.Contains(names, z.chosen) {
		z.chosen = names[0]
	}
}

// ShowZone turns the sliders of the zones to one, if the preset has it.
func (p *Panel) ShowZone(name string) {
	if slices.Contains(p.zoneNames, name) {
		p.zones.chosen = name
	}
}

func (p *Panel) zoneRows(gtx layout.Context, parameters []presets.Parameter) []layout.Widget {
	z, preset := &p.zones, p.doc.Preset()
	picker := p.kit.Dropdown(&z.choose, z.chosen, func() []widgets.MenuItem {
		return widgets.Choices(p.zoneNames, slices.Index(p.zoneNames, z.chosen), func(i int) { z.chosen = p.zoneNames[i] })
	}).Named("Zone to tune", "A zone has its region's layers, apart from those that are set here.")
	rows := append([]layout.Widget{besideMarks(picker.Layout)}, p.rowsOf(parameters, z.chosen)...)

	own := slices.DeleteFunc(slices.Clone(parameters), func(r presets.Parameter) bool { return r.Owner != z.chosen || r.Inherited(preset) })
	if z.inherit.Clicked(gtx) {
		p.kit.Complain(p.doc.EditPreset("Inherit the layers of "+z.chosen, func(preset *presets.Preset) {
			for _, parameter := range own {
				parameter.Copy(preset, p.defaults)
			}
		}))
	}
	if z.showOnSlab.Clicked(gtx) {
		p.kit.Complain(p.doc.EditScript("Change the slab's zone", func(s *script.Script) { s.Target.Zone = z.chosen }))
	}
	offer := func(state *widget.Clickable, text string) {
		button := p.kit.Button(state, text).Flat()
		button.Color = theme.AccentText
		rows = append(rows, besideMarks(button.Layout))
	}
	if len(own) > 0 {
		offer(&z.inherit, "Use the region's layers")
	}
	if target := p.doc.Script().Target; target.Model == "" && target.Zone != z.chosen {
		offer(&z.showOnSlab, "Show "+z.chosen+" on the slab")
	}
	return rows
}

// exceptions leads to the zones on the target that don't follow all of a region's sliders.
func (p *Panel) exceptions(gtx layout.Context, region tissue.Region) (rows []layout.Widget) {
	if !p.fitted() {
		return nil
	}
	target := p.doc.Script().Target
	for _, zone := range p.doc.Preset().ZoneList() {
		var own []string
		for layer, isOwn := range zone.Own {
			if isOwn {
				own = append(own, tissue.Layer(layer).String())
			}
		}
		if zone.Region != region || len(own) == 0 || target.Model == "" && target.Zone != zone.Name {
			continue
		}
		state := p.zones.exceptions.Of(zone.Name)
		if state.Clicked(gtx) {
			p.zones.chosen, p.zones.wanted = zone.Name, true
			gtx.Execute(op.InvalidateCmd{})
		}
		button := p.kit.Button(state, widgets.Title(zone.Name)+": own "+strings.Join(own, ", ")).Flat()
		button = button.Tipped("The sliders above don't change these. Click for the zone's own.")
		button.Color, button.AlignStart = theme.AccentText, true
		rows = append(rows, besideMarks(button.Layout))
	}
	return rows
}

// fitted reports whether the target has anatomy, and so zones.
func (p *Panel) fitted() bool {
	target := p.doc.Script().Target
	return p.doc.Preset().Anatomy.Fitted && (target.Zone != "" || target.Model != "" && (p.Rigged == nil || p.Rigged()))
}

// noEffect says why a parameter changes nothing on the target, if so.
func (p *Panel) noEffect(parameter presets.Parameter) string {
	return tables.NoEffect(parameter, p.doc.Preset(), p.fitted())
}

package params

import (
	"slices"

	"gioui.org/layout"
	"gioui.org/widget"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// layers is the state of the group that edits one region's thicknesses at a time.
type layers struct {
	region, slabRegion tissue.Region
	tabs               widgets.Tabs
	bar                layerBar
	showOnSlab         widget.Clickable
}

// follow turns to the slab's region whenever that changes.
func (l *layers) follow(target script.Target) {
	if target.Model == "" && target.Region != l.slabRegion {
		l.region, l.slabRegion = target.Region, target.Region
	}
}

// ShowRegion turns the sliders of the layers to a region.
func (p *Panel) ShowRegion(region tissue.Region) { p.layers.region = region }

func (p *Panel) layerRows(gtx layout.Context, parameters []presets.Parameter) []layout.Widget {
	l := &p.layers
	if region, clicked := l.tabs.Update(gtx); clicked {
		l.region = tissue.Region(region)
	}
	thickness, edit := l.bar.update(gtx, p.doc.Preset().Layers[l.region])
	p.change(edit, p.movedLayer(parameters, thickness), func(preset *presets.Preset) error {
		preset.Layers[l.region] = thickness
		return nil
	})

	tabs := p.kit.Tabs(&l.tabs, int(l.region))
	tabs.Stretch = true
	for region := range tissue.Region(tissue.RegionCount) {
		tabs.Tabs = append(tabs.Tabs, widgets.Tab{Text: widgets.Title(region.String()), Tip: "Edit the layers of the " + region.String()})
	}
	bar := func(gtx layout.Context) layout.Dimensions {
		return layout.Inset{Top: theme.Small}.Layout(gtx, func(gtx layout.Context) layout.Dimensions {
			return l.bar.layout(gtx, p.kit, p.doc.Preset().Layers[l.region])
		})
	}
	rows := append([]layout.Widget{besideMarks(tabs.Layout), besideMarks(bar)}, p.rowsOf(parameters, l.region.String())...)
	rows = append(rows, p.exceptions(gtx, l.region)...)
	if target := p.doc.Script().Target; target.Model == "" && target.Region != l.region {
		rows = append(rows, besideMarks(p.showOnSlab(gtx)))
	}
	return rows
}

// movedLayer returns the parameter of the outermost layer that the bar has changed.
func (p *Panel) movedLayer(parameters []presets.Parameter, to tissue.Thickness) presets.Parameter {
	region, moved := p.layers.region, tissue.Skin
	for layer, mm := range slices.Backward(p.doc.Preset().Layers[region][:]) {
		if mm != to[layer] {
			moved = tissue.Layer(layer)
		}
	}
	// A region's layers are listed from the outside in.
	first := slices.IndexFunc(parameters, func(parameter presets.Parameter) bool { return parameter.Owner == region.String() })
	return parameters[first+int(moved)]
}

// showOnSlab offers a way out when the sliders edit a region that is not on show.
func (p *Panel) showOnSlab(gtx layout.Context) layout.Widget {
	l := &p.layers
	if l.showOnSlab.Clicked(gtx) {
		p.kit.Complain(p.doc.EditScript("Change the slab's region", func(s *script.Script) { s.Target.Region, s.Target.Zone = l.region, "" }))
	}
	button := p.kit.Button(&l.showOnSlab, "The slab is "+l.slabRegion.String()+": show "+l.region.String()).Flat()
	button.Color = theme.AccentText
	return button.Layout
}

// besideMarks keeps a widget out of the column in which rows have their marks.
func besideMarks(w layout.Widget) layout.Widget {
	return func(gtx layout.Context) layout.Dimensions { return layout.Inset{Right: theme.Row}.Layout(gtx, w) }
}

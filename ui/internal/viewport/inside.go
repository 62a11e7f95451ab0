package viewport

import (
	"fmt"
	"strings"

	"gioui.org/layout"

	"github.com/flaybench/flaybench/internal/kernel/anatomy"
	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// sectionBar is the state of the controls that move the cross-section.
type sectionBar struct {
	axes  widgets.Tabs
	share widgets.Number
}

var axisTabs = []widgets.Tab{
	{Text: "X", Tip: "Cut between left and right"}, {Text: "Y", Tip: "Cut level"}, {Text: "Z", Tip: "Cut between front and back"},
}

func (v *Viewport) toggleXRay() {
	in := &v.options.Inside
	in.XRay, in.Section, v.options.Texture = !in.XRay, false, render.Lit
}

func (v *Viewport) toggleSection() {
	in := &v.options.Inside
	in.XRay, in.Section, v.options.Texture = false, !in.Section, render.Lit
}

func (v *Viewport) insideItems() []widgets.MenuItem {
	return []widgets.MenuItem{
		{}, {Label: "Inside"},
		{Label: "X-ray", Detail: "X", Checked: !v.flat() && v.options.Inside.XRay, Do: v.toggleXRay},
		{Label: "Cross-section", Detail: "Shift+X", Checked: !v.flat() && v.options.Inside.Section, Do: v.toggleSection},
	}
}

func (v *Viewport) viewLabel() string {
	switch {
	case !v.flat() && v.options.Inside.XRay:
		return "X-ray"
	case !v.flat() && v.options.Inside.Section:
		return "Section"
	}
	return textureLabels[v.options.Texture]
}

// layoutSectionBar takes no room unless there is a cross-section.
func (v *Viewport) layoutSectionBar(gtx layout.Context) layout.Dimensions {
	in, bar := &v.options.Inside, &v.sectionBar
	if v.flat() || !in.Section {
		return layout.Dimensions{}
	}
	if axis, clicked := bar.axes.Update(gtx); clicked {
		in.Axis = render.Axis(axis)
	}
	percent := widgets.Quantity{Unit: "%", Max: 100, SliderMax: 100, Default: 50, HasDefault: true}
	value, _ := bar.share.Update(gtx, percent, 100*float64(in.Share))
	in.Share = float32(value / 100)
	field := v.kit.Number(&bar.share, "Cross-section", percent, value)
	field.Tip = "Where the body is cut, along the axis. The half nearer the eye is taken away."
	axes := v.kit.Tabs(&bar.axes, int(in.Axis), axisTabs...)
	return widgets.Toolbar(gtx, theme.Panel, layout.Rigid(axes.Layout), layout.Flexed(1, field.Layout))
}

// wordStrata writes what lies under the skin, as in "skin 1.9, fat 9.0, muscle 52, bone at 63 mm".
func wordStrata(strata []anatomy.Stratum) string {
	var (
		words   []string
		depthMM float32
	)
	for _, stratum := range strata {
		switch stratum.Layer {
		case tissue.Cortex, tissue.Marrow:
			return strings.Join(append(words, fmt.Sprintf("bone at %.0f mm", depthMM)), ", ")
		case tissue.Cavity:
			return strings.Join(append(words, fmt.Sprintf("%s behind %.0f mm", stratum.Organ, depthMM)), ", ")
		}
		words, depthMM = append(words, fmt.Sprintf("%s %.1f", stratum.Layer, stratum.ThicknessMM)), depthMM+stratum.ThicknessMM
	}
	return strings.Join(words, ", ") + " mm"
}

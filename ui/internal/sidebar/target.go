package sidebar

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"gioui.org/layout"
	"gioui.org/widget"
	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/flaybench/flaybench/internal/app/retarget"
	"github.com/flaybench/flaybench/internal/report/inspect"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

const (
	noClip        = "Default pose"
	shownWarnings = 5
)

var (
	scaleQuantity = widgets.Quantity{
		Unit: "×", Min: 1e-6, Max: 1e6, SliderMin: 0.001, SliderMax: 100, Logarithmic: true, Default: 1, HasDefault: true,
	}
	heightQuantity = widgets.Quantity{Unit: "m", Min: 0.001, Max: 1000, SliderMin: 0.1, SliderMax: 10, Logarithmic: true}
	speedQuantity  = widgets.Quantity{Unit: "m/s", Min: -100, Max: 100, SliderMin: 0, SliderMax: 5, HasDefault: true}
)

type target struct {
	regions              widgets.Tabs
	zone                 widget.Clickable
	open, clip, rescale  widget.Clickable
	scale, height, speed widgets.Number
	draggedScale         float64 // shown during a drag, since each new scale loads the model afresh
	unscaledHeight       float64 // of the model that was last loaded
}

func (p *Panel) addTarget(gtx layout.Context) {
	if p.target.open.Clicked(gtx) {
		p.host.BrowseForModel()
	}
	now := p.doc.Script().Target
	section := p.section(gtx, "Target")
	if now.Model == "" {
		section.Detail = "slab"
		p.add(section, func() []layout.Widget { return p.slabRows(gtx) })
		return
	}
	section.Detail = "character"
	p.add(section, func() []layout.Widget { return p.characterRows(gtx) })
}

func (p *Panel) slabRows(gtx layout.Context) []layout.Widget {
	t := &p.target
	if region, clicked := t.regions.Update(gtx); clicked {
		p.editScript(widgets.Done, "Change the slab's region", func(s *script.Script) {
			s.Target.Region, s.Target.Zone = tissue.Region(region), ""
		})
	}
	tabs := p.kit.Tabs(&t.regions, int(p.doc.Script().Target.Region))
	tabs.Stretch = true
	for region := range tissue.Region(tissue.RegionCount) {
		tip := "Give the slab the layers of the " + region.String()
		tabs.Tabs = append(tabs.Tabs, widgets.Tab{Text: widgets.Title(region.String()), Tip: tip})
	}
	rows := []layout.Widget{tabs.Layout}
	if p.doc.Preset().Anatomy.Fitted || p.doc.Script().Target.Zone != "" {
		rows = append(rows, p.kit.Labelled("Zone", p.slabZoneMenu().Layout))
	}
	return append(rows, p.openButton("Open a model…").Layout)
}

func (p *Panel) slabZoneMenu() widgets.DropdownStyle {
	const none = "none: even layers"
	now := p.doc.Script().Target.Zone
	return p.kit.Dropdown(&p.target.zone, cmp.Or(now, none), func() []widgets.MenuItem {
		zones := append([]string{""}, p.doc.Preset().ZoneNames()...)
		return widgets.Choices(append([]string{none}, zones[1:]...), slices.Index(zones, now), func(i int) {
			p.editScript(widgets.Done, "Change the slab's zone", func(s *script.Script) { s.Target.Zone = zones[i] })
		})
	}).Named("Slab zone", "Makes the slab a piece of one zone, with its ribs or its long bone.")
}

func (p *Panel) openButton(text string) widgets.ButtonStyle {
	button := p.kit.Button(&p.target.open, text).Tipped("Open a model…\nAny .glb, .gltf or .vrm file. It starts a new script.")
	button.Icon, button.Name = icons.FileFolderOpen, "Open a model…"
	return button
}

func (p *Panel) characterRows(gtx layout.Context) []layout.Widget {
	t, now := &p.target, p.doc.Script().Target
	loaded := p.session.Result(p.doc.Active()).Model
	clip := p.kit.Dropdown(&t.clip, cmp.Or(now.Clip, noClip), func() []widgets.MenuItem { return p.clipItems(loaded) }).
		Named("Clip", "The animation at the start. A Play event on the timeline starts another.")
	open := p.openButton(filepath.Base(now.Model))
	open.AlignStart = true
	rows := []layout.Widget{open.Layout, p.kit.Labelled("Clip", clip.Layout), p.scaleField(gtx)}
	if loaded == nil {
		return append(rows, p.speedField(gtx))
	}
	rows = append(rows, p.heightField(gtx), p.speedField(gtx))
	low, high := loaded.Mesh.Bounds()
	rows = append(rows, p.kit.Note(fmt.Sprintf("%s triangles · %s",
		humanize.Comma(int64(loaded.Mesh.TriangleCount())), english.Plural(len(loaded.Mesh.Geometry().Joints), "joint", ""))))
	if factor := inspect.Rescaling(max(high.X-low.X, high.Y-low.Y, high.Z-low.Z)); factor != 1 {
		rows = append(rows, p.warning("It seems not to be in metres, so wounds come out the wrong size."), p.rescaleButton(gtx, factor))
	}
	warnings := loaded.Warnings
	if len(warnings) > shownWarnings {
		warnings = append(warnings[:shownWarnings:shownWarnings], "“workbench inspect” lists the other warnings.")
	}
	for _, warning := range warnings {
		rows = append(rows, p.warning(warning))
	}
	return rows
}

func (p *Panel) warning(text string) layout.Widget {
	label := p.kit.Caption(widgets.Title(text)).In(theme.Warning)
	label.MaxLines = 5
	return func(gtx layout.Context) layout.Dimensions {
		return layout.Inset{Left: theme.Medium}.Layout(gtx, label.Layout)
	}
}

func (p *Panel) clipItems(loaded *model.Model) []widgets.MenuItem {
	item := func(label, clip, detail string) widgets.MenuItem {
		return widgets.MenuItem{Label: label, Detail: detail, Checked: clip == p.doc.Script().Target.Clip, Do: func() {
			p.editScript(widgets.Done, "Change the clip", func(s *script.Script) { retarget.ChooseClip(&s.Target, loaded, clip) })
		}}
	}
	items := []widgets.MenuItem{item(noClip, "", "")}
	if loaded != nil {
		for _, clip := range loaded.Clips {
			items = append(items, item(clip.Name, clip.Name, fmt.Sprintf("%.1f s", clip.Seconds)))
		}
	}
	return items
}

func (p *Panel) scaleField(gtx layout.Context) layout.Widget {
	t := &p.target
	scale := float64(cmp.Or(p.doc.Script().Target.Scale, 1))
	if t.scale.Dragging() || t.height.Dragging() {
		scale = t.draggedScale
	}
	scale, edit := t.scale.Update(gtx, scaleQuantity, scale)
	t.draggedScale = scale
	if edit == widgets.Done {
		p.setScale(float32(scale))
	}
	field := p.kit.Number(&t.scale, "Scale", scaleQuantity, scale)
	field.Tip = "Scale\nMetres per unit of the model: 0.01 for one made in centimetres. Aimed shots stay on the body."
	return field.Layout
}

// heightField is the scale in the terms that an artist knows. It follows scaleField.
func (p *Panel) heightField(gtx layout.Context) layout.Widget {
	t := &p.target
	if scene, _ := p.session.Scene(p.doc.Active()); scene.Model != nil {
		low, high := scene.Model.Mesh.Bounds()
		t.unscaledHeight = float64((high.Y - low.Y) / cmp.Or(scene.Script.Target.Scale, 1))
	}
	height, edit := t.height.Update(gtx, heightQuantity, rounded(t.unscaledHeight*t.draggedScale, 3))
	if edit != widgets.Unchanged && t.unscaledHeight > 0 {
		t.draggedScale = min(max(rounded(height/t.unscaledHeight, 4), scaleQuantity.Min), scaleQuantity.Max)
	}
	if edit == widgets.Done {
		p.setScale(float32(t.draggedScale))
	}
	field := p.kit.Number(&t.height, "Height", heightQuantity, height)
	field.Tip = "Height\nOf the whole model in its default pose. Typing one sets the scale."
	return field.Layout
}

func rounded(value float64, digits int) float64 {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64) // It has just been written.
	return short
}

func (p *Panel) rescaleButton(gtx layout.Context, factor float64) layout.Widget {
	scale := float32(factor * float64(cmp.Or(p.doc.Script().Target.Scale, 1)))
	if p.target.rescale.Clicked(gtx) {
		p.setScale(scale)
	}
	return p.kit.Button(&p.target.rescale, fmt.Sprintf("Set the scale to %.3g", scale)).Lit(true).Layout
}

func (p *Panel) setScale(scale float32) {
	if scale == 1 {
		scale = 0 // which a file leaves out
	}
	p.editScript(widgets.Done, "Change the scale", func(s *script.Script) { s.Target.Scale = scale })
}

func (p *Panel) speedField(gtx layout.Context) layout.Widget {
	speed, edit := p.target.speed.Update(gtx, speedQuantity, float64(p.doc.Script().Target.Velocity.Z))
	p.editScript(edit, "Change the speed", func(s *script.Script) { s.Target.Velocity.Z = float32(speed) })
	field := p.kit.Number(&p.target.speed, "Forward speed", speedQuantity, speed)
	field.Tip = "Forward speed\nCarries the model along +Z, for clips that walk on the spot. " +
		"Aimed shots stay on the body."
	return field.Layout
}

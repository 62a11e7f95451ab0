package viewport

import (
	"fmt"
	"slices"

	"gioui.org/io/key"
	"gioui.org/layout"
	"gioui.org/widget"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// wideToolbarDp is the width that the toolbar needs at its fullest.
const wideToolbarDp = 730

type toolbar struct {
	tools, modes            widgets.Tabs
	weapon, spill, clear    widget.Clickable
	pair, texture, overlays widget.Clickable
	closeUp, camera         widget.Clickable
}

var (
	toolTabs = []widgets.Tab{
		woundTool:  {Icon: icons.DeviceGPSFixed, Tip: "Wound  (W)\nClick the body to hit it, or drag to slash."},
		cutTool:    {Icon: icons.ContentContentCut, Tip: "Cut  (C)\nClick a strand or a link, or drag across several."},
		grabTool:   {Icon: icons.ActionPanTool, Tip: "Grab  (G)\nDrag a strand to pull it."},
		partTool:   {Icon: icons.ActionAccessibility, Tip: "Part  (P)\nClick a part of a character to change its kind or hide it."},
		bladeTool:  {Icon: icons.ImageFlip, Tip: "Blade  (B)\nClick a limb to cut it off, or drag across it to choose the plane."},
		selectTool: {Icon: icons.MapsNearMe, Tip: "Select  (Q)\nClick a tissue, a garment, a pool or a strand to show its sliders."},
	}
	modeTabs = []widgets.Tab{
		sideBySide: {Icon: icons.ActionViewColumn, Tip: "Side by side"},
		wipe:       {Icon: icons.ImageCompare, Tip: "Wipe\nDrag the line between two panes."},
		difference: {Icon: icons.ImageExposure, Tip: "Difference\nWhere two panes differ in removed depth or in exposed layer."},
	}
	textureLabels = []string{
		render.Lit: "Lit", render.ColorTexture: "Colour", render.DepthTexture: "Depth",
		render.RoughnessTexture: "Roughness", render.MaskTexture: "Mask", render.NormalTexture: "Normal",
	}
)

// Gestures lists what the mouse does, for the sheet of shortcuts.
var Gestures = []widgets.Shortcut{
	{Keys: "Click", Label: "Use the tool, or show the sliders of a strand or a pool"},
	{Keys: "Drag", Label: "Slash, cut or grab; orbit from the background"},
	{Keys: "Right or middle drag", Label: "Orbit (also Alt+drag)"},
	{Keys: "Shift+drag", Label: "Pan"},
	{Keys: "Wheel", Label: "Zoom"},
	{Keys: "Esc", Label: "Cancel the drag"},
}

// Commands lists what the viewport's keys do.
func (v *Viewport) Commands() []widgets.Command {
	return []widgets.Command{
		{Label: "Wound tool", Key: "W", Do: func() { v.takeUp(woundTool) }},
		{Label: "Blade tool", Key: "B", Do: func() { v.takeUp(bladeTool) }},
		{Label: "Cut tool", Key: "C", Do: func() { v.takeUp(cutTool) }},
		{Label: "Grab tool", Key: "G", Do: func() { v.takeUp(grabTool) }},
		{Label: "Part tool", Key: "P", Do: func() { v.takeUp(partTool) }},
		{Label: "Select tool", Key: "Q", Do: func() { v.takeUp(selectTool) }},
		{Label: "Next weapon", Key: "W", Held: key.ModShift, Do: v.nextWeapon},
		{Label: "Spill guts", Key: "S", Do: v.spill},
		{Label: "Clear guts", Key: "S", Held: key.ModShift, Do: v.clear},
		{Label: "Close in on the wound or the guts", Key: "F", Do: v.closeIn},
		{Label: "Reset the camera", Key: "F", Held: key.ModShift, Do: v.resetCamera},
		{Label: "Lit scene, or next texture", Key: "T", Do: func() {
			v.options.Texture = (v.options.Texture + 1) % render.Texture(len(textureLabels))
		}},
		{Label: "X-ray", Key: "X", Do: v.toggleXRay},
		{Label: "Cross-section", Key: "X", Held: key.ModShift, Do: v.toggleSection},
		{Label: "Side by side, wipe, difference", Key: "V", Do: func() { v.compare.mode = (v.compare.mode + 1) % modeCount }},
	}
}

// ShowOverlay switches an overlay on or off.
func (v *Viewport) ShowOverlay(overlay render.Overlay, on bool) {
	v.options.Overlays &^= overlay
	if on {
		v.options.Overlays |= overlay
	}
}

// Overlays returns the overlays that are on.
func (v *Viewport) Overlays() render.Overlay { return v.options.Overlays }

func (v *Viewport) nextWeapon() {
	names := v.doc.Preset().WeaponNames()
	v.arm(names[(slices.Index(names, *v.weapon)+1)%len(names)])
}

func (v *Viewport) arm(weapon string) {
	*v.weapon = weapon
	v.takeUp(woundTool)
}

func (v *Viewport) updateToolbar(gtx layout.Context) {
	t := &v.toolbar
	if chosen, clicked := t.tools.Update(gtx); clicked {
		v.takeUp(tool(chosen))
	}
	if chosen, clicked := t.modes.Update(gtx); clicked {
		v.compare.mode = mode(chosen)
	}
	if t.spill.Clicked(gtx) {
		v.spill()
	}
	if t.clear.Clicked(gtx) {
		v.clear()
	}
	if t.closeUp.Clicked(gtx) {
		v.closeIn()
	}
}

func (v *Viewport) layoutToolbar(gtx layout.Context) layout.Dimensions {
	v.updateToolbar(gtx)
	t, kit := &v.toolbar, v.kit
	hasGuts := v.session.Result(v.doc.Active()).Guts.Strands > 0
	children := []layout.FlexChild{
		layout.Rigid(kit.Tabs(&t.tools, int(v.tool), toolTabs...).Layout),
		widgets.Fixed(88, kit.Dropdown(&t.weapon, *v.weapon, v.weaponItems).Named("Weapon", "What a click on the body does.").Layout),
		widgets.Gap(),
		layout.Rigid(kit.Button(&t.spill, "Spill").Tipped("Spill guts  (S)\nThey start at the belly, or at the slab's latest wound.").Layout),
		layout.Rigid(kit.Button(&t.clear, "Clear").Tipped("Clear guts  (Shift+S)").Enabled(hasGuts).Layout),
		widgets.Spring(),
	}
	if gtx.Constraints.Max.X >= gtx.Dp(wideToolbarDp) {
		children = append(children, v.compareControls()...)
	}
	overlays := kit.Dropdown(&t.overlays, "Overlays", v.overlayItems).Named("Overlays", "Aids drawn over the lit scene.")
	if gtx.Constraints.Max.X < gtx.Dp(wideToolbarDp) {
		overlays.Text, overlays.Icon = "", icons.MapsLayers
	}
	camera := kit.Dropdown(&t.camera, "", v.cameraItems).Named("Camera", "Keep this view, go to another, or save a picture or a film.")
	camera.Icon = icons.ImagePhotoCamera
	return widgets.Toolbar(gtx, theme.Panel, append(children,
		widgets.Spring(),
		layout.Rigid(kit.Dropdown(&t.texture, v.viewLabel(), v.viewItems).
			Named("View", "The lit scene under one of three lightings, its inside, or a flat texture.").Layout),
		layout.Rigid(overlays.Layout),
		layout.Rigid(kit.IconButton(&t.closeUp, icons.ImageCenterFocusStrong, "Close in on the wound or the guts  (F)").Layout),
		layout.Rigid(camera.Layout),
	)...)
}

func (v *Viewport) compareControls() (children []layout.FlexChild) {
	t := &v.toolbar
	if v.doc.PaneCount() > 1 {
		children = append(children, layout.Rigid(v.kit.Tabs(&t.modes, int(v.mode()), modeTabs...).Layout))
	}
	if v.doc.PaneCount() > 2 && v.mode() != sideBySide {
		pair := v.kit.Dropdown(&t.pair, pairName(v.compare.pair), v.pairItems).Named("Pair", "The two panes to set against each other.")
		children = append(children, layout.Rigid(pair.Layout))
	}
	return children
}

// layoutCompareBar holds the controls that would push others off a narrow toolbar.
func (v *Viewport) layoutCompareBar(gtx layout.Context) layout.Dimensions {
	if v.doc.PaneCount() == 1 || gtx.Constraints.Max.X >= gtx.Dp(wideToolbarDp) {
		return layout.Dimensions{}
	}
	return widgets.Toolbar(gtx, theme.Panel, v.compareControls()...)
}

func (v *Viewport) weaponItems() []widgets.MenuItem {
	names := v.doc.Preset().WeaponNames()
	items := widgets.Choices(names, slices.Index(names, *v.weapon), func(i int) { v.arm(names[i]) })
	for i, name := range names {
		if weapon, err := v.doc.Preset().Weapon(name); err == nil {
			items[i].Detail = fmt.Sprintf("%g mm deep", weapon.DepthMM)
		}
	}
	return append(items, widgets.MenuItem{}, widgets.MenuItem{Label: "Tune or add weapons…", Do: v.host.TuneWeapon})
}

func (v *Viewport) viewItems() []widgets.MenuItem {
	items := []widgets.MenuItem{{Label: "Lit scene"}}
	for i, name := range render.LightingNames {
		lighting := render.Lighting(i)
		items = append(items, widgets.MenuItem{
			Label: widgets.Title(name), Checked: !v.flat() && v.options.Lighting == lighting,
			Do: func() { v.options.Texture, v.options.Lighting = render.Lit, lighting },
		})
	}
	items = append(items, v.insideItems()...)
	textures := widgets.Choices(textureLabels, int(v.options.Texture), func(i int) { v.options.Texture = render.Texture(i) })
	return append(append(items, widgets.MenuItem{}, widgets.MenuItem{Label: "Flat texture"}), textures[render.Lit+1:]...)
}

func (v *Viewport) overlayItems() []widgets.MenuItem {
	var items []widgets.MenuItem
	for i, name := range render.OverlayNames {
		overlay := render.Overlay(1 << i)
		on := v.options.Overlays.Has(overlay)
		items = append(items, widgets.MenuItem{
			Label: widgets.Title(name), Checked: on, Disabled: overlay != render.Strain && !v.onCharacter(),
			Do: func() { v.ShowOverlay(overlay, !on) },
		})
	}
	return items
}

func pairName(pair [2]int) string { return document.Letter(pair[0]) + " | " + document.Letter(pair[1]) }

func (v *Viewport) pairItems() []widgets.MenuItem {
	var items []widgets.MenuItem
	for a := range v.doc.PaneCount() {
		for b := a + 1; b < v.doc.PaneCount(); b++ {
			pair := [2]int{a, b}
			items = append(items, widgets.MenuItem{Label: pairName(pair), Checked: pair == v.compare.pair, Do: func() { v.compare.pair = pair }})
		}
	}
	return items
}

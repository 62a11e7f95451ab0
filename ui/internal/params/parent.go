package params

import (
	"path/filepath"

	"gioui.org/layout"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

func nameOf(parent *presets.Preset) string { return filepath.Base(parent.Source()) }

// layoutParent says what the preset extends.
func (p *Panel) layoutParent(gtx layout.Context) layout.Dimensions {
	name, tip := "nothing", "A preset that extends another saves only what differs, and follows the other's changes."
	if parent := p.doc.Preset().Parent(); parent != nil {
		name, tip = nameOf(parent), "Grey values are inherited from "+parent.Source()+", and follow its changes."
	}
	dropdown := p.kit.Dropdown(&p.parent, name, p.parentItems).Named("Extends", tip)
	caption := layout.Rigid(p.kit.Caption("Extends").Layout)
	return widgets.Toolbar(gtx, theme.Panel, widgets.Gap(), caption, widgets.Gap(), layout.Flexed(1, dropdown.Layout))
}

func (p *Panel) parentItems() []widgets.MenuItem {
	parent, source := p.doc.Preset().Parent(), ""
	if parent != nil {
		source = parent.Source()
	}
	extend := func(label, pathOrName string) widgets.MenuItem {
		return widgets.MenuItem{Label: label, Checked: source == pathOrName, Do: func() { p.kit.Complain(p.doc.Extend(pathOrName)) }}
	}
	items := []widgets.MenuItem{{Label: "Keep the values, and extend"}, extend("Nothing", "")}
	for _, name := range presets.Builtins() {
		items = append(items, extend(name, name))
	}
	browse := func() { p.Browse("Choose the preset to extend", []string{".json"}, p.doc.Extend) }
	return append(items,
		widgets.MenuItem{Label: "A file…", Checked: filepath.IsAbs(source), Do: browse},
		widgets.MenuItem{},
		widgets.MenuItem{Label: "Inherit every value", Disabled: parent == nil, Do: p.inheritAll},
		widgets.MenuItem{Label: "Open the parent", Disabled: parent == nil, Do: func() { p.OpenPreset(source) }})
}

// inheritAll keeps the weapons that the preset adds, which a script may use.
func (p *Panel) inheritAll() {
	p.kit.Complain(p.doc.EditPreset("Inherit every value", func(preset *presets.Preset) {
		parent := preset.Parent()
		for _, parameter := range parent.Parameters() {
			parameter.Copy(preset, parent)
		}
		preset.Textures = parent.Textures
	}))
}

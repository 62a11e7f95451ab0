// Package params is the panel of sliders. It is made from the parameter table,
// and edits the preset of the active pane.
package params

import (
	"fmt"
	"slices"
	"strings"

	"gioui.org/layout"
	"gioui.org/widget"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/base/subject"
	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/ui/internal/edits"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// The groups that have more than a row for each parameter.
const (
	layersGroup   = "Layers"
	zonesGroup    = "Zones"
	weaponsGroup  = "Weapons"
	texturesGroup = "Textures"
)

// Panel is the state of the parameter panel.
type Panel struct {
	// Touched, if set, is called after a parameter has changed, within the same undo step.
	Touched func(presets.Parameter)
	// Browse asks for a file. It stays open, and shows the error, if accept fails.
	Browse func(title string, extensions []string, accept func(path string) error)
	// OpenPreset replaces the active pane's preset.
	OpenPreset func(pathOrName string)
	// Rigged, if set, reports whether the active pane's model has a skeleton to fit anatomy to.
	Rigged func() bool

	kit      *widgets.Kit
	doc      *document.Document
	unfolded map[string]bool
	defaults *presets.Preset

	filter      widgets.TextField
	clearFilter widget.Clickable
	onlyChanged bool
	showChanged widget.Clickable
	panes       widgets.Tabs
	list        widget.List
	headings    widgets.States[string, widget.Clickable]
	rows        widgets.States[string, row]
	focus       focus
	layers      layers
	zones       zones
	weapons     weapons
	textures    textures
	parent      widget.Clickable

	// The table is long, and changes only with the names of the weapons and zones.
	table       []presets.Parameter
	weaponNames []string
	zoneNames   []string
}

// New returns a panel that notes in unfolded which groups the artist has
// toggled, and that tunes the weapon which weapon names.
func New(kit *widgets.Kit, doc *document.Document, unfolded map[string]bool, weapon *string) *Panel {
	return &Panel{
		kit: kit, doc: doc, unfolded: unfolded, defaults: presets.Default(),
		weapons: weapons{chosen: weapon}, focus: focus{on: subject.Blows},
	}
}

// FocusFilter gives the filter the keyboard.
func (p *Panel) FocusFilter(gtx layout.Context) { p.filter.Focus(gtx) }

// ShowWeapons unfolds the group of weapons, and scrolls to it.
func (p *Panel) ShowWeapons() { p.showGroup(weaponsGroup) }

func (p *Panel) showGroup(name string) {
	p.filter.SetText("")
	p.onlyChanged, p.unfolded[name], p.unfolded[MoreKey(name)] = false, true, true
	p.list.ScrollTo(slices.IndexFunc(p.groups(), func(g group) bool { return g.name == name }))
}

// Layout draws the panel to fill its constraints.
func (p *Panel) Layout(gtx layout.Context) layout.Dimensions {
	p.update(gtx)
	groups := p.groups()
	return widgets.Box(gtx, theme.Panel, layout.Inset{}, func(gtx layout.Context) layout.Dimensions {
		return layout.Flex{Axis: layout.Vertical}.Layout(gtx,
			layout.Rigid(p.layoutPanes),
			layout.Rigid(p.layoutParent),
			layout.Rigid(p.layoutFilter),
			layout.Flexed(1, func(gtx layout.Context) layout.Dimensions {
				if len(groups) == 0 {
					p.kit.Note("No parameter matches.")(gtx)
					return layout.Dimensions{Size: gtx.Constraints.Max}
				}
				return layout.Inset{Left: theme.Small}.Layout(gtx, func(gtx layout.Context) layout.Dimensions {
					return widgets.List(gtx, &p.list, len(groups), func(gtx layout.Context, i int) layout.Dimensions {
						return p.layoutGroup(gtx, groups[i])
					})
				})
			}))
	})
}

func (p *Panel) update(gtx layout.Context) {
	if pane, clicked := p.panes.Update(gtx); clicked {
		p.doc.SetActive(pane)
	}
	typed := p.filter.Update(gtx)
	if p.clearFilter.Clicked(gtx) || typed == widgets.Escaped {
		p.filter.SetText("")
	}
	if typed >= widgets.Submitted {
		widgets.Blur(gtx)
	}
	if p.showChanged.Clicked(gtx) {
		p.onlyChanged = !p.onlyChanged
	}
	weapons, zones := p.doc.Preset().WeaponNames(), p.doc.Preset().ZoneNames()
	if !slices.Equal(weapons, p.weaponNames) || !slices.Equal(zones, p.zoneNames) {
		p.table, p.weaponNames, p.zoneNames = p.doc.Preset().Parameters(), weapons, zones
		p.rows = widgets.States[string, row]{}
	}
	p.weapons.keepChoiceAmong(p.weaponNames)
	p.zones.follow(zones, p.doc.Script().Target)
	p.layers.follow(p.doc.Script().Target)
	if p.zones.wanted {
		p.zones.wanted = false
		p.showGroup(zonesGroup)
	}
}

// layoutPanes says whose preset the sliders edit, when there is a choice.
func (p *Panel) layoutPanes(gtx layout.Context) layout.Dimensions {
	if p.doc.PaneCount() == 1 {
		return layout.Dimensions{}
	}
	tabs := p.kit.Tabs(&p.panes, p.doc.Active())
	tabs.Stretch = true
	for i := range p.doc.PaneCount() {
		pane := p.doc.Pane(i)
		tab := widgets.Tab{Text: pane.Letter, Tip: "Edit the preset of pane " + pane.Title()}
		if p.doc.PaneCount() == 2 {
			tab.Text += "  " + pane.PresetFile.Label()
		}
		tabs.Tabs = append(tabs.Tabs, tab)
	}
	caption := layout.Rigid(p.kit.Caption("Editing").Layout)
	return widgets.Toolbar(gtx, theme.Panel, widgets.Gap(), caption, widgets.Gap(), layout.Flexed(1, tabs.Layout))
}

func (p *Panel) layoutFilter(gtx layout.Context) layout.Dimensions {
	field := p.kit.TextField(&p.filter, "Filter parameters")
	field.Icon = icons.ActionSearch
	children := []layout.FlexChild{layout.Flexed(1, field.Layout)}
	if p.filter.Len() > 0 {
		children = append(children, layout.Rigid(p.kit.IconButton(&p.clearFilter, icons.NavigationClose, "Clear the filter").Layout))
	}
	changed := p.kit.IconButton(&p.showChanged, icons.ContentFilterList, "Show only what changed since the last save")
	return widgets.Toolbar(gtx, theme.Panel, append(children, layout.Rigid(changed.Lit(p.onlyChanged).Layout))...)
}

// group is a heading, and the parameters under it that pass the filter.
type group struct {
	name       string
	parameters []presets.Parameter
	images     []tables.ImageSlot
	// startsTheRest marks the first group that is not in focus.
	startsTheRest bool
	// These count what is filtered out too.
	changed int // since the last save
	own     int // not inherited from the parent
}

func (p *Panel) filtering() bool { return p.onlyChanged || strings.TrimSpace(p.filter.Text()) != "" }

func (p *Panel) groups() []group {
	if groups := p.groupsFoundBy(namesOf); len(groups) > 0 {
		return groups
	}
	return p.groupsFoundBy(namesAndHelpOf)
}

func (p *Panel) groupsFoundBy(wordsOf func(presets.Parameter) string) []group {
	var groups []group
	words := strings.Fields(strings.ToLower(p.filter.Text()))
	// admit counts a setting in its group, and returns that if the setting is to be shown.
	admit := func(heading, names string, differs func(a, b *presets.Preset) bool) *group {
		at := slices.IndexFunc(groups, func(g group) bool { return g.name == heading })
		if at < 0 {
			at, groups = len(groups), append(groups, group{name: heading})
		}
		changed := differs(p.doc.Preset(), p.doc.SavedPreset())
		if changed {
			groups[at].changed++
		}
		if p.doc.Preset().Parent() != nil && !p.inherited(differs) {
			groups[at].own++
		}
		if p.onlyChanged && !changed || !matches(heading+" "+names, words) {
			return nil
		}
		return &groups[at]
	}
	for _, parameter := range p.table {
		// A parameter with one legal value is nothing to tune.
		if g := admit(parameter.Group, wordsOf(parameter), parameter.Differs); g != nil && parameter.Min != parameter.Max {
			g.parameters = append(g.parameters, parameter)
		}
	}
	for _, slot := range tables.ImageSlots() {
		if g := admit(texturesGroup, slot.Label+" image "+slot.Key, slot.Differs); g != nil {
			g.images = append(g.images, slot)
		}
	}
	return p.focusFirst(slices.DeleteFunc(groups, func(g group) bool { return len(g.parameters)+len(g.images) == 0 }))
}

func (p *Panel) layoutGroup(gtx layout.Context, g group) layout.Dimensions {
	heading := p.headings.Of(g.name)
	open, toggled := p.unfolded[g.name]
	open = open || !toggled && p.inFocus(g)
	if heading.Clicked(gtx) && !p.filtering() {
		open = !open
		p.unfolded[g.name] = open
	}
	section := p.kit.Section(heading, g.name, open || p.filtering())
	if g.changed > 0 {
		section.Detail, section.DetailColor = fmt.Sprintf("%d changed", g.changed), theme.Warning
	} else if g.own > 0 {
		section.Detail, section.DetailColor = fmt.Sprintf("%d not inherited", g.own), theme.AccentText
	}
	content := func(gtx layout.Context) layout.Dimensions {
		return section.Layout(gtx, func() []layout.Widget {
			var more []layout.Widget
			g.parameters, more = p.foldRows(gtx, g)
			return append(p.groupRows(gtx, g), more...)
		})
	}
	if g.startsTheRest {
		return widgets.Column(gtx, 0, p.kit.Note("Everything else"), content)
	}
	return content(gtx)
}

func (p *Panel) groupRows(gtx layout.Context, g group) []layout.Widget {
	switch {
	case p.filtering():
	case g.name == layersGroup:
		return p.layerRows(gtx, g.parameters)
	case g.name == zonesGroup:
		return p.zoneRows(gtx, g.parameters)
	case g.name == weaponsGroup:
		return p.weaponRows(gtx, g.parameters)
	case g.name == texturesGroup:
		return p.textureRows(g)
	}
	return append(p.imageRows(g.images, ""), p.rowsOf(g.parameters, "")...)
}

const ownSkinNote = "A model with materials keeps its own skin, and shows this colour only under torn clothes."

// rowsOf returns a row for each parameter that belongs to one region or weapon.
// With no owner named, it returns all, and each label names its own.
func (p *Panel) rowsOf(parameters []presets.Parameter, owner string) []layout.Widget {
	var rows []layout.Widget
	for _, parameter := range parameters {
		label := parameter.Label
		if owner == "" {
			label = edits.FullLabel(parameter)
		} else if parameter.Owner != owner {
			continue
		}
		rows = append(rows, func(gtx layout.Context) layout.Dimensions { return p.layoutRow(gtx, parameter, label) })
		if parameter.Key == "flay.skin_color" && p.doc.Script().Target.Model != "" {
			rows = append(rows, p.kit.Note(ownSkinNote))
		}
	}
	return rows
}

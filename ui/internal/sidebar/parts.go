package sidebar

import (
	"cmp"
	"fmt"

	"gioui.org/layout"
	"gioui.org/widget"
	"github.com/dustin/go-humanize"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/flaybench/flaybench/internal/base/palette"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// kindEffects says what a blow does to each kind of part.
var kindEffects = [mesh.KindCount]string{
	mesh.Flesh: "is wounded", mesh.Cloth: "tears, and soaks", mesh.Armor: "dents, and shields",
	mesh.Prop: "stops a blow, unharmed", mesh.Passable: "lets a blow pass", mesh.Hidden: "is not drawn or hit",
}

// parts is the section that shows and overrides each part's kind.
type parts struct {
	heading widget.Clickable
	open    bool
	rows    widgets.States[int, partRow]

	// What the rest was worked out for.
	guessed *mesh.Mesh
	script  *script.Script
	// corrected has the script's kinds.
	corrected *mesh.Mesh
}

type partRow struct {
	name, kind, eye widget.Clickable
}

// followParts reports whether there is a character.
func (p *Panel) followParts() bool {
	s, loaded := &p.parts, p.session.Result(p.doc.Active()).Model
	if loaded == nil {
		s.guessed, s.corrected = nil, nil
		return false
	}
	if s.guessed != loaded.Mesh || s.script != p.doc.Script() {
		s.guessed, s.script = loaded.Mesh, p.doc.Script()
		corrected, _ := s.guessed.WithKinds(s.script.Target.Parts) // The viewport reports a faulty pattern.
		s.corrected = cmp.Or(corrected, s.guessed)
	}
	return true
}

func (p *Panel) kindsCount() bool {
	return p.doc.Preset().Character.AtlasVersion >= mesh.PartsAtlasVersion
}

func (p *Panel) addParts(gtx layout.Context) {
	s := &p.parts
	if !p.followParts() {
		return
	}
	if s.heading.Clicked(gtx) {
		s.open = !s.open
		p.host.ShowParts(s.open)
	}
	section := p.kit.Section(&s.heading, "Parts", s.open)
	section.Detail = fmt.Sprint(len(s.guessed.Parts()))
	if set := len(s.script.Target.Parts); set > 0 {
		section.Detail += fmt.Sprintf(", %d set", set)
	}
	p.add(section, func() (rows []layout.Widget) {
		if !p.kindsCount() {
			rows = append(rows, p.warning("Under this preset every part is flesh. Kinds need atlas version 2, as in “realistic”."))
		}
		for i := range s.guessed.Parts() {
			rows = append(rows, func(gtx layout.Context) layout.Dimensions { return p.layoutPart(gtx, i) })
		}
		if all := s.corrected.Parts(); p.kindsCount() && len(all) == 1 && all[0].Mask == nil {
			rows = append(rows, p.kit.Note("Clothes that are painted on need a mask: choose “Mask image…” in the part's menu."))
		}
		return rows
	})
}

// partName is the name of a part's node, with its material's if the node has several.
func partName(body *mesh.Mesh, index int) string {
	all := body.Parts()
	part := all[index]
	if index > 0 && all[index-1].Node == part.Node || index+1 < len(all) && all[index+1].Node == part.Node {
		return part.Node + " / " + cmp.Or(part.Material, "unnamed")
	}
	return part.Node
}

func (p *Panel) layoutPart(gtx layout.Context, index int) layout.Dimensions {
	s, row := &p.parts, p.parts.rows.Of(index)
	part, name := s.corrected.Parts()[index], partName(s.guessed, index)
	label := p.kit.Button(&row.name, name).Flat()
	label.AlignStart = true
	eye := p.kit.IconButton(&row.eye, icons.ActionVisibility, "Hide "+name)
	if part.Kind == mesh.Hidden {
		label.Color, eye = theme.Faint, p.kit.IconButton(&row.eye, icons.ActionVisibilityOff, "Show "+name)
		eye.Color = theme.Faint
	}
	if row.name.Clicked(gtx) {
		p.kit.OpenMenu(p.kit.AtPointer(), p.PartMenu(index))
		widgets.Redraw(gtx)
	}
	if row.eye.Clicked(gtx) {
		p.toggleHidden(index)
	}
	kind, masked := part.Kind.String(), part.Mask != nil && part.Kind.Woundable()
	if masked {
		kind = "mask"
	}
	choice := p.kit.Dropdown(&row.kind, kind, func() []widgets.MenuItem { return p.kindItems(index) }).
		Named("Kind of "+name, "What a blow does to it. Or click it in the viewport with the Part tool (P).")
	if _, set := s.ownKind(index); !set && !masked {
		choice.ButtonStyle, choice.Color = choice.Flat(), theme.Dim
	}
	tip := fmt.Sprintf("%s\nMesh %s, material %s, %s triangles.",
		part.Node, cmp.Or(part.Mesh, "unnamed"), cmp.Or(part.Material, "unnamed"), humanize.Comma(int64(part.Triangles)))
	if part.Mask != nil {
		tip += "\nA mask paints its kinds."
	}
	if row.name.Hovered() {
		p.host.HighlightPart(index)
	}
	return widgets.Row(gtx,
		layout.Rigid(widgets.Swatch(palette.Kind(part.Kind))),
		layout.Flexed(1, label.Tipped(tip).Layout),
		widgets.Fixed(76, choice.Layout),
		layout.Rigid(eye.Layout))
}

// PartMenu lists the kinds that a part of the character can be given, under its name.
func (p *Panel) PartMenu(index int) []widgets.MenuItem {
	if !p.followParts() || index >= len(p.parts.guessed.Parts()) {
		return nil
	}
	heading := []widgets.MenuItem{{Label: partName(p.parts.guessed, index)}}
	if !p.kindsCount() {
		heading = append(heading, widgets.MenuItem{Label: "Kinds need a preset with atlas version 2."})
	}
	return append(heading, p.kindItems(index)...)
}

func (p *Panel) kindItems(index int) []widgets.MenuItem {
	s := &p.parts
	current, set := s.ownKind(index)
	automatic := s.automaticKind(index)
	items := []widgets.MenuItem{{Label: "Automatic", Detail: automatic.String(), Checked: !set, Do: func() { p.setKind(index, nil) }}}
	for kind := range mesh.Kind(mesh.KindCount) {
		items = append(items, widgets.MenuItem{
			Label: widgets.Title(kind.String()), Detail: kindEffects[kind], Checked: set && current == kind,
			Do: func() { p.setKind(index, &kind) },
		})
	}
	return append(items, p.maskItems(index)...)
}

func (p *Panel) toggleHidden(index int) {
	s := &p.parts
	guess := s.guessed.Parts()[index].Kind
	switch {
	case s.corrected.Parts()[index].Kind != mesh.Hidden:
		p.setKind(index, new(mesh.Hidden))
	case s.automaticKind(index) != mesh.Hidden:
		p.setKind(index, nil)
	case guess != mesh.Hidden:
		p.setKind(index, &guess)
	default:
		p.setKind(index, new(mesh.Flesh))
	}
}

// setKind goes back to the automatic kind for nil.
func (p *Panel) setKind(index int, kind *mesh.Kind) {
	if !p.followParts() || index >= len(p.parts.guessed.Parts()) {
		return // the model changed while the menu was open
	}
	s := &p.parts
	patterns := s.withoutOwn(index)
	if kind != nil {
		patterns[s.patternFor(index, *kind)] = *kind
	}
	if len(patterns) == 0 {
		patterns = nil
	}
	label := "Change the kind of " + partName(s.guessed, index)
	p.editScript(widgets.Done, label, func(edited *script.Script) { edited.Target.Parts = patterns })
}

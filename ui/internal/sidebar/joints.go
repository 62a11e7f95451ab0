package sidebar

import (
	"cmp"
	"fmt"

	"gioui.org/layout"
	"gioui.org/unit"
	"gioui.org/widget"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/base/palette"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// maxIndent keeps the names of fingers and tails in sight.
const maxIndent = 8

// joints is the section that shows and overrides each joint's region. The
// viewport colours the regions while it is open.
type joints struct {
	heading widget.Clickable
	open    bool
	buttons widgets.States[int, widget.Clickable]

	// What the rest was worked out for.
	mesh         *mesh.Mesh
	script       *script.Script
	atlasVersion int
	regions      []tissue.Region
	depths       []int
}

func (j *joints) follow(m *mesh.Mesh, s *script.Script, atlasVersion int) {
	if j.mesh == m && j.script == s && j.atlasVersion == atlasVersion {
		return
	}
	j.mesh, j.script, j.atlasVersion = m, s, atlasVersion
	j.regions, _ = m.Internal(bridge.Key{}).RegionsUnder(atlasVersion, s.Target.Regions) // The viewport reports an unknown joint.
	j.depths = j.depths[:0]
	for _, joint := range m.Geometry().Joints {
		depth := 0
		if joint.Parent >= 0 {
			depth = min(j.depths[joint.Parent]+1, maxIndent)
		}
		j.depths = append(j.depths, depth)
	}
}

func (p *Panel) addJoints(gtx layout.Context) {
	j := &p.joints
	scene, _ := p.session.Scene(p.doc.Active())
	if scene.Model == nil || !j.open {
		j.mesh = nil // lets go of a former model
	}
	if scene.Model == nil {
		return
	}
	if j.heading.Clicked(gtx) {
		j.open = !j.open
		p.host.ShowRegions(j.open)
	}
	section := p.kit.Section(&j.heading, "Regions by joint", j.open)
	if set := len(p.doc.Script().Target.Regions); set > 0 {
		section.Detail = fmt.Sprintf("%d set", set)
	}
	p.add(section, func() []layout.Widget {
		j.follow(correctedMesh(scene), scene.Script, scene.Preset.Character.AtlasVersion)
		rows := make([]layout.Widget, len(j.regions))
		for i := range rows {
			rows[i] = func(gtx layout.Context) layout.Dimensions { return p.layoutJoint(gtx, i) }
		}
		return rows
	})
}

func (p *Panel) layoutJoint(gtx layout.Context, index int) layout.Dimensions {
	j := &p.joints
	name, region := j.mesh.Geometry().Joints[index].Name, j.regions[index]
	choice := p.kit.Dropdown(j.buttons.Of(index), region.String(), func() []widgets.MenuItem { return p.regionItems(name) }).
		Named("Region of "+name, "The joints under it follow, unless they have their own.")
	choice.Disabled = name == ""
	if _, set := j.script.Target.Regions[name]; !set {
		choice.ButtonStyle, choice.Color = choice.Flat(), theme.Dim
	}
	return widgets.Row(gtx,
		layout.Rigid(layout.Spacer{Width: unit.Dp(j.depths[index]) * theme.Small}.Layout),
		layout.Rigid(widgets.Swatch(palette.Region(region))),
		layout.Flexed(1, p.kit.Label(cmp.Or(name, "unnamed")).Layout),
		widgets.Fixed(64, choice.Layout))
}

func (p *Panel) regionItems(joint string) []widgets.MenuItem {
	current, set := p.doc.Script().Target.Regions[joint]
	change := func(edit func(map[string]tissue.Region)) func() {
		return func() {
			p.editScript(widgets.Done, "Change the region of "+joint, func(s *script.Script) {
				if s.Target.Regions == nil {
					s.Target.Regions = map[string]tissue.Region{}
				}
				edit(s.Target.Regions)
			})
		}
	}
	forget := change(func(regions map[string]tissue.Region) { delete(regions, joint) })
	items := []widgets.MenuItem{{Label: "Automatic", Checked: !set, Do: forget}}
	for region := range tissue.Region(tissue.RegionCount) {
		items = append(items, widgets.MenuItem{
			Label: widgets.Title(region.String()), Checked: set && current == region,
			Do: change(func(regions map[string]tissue.Region) { regions[joint] = region }),
		})
	}
	return items
}

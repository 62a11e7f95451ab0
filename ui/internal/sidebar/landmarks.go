package sidebar

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gioui.org/layout"
	"gioui.org/widget"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// landmarks is the section that shows and overrides the joint of each landmark.
type landmarks struct {
	heading, swap widget.Clickable
	open          bool
	buttons       widgets.States[string, widget.Clickable]
}

func (p *Panel) addLandmarks(gtx layout.Context) {
	l := &p.landmarks
	scene, _ := p.session.Scene(p.doc.Active())
	if scene.Model == nil {
		return
	}
	if l.heading.Clicked(gtx) {
		l.open = !l.open
		p.host.ShowLandmarks(l.open)
	}
	if l.swap.Clicked(gtx) {
		p.host.BrowseToSwapModel()
	}
	section := p.kit.Section(&l.heading, "Landmarks", l.open)
	if set := len(scene.Script.Target.Landmarks); set > 0 {
		section.Detail = fmt.Sprintf("%d set", set)
	}
	p.add(section, func() (rows []layout.Widget) {
		body := correctedMesh(scene)
		for _, name := range mesh.LandmarkNames() {
			rows = append(rows, p.landmarkRow(body, name))
		}
		swap := p.kit.Button(&l.swap, "Try on another model…").
			Tipped("Try on another model…\nKeeps this script's events. Those aimed at landmarks find their place on it.")
		return append(rows, swap.Layout)
	})
}

// correctedMesh leaves out corrections that are at fault, which the viewport reports.
func correctedMesh(scene replay.Scene) *mesh.Mesh {
	body, _ := scene.Internal(bridge.Key{}).Body()
	return cmp.Or(body, scene.Model.Mesh)
}

func (p *Panel) landmarkRow(body *mesh.Mesh, name string) layout.Widget {
	joint, set := p.doc.Script().Target.Landmarks[name]
	found := slices.IndexFunc(body.Landmarks(), func(l mesh.Landmark) bool { return l.Name == name })
	if !set && found >= 0 {
		joint = body.Geometry().Joints[body.Landmarks()[found].Joint].Name
	}
	label := widgets.LandmarkLabel(name)
	items := func() []widgets.MenuItem { return p.landmarkItems(body, name) }
	choice := p.kit.Dropdown(p.landmarks.buttons.Of(name), cmp.Or(joint, "none"), items).
		Named("Joint of the "+strings.ToLower(label), "Shots aimed at “"+name+"” land on its flesh.")
	if !set {
		choice.ButtonStyle, choice.Color = choice.Flat(), theme.Dim
	}
	return p.kit.Labelled(label, choice.Layout)
}

func (p *Panel) landmarkItems(body *mesh.Mesh, name string) []widgets.MenuItem {
	current := p.doc.Script().Target.Landmarks[name]
	item := func(label, joint string) widgets.MenuItem {
		return widgets.MenuItem{Label: label, Checked: joint == current, Do: func() { p.setLandmark(name, joint) }}
	}
	items, listed := []widgets.MenuItem{item("Automatic", "")}, map[string]bool{"": true}
	for _, joint := range body.Geometry().Joints {
		if !listed[joint.Name] {
			items, listed[joint.Name] = append(items, item(joint.Name, joint.Name)), true
		}
	}
	return items
}

// setLandmark goes back to the guess for an empty joint.
func (p *Panel) setLandmark(name, joint string) {
	p.editScript(widgets.Done, "Change the "+strings.ToLower(widgets.LandmarkLabel(name)), func(s *script.Script) {
		if joint == "" {
			delete(s.Target.Landmarks, name)
			return
		}
		if s.Target.Landmarks == nil {
			s.Target.Landmarks = map[string]string{}
		}
		s.Target.Landmarks[name] = joint
	})
}

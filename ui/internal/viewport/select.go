package viewport

import (
	"gioui.org/f32"

	"github.com/flaybench/flaybench/internal/base/subject"
	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/mesh"
)

// toolSubjects says whose sliders come first when a tool is taken up.
var toolSubjects = map[tool]subject.Set{
	woundTool: subject.Blows, bladeTool: subject.Severing, cutTool: subject.Guts, grabTool: subject.Guts, partTool: subject.Model,
}

func (v *Viewport) takeUp(chosen tool) {
	v.tool = chosen
	if subjects, has := toolSubjects[chosen]; has {
		v.host.TuneSubjects(subjects)
	}
}

// selection is a stroke that shows a thing's sliders if it is a click, and otherwise orbits.
type selection struct {
	stroke
	from    f32.Point
	slop    float32
	dragged bool
	choose  func()
}

func (s *selection) move(view paneView, to f32.Point) {
	s.dragged = s.dragged || distance(s.from, to) > s.slop
	if s.dragged {
		s.stroke.move(view, to)
	}
}

func (s *selection) finish() {
	if !s.dragged {
		s.choose()
	}
}

func (v *Viewport) beginSelection(s paneView, at f32.Point, slop float32) stroke {
	return &selection{stroke: v.navigate(at, false), from: at, slop: slop, choose: func() { v.selectAt(s, at) }}
}

func (v *Viewport) selectAt(s paneView, at f32.Point) {
	x, y := s.inPicture(at)
	switch probe := s.Picture.Probe(x, y); {
	case probe.Thing == render.OnStrand:
		v.host.TuneSubjects(subject.Guts)
	case s.Picture.ShowsBlood(x, y):
		v.host.TuneSubjects(subject.Blood)
	case probe.Thing == render.Nothing:
	case probe.Kind == mesh.Flesh || probe.DepthMM > 0:
		zone, _ := s.Picture.Under(x, y)
		v.host.TuneRegion(probe.Region)
		v.host.TuneZone(zone)
		v.host.TuneSubjects(subject.Flesh)
	case probe.Kind.Woundable():
		v.host.TuneSubjects(subject.Garments)
	default:
		v.host.TuneSubjects(subject.Model)
	}
}

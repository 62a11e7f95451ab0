package render

import (
	"slices"

	"github.com/flaybench/flaybench/internal/base/enum"
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim/vec"
)

// Inside chooses a way to look into the body. The zero value shows its surface.
type Inside struct {
	XRay bool
	// Section cuts away the half of the scene that is nearer the eye, across an
	// axis and a share of the way along the body.
	Section bool
	Axis    Axis
	Share   float32
}

// Axis is one of the world's three.
type Axis uint8

// AxisNames holds the name of each [Axis].
var AxisNames = []string{"x", "y", "z"}

func (a Axis) String() string { return enum.Name(a, AxisNames...) }

func (a Axis) direction() vec.Vec3 { return [...]vec.Vec3{{X: 1}, {Y: 1}, {Z: 1}}[min(a, 2)] }

// opening is all that decides which triangles show, and so their shadows.
type opening struct {
	Inside
	normal vec.Vec3
}

// open changes a copy of the stage's scene so that it shows the inside.
func (s *stage) open(scene *studio.Scene, inside Inside, eye vec.Vec3) {
	var now opening
	switch {
	case inside.XRay:
		now.XRay = true
		s.showXRay(&scene.Opaque)
	case inside.Section:
		now = opening{inside, s.showSection(scene, inside, eye)}
	}
	if now != s.opened {
		s.opened = now
		s.scene.Revision++
	}
	scene.Revision = s.scene.Revision
}

func (s *stage) showXRay(layer *studio.Layer) {
	paint := layer.Paint
	layer.Paint = func(at *studio.Fragment, out *studio.Material) {
		if at.Triangle < s.bodyTriangles {
			s.body.XRay(at, out)
		} else {
			paint(at, out)
		}
	}
	if s.character != nil {
		// Hair and props have nothing in them.
		hidden := func(triangle int) bool { return triangle < s.bodyTriangles && !s.character.Woundable(triangle) }
		conceal(&layer.Mesh, hidden, func(int, raster.Weights) bool { return true })
	}
}

// showSection returns the normal of the cut face.
func (s *stage) showSection(scene *studio.Scene, inside Inside, eye vec.Vec3) vec.Vec3 {
	layer, normal := &scene.Opaque, inside.Axis.direction()
	bounds := s.body.Bounds()
	origin := bounds.Min.Lerp(bounds.Max, inside.Share)
	if eye.Sub(origin).Dot(normal) < 0 {
		normal = normal.Neg()
	}
	face := s.section.Cut(s.body, &s.scene.Opaque.Mesh, s.bodyTriangles, origin, normal)
	firstOfFace, paint := len(layer.Indices)/3, layer.Paint
	if face != nil {
		first := uint32(len(layer.Positions))
		layer.Positions = slices.Concat(layer.Positions, face)
		layer.Indices = slices.Concat(layer.Indices, []uint32{first, first + 1, first + 2, first, first + 2, first + 3})
	}
	layer.Paint = func(at *studio.Fragment, out *studio.Material) {
		if at.Triangle >= firstOfFace {
			s.section.Paint(at, out)
		} else {
			paint(at, out)
		}
	}
	s.clip(&layer.Mesh, firstOfFace)
	s.clip(&scene.Film.Mesh, len(scene.Film.Indices))
	return normal
}

// clip hides what the section removes, and what lies beside its face.
func (s *stage) clip(m *raster.Mesh, firstOfFace int) {
	corner := func(triangle, i int) vec.Vec3 { return m.Positions[m.Indices[3*triangle+i]] }
	touched := func(triangle int) bool {
		removed := func(i int) bool { return s.section.Removes(corner(triangle, i)) }
		return triangle >= firstOfFace || removed(0) || removed(1) || removed(2)
	}
	conceal(m, touched, func(triangle int, at raster.Weights) bool {
		point := corner(triangle, 0).Scale(at.A).Add(corner(triangle, 1).Scale(at.B)).Add(corner(triangle, 2).Scale(at.C))
		if triangle >= firstOfFace {
			return !s.section.Holds(point)
		}
		return s.section.Removes(point)
	})
}

// conceal hides some points of some triangles.
func conceal(m *raster.Mesh, touched func(triangle int) bool, hidden func(triangle int, at raster.Weights) bool) {
	style, alpha := m.Style, m.Alpha
	own := func(triangle int) raster.Style {
		if style == nil {
			return 0
		}
		return style(triangle)
	}
	m.Style = func(triangle int) raster.Style {
		if touched(triangle) && own(triangle)&raster.Blended == 0 {
			return own(triangle) | raster.CutOut
		}
		return own(triangle)
	}
	m.Alpha = func(triangle int, at raster.Weights) float32 {
		switch {
		case touched(triangle) && hidden(triangle, at):
			return 0
		case own(triangle)&(raster.CutOut|raster.Blended) != 0:
			return alpha(triangle, at)
		}
		return 1
	}
}

package mesh

import (
	"math"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh/internal/surface"
	"github.com/flaybench/flaybench/sim/mesh/internal/tree"
	"github.com/flaybench/flaybench/sim/vec"
)

// skin is the woundable surface that some joints carry.
type skin struct {
	mesh   *Mesh
	joints []bool
	// triangles lists all that the joints carry, if only at one corner.
	triangles []int
	// flesh lists those that give the size. They include clothes only where there
	// is little flesh under them.
	flesh []int
}

func (m *Mesh) newSkin(joints []bool) skin {
	const leastFlesh = 0.3
	s := skin{mesh: m, joints: joints}
	var fleshArea, wholeArea float32
	for triangle, part := range m.trianglesOf(Kind.Woundable) {
		v := m.vertices(triangle)
		if !s.carries(v[0]) && !s.carries(v[1]) && !s.carries(v[2]) {
			continue
		}
		_, area := surface.Facing(m.corners(triangle, m.restPositions))
		if area == 0 {
			continue
		}
		s.triangles, wholeArea = append(s.triangles, triangle), wholeArea+area
		if part.Kind == Flesh {
			s.flesh, fleshArea = append(s.flesh, triangle), fleshArea+area
		}
	}
	if fleshArea < float32(leastFlesh*wholeArea) || len(s.flesh) == len(s.triangles) {
		s.flesh = s.triangles
	}
	return s
}

func (s skin) empty() bool { return len(s.triangles) == 0 }

func (s skin) carries(vertex uint32) bool { return s.joints[s.mesh.vertexJoints[vertex]] }

// shape returns the middle of the flesh and the way in which it is long, or zero if it isn't.
func (s skin) shape() (center, long vec.Vec3) {
	const elongated = 2.5 // a ratio of variances
	if s.empty() {
		return vec.Vec3{}, vec.Vec3{}
	}
	spread := s.mesh.spreadOf(s.flesh)
	long = spread.widestAcross(vec.Vec3{})
	wide := spread.widestAcross(long)
	if !(long.Dot(spread.covariance.Direction(long)) > float32(elongated*wide.Dot(spread.covariance.Direction(wide)))) {
		long = vec.Vec3{}
	}
	return spread.center, long
}

// span is a stretch of a line, from low to high metres along a unit axis.
type span struct {
	origin, axis vec.Vec3
	low, high    float32
}

// span returns the stretch of a line that the flesh lies beside. Where a
// triangle passes to other joints, the flesh ends halfway.
func (s skin) span(origin, axis vec.Vec3) span {
	whole := span{origin, axis, math.MaxFloat32, -math.MaxFloat32}
	for _, triangle := range s.flesh {
		vertices, corners := s.mesh.vertices(triangle), s.mesh.corners(triangle, s.mesh.restPositions)
		for i, vertex := range vertices {
			if !s.carries(vertex) {
				continue
			}
			for _, other := range corners {
				at := corners[i].Lerp(other, 0.5).Sub(origin).Dot(axis)
				whole.low, whole.high = min(whole.low, at), max(whole.high, at)
			}
		}
	}
	return whole
}

// from and upTo shorten a span, unless nothing would be left.
func (s span) from(low float32) span {
	if low > s.low && low < s.high {
		s.low = low
	}
	return s
}

func (s span) upTo(high float32) span {
	if high > s.low && high < s.high {
		s.high = high
	}
	return s
}

func (s span) at(metres float32) vec.Vec3 { return s.origin.Add(s.axis.Scale(metres)) }

// segment is a landmark, or a joint, with the surface that blows at it land on.
type segment struct {
	Landmark
	skin skin
	axis vec.Vec3
	// role is that of the joints whose skin belongs to it.
	role int
}

// newSegment returns nil if there is no flesh. It moves the axis to the middle
// of the flesh if that goes all the way round, or if asked to.
func (b *body) newSegment(own skin, role, joint int, stretch span, center bool) *segment {
	const alongFacing = 0.8 // the cosine of 37°
	if own.empty() || !(stretch.high > stretch.low) {
		return nil
	}
	axis, front := stretch.axis, b.plan.Facing
	if exact.Abs(axis.Dot(front)) > alongFacing {
		front = upwards.Neg()
	}
	front = surface.Unit(front.Sub(axis.Scale(front.Dot(axis))))
	s := &segment{Landmark{Joint: joint, From: stretch.at(stretch.low), To: stretch.at(stretch.high), Front: front}, own, axis, role}

	outline, closed := s.outline()
	s.Radius = float32((outline.Size().X + outline.Size().Z) / 4)
	if center || closed {
		shift := axis.Cross(front).Scale(outline.Center().X).Add(front.Scale(outline.Center().Z))
		s.From, s.To = s.From.Add(shift), s.To.Add(shift)
	}
	return s
}

func (s *segment) length() float32 { return s.To.Sub(s.From).Len() }

// along returns where a point lies beside the axis, from 0 at From to 1 at To.
func (s *segment) along(point vec.Vec3) float32 { return point.Sub(s.From).Dot(s.axis) / s.length() }

// outline returns the box round the flesh in the plane halfway along, with X at
// 90° and Z to the front, and whether it is about a closed ring. Where the
// plane meets none, the box is that of all the flesh.
func (s *segment) outline() (box tree.Box, closed bool) {
	m, middle, side := s.skin.mesh, s.From.Lerp(s.To, 0.5), s.axis.Cross(s.Front)
	box = tree.Empty()
	all := tree.Empty()
	var opening vec.Vec3
	for _, triangle := range s.skin.flesh {
		c := m.corners(triangle, m.restPositions)
		for i, corner := range c {
			offset := corner.Sub(middle)
			c[i] = vec.Vec3{X: offset.Dot(side), Y: offset.Dot(s.axis), Z: offset.Dot(s.Front)}
			all.Include(tree.Around(c[i]))
		}
		for i, from := range c {
			to := c[(i+1)%3]
			if (from.Y < 0) == (to.Y < 0) {
				continue
			}
			crossing := from.Lerp(to, from.Y/(from.Y-to.Y))
			box.Include(tree.Around(crossing))
			if from.Y < 0 {
				crossing = crossing.Neg()
			}
			opening = opening.Add(crossing)
		}
	}
	if box == tree.Empty() {
		return all, false
	}
	return box, opening.Len() < box.Size().Len()/4
}

// section lists the triangles that reach the plane across the axis at a point.
func (s *segment) section(point vec.Vec3) []int {
	m, slack := s.skin.mesh, float32(1e-4*s.length())
	var triangles []int
	for _, triangle := range s.skin.triangles {
		var heights [3]float32
		for i, corner := range m.corners(triangle, m.restPositions) {
			heights[i] = corner.Sub(point).Dot(s.axis)
		}
		if slices.Min(heights[:]) <= slack && slices.Max(heights[:]) >= -slack {
			triangles = append(triangles, triangle)
		}
	}
	return triangles
}

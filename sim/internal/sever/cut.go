package sever

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/noise"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// Plane is the surface of a cut, in the rest pose.
type Plane struct {
	// Normal has length 1. In a [Cut] it points into the piece.
	Origin, Normal vec.Vec3
	// Ragged is how far, in metres, the surface strays to either side. Seed picks how.
	Ragged float32
	Seed   uint32
}

// Height returns how far a point lies beyond the surface.
func (p *Plane) Height(point vec.Vec3) float32 {
	height := point.Sub(p.Origin).Dot(p.Normal)
	if !(exact.Abs(height) < float32(2*p.Ragged)) {
		return height
	}
	return height - p.Relief(point)
}

// Relief returns how far the surface lies beyond the flat plane, over or under a point.
func (p *Plane) Relief(point vec.Vec3) float32 {
	if p.Ragged == 0 {
		return 0
	}
	offset := point.Sub(p.Origin)
	at := offset.Sub(p.Normal.Scale(offset.Dot(p.Normal))).Div(p.Ragged)
	field := noise.Space{Key: p.Seed}
	lumps, shreds := field.Smooth(at.Scale(0.4)), field.Smooth(at.Scale(1.1))
	return float32(p.Ragged * (float32(1.4*lumps) + float32(0.6*shreds) - 1))
}

// Side is what a cut does with a triangle.
type Side uint8

// The sides.
const (
	Stays Side = iota
	Goes
	// Split means that what lies beyond the surface goes.
	Split
)

// Cut divides one owner in two. It never changes.
type Cut struct {
	Plane
	// Parent is the owner that is divided.
	Parent int
	// Joint carries the stump. Center is the middle of the face, and Radius about its own, in metres.
	Joint  int
	Center vec.Vec3
	Radius float32

	mesh  *mesh.Mesh
	sides []Side // by triangle
	// fates holds what became of each joint's skin.
	fates []Side
	bends bends
}

// Side returns what the cut does with its parent's share of a triangle.
func (c *Cut) Side(triangle int) Side { return c.sides[triangle] }

// Bent reports whether the cut leaves its plane, to go round what it must not take.
func (c *Cut) Bent() bool { return c.bends != nil }

// BentHeight is [Plane.Height] for a point that is skinned by an influence.
func (c *Cut) BentHeight(point vec.Vec3, influence *mesh.Influence) float32 {
	if !c.Bent() {
		return c.Height(point)
	}
	return c.bends.apply(c.Height(point), influence, c.mesh.Geometry().Binds)
}

// Heights returns [Cut.BentHeight] at a triangle's corners. Between them a cut is straight.
func (c *Cut) Heights(triangle int) (heights [3]float32) {
	if c.Bent() {
		f, influences := figureOf(c.mesh), c.mesh.Geometry().Influences
		for i, corner := range f.corners[triangle] {
			heights[i] = c.BentHeight(f.points[corner].rest, &influences[f.points[corner].vertex])
		}
		return heights
	}
	for i, corner := range cornersOf(c.mesh, triangle) {
		heights[i] = c.Height(corner)
	}
	return heights
}

func (c *Cut) takes(triangle int, weights [3]float32) bool {
	if side := c.sides[triangle]; side != Split {
		return side == Goes
	}
	h := c.Heights(triangle)
	return float32(h[0]*weights[0])+float32(h[1]*weights[1])+float32(h[2]*weights[2]) > 0
}

// Cuts are those of one body, in order.
type Cuts []*Cut

// Owner returns the owner of a point of the surface.
func (cuts Cuts) Owner(triangle int, weights [3]float32) (owner int) {
	for i, c := range cuts {
		if c.Parent == owner && c.takes(triangle, weights) {
			owner = i + 1
		}
	}
	return owner
}

// OwnerAt is [Cuts.Owner] for a point of the rest pose that lies on a triangle.
func (cuts Cuts) OwnerAt(triangle int, point vec.Vec3) int {
	if len(cuts) == 0 {
		return 0
	}
	c := cornersOf(cuts[0].mesh, triangle)
	toSecond, toThird, toPoint := c[1].Sub(c[0]), c[2].Sub(c[0]), point.Sub(c[0])
	normal := toSecond.Cross(toThird)
	normal = normal.Div(normal.Dot(normal))
	second, third := exact.Saturate(toPoint.Cross(toThird).Dot(normal)), exact.Saturate(toSecond.Cross(toPoint).Dot(normal))
	return cuts.Owner(triangle, [3]float32{1 - second - third, second, third})
}

// Beside reports whether a point of the rest pose lies at the rim of a cut.
func (cuts Cuts) Beside(point vec.Vec3) bool {
	for _, c := range cuts {
		if exact.Abs(c.Height(point)) < float32(0.5*c.Radius)+c.Ragged && point.Sub(c.Center).Len() < float32(2.5*c.Radius) {
			return true
		}
	}
	return false
}

// Sharers has a bit set for each owner that may have some of a triangle.
func (cuts Cuts) Sharers(triangle int) uint32 {
	sharers := uint32(1)
	for i, c := range cuts {
		sharers = share(sharers, c.Parent, i+1, c.sides[triangle])
	}
	return sharers
}

func share(sharers uint32, parent, piece int, side Side) uint32 {
	switch {
	case sharers>>parent&1 == 0 || side == Stays:
		return sharers
	case side == Goes:
		sharers &^= 1 << parent
	}
	return sharers | 1<<piece
}

// Trim returns what the body keeps of a capsule on a joint, in the rest pose, as
// shares of the way from its A to its B.
func (cuts Cuts) Trim(joint int, capsule vec.Capsule) (from, to float32, kept bool) {
	to = 1
	for _, c := range cuts {
		if c.Parent != 0 || c.fates[joint] == Stays {
			continue
		}
		// Its round end stops at the face too.
		a, b := c.Height(capsule.A)+capsule.Radius, c.Height(capsule.B)+capsule.Radius
		switch {
		case c.fates[joint] == Goes || a > 0 && b > 0:
			return 0, 0, false
		case a > 0:
			from = max(from, a/(a-b))
		case b > 0:
			to = min(to, a/(a-b))
		}
	}
	return from, to, from <= to
}

func cornersOf(m *mesh.Mesh, triangle int) [3]vec.Vec3 {
	vertices, positions := m.Geometry().Indices[3*triangle:][:3], m.RestPositions()
	return [3]vec.Vec3{positions[vertices[0]], positions[vertices[1]], positions[vertices[2]]}
}

func blend(corners [3]vec.Vec3, weights [3]float32) vec.Vec3 {
	return corners[0].Scale(weights[0]).Add(corners[1].Scale(weights[1])).Add(corners[2].Scale(weights[2]))
}

package figure

import (
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim/vec"
)

// Tangents are the ways in which u rises and v falls on a triangle.
type Tangents struct{ Right, Up vec.Vec3 }

// TangentsOf takes a triangle and the UVs of its corners.
func TangentsOf(positions []vec.Vec3, corners []uint32, a, b, c vec.Vec2) Tangents {
	first := positions[corners[0]]
	toB, toC := positions[corners[1]].Sub(first), positions[corners[2]].Sub(first)
	s, t := b.Sub(a), c.Sub(a)
	if s.X*t.Y < s.Y*t.X {
		toB, toC = toB.Neg(), toC.Neg()
	}
	return Tangents{
		Right: studio.Unit(toB.Scale(t.Y).Sub(toC.Scale(s.Y))),
		Up:    studio.Unit(toB.Scale(t.X).Sub(toC.Scale(s.X))),
	}
}

// bump leans a unit normal as a normal map says.
func (t *Tangents) bump(normal, tilt vec.Vec3) vec.Vec3 {
	lean := t.Right.Scale(tilt.X).Add(t.Up.Scale(tilt.Y))
	return studio.Unit(lean.Add(normal.Scale(tilt.Z - lean.Dot(normal))))
}

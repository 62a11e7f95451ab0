package tree

import (
	"math"

	"github.com/flaybench/flaybench/sim/vec"
)

// Box is aligned with the axes.
type Box struct{ Low, High vec.Vec3 }

// Empty returns the box that holds nothing.
func Empty() Box {
	far := vec.Vec3{X: math.MaxFloat32, Y: math.MaxFloat32, Z: math.MaxFloat32}
	return Box{far, far.Neg()}
}

// Around returns the box round a point.
func Around(point vec.Vec3) Box { return Box{point, point} }

// AroundTriangle returns the box round three points.
func AroundTriangle(a, b, c *vec.Vec3) Box {
	return Box{
		vec.Vec3{X: min(a.X, b.X, c.X), Y: min(a.Y, b.Y, c.Y), Z: min(a.Z, b.Z, c.Z)},
		vec.Vec3{X: max(a.X, b.X, c.X), Y: max(a.Y, b.Y, c.Y), Z: max(a.Z, b.Z, c.Z)},
	}
}

// Include grows the box to hold another. NaN spreads, and makes a box that no
// ray is ruled out of.
func (b *Box) Include(other Box) { b.Low, b.High = b.Low.Min(other.Low), b.High.Max(other.High) }

// Size returns the box's length along each axis.
func (b Box) Size() vec.Vec3 { return b.High.Sub(b.Low) }

// Center returns the middle of the box.
func (b Box) Center() vec.Vec3 { return b.Low.Scale(0.5).Add(b.High.Scale(0.5)) }

// Gap returns the shortest distance between two boxes.
func (b Box) Gap(other Box) float32 {
	return b.Low.Sub(other.High).Max(other.Low.Sub(b.High)).Max(vec.Vec3{}).Len()
}

// Reach returns at least the distance from a point to the box's farthest corner.
func (b Box) Reach(from vec.Vec3) float64 {
	far := b.High.Sub(from).Max(from.Sub(b.Low))
	return float64(far.X) + float64(far.Y) + float64(far.Z)
}

// Ray is a ray prepared for many boxes.
type Ray struct{ origin, inverse [3]float64 }

// NewRay prepares a ray.
func NewRay(ray vec.Ray) Ray {
	o, d := ray.Origin, ray.Direction
	return Ray{
		[3]float64{float64(o.X), float64(o.Y), float64(o.Z)},
		[3]float64{1 / float64(d.X), 1 / float64(d.Y), 1 / float64(d.Z)},
	}
}

// Entry returns after how many lengths of its direction the ray enters a box
// that is grown by slack on every side, or +Inf if it never does.
func (r *Ray) Entry(box *Box, slack float64) float64 {
	entry, exit := r.between(0, box.Low.X, box.High.X, slack, 0, math.MaxFloat64)
	entry, exit = r.between(1, box.Low.Y, box.High.Y, slack, entry, exit)
	entry, exit = r.between(2, box.Low.Z, box.High.Z, slack, entry, exit)
	if entry > exit {
		return math.Inf(1)
	}
	return entry
}

// between narrows a stretch of the ray to where it lies between two planes. A
// ray within one of them gives NaN, which narrows nothing.
func (r *Ray) between(axis int, low, high float32, slack, entry, exit float64) (float64, float64) {
	near := float64((float64(low) - r.origin[axis] - slack) * r.inverse[axis])
	far := float64((float64(high) - r.origin[axis] + slack) * r.inverse[axis])
	if r.inverse[axis] < 0 {
		near, far = far, near
	}
	if near > entry {
		entry = near
	}
	if far < exit {
		exit = far
	}
	return entry, exit
}

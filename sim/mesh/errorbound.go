package mesh

import (
	"math"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh/internal/surface"
	"github.com/flaybench/flaybench/sim/mesh/internal/tree"
	"github.com/flaybench/flaybench/sim/vec"
)

// errorBound says how far outside a node's box rounding can make the test of
// [UVPicker] report a crossing, so that its tree gives exactly the result of
// trying every triangle.
//
// Each of the test's four triple products is off by under six roundings, which
// are then divided by the determinant. That is small only where the ray may
// graze a triangle.
type errorBound struct {
	center vec.Vec3
	radius float32
	// The triangles' normals lie within sway of normal, along each axis.
	normal, sway vec.Vec3
	// Of the two edges that the test uses, spread is the greatest product of
	// their lengths and sine the least of their angles.
	spread, sine float32
}

func (p *UVPicker) measureErrorBounds() []errorBound {
	normals, shapes := make([]vec.Vec3, len(p.triangles)), make([]vec.Vec3, len(p.triangles))
	for i, t := range p.triangles {
		a, b := t.corners[1].Sub(t.corners[0]), t.corners[2].Sub(t.corners[0])
		alongA, alongB := surface.Unit(a), surface.Unit(b)
		across := alongA.Cross(alongB)
		normals[i], shapes[i] = surface.Unit(across), vec.Vec3{X: float32(a.Dot(alongA) * b.Dot(alongB)), Y: across.Len()}
	}
	normalRanges := p.shape.Fit(func(i int) tree.Box { return tree.Around(normals[i]) })
	shapeRanges := p.shape.Fit(func(i int) tree.Box { return tree.Around(shapes[i]) })
	errorBounds := make([]errorBound, len(p.boxes))
	for node, box := range p.boxes {
		errorBounds[node] = errorBound{
			center: box.Center(), radius: box.High.Sub(box.Center()).Max(box.Center().Sub(box.Low)).Len(),
			normal: normalRanges[node].Center(), sway: normalRanges[node].Size().Scale(0.5),
			spread: shapeRanges[node].High.X, sine: shapeRanges[node].Low.Y,
		}
	}
	return errorBounds
}

// boundedRay is a ray prepared for many error bounds.
type boundedRay struct {
	tree.Ray
	origin, heading vec.Vec3
	headingSizes    vec.Vec3
	// gainPerSpread comes of the least determinant that counts.
	gainPerSpread float32
	// productError is that of a triple product with two unit vectors and the
	// way to the mesh's far end.
	productError float32
}

const rounding = 0x1p-24

func newBoundedRay(ray vec.Ray, bounds *errorBound) boundedRay {
	heading := surface.Unit(ray.Direction)
	return boundedRay{
		Ray: tree.NewRay(ray), origin: ray.Origin, heading: heading, headingSizes: sizes(heading),
		gainPerSpread: ray.Direction.Dot(heading) / pickEpsilon,
		productError:  float32(5.5 * rounding * (ray.Origin.Sub(bounds.center).Len() + bounds.radius)),
	}
}

// entry returns a least way to any crossing reported under a node, or +Inf.
func (r *boundedRay) entry(box *tree.Box, d *errorBound) float64 {
	gain := float32(r.gainPerSpread * d.spread)
	steepness := exact.Abs(r.heading.Dot(d.normal)) - r.headingSizes.Dot(d.sway)
	least := float32(steepness*d.sine) - 32*rounding
	if float32(least*gain) > 1 {
		gain = 1 / least
	} else if r.clearsPlanes(d) {
		return math.Inf(1)
	}
	return r.Entry(box, float64(float32(4*r.productError*(1+gain))))
}

// clearsPlanes uses the fact that a crossing, however far off, stays in its
// triangle's plane.
func (r *boundedRay) clearsPlanes(d *errorBound) bool {
	from := r.origin.Sub(d.center)
	aside := from.Sub(r.heading.Scale(from.Dot(r.heading)))
	clearance := exact.Abs(aside.Dot(d.normal)) - sizes(aside).Dot(d.sway) - float32(2*d.radius)
	return float32(clearance*d.sine) > float32(24*r.productError)
}

func sizes(v vec.Vec3) vec.Vec3 {
	return vec.Vec3{X: exact.Abs(v.X), Y: exact.Abs(v.Y), Z: exact.Abs(v.Z)}
}

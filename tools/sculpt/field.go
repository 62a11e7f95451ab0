package main

import (
	"math"

	"github.com/flaybench/flaybench/sim/vec"
)

// A field gives roughly the distance to a solid, negative inside it.
type field func(p vec.Vec3) float32

const far = 1e4

func at(x, y, z float32) vec.Vec3 { return vec.Vec3{X: x, Y: y, Z: z} }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func mix(a, b, t float32) float32 { return a + (b-a)*t }

func saturate(x float32) float32 { return min(max(x, 0), 1) }

// ramp eases from 0 at from to 1 at to.
func ramp(from, to, x float32) float32 {
	t := saturate((x - from) / (to - from))
	return t * t * (3 - 2*t)
}

// fuse joins two distances with a fillet of about the given width.
func fuse(a, b, fillet float32) float32 {
	if a-b > fillet {
		return b
	} else if b-a > fillet {
		return a
	}
	h := 1 - max(a-b, b-a)/fillet
	return min(a, b) - h*h*h*fillet/6
}

// with returns f fused with further solids.
func (f field) with(fillet float32, others ...field) field {
	return func(p vec.Vec3) float32 {
		distance := f(p)
		for _, other := range others {
			distance = fuse(distance, other(p), fillet)
		}
		return distance
	}
}

// without returns f with a solid carved out of it.
func (f field) without(fillet float32, hollow field) field {
	return func(p vec.Vec3) float32 { return -fuse(-f(p), hollow(p), fillet) }
}

// placed returns f turned by Euler angles in degrees and moved to origin.
func (f field) placed(origin, degrees vec.Vec3) field {
	inverse, _ := placement(origin, degrees).Inverse()
	return func(p vec.Vec3) float32 { return f(inverse.Point(p)) }
}

// within spares the cost of f far from a sphere that holds it.
func (f field) within(centre vec.Vec3, radius float32) field {
	const margin = 60
	return func(p vec.Vec3) float32 {
		if outside := p.Sub(centre).Len() - radius; outside > margin {
			return outside
		}
		return f(p)
	}
}

func (f field) gradient(p vec.Vec3, step float32) vec.Vec3 {
	slope := func(along vec.Vec3) float32 { return f(p.Add(along)) - f(p.Sub(along)) }
	return at(slope(at(step, 0, 0)), slope(at(0, step, 0)), slope(at(0, 0, step))).Div(2 * step)
}

// egg is an ellipsoid.
func egg(centre, radii, degrees vec.Vec3) field {
	return field(func(p vec.Vec3) float32 {
		unit := at(p.X/radii.X, p.Y/radii.Y, p.Z/radii.Z)
		reach, slope := unit.Len(), at(unit.X/radii.X, unit.Y/radii.Y, unit.Z/radii.Z).Len()
		if slope == 0 {
			return -min(radii.X, radii.Y, radii.Z)
		}
		return reach * (reach - 1) / slope
	}).placed(centre, degrees)
}

// rod is a tapered capsule.
func rod(a vec.Vec3, radiusA float32, b vec.Vec3, radiusB float32) field {
	return func(p vec.Vec3) float32 {
		t := along(a, b, p)
		return p.Sub(a.Lerp(b, t)).Len() - mix(radiusA, radiusB, t)
	}
}

// along says where between a and b the segment is nearest to p, from 0 to 1.
func along(a, b, p vec.Vec3) float32 {
	span := b.Sub(a)
	return saturate(p.Sub(a).Dot(span) / span.Dot(span))
}

// A section is a level slice of a loft, given by its two silhouettes.
type section struct {
	y, inner, outer, back, front float32
	// boxy runs from 0 for an ellipse to 1 for a rounded box.
	boxy float32
}

// level is a section of something that lies on the midline.
func level(y, halfWidth, back, front, boxy float32) section {
	return section{y, -halfWidth, halfWidth, back, front, boxy}
}

// loft passes a smooth skin through sections that are listed from the bottom up.
func loft(sections ...section) field {
	bottom, top := sections[0].y, sections[len(sections)-1].y
	radial := func(p vec.Vec3) float32 {
		s := sectionAt(sections, min(max(p.Y, bottom), top))
		x, z := p.X-(s.inner+s.outer)/2, p.Z-(s.back+s.front)/2
		u, v := 2*x/(s.outer-s.inner), 2*z/(s.front-s.back)
		u, v = u*u+1e-9, v*v+1e-9
		reach := mix(sqrt(u+v), sqrt(sqrt(u*u+v*v)), s.boxy)
		return (reach - 1) * sqrt((x*x+z*z+1)/(reach*reach+4/((s.outer-s.inner)*(s.front-s.back))))
	}
	return func(p vec.Vec3) float32 {
		const step, endFillet = 8, 16
		beyond := max(bottom-p.Y, p.Y-top)
		if beyond > 100 {
			return beyond
		}
		lean := (radial(p.Add(at(0, step, 0))) - radial(p.Sub(at(0, step, 0)))) / (2 * step)
		return -fuse(-radial(p)/sqrt(1+min(lean*lean, 1)), -beyond, endFillet)
	}
}

// sectionAt follows a Catmull-Rom spline.
func sectionAt(sections []section, y float32) section {
	i := 0
	for sections[i+1].y < y {
		i++
	}
	a, b, c, d := sections[max(i-1, 0)], sections[i], sections[i+1], sections[min(i+2, len(sections)-1)]
	t, leave, arrive := (y-b.y)/(c.y-b.y), (c.y-b.y)/(c.y-a.y), (c.y-b.y)/(d.y-b.y)
	return section{
		inner: hermite(b.inner, c.inner, (c.inner-a.inner)*leave, (d.inner-b.inner)*arrive, t),
		outer: hermite(b.outer, c.outer, (c.outer-a.outer)*leave, (d.outer-b.outer)*arrive, t),
		back:  hermite(b.back, c.back, (c.back-a.back)*leave, (d.back-b.back)*arrive, t),
		front: hermite(b.front, c.front, (c.front-a.front)*leave, (d.front-b.front)*arrive, t),
		boxy:  hermite(b.boxy, c.boxy, 0, 0, t),
	}
}

func hermite(from, to, leaving, arriving, t float32) float32 {
	return mix(from, to, t*t*(3-2*t)) + t*(1-t)*(leaving*(1-t)-arriving*t)
}

func abs(x float32) float32 { return max(x, -x) }

// mirrored makes a whole of a left half.
func (f field) mirrored() field { return func(p vec.Vec3) float32 { return f(mirror(p)) } }

// grown moves the surface outwards.
func (f field) grown(by float32) field { return func(p vec.Vec3) float32 { return f(p) - by } }

// raised moves the surface outwards by a height that varies.
func (f field) raised(height field) field {
	return func(p vec.Vec3) float32 { return f(p) - height(p) }
}

func below(y float32) field { return func(p vec.Vec3) float32 { return p.Y - y } }

func (f field) normal(p vec.Vec3) vec.Vec3 { return f.gradient(p, 1).UnitOr(at(0, 1, 0)) }

// settle moves a point to a height over the surface.
func (f field) settle(p vec.Vec3, height float32) vec.Vec3 {
	for range 8 {
		p = p.Sub(f.normal(p).Scale(0.8 * (f(p) - height)))
	}
	return p
}

// exit is where a ray from inside the solid leaves it.
func (f field) exit(from, direction vec.Vec3) vec.Vec3 {
	for f(from) < 0 {
		from = from.Add(direction.Scale(0.25))
	}
	return from
}

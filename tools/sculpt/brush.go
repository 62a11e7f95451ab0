package main

import (
	"fmt"

	"github.com/flaybench/flaybench/sim/vec"
)

// A view is a side from which marks are drawn onto a solid. Their points are
// (x, y) from the front or back and (z, y) from the outer or inner side.
type view struct{ across, toward vec.Vec3 }

var (
	front = view{at(1, 0, 0), at(0, 0, 1)}
	back  = view{at(1, 0, 0), at(0, 0, -1)}
	outer = view{at(0, 0, 1), at(1, 0, 0)}
	inner = view{at(0, 0, 1), at(-1, 0, 0)}
)

// A mark, given the bare solid, says how far it raises the surface at a point.
type mark func(bare field) (rise func(vec.Vec3) float32)

// brushed returns f with marks on it.
func (f field) brushed(marks ...mark) field {
	const reach = 60
	var rises []func(vec.Vec3) float32
	for _, m := range marks {
		rises = append(rises, m(f))
	}
	return func(p vec.Vec3) float32 {
		distance := f(p)
		if distance < reach {
			for _, rise := range rises {
				distance -= rise(p)
			}
		}
		return distance
	}
}

// land returns where a point of the view meets the solid.
func (v view) land(bare field, point [2]float32) vec.Vec3 {
	const step = 0.25
	base := v.across.Scale(point[0]).Add(at(0, point[1], 0))
	for depth := float32(300); depth > -300; depth -= step {
		if p := base.Add(v.toward.Scale(depth)); bare(p) < 0 {
			return p
		}
	}
	panic(fmt.Sprintf("the mark at %v misses its solid", point))
}

// line is a ridge, or with a negative height a groove, that curves through
// the points and fades towards both ends. With one point it is a round dab.
func (v view) line(radius, height float32, points ...[2]float32) mark {
	return func(bare field) func(vec.Vec3) float32 {
		var path []vec.Vec3
		low, high := at(far, far, far), at(-far, -far, -far)
		for _, point := range curve(points) {
			p := v.land(bare, point)
			path, low, high = append(path, p), low.Min(p.Sub(at(radius, radius, radius))), high.Max(p.Add(at(radius, radius, radius)))
		}
		return func(p vec.Vec3) float32 {
			if p.Y < low.Y || p.Y > high.Y || p.X < low.X || p.X > high.X || p.Z < low.Z || p.Z > high.Z {
				return 0
			}
			if len(path) == 1 {
				return height * bell(p.Sub(path[0]).Len()/radius)
			}
			// A sum of dabs stays smooth on the inside of a bend, where a distance would crease.
			var sum float32
			for i, end := range path[1:] {
				t := (float32(i) + 0.5) / float32(len(path)-1)
				sum += bell(p.Sub(end.Lerp(path[i], 0.5)).Len()/radius) * end.Sub(path[i]).Len() / radius * sqrt(4*t*(1-t))
			}
			return height * sum
		}
	}
}

func bell(t float32) float32 {
	s := max(1-t*t, 0)
	return s * s
}

// curve fills in a Catmull-Rom spline.
func curve(points [][2]float32) [][2]float32 {
	const steps = 24
	dense := points[:1:1]
	for i := range len(points) - 1 {
		a, b, c, d := points[max(i-1, 0)], points[i], points[i+1], points[min(i+2, len(points)-1)]
		for step := range steps {
			var p [2]float32
			for k := range p {
				p[k] = hermite(b[k], c[k], (c[k]-a[k])/2, (d[k]-b[k])/2, float32(step+1)/steps)
			}
			dense = append(dense, p)
		}
	}
	return dense
}

// A corner of a pad. The pad rises over the width soft from the edge that starts here.
type corner struct{ across, y, soft float32 }

// pad is a sheet of muscle within a convex outline, listed anticlockwise.
func (v view) pad(height float32, outline ...corner) mark {
	return func(field) func(vec.Vec3) float32 {
		return func(p vec.Vec3) float32 {
			rise := height * ramp(-10, 40, p.Dot(v.toward))
			for i := 0; i < len(outline) && rise != 0; i++ {
				a, b := outline[i], outline[(i+1)%len(outline)]
				inward := vec.Vec2{X: a.y - b.y, Y: b.across - a.across}
				inside := inward.Dot(vec.Vec2{X: p.Dot(v.across) - a.across, Y: p.Y - a.y}) / inward.Len()
				rise *= ramp(0, a.soft, inside)
			}
			return rise
		}
	}
}

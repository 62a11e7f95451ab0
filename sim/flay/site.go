package flay

import (
	"image"

	"github.com/flaybench/flaybench/sim/internal/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// site is the surface round a blow, laid flat. Wounds are drawn in its offsets,
// which count texel widths from where the blow landed.
type site struct {
	origin image.Point
	// path is the shot's direction along the surface. Its length is the sine of
	// the angle from head on.
	path vec.Vec2
	// down is gravity along the surface, shorter where the surface is level.
	down vec.Vec2
	// end is where a slash stops.
	end vec.Vec2
}

// box is a rectangle of offsets.
type box struct{ low, high vec.Vec2 }

// around returns the box that reaches a given distance from the line from a to b.
func around(a, b vec.Vec2, reach float32) box {
	return box{
		vec.Vec2{X: min(a.X, b.X) - reach, Y: min(a.Y, b.Y) - reach},
		vec.Vec2{X: max(a.X, b.X) + reach, Y: max(a.Y, b.Y) + reach},
	}
}

// aim sets up the site, and reports whether the blow lands.
func (c *Canvas) aim(blow *Blow) bool {
	uv, size := blow.UV, float32(c.size)
	if !(uv.X >= 0 && uv.X <= 1 && uv.Y >= 0 && uv.Y <= 1) {
		return false
	}
	direction := blow.Direction.UnitOr(vec.Vec3{})
	c.site = site{
		origin: image.Pt(min(int(float32(uv.X*size)), c.size-1), min(int(float32(uv.Y*size)), c.size-1)),
		path:   vec.Vec2{X: direction.X, Y: -direction.Y},
		down:   vec.Vec2{Y: 1},
	}
	if blow.HasEnd {
		c.site.end = blow.EndUV.Sub(uv).Scale(size)
	}
	return exact.Finite(c.site.end.Len())
}

// visit calls paint for at least every texel whose offset lies in a box.
func (c *Canvas) visit(within box, paint func(index int, offset vec.Vec2)) {
	origin, size := c.site.origin, float32(c.size)
	whole := func(offset float32) int { return int(exact.Clamp(offset, -size, size)) }
	r := image.Rectangle{
		Min: image.Pt(whole(within.low.X), whole(within.low.Y)),
		Max: image.Pt(whole(within.high.X)+1, whole(within.high.Y)+1),
	}.Add(origin).Intersect(c.bounds())
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			paint(y*c.size+x, vec.Vec2{X: float32(x - origin.X), Y: float32(y - origin.Y)})
		}
	}
}

// snap moves an offset to the nearest texel, so that a crater there marks at
// least that one.
func (c *Canvas) snap(offset vec.Vec2) vec.Vec2 {
	return vec.Vec2{X: exact.Round(offset.X), Y: exact.Round(offset.Y)}
}

// unitOr returns v scaled to length 1, or fallback if v has no direction.
func unitOr(v, fallback vec.Vec2) vec.Vec2 {
	unit := vec.Vec3{X: v.X, Y: v.Y}.UnitOr(vec.Vec3{X: fallback.X, Y: fallback.Y})
	return vec.Vec2{X: unit.X, Y: unit.Y}
}

// across returns v turned by a right angle.
func across(v vec.Vec2) vec.Vec2 { return vec.Vec2{X: -v.Y, Y: v.X} }

// heading returns the unit vector at a share of a full turn.
func heading(turns float32) vec.Vec2 {
	sin, cos := exact.SinCos(float32(turns * exact.TwoPi))
	return vec.Vec2{X: cos, Y: sin}
}

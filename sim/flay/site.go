package flay

import (
	"image"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// site is the surface round a blow, laid flat. Wounds are drawn in its offsets,
// which count texel widths from where the blow landed.
type site struct {
	texel int // where the blow landed
	// path is the shot's direction along the surface. Its length is the sine of
	// the angle from head on.
	path vec.Vec2
	// down is gravity along the surface, shorter where the surface is level.
	down vec.Vec2
	// aside is the same in the rest pose, on a body.
	aside vec.Vec3
	// blade is the line of a slash without an end, or zero.
	blade vec.Vec2
	// end is where a slash stops.
	end vec.Vec2
	// start is where it begins, if not at the origin.
	start vec.Vec2
	// deepest is the deepest texel of each region under the blow so far.
	deepest [tissue.RegionCount]pit
}

type pit struct {
	index int
	depth uint16
	// inside settles ties for the middle of a flat floor. It is 0 for no pit.
	inside float32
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

func (b box) holds(offset vec.Vec2) bool {
	return offset.X >= b.low.X && offset.X <= b.high.X && offset.Y >= b.low.Y && offset.Y <= b.high.Y
}

// aim sets up the site, and reports whether the blow lands.
func (c *Canvas) aim(blow *Blow) bool {
	direction := blow.Direction.UnitOr(vec.Vec3{})
	if c.layers != nil {
		return c.aimThrough(blow, direction)
	}
	if c.followsLine(blow) {
		return c.aimAlongLine(blow)
	}
	if c.body != nil {
		return c.aimAtBody(blow, direction)
	}
	uv, size := blow.UV, float32(c.size)
	if !(uv.X >= 0 && uv.X <= 1 && uv.Y >= 0 && uv.Y <= 1) {
		return false
	}
	c.site = site{
		texel: min(int(float32(uv.Y*size)), c.size-1)*c.size + min(int(float32(uv.X*size)), c.size-1),
		path:  vec.Vec2{X: direction.X, Y: -direction.Y},
		down:  vec.Vec2{Y: 1},
	}
	if blow.HasEnd {
		c.site.end = blow.EndUV.Sub(uv).Scale(size)
	}
	return exact.Finite(c.site.end.Len())
}

func (c *Canvas) aimAtBody(blow *Blow, direction vec.Vec3) bool {
	// The way round a limb is longer than the straight line, by half at most.
	const detour = 1.6
	var chord vec.Vec3
	if blow.HasEnd {
		chord = blow.End.Point.Sub(blow.At.Point).Scale(mmPerMetre)
	}
	surface := &c.body.patch.surface
	found := surface.Cover(c.body.atlas, blow.At, exact.FiniteOr(float32(detour*chord.Len()), 0))
	if len(found) == 0 {
		return false
	}
	c.site = site{texel: int(found[0].Index), path: surface.Along(direction), down: surface.Along(blow.Down.UnitOr(vec.Vec3{Y: -1}))}
	c.site.blade = surface.Along(blow.Blade.UnitOr(vec.Vec3{}))
	if blow.HasEnd {
		endMM, joined := surface.OffsetMM(blow.End)
		if !joined { // it ends on another limb
			endMM = surface.Along(chord.UnitOr(vec.Vec3{})).Scale(chord.Len())
		}
		c.site.end = endMM.Scale(1 / c.mmPerTexel)
	}
	return exact.Finite(c.site.end.Len())
}

// visit calls paint for at least every texel whose offset lies in a box.
func (c *Canvas) visit(within box, paint func(index int, offset vec.Vec2)) {
	if c.body != nil {
		c.body.visit(within, paint)
		return
	}
	origin, size := image.Pt(c.site.texel%c.size, c.site.texel/c.size), float32(c.size)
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
	if c.body == nil {
		return vec.Vec2{X: exact.Round(offset.X), Y: exact.Round(offset.Y)}
	}
	nearest, least := offset, float32(2)
	c.visit(around(offset, offset, least), func(index int, other vec.Vec2) {
		if distance := other.Sub(offset).Len(); distance < least && c.body.atlas.AreaMM2(index) > 0 {
			nearest, least = other, distance
		}
	})
	return nearest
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

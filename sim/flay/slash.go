package flay

import (
	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// followsLine reports whether a blow is a slash by way of three points on a body.
func (c *Canvas) followsLine(blow *Blow) bool { return c.body != nil && blow.HasStart && blow.HasEnd }

// aimAlongLine sets up a site in which the slash runs straight along X, however the body curves.
func (c *Canvas) aimAlongLine(blow *Blow) bool {
	surface := &c.body.patch.surface
	found, startMM, endMM := surface.Internal(bridge.Key{}).CoverAlong(c.body.atlas, blow.Start, blow.At, blow.End, 0)
	if len(found) == 0 {
		return false
	}
	c.site = site{
		texel: int(found[0].Index), down: surface.Along(blow.Down.UnitOr(vec.Vec3{Y: -1})),
		start: vec.Vec2{X: startMM / c.mmPerTexel}, end: vec.Vec2{X: endMM / c.mmPerTexel},
	}
	return exact.Finite(startMM + endMM)
}

// coverLine gathers the texels that a slash along a line can mark.
func (c *Canvas) coverLine(blow *Blow, in *injury) {
	p := c.body.patch
	radiusMM := float32((in.spineReach() + in.radius + 2) * c.mmPerTexel)
	found, _, _ := p.surface.Internal(bridge.Key{}).CoverAlong(c.body.atlas, blow.Start, blow.At, blow.End, radiusMM, p.spines...)
	p.sort(c.body.atlas, found, in.extent())
}

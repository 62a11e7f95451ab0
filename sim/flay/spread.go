package flay

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// A wider patch may find another way round a corner, and so give other depths.
// From atlas version 2 on, a wound is therefore dug in the patch that the usual
// blood needs. Any that reaches further is painted afterwards, in a patch of its own.

const usualStainMM = 12

// footprint returns the injury whose patch a wound is dug in.
func (c *Canvas) footprint(blow *Blow, radius float32, wound *injury) injury {
	if c.body.atlas.Version() < mesh.PartsAtlasVersion {
		return *wound
	}
	s, own := &c.settings, c.settings
	s.Blood, s.BloodStainMM, s.BloodRunMM, s.PerPixel = 1, usualStainMM, 0, true
	usual := c.design(blow, radius)
	*s = own
	return usual
}

// spread paints what the footprint had no room for.
func (c *Canvas) spread(blow *Blow, in *injury) {
	s := &c.settings
	further := s.Blood > 0 && (s.BloodStainMM > usualStainMM || s.BloodRunMM > 0)
	if !further || c.body == nil || c.body.atlas.Version() < mesh.PartsAtlasVersion || in.amount == 0 {
		return
	}
	c.coverBody(blow, in)
	if in.shape != Pellets {
		c.spreadFrom(in.cut)
		return
	}
	for number := range uint32(in.pellets) {
		k := in.pellet(number)
		k.center = c.snap(k.center)
		c.spreadFrom(k)
	}
}

func (c *Canvas) spreadFrom(k cut) {
	if c.layers != nil {
		b, flow := &k.bleeding, exact.Sqrt(c.layers.passed)
		b.strength, b.stain, b.run = float32(b.strength*flow), float32(b.stain*flow), float32(b.run*flow)
		if c.soakWidth(&k) > 0 {
			c.soakCloth(&k)
		}
	}
	if k.bleeding.strength == 0 {
		return
	}
	soil, span := c.staining(&k), k.halfSpan()
	c.visit(around(k.center.Sub(span), k.center.Add(span), k.reach()), func(index int, offset vec.Vec2) {
		offset = offset.Sub(k.center)
		distance, rim, share := k.measure(offset)
		if distance-rim > k.fringe() && (c.layers == nil || c.layers.texel(index).Kind == mesh.Flesh) {
			c.stain(index, &soil, offset, distance-rim, share)
		}
	})
	c.trickle(&k)
}

package flay

import (
	"math"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/internal/terrain"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// coverBody gathers the texels that an injury can mark.
func (c *Canvas) coverBody(blow *Blow, in *injury) {
	c.listSpines(in)
	p, known := c.body.patch, false
	p.covering = &p.scratch
	if c.body.memory != nil {
		p.covering, known = c.body.memory.find(c.coveringKey(blow, in))
	}
	if !known {
		c.coverAnew(blow, in)
	}
	if c.layers != nil {
		c.findResistance(blow, in)
	}
}

// coverAnew must depend on nothing but what [Canvas.coveringKey] holds.
func (c *Canvas) coverAnew(blow *Blow, in *injury) {
	switch {
	case c.layers != nil:
		c.coverThrough(in)
	case c.followsLine(blow):
		c.coverLine(blow, in)
	default:
		c.body.patch.cover(c.body.atlas, blow.At, min(in.extent(), c.reachOf(c.body.patch.spines)))
	}
}

// listSpines says which parts of its disc an injury marks. Blood runs make that
// disc wide, and cover little of it. Version 1 of the atlas takes the whole, since
// a narrower patch may find another way round a corner, and so another digest.
func (c *Canvas) listSpines(in *injury) {
	p := c.body.patch
	p.spines = p.spines[:0]
	if c.body.atlas.Version() < mesh.PartsAtlasVersion {
		return
	}
	// For that reason too, the spines are the same with the per-pixel look and without.
	widest := in.cut
	widest.rimRange = paged.RimRangeMM(c.mmPerTexel) / c.mmPerTexel
	reach := widest.reach()
	if c.interior != nil {
		reach = max(reach, in.radius+c.toTexels(stripMM))
	}
	if in.shape != Pellets {
		span := widest.halfSpan()
		c.addSpine(in.center.Sub(span), in.center.Add(span), max(reach, in.bruiseRadius))
		c.addSpine(vec.Vec2{}, in.center, 0)
		c.addRunSpines(&in.cut)
		return
	}
	along := in.axis.Scale(float32((in.spread + reach) * (in.stretch - 1)))
	c.addSpine(along.Scale(-1), along, in.spread+reach+2)
	for number := range uint32(in.pellets) {
		k := in.pellet(number)
		c.addRunSpines(&k)
	}
}

func (c *Canvas) addRunSpines(k *cut) {
	chance := randomStream{seed: k.seed + trickleSalt}
	for r := range c.runs(k, &chance) {
		// The slack is for the ramp, and a pellet's move to the nearest texel.
		c.addSpine(r.start, r.end(), r.reach(k)+2)
	}
}

// reachOf returns how many texels from the hit a patch must reach to hold some spines. Without any there is no limit.
func (c *Canvas) reachOf(spines []terrain.Spine) float32 {
	const slack = 2
	if len(spines) == 0 {
		return math.MaxFloat32
	}
	var reachMM float32
	for _, spine := range spines {
		reachMM = max(reachMM, max(spine.From.Len(), spine.To.Len())+spine.RadiusMM)
	}
	return reachMM/c.mmPerTexel + slack
}

// addSpine takes lengths in texels.
func (c *Canvas) addSpine(from, to vec.Vec2, radius float32) {
	p, mm := c.body.patch, c.mmPerTexel
	p.spines = append(p.spines, terrain.Spine{From: from.Scale(mm), To: to.Scale(mm), RadiusMM: float32(exact.AtLeast(radius, 1) * mm)})
}

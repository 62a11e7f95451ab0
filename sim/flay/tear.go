package flay

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/internal/noise"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	// rimForce is the depth, in steps, with which a cut bears on garments at its very rim.
	// So cloth makes a wound shallower, and armor makes it narrower too.
	rimForce = 4 * StepsPerMM
	// muffling is the resistance that keeps a blow from bruising.
	muffling = 6 * StepsPerMM
	// A halo sags by soakSag of its width, and its blotches reach to mostSoak of it.
	soakSag, mostSoak = 0.3, 1.15
)

// through returns the share of a cut that gets past a resistance, where it has a
// weight of up to 255. It is below 0 where the cut is stopped.
func (k *cut) through(resistance float32, weight int) float32 {
	return 1 - resistance/float32(max(k.amount*weight/255, min(k.amount, rimForce), 1))
}

// tearRange is how many texels from a tear's outline its distance is kept.
func (c *Canvas) tearRange() float32 { return paged.RimRangeMM(c.mmPerTexel) / c.mmPerTexel }

// tearReach is how far beyond its rim a cut marks cloth.
func (c *Canvas) tearReach() float32 { return c.toTexels(c.settings.Garments.TearMM) + c.tearRange() }

func (c *Canvas) soakWidth(k *cut) float32 {
	return float32(c.toTexels(c.settings.Garments.SoakMM) * k.bleeding.strength)
}

// meetGarments tears and dents what a cut passes through, and lets it bleed only as
// far as it reaches flesh.
func (c *Canvas) meetGarments(k *cut) {
	passed := c.tear(k)
	c.layers.passed = max(c.layers.passed, passed)
	b, flow := &k.bleeding, exact.Sqrt(passed)
	b.strength, b.stain, b.run = float32(b.strength*flow), float32(b.stain*flow), float32(b.run*flow)
	if c.soakWidth(k) > 0 {
		c.soakCloth(k)
	}
}

// tear returns the greatest share of the cut that reaches flesh.
func (c *Canvas) tear(k *cut) (passed float32) {
	var edge fraying
	if k.ragged > 0 {
		edge = k.fraying()
	}
	span, slack, margin := k.halfSpan(), k.fringe()+c.tearReach(), c.toTexels(c.settings.Garments.TearMM)
	if c.layers.shape == Pellets {
		margin = float32(0.2 * margin) // or their holes would run into one
	}
	c.visit(around(k.center.Sub(span), k.center.Add(span), k.radius+exact.Abs(k.bow)+slack), func(index int, offset vec.Vec2) {
		offset = offset.Sub(k.center)
		t := c.layers.texel(index)
		distance, rim, share := k.measure(offset)
		if !(distance <= rim+slack) || t.Kind == mesh.Flesh && distance > rim {
			return
		}
		if k.ragged > 0 && t.Kind != mesh.Flesh {
			stray, torn := edge.outwards(offset, 0)
			rim = exact.AtLeast(rim+float32((stray+torn)*share), 1e-6)
		}
		weight := int(exact.Byte(float32(k.profile(exact.Saturate(1-distance/rim)) * share)))
		through := k.through(t.above+t.own, weight)
		if !t.Hollow && weight > 0 {
			passed = max(passed, through)
		}
		switch t.Kind {
		case mesh.Cloth:
			within := rim + float32(margin*exact.Mix(0.4, 1, share)) - distance
			c.wear(index, int(rimLevel(min(within/c.tearRange(), float32(2*through)))))
		case mesh.Armor:
			c.dent(index, k, weight, t.above)
		}
	})
	return passed
}

func (c *Canvas) dent(index int, k *cut, weight int, above float32) {
	resistance := c.settings.Garments.resistance(mesh.Armor, c.layers.shape)
	if c.layers.shape == Slash && float32(k.amount) < resistance {
		// Only the edge of a blade touches what it can't cut.
		weight = weight * weight / 255 * weight / 255 * weight / 255
	}
	lost := (float32(k.amount*weight/255) - above) / resistance
	c.wear(index, int(c.marks.Bruises.At(index))+int(exact.Clamp(float32(lost*paged.OnRim)+0.5, 0, 255)))
}

func (c *Canvas) wear(index, level int) {
	if raiseRim(&c.marks.Bruises, index, uint8(min(level, 255))) {
		c.tiles.touch(index)
	}
}

// soakCloth spreads a halo round a cut, which sags downwards.
func (c *Canvas) soakCloth(k *cut) {
	width, span := c.soakWidth(k), k.halfSpan()
	blotches := noise.NewCloud(k.placeSeed+stainSalt, float32(0.9*width)).Drawn(c.site.down, 0.6)
	center, widest := k.center.Add(c.site.down.Scale(float32(soakSag*width))), float32(mostSoak*width)
	c.visit(around(center.Sub(span), center.Add(span), k.radius+exact.Abs(k.bow)+widest), func(index int, offset vec.Vec2) {
		offset = offset.Sub(center)
		distance, rim, share := k.measure(offset)
		if !(distance-rim < widest) || c.layers.texel(index).Kind != mesh.Cloth {
			return
		}
		spread := float32(exact.Clamp(0.9+float32(0.3*blotches.At(offset)), 0.3, mostSoak) * exact.Mix(0.6, 1, share))
		c.smear(index, float32(0.62*exact.Saturate(1-(distance-rim)/float32(width*spread))), k.tick)
	})
}

// shield takes a texel's weight under a cut, how far within the rim it lies, and how
// far outside for the stain. It returns them as the garments there leave them.
func (l *layering) shield(index int, k *cut, weight int, within, outside float32) (int, float32, float32) {
	t := l.texel(index)
	through := k.through(t.above+t.own, weight)
	if through < 0 {
		outside = max(outside, 0) - float32(through*float32(0.5*k.bleeding.stain))
	}
	if t.Hollow {
		return 0, -k.rimRange, outside
	}
	if through < 0.5 {
		within = min(within, float32(through*float32(2*k.rimRange)))
	}
	return int(exact.Byte(float32(float32(weight)*through) / 255)), within, outside
}

// bruising returns the share of a bruise that a texel takes.
func (l *layering) bruising(index int) float32 {
	t := l.texel(index)
	return float32(float32(count(t.Kind == mesh.Flesh)) * exact.Saturate(1-t.above/muffling))
}

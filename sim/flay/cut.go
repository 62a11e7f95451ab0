package flay

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/noise"
	"github.com/flaybench/flaybench/sim/vec"
)

// cut is one crater or gash at a site. Lengths are in texels.
type cut struct {
	center, axis vec.Vec2
	// A crater is radius wide across its axis, and stretch times that along it.
	radius, stretch float32
	// A gash has a halfLength, and bends aside by bow in the middle.
	halfLength, bow float32
	// The rim strays by ragged, and splits outwards in a few places by up to tears.
	ragged, tears, lumpSize float32
	splits                  int
	unevenness, steepness   float32
	amount                  int // in depth steps
	bleeding                bleeding
	rimRange                float32
	// Flesh gives way where it gave way before, so what follows from placeSeed is
	// the same for every blow on one spot. Otherwise they would wear it round.
	seed, placeSeed uint32
	tick            int
}

// Salts keep a cut's noises apart.
const (
	rimSalt uint32 = iota + 1
	lobeSalt
	splitSalt
	floorSalt
	stainSalt
	smearSalt
	trickleSalt
	bruiseSalt
)

// halfSpan returns the vector from the centre to one end of the cut's spine.
func (k *cut) halfSpan() vec.Vec2 {
	if k.stretch == 1 {
		return k.axis.Scale(k.halfLength)
	}
	return k.axis.Scale(float32(k.reach() * (k.stretch - 1)))
}

// fringe is the band outside the ideal rim that holds the real one. Across its
// outer part, the stain stops following the tatters.
func (k *cut) fringe() float32 { return k.ragged + max(k.tears, k.ragged) }

// slack is how far outside its ideal rim the cut, with its stain, can mark.
func (k *cut) slack() float32 { return max(k.fringe()+k.rimRange, k.bleeding.stainReach()) }

// reach is how far from its spine the cut, with its stain, can mark.
func (k *cut) reach() float32 { return k.radius + exact.Abs(k.bow) + k.slack() }

// measure returns an offset's distance from the cut's spine, how far the ideal
// rim is on that side, and the share of the full depth at the spine.
func (k *cut) measure(offset vec.Vec2) (distance, rim, share float32) {
	local := vec.Vec2{X: offset.Dot(k.axis), Y: offset.Dot(across(k.axis))}
	if k.halfLength == 0 {
		return vec.Vec2{X: local.X / k.stretch, Y: local.Y}.Len(), k.radius, 1
	}
	along := local.X / k.halfLength
	taper := exact.Saturate(1 - float32(along*along))
	local = vec.Vec2{X: exact.AtLeast(exact.Abs(local.X)-k.halfLength, 0), Y: local.Y - float32(k.bow*taper)}
	return local.Len(), exact.AtLeast(float32(k.radius*taper), 0.9), exact.Sqrt(taper)
}

// profile returns the share of the depth at a point inside the rim: 0 there
// and 1 on the spine.
func (k *cut) profile(inside float32) float32 {
	if k.steepness > 0 {
		gain := float32(6 * k.steepness)
		inside = float32(inside*(1+gain)) / (1 + float32(inside*gain))
	}
	return exact.Smoothstep(inside)
}

// carve digs a cut, and bleeds from it.
func (c *Canvas) carve(k *cut) {
	if c.layers != nil {
		c.meetGarments(k)
	}
	var (
		edge  fraying
		floor noise.Cloud
		soil  staining
	)
	frayed, bleeds := k.ragged > 0, k.bleeding.strength > 0
	if frayed {
		edge = k.fraying()
	}
	if bleeds {
		soil = c.staining(k)
	}
	if bleeds || k.unevenness > 0 {
		floor = noise.NewCloud(k.placeSeed+floorSalt, max(float32(1.3*k.lumpSize), float32(0.6*k.radius)))
	}
	span, slack, round := k.halfSpan(), k.slack(), k.stretch == 1 && k.halfLength == 0
	fringe := k.fringe()
	perFade := 1 / (fringe - k.ragged)
	c.visit(around(k.center.Sub(span), k.center.Add(span), k.reach()), func(index int, offset vec.Vec2) {
		offset = offset.Sub(k.center)
		distance, rim, share := offset.Len(), k.radius, float32(1)
		if !round {
			distance, rim, share = k.measure(offset)
		}
		if !(distance <= rim+slack) {
			return
		}
		outside := distance - rim
		if frayed && outside < fringe+k.rimRange {
			stray, torn := edge.outwards(offset, outside-k.rimRange)
			followed := float32(share * exact.Saturate(float32((fringe-outside)*perFade)))
			rim, outside = rim+float32((stray+torn)*share), outside-float32(stray*followed)
		}
		inside, weight := float32(0), 0
		rim = exact.AtLeast(rim, 1e-6)
		if distance < rim {
			inside = 1 - distance/rim
			weight = int(exact.Byte(float32(k.profile(inside) * share)))
		}
		within := rim - distance
		if c.layers != nil {
			weight, within, outside = c.layers.shield(index, k, weight, within, outside)
		}
		if k.rimRange > 0 && raiseRim(&c.marks.Rims, index, rimLevel(within/k.rimRange)) {
			c.tiles.touch(index)
		}
		if weight == 0 {
			if bleeds {
				c.stain(index, &soil, offset, outside, share)
			}
			return
		}
		amount, hollow := k.amount*weight/255, float32(0)
		if bleeds || k.unevenness > 0 {
			hollow = floor.At(offset)
			amount = max(int(float32(float32(amount)*(1+float32(k.unevenness*hollow)))), min(amount, 1))
		}
		c.dig(index, amount, inside)
		if bleeds {
			c.soak(index, &soil, offset, inside, hollow)
		}
	})
	if bleeds {
		c.trickle(k)
	}
}

// bruise discolours the skin round the site.
func (c *Canvas) bruise(radius float32, seed uint32) {
	blotches, specks := noise.NewCloud(seed+bruiseSalt, float32(0.7*radius)), noise.NewCloud(seed, c.toTexels(3.5))
	c.visit(around(vec.Vec2{}, vec.Vec2{}, radius), func(index int, offset vec.Vec2) {
		if inside := 1 - offset.Len()/radius; inside > 0 {
			level := exact.Smoothstep(float32(inside * (1.25 + float32(0.75*blotches.At(offset)))))
			// Burst capillaries speckle it.
			level = float32(level * (0.68 + float32(0.22*specks.At(offset))))
			if c.layers != nil {
				level = float32(level * c.layers.bruising(index))
			}
			// Blows add up as layers of tinted glass do.
			old := c.marks.Bruises.At(index)
			raised := exact.Byte(exact.Mix(float32(old)/255, 1, level))
			if raised > old {
				*c.marks.Bruises.Ref(index) = raised
				c.tiles.touch(index)
			}
		}
	})
}

package flay

import (
	"github.com/flaybench/flaybench/sim/internal/exact"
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
	// The rim strays by ragged, and splits outwards by tears.
	ragged, tears, lumpSize float32
	unevenness, steepness   float32
	amount                  int // in depth steps
	bleeding                bleeding
	seed                    uint32
	tick                    int
}

// Salts keep a cut's noises apart.
const (
	rimSalt uint32 = iota + 1
	tearSalt
	floorSalt
	stainSalt
	trickleSalt
	bruiseSalt
	maskSalt
)

// lumps returns noise from about −1 to 1 with features of the given size and
// finer, down to what texels can show.
func lumps(key uint32, offset vec.Vec2, size float32) (sum float32) {
	// Each octave is turned, so that none lines up with the texels or another.
	turn := func(v vec.Vec2, cos, sin float32) vec.Vec2 { return v.Scale(cos).Add(across(v).Scale(sin)) }
	at, strength := turn(offset, 0.8/size, 0.6/size), float32(1.7)
	for octave := range uint32(3) {
		sum += float32(strength * (noise.Plane{Key: key + octave<<8}.Smooth(at.X+0.37, at.Y+0.61) - 0.5))
		if size = float32(size / 2.3); size < 2 {
			break
		}
		at, strength = turn(at, 1.38, 1.84), float32(strength*0.5)
	}
	return min(max(sum, -1), 1)
}

// halfSpan returns the vector from the centre to one end of the cut's spine.
func (k *cut) halfSpan() vec.Vec2 {
	if k.stretch == 1 {
		return k.axis.Scale(k.halfLength)
	}
	return k.axis.Scale(float32(k.reach() * (k.stretch - 1)))
}

// reach is how far from its spine the cut, with its stain, can mark.
func (k *cut) reach() float32 {
	return k.radius + k.ragged + k.tears + exact.Abs(k.bow) + k.bleeding.stainReach()
}

// measure returns an offset's distance from the cut's spine, how far the ideal
// rim is on that side, and the share of the full depth at the spine.
func (k *cut) measure(offset vec.Vec2) (distance, rim, share float32) {
	local := vec.Vec2{X: float32(offset.Dot(k.axis) / k.stretch), Y: offset.Dot(across(k.axis))}
	if k.halfLength == 0 {
		return local.Len(), k.radius, 1
	}
	along := local.X / k.halfLength
	taper := exact.Saturate(1 - float32(along*along))
	local = vec.Vec2{X: exact.AtLeast(exact.Abs(local.X)-k.halfLength, 0), Y: local.Y - float32(k.bow*taper)}
	return local.Len(), max(float32(k.radius*taper), 0.9), exact.Sqrt(taper)
}

// fray returns how far the rim strays outwards near an offset.
func (k *cut) fray(offset vec.Vec2) (outwards float32) {
	if k.ragged > 0 {
		outwards = float32(k.ragged * lumps(k.seed+rimSalt, offset, k.lumpSize))
	}
	if k.tears > 0 {
		// Noise round a circle depends on direction alone; its crests are the splits.
		on := unitOr(offset, vec.Vec2{}).Scale(1.3)
		crest := exact.Saturate(1 - float32(4*exact.Abs(noise.Plane{Key: k.seed + tearSalt}.Smooth(on.X+0.5, on.Y+0.5)-0.5)))
		outwards += float32(k.tears * (float32(float32(crest*crest)*crest) - 0.3))
	}
	return outwards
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
func (c *Canvas) carve(k *cut, report *Report) {
	if k.bleeding.strength > 0 {
		c.blood = allocated(c.blood, c.size)
	}
	span, slack := k.halfSpan(), k.ragged+k.tears+k.bleeding.stainReach()
	c.visit(around(k.center.Sub(span), k.center.Add(span), k.reach()), func(index int, offset vec.Vec2) {
		offset = offset.Sub(k.center)
		distance, rim, share := k.measure(offset)
		if !(distance <= rim+slack) {
			return
		}
		rim = exact.AtLeast(rim+float32(k.fray(offset)*share), 1e-6)
		weight := int(exact.Byte(float32(k.profile(exact.Saturate(1-distance/rim)) * share)))
		if weight == 0 {
			c.stain(index, k, offset, distance-rim, share)
			return
		}
		amount, hollow := k.amount*weight/255, float32(0)
		if k.unevenness > 0 {
			hollow = lumps(k.seed+floorSalt, offset, k.lumpSize)
			amount = max(int(float32(float32(amount)*(1+float32(k.unevenness*hollow)))), min(amount, 1))
		}
		c.dig(index, amount, report)
		c.soak(index, k, offset, 1-distance/rim, hollow)
	})
	c.trickle(k)
}

// bruise discolours the skin round the site.
func (c *Canvas) bruise(radius float32, seed uint32) {
	c.bruises = allocated(c.bruises, c.size)
	center := c.snap(vec.Vec2{})
	c.visit(around(center, center, radius), func(index int, offset vec.Vec2) {
		offset = offset.Sub(center)
		if inside := 1 - offset.Len()/radius; inside > 0 {
			blotch := lumps(seed+bruiseSalt, offset, max(float32(0.45*radius), 2))
			level := exact.Smoothstep(float32(inside * (1.5 + float32(0.7*blotch))))
			// Blows add up as layers of tinted glass do.
			old := float32(c.bruises[index]) / 255
			c.raise(c.bruises, index, exact.Byte(exact.Mix(old, 1, float32(0.8*level))))
		}
	})
}

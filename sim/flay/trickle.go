package flay

import (
	"iter"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/internal/noise"
	"github.com/flaybench/flaybench/sim/vec"
)

// throwReach is how far drops fly, as a multiple of the stain's width.
const throwReach = 3

// trickleReach is how far from the cut's spine its runs and drops can mark.
func (k *cut) trickleReach() float32 {
	b := &k.bleeding
	if b.strength == 0 {
		return 0
	}
	return float32(1.25*k.radius) + max(b.run, float32(throwReach*b.stain)) + float32(5*b.mm) + 2
}

// randomStream hands out a seed's random numbers in turn.
type randomStream struct{ seed, count uint32 }

func (d *randomStream) next() float32 {
	d.count++
	return exact.Draw(d.seed, d.count)
}

// trickle draws the runs below a cut, and the drops count round it.
func (c *Canvas) trickle(k *cut) {
	b := &k.bleeding
	chance := randomStream{seed: k.seed + trickleSalt}
	for r := range c.runs(k, &chance) {
		c.drawRun(k, r)
	}
	// Drops are smaller than a character's texels, so the per-pixel look leaves them to its shader.
	if !(b.stain > 0) || c.settings.PerPixel {
		return
	}
	for range int(exact.Clamp(float32(1.5*k.widthMM()), 0, 24)) {
		away, far, size := heading(chance.next()), chance.next(), chance.next()
		size = float32(size * size)
		center := k.onSpine(&chance).Add(away.Scale(k.radius + float32(b.stain*exact.Mix(0.4, throwReach, float32(far*far)))))
		c.drawDrop(center, away, float32(b.mm*exact.Mix(0.2, 0.95, float32(size*size))), 1+float32(1.2*far), k.tick)
	}
}

func (k *cut) widthMM() float32 { return (k.radius + k.halfLength) / k.bleeding.mm }

func (k *cut) onSpine(d *randomStream) vec.Vec2 {
	return k.center.Add(k.axis.Scale(float32(k.halfLength * (float32(1.6*d.next()) - 0.8))))
}

// runs yields the lines of blood below a cut. Blood follows the tracks that it
// has wetted before, further each time or less far, by chance.
func (c *Canvas) runs(k *cut, chance *randomStream) iter.Seq[run] {
	return func(yield func(run) bool) {
		b, tracks := &k.bleeding, randomStream{seed: k.placeSeed + trickleSalt}
		down, slope := unitOr(c.site.down, vec.Vec2{Y: 1}), c.site.down.Len()
		for range int(exact.Clamp(float32(k.widthMM()/9)+tracks.next(), 0, 8)) * count(b.run > 0) {
			aside, vigour := float32(1.3*tracks.next())-0.65, tracks.next()
			flow := float32(exact.Mix(0.15, 1, float32(vigour*vigour)) * exact.Mix(0.6, 1, chance.next()))
			r := run{
				start:  k.onSpine(&tracks).Add(across(down).Scale(float32(aside * k.radius))).Add(down.Scale(float32(0.65 * k.radius))),
				down:   down,
				length: float32(float32(b.run*slope)*flow) + float32(0.35*k.radius),
				radius: float32(b.mm * exact.Mix(0.7, 1.6, vigour)),
				key:    tracks.seed + tracks.count,
			}
			if !yield(r) {
				return
			}
		}
	}
}

// drawDrop draws a drop that is drawn out, and pointed, the way that it flew.
func (c *Canvas) drawDrop(center, way vec.Vec2, radius, stretch float32, tick int) {
	// One smaller than a texel is drawn wider, rounder and fainter.
	drawn := max(radius, 0.9)
	faint := exact.Sqrt(radius / drawn)
	stretch = exact.Mix(1, stretch, radius/drawn)
	c.visit(around(center, center, float32(1.5*float32(drawn*stretch))), func(index int, offset vec.Vec2) {
		offset = offset.Sub(center).Scale(1 / drawn)
		along := offset.Dot(way) / stretch
		aside := float32(offset.Dot(across(way)) * (1 + float32(0.6*exact.Saturate(along))))
		dome := exact.Saturate(1.2 - float32(along*along) - float32(aside*aside))
		c.smear(index, float32(float32(0.6*faint)*exact.Sqrt(dome)), tick)
	})
}

// run is a line of blood that thins as it goes, and ends in a bead.
type run struct {
	start, down    vec.Vec2
	length, radius float32
	key            uint32
}

func (r *run) end() vec.Vec2 { return r.start.Add(r.down.Scale(r.length)) }

// runRamp is how many texels beyond a run's edge its film falls to nothing under
// the per-pixel look, where an even slope puts that edge between texels. It is 0 otherwise.
func (c *Canvas) runRamp() float32 {
	if !c.settings.PerPixel {
		return 0
	}
	return max(1.3, c.toTexels(1))
}

// reach is how far from its line a run can mark, without a ramp.
func (r *run) reach(k *cut) float32 {
	return float32(2.3*max(r.radius, 0.8)) + float32(1.6*k.bleeding.mm) + 1
}

func (c *Canvas) drawRun(k *cut, r run) {
	mm := k.bleeding.mm
	drawn := max(r.radius, 0.8)
	faint := exact.Sqrt(r.radius / drawn)
	wander, source := float32(1.6*mm), float32(0.35*k.radius)+float32(12*mm)
	bends, swells := noise.NewCloud(r.key, float32(45*mm)), noise.NewCloud(^r.key, float32(14*mm))
	ramp := c.runRamp()
	c.visit(around(r.start, r.end(), r.reach(k)+ramp), func(index int, offset vec.Vec2) {
		offset = offset.Sub(r.start)
		along := offset.Dot(r.down)
		travelled := exact.Clamp(along, 0, r.length)
		bend := float32(wander * bends.At(vec.Vec2{X: travelled}))
		distance := vec.Vec2{X: along - travelled, Y: offset.Dot(across(r.down)) - bend}.Len()
		if !(distance < float32(2.3*drawn)+0.6+ramp) {
			return
		}
		swell := swells.At(vec.Vec2{X: travelled})
		flare := exact.Smoothstep(1 - travelled/source)
		bead := exact.Smoothstep(1 - (r.length-travelled)/float32(6*drawn))
		radius := float32(drawn*exact.Mix(0.75+float32(0.3*swell)+float32(1.2*flare), 1, bead)) + 0.6
		thickness := exact.Mix(0.5+float32(0.14*swell)+float32(0.15*flare), 0.85, bead)
		if ramp > 0 {
			c.smear(index, min(float32(paged.WetFilm*(1+(max(radius-0.5, 0.95)-distance)/ramp)), thickness), k.tick)
			return
		}
		// The film is domed like a rivulet, and its edge is a texel soft.
		share := distance / radius
		dome := float32(exact.Sqrt(exact.Saturate(1-float32(share*share))) * exact.Saturate(radius-distance))
		c.smear(index, float32(float32(dome*thickness)*faint), k.tick)
	})
}

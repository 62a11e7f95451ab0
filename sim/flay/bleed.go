package flay

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/internal/noise"
	"github.com/flaybench/flaybench/sim/vec"
)

// bleeding says how a cut bleeds. Lengths are in texels.
type bleeding struct {
	strength   float32 // 0 with blood switched off
	stain, run float32
	mm         float32 // the length of a millimetre
}

// bleeding lets small and shallow cuts bleed less.
func (c *Canvas) bleeding(k *cut, depthMM float32) bleeding {
	s, mm := &c.settings, c.toTexels(1)
	if !(s.Blood > 0) {
		return bleeding{}
	}
	size := exact.Clamp(exact.Sqrt((k.radius+float32(0.2*k.halfLength))/float32(12*mm)), 0.2, 1.4)
	strength := float32(size * exact.Clamp(exact.Sqrt(depthMM/4), 0.2, 1))
	return bleeding{
		strength: strength, mm: mm,
		stain: float32(c.toTexels(s.BloodStainMM) * strength),
		run:   float32(c.toTexels(s.BloodRunMM) * strength),
	}
}

// stainReach is how far a smear goes at most, as a multiple of the stain's width.
const stainReach = 1.3

func (b *bleeding) stainReach() float32 { return float32(stainReach * b.stain) }

// shed adds blood to a texel. A thin smear only partly freshens a thick old crust.
func (c *Canvas) shed(index int, thickness float32, tick int) {
	added := exact.Byte(thickness)
	if added == 0 {
		return
	}
	film := c.marks.Blood.Ref(index)
	old := *film
	tick = min(tick, paged.LastTick)
	if 2*int(added) < int(old.Thickness()) {
		tick = old.Tick() + (tick-old.Tick())*2*int(added)/int(old.Thickness())
	}
	c.setFilm(index, film, paged.NewFilm(max(added, old.Thickness()), tick))
}

func (c *Canvas) setFilm(index int, film *paged.Film, blood paged.Film) {
	if blood != *film {
		*film = blood
		c.tiles.touch(index)
		c.tiles.runBledAt = max(c.tiles.runBledAt, int32(blood.Tick()))
	}
}

// staining is how one cut's blood lies in it and round it. Lengths are in texels.
type staining struct {
	bleeding
	blotches, wipes noise.Cloud
	// downInside and downOutside measure the fall from the centre: 1 at the rim, or
	// at the stain's edge.
	downInside, downOutside vec.Vec2
	// pooling is higher in a narrow wound, which fills up.
	pooling, rimWidths, sharpness float32
	tick                          int
}

func (c *Canvas) staining(k *cut) staining {
	b, down := k.bleeding, c.site.down
	return staining{
		bleeding:   b,
		blotches:   noise.NewCloud(k.placeSeed+stainSalt, float32(7*b.mm)).Drawn(down, 0.6),
		wipes:      noise.NewCloud(k.seed+smearSalt, float32(8*b.mm)).Drawn(down, 0.6),
		downInside: down.Scale(1 / k.radius), downOutside: down.Scale(1 / (k.radius + b.stain)),
		pooling:   exact.Clamp(float32(16*b.mm)/k.radius, 0.4, 1.5),
		rimWidths: k.radius / float32(2*b.mm),
		sharpness: 1 / max(float32(0.8*b.mm), 1.5),
		tick:      k.tick,
	}
}

// soak wets a texel of the cut's floor. Blood wells at the rim, streams down the
// walls, and gathers in the hollows and on the low side.
func (c *Canvas) soak(index int, s *staining, offset vec.Vec2, inside, hollow float32) {
	low := exact.Clamp(offset.Dot(s.downInside), -1, 1)
	pool := exact.Smoothstep(float32(s.pooling*inside) + float32(0.7*hollow) + float32(0.55*low) - 0.25)
	welling := float32(exact.Smoothstep(1-float32(inside*s.rimWidths)) * (0.5 + float32(0.25*hollow)))
	streaming := float32(0.45 * exact.Saturate(float32(2*s.wipes.At(offset))))
	thickness := 0.2 + exact.AtLeast(float32(0.8*pool), exact.AtLeast(welling, streaming))
	// The blow carries away what lay here before, except where it barely bites.
	film := c.marks.Blood.Ref(index)
	old := float32(float32(film.Thickness()) / 255)
	thickness = exact.AtLeast(thickness, float32(old*(1-exact.Smoothstep(float32(6*inside)))))
	c.setFilm(index, film, paged.NewFilm(exact.Byte(thickness), s.tick))
}

// stain wets a texel at a distance outside the cut's rim: thickly close by and
// below, and with a patchy smear beyond.
func (c *Canvas) stain(index int, s *staining, offset vec.Vec2, outside, share float32) {
	spread := float32(s.stain * exact.Mix(0.35, 1, share))
	if !(outside < float32(stainReach*spread) && spread > 0) {
		return
	}
	away, low := outside/spread, exact.Clamp(offset.Dot(s.downOutside), -1, 1)
	wipe := s.wipes.At(offset)
	if c.settings.PerPixel {
		c.smear(index, s.field(offset, away, low, wipe), s.tick)
		return
	}
	// A smear is streaked, with a faint edge. An even one looks sprayed on.
	smeared := 0.55 + float32(0.6*wipe) + float32(0.35*low) - float32(0.8*away) - exact.Saturate(float32(3*(away-1)))
	thickness := float32(exact.Smoothstep(float32(6*smeared))*0.07) + float32(0.3*exact.Saturate(smeared))
	thickness = exact.AtLeast(thickness, 0.24-float32(0.36*away))
	// Further out, not even the highest blotch is wet.
	if away < 0.53+float32(0.12*wipe)+float32(0.35*low) {
		blotch := s.blotches.At(offset)
		within := 0.1 + float32(0.42*blotch) + float32(0.12*wipe) + float32(0.35*low) - away
		wet := float32(exact.Smoothstep(float32(float32(within*spread)*s.sharpness)) * (0.42 + float32(0.5*within)))
		thickness = exact.AtLeast(exact.Clamp(wet, 0, 0.75), thickness)
	}
	if thickness > 0 {
		c.smear(index, thickness, s.tick)
	}
}

// field is a stain for the per-pixel look, whose shader cuts the edges: it
// falls evenly through [paged.WetFilm] where the wet part ends.
func (s *staining) field(offset vec.Vec2, away, low, wipe float32) float32 {
	wet := func(blotch float32) float32 {
		within := 0.12 + float32(0.45*blotch) + float32(0.15*wipe) + float32(0.35*low) - away
		return paged.WetFilm + float32(0.45*within)
	}
	field := float32(0.22 * exact.Saturate(0.75+float32(0.5*wipe)+float32(0.3*low)-float32(0.7*away)))
	if wet(1) > field {
		field = max(wet(s.blotches.At(offset)), field)
	}
	return float32(field * exact.Saturate(float32(3*(stainReach-away))))
}

// smear sheds blood from a neighbouring cut, without drowning an older wound.
func (c *Canvas) smear(index int, thickness float32, tick int) {
	depth := c.marks.Depths.At(index)
	if depth > 0 {
		thickness = float32(thickness * exact.Mix(1, 0.6, exact.Saturate(toMM(depth))))
	}
	c.shed(index, thickness, tick)
}

package flay

import (
	"github.com/flaybench/flaybench/sim/internal/exact"
	"github.com/flaybench/flaybench/sim/internal/noise"
	"github.com/flaybench/flaybench/sim/vec"
)

// film is the blood on one texel: its thickness in the top byte, over the tick
// on which it was shed. It is 0 where there is none.
type film uint32

// lastTick is the latest that a film can record, after three days of play.
// Blood shed later than that stays wet.
const lastTick = 1<<24 - 1

func newFilm(thickness uint8, tick int) film {
	return film(thickness)<<24 | film(min(max(tick, 0), lastTick))
}

func (f film) thickness() uint8 { return uint8(f >> 24) }
func (f film) tick() int        { return int(f & lastTick) }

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

func (b *bleeding) stainReach() float32 { return float32(1.5 * b.stain) }

// shed adds blood to a texel. A thin smear only partly freshens a thick old crust.
func (c *Canvas) shed(index int, thickness float32, tick int) {
	added, old := exact.Byte(thickness), c.blood[index]
	if added == 0 {
		return
	}
	if tick = min(tick, lastTick); 2*int(added) < int(old.thickness()) {
		tick = old.tick() + (tick-old.tick())*2*int(added)/int(old.thickness())
	}
	c.setFilm(index, newFilm(max(added, old.thickness()), tick))
}

func (c *Canvas) setFilm(index int, blood film) {
	if blood != c.blood[index] {
		c.blood[index] = blood
		c.tiles.touch(index)
		c.tiles.runBledAt = max(c.tiles.runBledAt, int32(blood.tick()))
	}
}

// soak wets a texel of the cut's floor. Blood wells at the rim, and gathers in
// the hollows and on the low side.
func (c *Canvas) soak(index int, k *cut, offset vec.Vec2, inside, hollow float32) {
	if k.bleeding.strength == 0 {
		return
	}
	low := exact.Clamp(offset.Dot(c.site.down)/k.radius, -1, 1)
	pool := exact.Smoothstep(float32(0.9*inside) + float32(0.9*hollow) + float32(0.7*low) - 0.55)
	welling := exact.Smoothstep(1 - float32(inside*k.radius)/float32(2.5*k.bleeding.mm))
	thickness := 0.2 + max(float32(0.7*pool), float32(welling*(0.4+float32(0.25*hollow))))
	// The blow carries away what lay here before, except where it barely bites.
	old := float32(float32(c.blood[index].thickness()) / 255)
	thickness = max(thickness, float32(old*(1-exact.Smoothstep(float32(4*inside)))))
	c.setFilm(index, newFilm(exact.Byte(thickness), k.tick))
}

// stain wets a texel at a distance outside the cut's rim: thickly close by and
// below, and with a smear beyond.
func (c *Canvas) stain(index int, k *cut, offset vec.Vec2, outside, share float32) {
	b := &k.bleeding
	if b.stain == 0 || outside >= b.stainReach() {
		return
	}
	// Squeezing the noise along the fall line draws it out into streaks.
	fall := offset.Dot(c.site.down)
	blotch := lumps(k.seed+stainSalt, offset.Sub(c.site.down.Scale(float32(0.55*fall))), max(float32(6*b.mm), 2))
	low := exact.Clamp(fall/(k.radius+b.stain), -1, 1)
	spread := float32(b.stain * exact.Mix(0.35, 1, share))
	edge := float32(spread * (0.3 + float32(0.5*blotch) + float32(0.35*low)))
	thick := float32(exact.Smoothstep((edge-outside)/max(float32(0.7*b.mm), 1.5)) * (0.62 + float32(0.15*blotch)))
	smear := float32(exact.Smoothstep(1-outside/float32(1.5*spread)) * (0.24 + float32(0.17*blotch)))
	c.smear(index, max(thick, smear), k.tick)
}

// smear sheds blood from a neighbouring cut, without drowning an older wound.
func (c *Canvas) smear(index int, thickness float32, tick int) {
	c.shed(index, float32(thickness*exact.Mix(1, 0.55, exact.Saturate(toMM(c.depths[index])))), tick)
}

// trickle draws the runs below a cut, and the drops thrown round it.
func (c *Canvas) trickle(k *cut) {
	b := &k.bleeding
	if b.strength == 0 {
		return
	}
	draws := uint32(0)
	draw := func() float32 { draws++; return exact.Draw(k.seed+trickleSalt, draws) }
	onSpine := func() vec.Vec2 {
		return k.center.Add(k.axis.Scale(float32(k.halfLength * (float32(1.6*draw()) - 0.8))))
	}
	widthMM := (k.radius + k.halfLength) / b.mm

	down, slope := unitOr(c.site.down, vec.Vec2{Y: 1}), c.site.down.Len()
	for range int(exact.Clamp(float32(widthMM/7)+draw(), 0, 12)) * count(b.run > 0) {
		aside, vigour := float32(1.4*draw())-0.7, draw()
		c.drawRun(k, run{
			start:  onSpine().Add(across(down).Scale(float32(aside * k.radius))).Add(down.Scale(float32(0.55 * k.radius))),
			down:   down,
			length: float32(float32(float32(b.run*slope)*exact.Mix(0.2, 1, float32(vigour*vigour)))) + float32(0.45*k.radius),
			radius: float32(b.mm * exact.Mix(0.8, 1.7, vigour)),
			key:    k.seed + draws,
		})
	}
	for range int(exact.Clamp(float32(1.2*widthMM), 0, 40)) * count(b.stain > 0) {
		away, far, size := heading(draw()), draw(), draw()
		radius := float32(b.mm * exact.Mix(0.2, 1, float32(float32(size*size)*size)))
		c.drawRun(k, run{
			start:  onSpine().Add(away.Scale(k.radius + float32(b.stain*exact.Mix(0.5, throwReach, float32(far*far))))),
			down:   away,
			length: float32(float32(3*far) * radius), radius: radius,
		})
	}
}

// throwReach is how far drops fly, as a multiple of the stain's width.
const throwReach = 3

// run is a line of blood that wanders a little and ends in a bead.
type run struct {
	start, down    vec.Vec2
	length, radius float32
	key            uint32
}

func (c *Canvas) drawRun(k *cut, r run) {
	mm := k.bleeding.mm
	// One thinner than a texel is drawn wider and fainter.
	drawn := max(r.radius, 0.8)
	wander := min(float32(4*mm), float32(0.15*r.length))
	bounds := around(r.start, r.start.Add(r.down.Scale(r.length)), float32(1.3*drawn)+wander+1)
	c.visit(bounds, func(index int, offset vec.Vec2) {
		offset = offset.Sub(r.start)
		along := offset.Dot(r.down)
		travelled := exact.Clamp(along, 0, r.length)
		course := noise.Plane{Key: r.key}
		bend := course.Smooth(travelled/float32(17*mm), 0) - 0.5
		swell := course.Smooth(travelled/float32(6*mm), 3)
		bead := exact.Smoothstep(1 - (r.length-travelled)/float32(5*drawn))
		radius := float32(drawn * exact.Mix(0.6+float32(0.4*swell), 1.15, bead))
		distance := vec.Vec2{X: along - travelled, Y: offset.Dot(across(r.down)) - float32(float32(2*wander)*bend)}.Len()
		// The film is domed like a rivulet, and its edge is a texel soft.
		share := distance / (radius + 0.6)
		dome := exact.Sqrt(exact.Saturate(1 - float32(share*share)))
		edge := exact.Saturate(radius + 0.6 - distance)
		c.smear(index, float32(float32(float32(dome*edge)*exact.Mix(0.72, 1, bead))*(r.radius/drawn)), k.tick)
	})
}

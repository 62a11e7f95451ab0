package flay

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// injury is a blow worked out in texels: a cut, and how it is repeated.
type injury struct {
	cut
	shape   Shape
	pellets int
	spread  float32
	// bruiseRadius is that of a blunt blow, whose cut is only its scraped middle.
	bruiseRadius float32
}

// design turns a blow into an injury. The site must be aimed.
func (c *Canvas) design(blow *Blow, radius float32) injury {
	s := &c.settings
	in := injury{shape: min(blow.Shape, Blunt), cut: cut{
		axis: vec.Vec2{X: 1}, radius: radius, stretch: 1,
		splits: 3, tick: blow.Tick, rimRange: c.rimRange(),
		ragged:     c.toTexels(s.RaggedMM),
		lumpSize:   max(c.toTexels(s.RaggedSizeMM), 2),
		unevenness: exact.Saturate(s.Unevenness),
		steepness:  exact.Saturate(s.Steepness),
	}}
	in.seed, in.placeSeed = c.seeds(blow)
	in.tears = in.ragged
	depthMM := blow.DepthMM
	if blow.HasEnd {
		in.shape = Slash
	}
	if blow.Exit {
		in.tearOut(exact.Clamp(blow.ExitScale, 0, 100))
	}
	switch in.shape {
	case Slash:
		c.designSlash(&in.cut, blow)
	case Blunt:
		in.scrape()
	case Pellets:
		in.pellets, in.spread = min(max(blow.Pellets, 1), MaxPellets), c.toTexels(blow.SpreadMM)
		fallthrough
	default:
		in.graze(c.site.path, exact.Saturate(blow.Graze))
		depthMM = float32(depthMM / exact.Sqrt(in.stretch))
	}
	in.amount = toSteps(depthMM)
	// Tatters never swallow a small wound's middle.
	in.ragged, in.tears = min(in.ragged, float32(0.3*in.radius)), min(in.tears, float32(0.7*in.radius))
	if in.shape == Blunt {
		depthMM /= 8 // crushed vessels bleed inwards, as the bruise
	}
	in.bleeding = c.bleeding(&in.cut, depthMM)
	return in
}

// tearOut makes the cut an exit wound: wider, and split into a star.
func (k *cut) tearOut(scale float32) {
	k.radius = exact.AtLeast(float32(k.radius*scale), 0)
	k.ragged, k.tears, k.splits = max(k.ragged, float32(0.2*k.radius)), float32(0.6*k.radius), mostSplits
	k.lumpSize = max(k.lumpSize, float32(0.4*k.radius))
}

// scrape shrinks the cut to the broken skin in the middle of a bruise.
func (in *injury) scrape() {
	in.bruiseRadius, in.radius = in.radius, float32(0.3*in.radius)
	in.ragged, in.tears, in.splits = float32(0.3*in.radius), float32(0.7*in.radius), 2
	in.lumpSize, in.unevenness, in.steepness = float32(0.4*in.radius), 0.8, 0
}

// graze stretches the cut as a slanting beam's spot is stretched.
func (k *cut) graze(path vec.Vec2, share float32) {
	const greatestStretch = 5
	if share > 0 {
		cosine := exact.Sqrt(exact.Saturate(1 - path.Dot(path)))
		k.axis, k.stretch = unitOr(path, k.axis), exact.Mix(1, min(1/cosine, greatestStretch), share)
	}
}

func (c *Canvas) designSlash(k *cut, blow *Blow) {
	// With no end given, the blade crosses the aim at a seeded angle.
	k.axis, k.halfLength = heading(exact.Draw(k.seed, 0)), float32(c.toTexels(blow.LengthMM)/2)
	if c.site.blade != (vec.Vec2{}) {
		k.axis = unitOr(c.site.blade, k.axis)
	}
	if blow.HasEnd {
		k.center = c.site.end.Scale(0.5)
		k.axis, k.halfLength = unitOr(c.site.end, k.axis), k.center.Len()
	}
	if k.radius > 0 {
		// Any thinner, and the cut would break into dashes between texels.
		k.radius = max(k.radius, 1)
	}
	k.halfLength = max(k.halfLength, k.radius)
	k.bow = float32(float32(0.16*k.halfLength) * (exact.Draw(k.seed, 1) - 0.5))
	if c.followsLine(blow) {
		k.center, k.axis, k.bow = c.site.start.Add(c.site.end).Scale(0.5), vec.Vec2{X: 1}, 0
		k.halfLength = max(c.site.end.X-k.center.X, k.radius)
	}
	k.ragged, k.tears, k.splits = float32(0.45*k.ragged), 0, 0 // a blade cuts cleaner than a bullet tears
}

// extent is how far from the site's origin the injury can mark.
func (in *injury) extent() float32 {
	return max(in.center.Len()+in.halfLength+float32(in.spread*in.stretch)+in.spineReach(), in.bruiseRadius) + 2
}

// spineReach is how far from its spine one cut of the injury can mark.
func (in *injury) spineReach() float32 { return max(float32(in.reach()*in.stretch), in.trickleReach()) }

// inflict draws an injury.
func (c *Canvas) inflict(in *injury) {
	switch in.shape {
	case Pellets:
		for pellet := range uint32(in.pellets) {
			k := in.pellet(pellet)
			k.center = c.snap(k.center)
			c.carve(&k)
		}
		return
	case Blunt:
		c.bruise(in.bruiseRadius, in.seed)
		if in.amount == 0 {
			return
		}
	}
	c.carve(&in.cut)
}

// pellet returns one of the scattered cuts. They crowd towards the aim, and a
// golden angle between each and the next keeps them from all falling on one side.
func (in *injury) pellet(number uint32) cut {
	const goldenTurn = 0.381966
	k := in.cut
	k.seed = exact.Scramble(in.seed + number)
	k.placeSeed, k.splits = ^k.seed, 1
	turns := exact.Draw(in.seed, 0) + float32(goldenTurn*float32(number)) + float32(0.25*exact.Draw(k.seed, 1))
	share := float32((float32(number) + exact.Draw(k.seed, 2)) / float32(in.pellets))
	offset := heading(turns - exact.Floor(turns)).Scale(float32(in.spread * exact.Mix(share, exact.Sqrt(share), 0.5)))
	k.center = k.axis.Scale(float32(offset.X * k.stretch)).Add(across(k.axis).Scale(offset.Y))
	return k
}

package flay

import (
	"github.com/flaybench/flaybench/sim/internal/exact"
	"github.com/flaybench/flaybench/sim/internal/noise"
	"github.com/flaybench/flaybench/sim/internal/rgb"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// surface is the look of one texel, built up coat by coat.
type surface struct {
	color     rgb.Color
	roughness float32
	// opacity is how far it hides what a model has there of its own.
	opacity float32
	// bumpMM is the relief of the grain, and heightMM the whole height.
	bumpMM, heightMM float32
	// crease is 1 in the furrows of the grain.
	crease float32
	// wettable is the share of a film of blood that clings.
	wettable float32
}

// coat lays a partly clear colour over the surface.
func (s *surface) coat(color rgb.Color, roughness, opacity float32) {
	if opacity > 0 {
		s.opacity = exact.Mix(s.opacity, 1, opacity)
		share := opacity / s.opacity
		s.color, s.roughness = s.color.Blend(color, share), exact.Mix(s.roughness, roughness, share)
	}
}

// surfaceAt depends on the state of a texel and its neighbours; its height
// depends on that texel alone.
func (s *shader) surfaceAt(x, y int) surface {
	index := y*s.size + x
	depth := s.depths[index]
	var top surface
	if depth == 0 {
		top = s.intact(x, y)
		if level := valueAt(s.bruises, index); level > 0 {
			s.settings.coatBruise(&top, float32(level)/255)
		}
	} else {
		top = s.flesh(x, y)
	}
	if blood := valueAt(s.blood, index); blood != 0 && s.bloodiness > 0 {
		s.coatBlood(&top, blood)
	}
	if s.cavity > 0 && depth > 0 {
		top.color = top.color.Scale(1 - float32(s.cavity*s.occlusion(x, y, top.crease)))
	}
	top.heightMM = float32(s.relief*top.bumpMM) - toMM(depth)
	return top
}

// intact returns unbroken skin.
func (s *shader) intact(x, y int) surface {
	skin := surface{color: rgb.From(s.settings.SkinColor), roughness: s.settings.SkinRoughness, opacity: 1, wettable: 1}
	if s.skinDetail == 0 {
		return skin
	}
	const poreMM, furrowMM = 0.7, 1.6
	at := vec.Vec2{X: float32(x), Y: float32(y)}.Scale(s.mmPerTexel)
	sample := func(salt uint32, sizeMM float32, along, aside vec.Vec2) float32 {
		shown := exact.Smoothstep(sizeMM/s.mmPerTexel - 1)
		value := noise.Plane{Key: s.settings.Seed ^ salt}.Smooth(at.Dot(along)/sizeMM, at.Dot(aside)/sizeMM)
		return float32(float32(shown*s.skinDetail) * (value - 0.5))
	}
	rising, falling := vec.Vec2{X: 0.8, Y: -0.6}, vec.Vec2{X: 0.6, Y: 0.8}
	flush := sample(1, 19, rising, falling) + float32(0.6*sample(2, 4.5, falling, rising))
	pore := exact.Saturate(float32(3.5*sample(3, poreMM, rising, falling)) - 0.4)
	// Two sets of long, shallow furrows cross as they do on a forearm.
	furrow := sample(4, furrowMM, vec.Vec2{X: 0.5, Y: 0.87}, vec.Vec2{X: 0.22, Y: -0.12}) +
		sample(5, furrowMM, vec.Vec2{X: -0.42, Y: 0.9}, vec.Vec2{X: 0.22, Y: 0.1})
	tone := 1 - float32(0.05*pore) + float32(0.025*furrow)
	skin.color = skin.color.Filter(rgb.Color{R: 1 - float32(0.02*flush), G: 1 - float32(0.1*flush), B: 1 - float32(0.09*flush)}).Scale(tone)
	skin.roughness += float32(0.15*pore) + float32(0.1*flush)
	skin.bumpMM = float32(0.06*furrow) - float32(0.04*pore) + float32(0.2*flush)
	skin.crease = exact.Saturate(0.4 + pore - furrow)
	return skin
}

// flesh returns the tissue at the bottom of a wound.
func (s *shader) flesh(x, y int) surface {
	index := y*s.size + x
	region, _ := s.ground(index)
	table, depthMM := &s.strata[region].table, toMM(s.depths[index])
	layer, fraction := table.At(depthMM)
	sample := s.tissueAt(x, y, layer, fraction)
	top := surface{
		color: rgb.From(sample.Color), roughness: sample.Roughness, opacity: 1,
		bumpMM: float32(sample.HeightMM * exact.Saturate(depthMM)), crease: sample.Crease,
		wettable: [tissue.LayerCount]float32{1.25, 0.95, 1, 0.6, 1}[layer],
	}
	if !s.settings.FadeGrain {
		return top
	}
	// A steep wall passes through two layers within one texel; showing only one
	// would make a staircase of their border.
	half := float32(s.slopeMM(x, y) / 2)
	for _, edgeMM := range [...]float32{depthMM - half, depthMM + half} {
		if other, fraction := table.At(edgeMM); other != layer {
			share := exact.Abs(edgeMM-table.StartMM(max(layer, other))) / float32(2*half)
			sample = s.tissueAt(x, y, other, fraction)
			top.coat(rgb.From(sample.Color), sample.Roughness, exact.Clamp(share, 0, 0.5))
		}
	}
	return top
}

func (s *shader) tissueAt(x, y int, layer tissue.Layer, fraction float32) tissue.Sample {
	return s.palette.Flat(layer, fraction, vec.Vec2{X: float32(x), Y: float32(y)}.Scale(s.mmPerTexel))
}

// neighbours returns the depths beside a texel, or its own at the canvas's edge.
func (s *shader) neighbours(x, y int) (left, right, above, below int) {
	index, last := y*s.size+x, s.size-1
	return int(s.depths[index-count(x > 0)]), int(s.depths[index+count(x < last)]),
		int(s.depths[index-s.size*count(y > 0)]), int(s.depths[index+s.size*count(y < last)])
}

// slopeMM returns how much the depth changes over the width of a texel.
func (s *shader) slopeMM(x, y int) float32 {
	left, right, above, below := s.neighbours(x, y)
	return vec.Vec2{X: float32(right - left), Y: float32(below - above)}.Len() / (2 * StepsPerMM)
}

// occlusion returns the share of light that a texel loses to its surroundings:
// the walls of the wound, the fold that it lies in, and the grain.
func (s *shader) occlusion(x, y int, crease float32) float32 {
	depth := s.depths[y*s.size+x]
	left, right, above, below := s.neighbours(x, y)
	foldMM := float32(4*int(depth)-left-right-above-below) / StepsPerMM
	fold := exact.Saturate(foldMM / float32(s.mmPerTexel*(s.mmPerTexel+1)))
	pit := toMM(depth) / (toMM(depth) + 12)
	return 1 - float32(float32((1-float32(0.5*pit))*(1-float32(0.3*fold)))*(1-float32(0.45*crease)))
}

// coatBlood lays a film that is bright and clear where thin, and dark and level
// where thick. It runs off the crowns of the grain into the furrows.
func (s *shader) coatBlood(top *surface, blood film) {
	const wetRoughness, dryRoughness = 0.13, 0.68
	shed := float32(float32(float32(blood.thickness())/255) * float32(float32(1.3*s.bloodiness)*top.wettable))
	thickness := exact.Saturate(float32(shed * (0.8 + float32(float32(1.1*top.crease)*exact.Saturate(1-shed)))))
	dryness := s.dryness(blood)
	color := rgb.From(s.settings.BloodColor).Blend(rgb.From(s.settings.DriedBloodColor), dryness)
	color = color.Tint(exact.Mix(1.7, 0.62, thickness))
	clarity := exact.Saturate(1 - float32(1.35*thickness))
	roughness := top.roughness
	top.coat(color, roughness, 1-float32(clarity*clarity))
	top.roughness = exact.Mix(roughness, exact.Mix(wetRoughness, dryRoughness, dryness), exact.Smoothstep(float32(3.5*thickness)))
	// Blood shrinks as it dries, and the grain shows through again.
	level := float32(exact.Smoothstep(float32(1.6*thickness)-0.5) * (1 - float32(0.6*dryness)))
	top.bumpMM = float32(top.bumpMM*(1-float32(0.85*level))) + float32(float32(0.45*level)*thickness)
	top.crease = float32(top.crease * (1 - level))
}

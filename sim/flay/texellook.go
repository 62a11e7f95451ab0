package flay

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/internal/rgb"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// texelLook is the look of one texel, built up from the flesh outwards.
type texelLook struct {
	color     rgb.Color
	roughness float32
	// opacity is how far it hides what a model has there of its own.
	opacity float32
	// bumpMM is the relief of the grain.
	bumpMM float32
	// crease is 1 in the furrows of the grain.
	crease float32
	// wettable is the share of a film of blood that clings.
	wettable float32
}

var wettable = [tissue.LayerCount]float32{1.3, 0.85, 0.9, 0.55, 0.9}

// cover lays a partly clear colour over the surface.
func (s *texelLook) cover(color rgb.Color, roughness, opacity float32) {
	if opacity > 0 {
		s.opacity = exact.Mix(s.opacity, 1, opacity)
		share := opacity / s.opacity
		s.color, s.roughness = s.color.Blend(color, share), exact.Mix(s.roughness, roughness, share)
	}
}

// stain is like cover for a dark film that lets a share of the surface through.
// A game blends what is not opaque in linear light, where such a film needs more
// cover to look as dense.
func (s *texelLook) stain(color rgb.Color, roughness, clarity float32) {
	s.cover(color, roughness, 1-float32(clarity*exact.Mix(clarity, 1, s.opacity)))
}

// lookAt fills top from the state of a texel and its neighbours. Its bump
// depends on that texel alone. Looks go by pointer, since copying one just
// after writing it stalls the processor.
func (s *shader) lookAt(top *texelLook, x, y int) {
	index := y*s.size + x
	depth := s.depths[index]
	if depth == 0 {
		s.skin.at(top, x, y)
		if baked := s.marks.Baked.At(index); baked != 0 && s.body != nil {
			gore, bruise := baked.Weights()
			s.settings.blendMasks(top, s.body.restMM(index), float32(gore)/255, float32(bruise)/255)
		}
		if level := s.marks.Bruises.At(index); level > 0 {
			s.blendHarm(top, index, level)
		}
	} else {
		s.flesh(top, x, y)
	}
	if blood := s.marks.Blood.At(index); blood != 0 && s.bloodiness > 0 {
		s.blendBlood(top, blood)
	}
	if s.cavity > 0 && depth > 0 {
		// Light that finds its way out of a hollow has bounced off flesh, and is redder.
		lost := float32(s.cavity * s.occlusion(x, y, top.crease))
		top.color = top.color.Filter(rgb.Color{R: 1 - float32(0.6*lost), G: 1 - lost, B: 1 - float32(1.1*lost)})
	}
}

// flesh starts a surface with the tissue at the bottom of a wound.
func (s *shader) flesh(top *texelLook, x, y int) {
	index := y*s.size + x
	strata, depthMM := &s.strata[s.region(index)], toMM(s.depths[index])
	layer, fraction := strata.at(s.depths[index])
	shade := float32(1)
	if s.interior != nil {
		layer, shade = s.insideLook(index)
	}
	sample := s.tissueAt(x, y, layer, fraction)
	top.color, top.roughness, top.opacity, top.wettable = rgb.Color(sample.Color).Tint(shade), sample.Roughness, 1, wettable[layer]
	top.bumpMM, top.crease = float32(sample.HeightMM*exact.Saturate(depthMM)), sample.Crease
	if !s.settings.FadeGrain || s.interior != nil {
		return
	}
	// A steep wall passes through two layers within one texel; showing only one
	// would make a staircase of their border.
	half := float32(s.slopeMM(x, y) / 2)
	if depthMM-half >= strata.startsMM[layer] && (layer == tissue.Marrow || depthMM+half < strata.startsMM[layer+1]) {
		return
	}
	for _, edgeMM := range [...]float32{depthMM - half, depthMM + half} {
		if other, fraction := strata.table.At(edgeMM); other != layer {
			share := exact.Abs(edgeMM-strata.startsMM[max(layer, other)]) / float32(2*half)
			sample = s.tissueAt(x, y, other, fraction)
			top.cover(rgb.Color(sample.Color), sample.Roughness, exact.Clamp(share, 0, 0.5))
		}
	}
}

// insideLook returns the layer that anatomy shows at a texel, and how light it is. A cavity is dark flesh.
func (s *shader) insideLook(index int) (tissue.Layer, float32) {
	k := s.column(index)
	if layer := k.layer(k.stack); layer != tissue.Cavity {
		return layer, 1
	}
	return tissue.Muscle, exact.Mix(0.7, 0.15, float32(k.floor.Shadow())/255)
}

func (s *shader) tissueAt(x, y int, layer tissue.Layer, fraction float32) tissue.Sample {
	// Less than the true depth, or a wall's grain would be finer than its texels.
	const depthShare = 0.6
	index := y*s.size + x
	sunkMM := float32(depthShare * toMM(s.depths[index]))
	if b := s.body; b != nil {
		point, normal := b.atlas.Locate(index)
		return s.palette.Solid(layer, fraction, point.Scale(mmPerMetre).Sub(normal.Scale(sunkMM)), b.fibres[b.atlas.Joint(index)])
	}
	atMM := vec.Vec2{X: float32(x), Y: float32(y)}.Scale(s.mmPerTexel)
	if s.settings.SolidGrain {
		return s.palette.Solid(layer, fraction, vec.Vec3{X: atMM.X, Y: atMM.Y, Z: sunkMM}, vec.Vec3{Y: 1})
	}
	return s.palette.Flat(layer, fraction, atMM)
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
	return 1 - float32(float32((1-float32(0.35*pit))*(1-float32(0.3*fold)))*(1-float32(0.4*crease)))
}

// blendBlood lays a film that is bright and clear where thin, and dark and level
// where thick. It runs off the crowns of the grain into the furrows.
func (s *shader) blendBlood(top *texelLook, blood paged.Film) {
	const wetRoughness, dryRoughness = 0.14, 0.66
	shed := float32(float32(float32(blood.Thickness())*s.bloodiness) * top.wettable)
	thickness := exact.Saturate(float32(shed * (0.62 + float32(0.38*shed) + float32(float32(1.3*top.crease)*exact.Saturate(1-shed)))))
	dryness := s.dryness(blood)
	color := s.thinBlood[0].Blend(s.thickBlood[0], float32(1.15*thickness))
	if dryness > 0 {
		color = color.Blend(s.thinBlood[1].Blend(s.thickBlood[1], float32(1.15*thickness)), dryness)
	}
	clarity := exact.Saturate(1 - float32(1.5*thickness))
	roughness := top.roughness
	top.stain(color, roughness, float32(clarity*clarity))
	top.roughness = exact.Mix(roughness, exact.Mix(wetRoughness, dryRoughness, dryness), exact.Smoothstep(float32(3*thickness)))
	// Blood shrinks as it dries, and the grain shows through again.
	level := float32(exact.Smoothstep(float32(1.6*thickness)-0.3) * (1 - float32(0.7*dryness)))
	top.bumpMM = float32(top.bumpMM*(1-float32(0.55*level))) + float32(float32(0.3*level)*thickness)
	top.crease = float32(top.crease * (1 - level))
}

// thinned returns the colour of a thin film of blood. By Beer's law, half the
// thickness lets through the square root.
func thinned(blood [3]float32) rgb.Color {
	channel := func(c float32) float32 {
		return exact.Saturate(float32(exact.Sqrt(c) * (0.84 + float32(0.21*c))))
	}
	return rgb.Color{R: channel(blood[0]), G: channel(blood[1]), B: channel(blood[2])}
}

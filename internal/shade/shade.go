package shade

import (
	"github.com/flaybench/flaybench/internal/shade/layout"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// This file and those that it calls have a twin, line for line, in package shaders.

// pixel is what the steps of [Mirror.Shade] pass on to each other. Directions are
// in the rest pose.
type pixel struct {
	state
	// widthMM is that of the pixel, and detail falls from 1 to 0 as it outgrows a wound's relief.
	widthMM, detail float32
	// natural is 1 less the preset's flatness.
	natural float32
	// The noise runs from about −0.5 to 0.5.
	tatter, splash, streak, blotch float32
	splashSlope                    vec.Vec3
	upright                        projection

	// wall is the normal of the wound's shape, and lean what finer relief adds to it.
	wall, lean vec.Vec3
	// open is the share of the pixel that lies in a wound.
	open float32
	// These are the grain's, and say where blood gathers on it.
	crease, height, wettable float32
	// ink is the share under a line.
	ink float32
}

// Shade lays an actor's masks and wounds over the model's own surface at a point.
func (m *Mirror) Shade(p *Point, s *Surface) {
	if p.onFace() {
		m.shadeFace(p, s)
		return
	}
	gore, bruise := m.maskWeights(p)
	if m.tiles == nil {
		m.shadeFromTextures(p, gore, bruise, s)
		return
	}
	var x pixel
	m.readState(p, &x.state)
	x.gore, x.bruise = atLeast(x.gore, gore), atLeast(x.bruise, layout.MaskBruise*bruise)
	marked := x.texel >= 0 || x.gore > 0 || x.bruise > 0
	if !marked && !p.BareSkin {
		return
	}
	x.widthMM, x.detail = atLeast(p.PixelMM, 0.02), 1/(1+p.PixelMM*p.PixelMM/9)
	x.natural, x.wall, x.crease = 1-m.data[layout.RowDials][3], p.RestNormal, 0.3
	x.upright.set(m.grainMM(p.Rest), p.RestNormal, vec.Vec3{X: 1}, vec.Vec3{Y: 1}, vec.Vec3{Z: 1})
	if p.BareSkin {
		m.shadeSkin(&x, s)
	}
	if marked {
		m.readNoise(&x)
		if m.kindAt(&x.state) == mesh.Flesh {
			m.shadeFlesh(p, &x, s)
		} else {
			m.shadeGarment(p, &x, s)
		}
		s.cover(linear(xyz(m.data[layout.RowInk])), 1, x.ink)
	}
	// Flesh hides the model's own normal map.
	normal := unit(x.wall.Add(x.lean))
	s.Normal = unit(s.Normal.Lerp(p.Normal, s.Flesh).Add(p.toWorld(normal.Sub(p.RestNormal))))
}

func (m *Mirror) shadeFlesh(p *Point, x *pixel, s *Surface) {
	m.shadeBruise(x, s)
	m.shadeWound(p, x, s)
	m.shadeBlood(x, s)
}

// grainMM moves a point of the rest pose by the preset's seed.
func (m *Mirror) grainMM(rest vec.Vec3) vec.Vec3 {
	return rest.Scale(1000).Add(grey(m.data[layout.RowAtlas][3]))
}

func (m *Mirror) readNoise(x *pixel) {
	var noise tileSample
	m.readTile(layout.NoiseTile, &x.upright, x.widthMM, 1, &noise)
	x.tatter, x.splash, x.streak, x.blotch = noise.color.X-0.5, noise.color.Y-layout.SplashLevel, noise.color.Z-0.5, noise.crease-0.5
	x.splashSlope = noise.otherLean.Scale(layout.NoiseSlopes / 2)

	const tatterMM = 2.6
	fraying := tatterMM * mix(0.25, 1, x.natural)
	x.rimMM += fraying * x.tatter
	x.rimSlope = x.rimSlope.Add(noise.lean.Scale(fraying * layout.NoiseSlopes / 2))
}

// shadeSkin gives pores and a flush to a model that has no skin of its own.
func (m *Mirror) shadeSkin(x *pixel, s *Surface) {
	style, detail := m.data[layout.RowSkin], m.data[layout.RowFreshBlood][3]*x.natural
	s.Color, s.Roughness = linear(xyz(style)), style[3]
	if detail == 0 {
		return
	}
	// The flush is the noise's blotches, much enlarged.
	const enlarged = 5.3
	var skin, broad tileSample
	m.readTile(layout.SkinTile, &x.upright, x.widthMM, 1, &skin)
	m.readTile(layout.NoiseTile, &x.upright, atLeast(x.widthMM, 3), enlarged, &broad)
	tone, flush := 1+detail*4*(skin.color.X-0.5), detail*(0.16*(skin.color.Z-0.5)+0.22*(broad.crease-0.5))
	s.Color = times(s.Color, vec.Vec3{X: tone - 0.2*flush, Y: tone - flush, Z: tone - 0.9*flush})
	s.Roughness = saturate(s.Roughness + detail*(skin.roughness-0.5))
	x.lean, x.crease = skin.lean.Scale(detail), mix(x.crease, skin.crease, detail)
}

// shadeBruise reddens a bruise's edge, darkens its middle, and specks it with burst capillaries.
func (m *Mirror) shadeBruise(x *pixel, s *Surface) {
	if x.bruise == 0 {
		return
	}
	const tautRoughness = 0.42
	specks := ease(5*x.tatter+2*x.splash-0.55) * ease(4*x.bruise)
	level := saturate(x.bruise*(1+0.9*x.blotch+0.35*x.tatter) + 0.14*specks)
	level = mix(0.75*saturate(0.5+(x.bruise+0.1*x.blotch-0.3)*25/x.widthMM), level, x.natural)
	middle := xyz(m.data[layout.RowBruise])
	edge := middle.Lerp(layout.Thinned(xyz(m.data[layout.RowFreshBlood])), 0.5).Scale(1.15)
	clarity := 1 - 0.85*level
	s.Color = s.Color.Lerp(linear(edge.Lerp(middle, ease(1.25*level))), 1-clarity*clarity)
	s.Roughness = mix(s.Roughness, tautRoughness, level*x.natural)
}

// band returns how much of a pixel a line covers, given their distance.
func band(distanceMM, lineMM, pixelMM float32) float32 {
	return saturate(0.5+(lineMM/2-distanceMM)/pixelMM) - saturate(0.5-(lineMM/2+distanceMM)/pixelMM)
}

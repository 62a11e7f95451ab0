package shade

import (
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/internal/shade/layout"
	"github.com/flaybench/flaybench/sim/vec"
)

// film is the blood on one pixel.
type film struct {
	// thickness runs from 0 to 1. Wet is the share with a glossy surface, and level
	// how far that hides the grain under it.
	thickness, wet, level float32
	lean                  vec.Vec3
}

// filmOnSkin cuts a smooth field into wet blood with a beaded edge, and a smear
// with spatter round it.
func filmOnSkin(x *pixel, field float32) (f film) {
	// A run's steep sides stay smooth.
	slope := x.bloodSlope.Len()
	splashing := 0.5 * ease(field/0.14) * mix(1, 0.1, ease((field-0.3)/0.14)) / (1 + 160*slope*slope)
	over := field + splashing*x.splash + 0.05*x.streak - paged.WetFilm
	rise := x.bloodSlope.Add(x.splashSlope.Scale(splashing))
	f.wet = saturate(0.5+over/((rise.Len()+0.01)*1.2*x.widthMM)) * ease(field/0.05)
	depth := saturate(over / 0.3)
	f.level = f.wet * mix(0.6, 1, depth)
	f.lean = rise.Scale(-4.5 * (1 - depth) / (1 + 4*rise.Len()) * f.wet * x.detail)

	smeared := field * (1 + 1.7*x.streak + 0.9*x.blotch)
	smear := (0.06*ease((smeared-0.11)*40) + smeared*(0.3+1.6*smeared)) * (0.7 + 0.8*x.crease) * x.natural
	f.thickness = mix(min(smear, 0.36), mix(0.4, 0.95, depth*(2-depth)), f.wet)
	return f
}

// filmOnFlesh runs off the crowns of the grain into its creases, and pools there.
func filmOnFlesh(x *pixel, field float32) (f film) {
	shed := field * x.wettable * (1 + 0.9*x.blotch*x.natural)
	pool := shed + 0.3*x.splash - mix(0.75, 0.36+0.5*x.height, x.natural)
	f.level = saturate(0.5 + pool/mix(0.04*x.widthMM, 0.16+0.1*x.widthMM, x.natural))
	f.thickness = saturate(shed*(0.52+0.7*x.crease)*x.natural + f.level*(0.2+0.5*atLeast(pool, 0)))
	f.wet = ease(3 * f.thickness)
	f.lean = x.splashSlope.Scale(-0.9 * f.level * x.detail)
	return f
}

func (m *Mirror) shadeBlood(x *pixel, s *Surface) {
	const dryRoughness = 0.62
	shed := x.blood * flag(m.data[layout.RowDials][0] > 0) * (0.55 + 0.56*m.data[layout.RowDials][0])
	spattered := x.gore * flag(m.data[layout.RowDials][0] >= 0) * (0.27 + 0.17*x.gore*x.gore)
	if shed == 0 && spattered == 0 {
		return
	}
	f := filmOnSkin(x, atLeast(shed, spattered))
	if x.open > 0 {
		in := filmOnFlesh(x, shed)
		f = film{mix(f.thickness, in.thickness, x.open), mix(f.wet, in.wet, x.open), mix(f.level, in.level, x.open), f.lean.Lerp(in.lean, x.open)}
	}
	// Thin films dry first. A mask has no age of its own, and takes that of any blood near it.
	dryness := ease((m.data[layout.RowFrame][0]-x.shedAt)*mix(1.6, 1, f.thickness)) * ease(x.blood*25)

	fresh, roughness := xyz(m.data[layout.RowFreshBlood]), float32(layout.WetRoughness)
	if m.data[layout.RowDriedBlood][3] > 0 {
		var own tileSample
		m.readTile(layout.BloodTile, &x.upright, x.widthMM, 1, &own)
		fresh, roughness = fresh.Lerp(own.color, m.data[layout.RowTiles+layout.BloodTile][2]), own.roughness
		f.lean = f.lean.Add(own.lean.Scale(f.wet))
	}
	blood := fresh.Lerp(xyz(m.data[layout.RowDriedBlood]), dryness)
	// A thin film is bright, and tints what lies under it. A thick one is dark, and hides that.
	thin := linear(layout.Thinned(blood))
	glass := m.dye(thin, 0.8)
	color := times(s.Color, glass).Lerp(thin, 0.3).Lerp(linear(blood.Scale(0.62)), saturate(1.35*f.thickness-0.25))
	color = linear(blood).Lerp(color, x.natural)
	clarity := saturate(1 - mix(3, 1.7, x.natural)*f.thickness)

	under := s.Roughness
	s.cover(color, under, 1-clarity*clarity)
	roughness = mix(1, mix(mix(0.4, roughness, x.detail), dryRoughness, dryness), x.natural)
	s.Roughness = mix(under, roughness, f.wet)
	// Blood shrinks as it dries, and the grain shows through again.
	swollen := 1 - 0.7*dryness
	x.lean = x.lean.Scale(1 - 0.8*f.level*swollen).Add(f.lean.Scale(swollen * x.natural))
}

// dye returns what thin blood multiplies a surface by. Its brightest channel is
// the given one for human blood, and falls with a preset's darker blood.
func (m *Mirror) dye(thin vec.Vec3, brightest float32) vec.Vec3 {
	const humanRed = 0.36
	fresh := xyz(m.data[layout.RowFreshBlood])
	brightest *= saturate(atLeast(fresh.X, atLeast(fresh.Y, fresh.Z)) / humanRed)
	return thin.Scale(brightest / (atLeast(thin.X, atLeast(thin.Y, thin.Z)) + 1e-4))
}

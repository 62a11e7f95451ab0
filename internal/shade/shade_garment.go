package shade

import (
	"github.com/flaybench/flaybench/internal/shade/layout"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

func (m *Mirror) shadeGarment(p *Point, x *pixel, s *Surface) {
	t := m.readTear(p, x)
	m.frayTear(p, x, &t)
	x.bruise = 0
	inner, under := *x, *s
	if m.kindAt(&x.state) == mesh.Cloth {
		m.shadeCloth(x, &t, s)
	} else {
		m.shadeArmor(p, x, &t, s)
	}
	m.shadeBlood(x, s)
	x.ink = band(abs(t.withinMM), m.data[layout.RowInk][3], min(1.2*x.widthMM, 6)) * ease(5*t.wear-0.5)
	if m.zoneNear(&x.state, vec.Vec2{}) == layout.HoleZone {
		s.Hole = t.open
		return
	}
	if t.open == 0 {
		return
	}
	// Flesh is implied a little way beneath, in the shadow of the edge, and most of all of the upper one.
	m.shadeSkin(&inner, &under)
	m.shadeFlesh(p, &inner, &under)
	overhangMM := 3.5 - 2*t.slope.Y/(t.slope.Len()+0.02)
	lit := mix(1, 0.12+0.7*ease(t.withinMM/overhangMM), x.natural*x.detail)
	s.cover(under.Color.Scale(lit), mix(1, under.Roughness, sqrt(lit)), t.open)
	x.wall, x.lean = x.wall.Lerp(inner.wall, t.open), x.lean.Lerp(inner.lean, t.open)
	x.ink = atLeast(x.ink, inner.ink*t.open)
	s.Sunk, s.Bared = under.Sunk*t.open, t.open >= 0.5
	s.Wounded, s.Layer = s.Bared && under.Wounded, under.Layer
}

// shadeCloth soaks up the pages' blood, and leaves only a mask's spatter to lie on top.
func (m *Mirror) shadeCloth(x *pixel, t *tear, s *Surface) {
	frayed := ease(1+t.withinMM/1.5) * ease(5*t.wear-0.5) * x.natural
	x.lean = x.lean.Sub(t.slope.Scale(m.data[layout.RowAtlas][2] * 0.35 * frayed * x.detail))

	shed := x.blood * flag(m.data[layout.RowDials][0] > 0) * (0.55 + 0.56*m.data[layout.RowDials][0])
	field := shed * (1 + (0.7*x.blotch+0.6*x.streak+0.45*x.tatter)*x.natural)
	soaked := mix(saturate(0.5+(field-0.2)*30/x.widthMM), ease((field-0.03)/0.24), x.natural)
	sodden := ease((field-0.2)/0.4) * x.natural
	dryness := ease((m.data[layout.RowFrame][0] - x.shedAt) * mix(1.6, 1, sodden))
	blood := xyz(m.data[layout.RowFreshBlood]).Lerp(xyz(m.data[layout.RowDriedBlood]), dryness)
	// Dye multiplies the cloth's own colour, so its pattern shows through all but the wettest part.
	dye := m.dye(linear(layout.Thinned(blood)), 0.55)
	color := times(s.Color, dye).Lerp(linear(blood.Scale(mix(0.85, 0.45, sodden))), mix(0.3, 0.72, sodden))
	color = linear(blood).Lerp(color, x.natural)
	color = color.Scale(1 + (0.9*x.tatter+0.7*x.blotch)*sodden)
	own := s.Color
	s.cover(color, mix(s.Roughness, 1, x.natural), soaked)
	// Broken fibres are paler than the weave, and the gaps between them darker.
	fibres := s.Color.Lerp(own, 0.12).Scale(2.2).Add(grey(0.006))
	s.cover(s.Color.Scale(0.6).Lerp(fibres, atLeast(t.thread, 1-x.detail*saturate(2-2*x.widthMM))), 1, 0.85*frayed)
	x.blood, x.gore = min(x.blood, 0.04), x.gore*(1-soaked)
}

// shadeArmor dents a plate, and scores it to bright metal in rays from the blow.
func (m *Mirror) shadeArmor(p *Point, x *pixel, t *tear, s *Surface) {
	const dentMM = 4
	if t.wear == 0 {
		return
	}
	var (
		rays  projection
		grain tileSample
	)
	rays.set(t.slope.Scale(14/(t.slope.Len()+0.004)), p.RestNormal, vec.Vec3{X: 1}, vec.Vec3{Y: 1}, vec.Vec3{Z: 1})
	m.readTile(layout.NoiseTile, &rays, 2*x.widthMM, 1, &grain)
	ray := (grain.color.X - 0.5) * x.natural * ease(16*t.slope.Len())
	scored := t.wear*(1+2.6*ray+1.2*x.tatter*x.natural) + 0.25*ray*ease(12*t.wear)
	bright := saturate(0.5+(scored-0.24)/(0.02+0.08*x.widthMM)) * ease(20*t.wear)
	s.cover(s.Color.Scale(0.35), 0.7, 0.7*ease(7*t.wear)*x.natural)

	curled := ease(1+t.withinMM/1.4) * x.natural
	metal := grey(0.62 - 0.24*x.natural + 0.5*ray + 0.3*x.tatter*x.natural).Scale(1 - 0.75*curled*curled)
	s.cover(metal, mix(1, 0.4+0.3*x.blotch, x.natural), bright)
	s.Metallic = mix(s.Metallic, 0.8*x.natural, bright)
	// Blood beads on bare metal, where a smear would look like pink paint.
	x.blood *= mix(1, ease((x.blood-0.3)/0.15), bright)
	x.gore *= 1 - bright
	inward := t.slope.Scale(1 / (t.slope.Len() + 0.02))
	x.wall = unit(x.wall.Add(t.slope.Scale(dentMM * x.detail)))
	x.lean = x.lean.Add(inward.Scale(0.9 * curled * x.detail)).Add(inward.Cross(p.RestNormal).Scale(0.7 * ray * bright * x.detail))
}

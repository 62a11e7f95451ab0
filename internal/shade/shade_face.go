package shade

import (
	"github.com/flaybench/flaybench/internal/shade/layout"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

func (p *Point) onFace() bool { return p.UV.X < 0.5-layout.FirstFaceCode }

// shadeFace shows the tissues across a cut, from what its vertices carry.
func (m *Mirror) shadeFace(p *Point, s *Surface) {
	const rangeMM, slope, lobesEnlarged = 2, 1, 15
	code := int(min(0.5-p.UV.X-layout.FirstFaceCode, float32(4*len(m.data)-5)))
	ends, own := m.data[code/4], m.data[code/4+1]
	*s = Surface{Roughness: 0.5, Normal: p.Normal, Flesh: 1, Wounded: true, Layer: tissue.Muscle}
	if m.tiles == nil {
		s.Color = linear(xyz(m.data[layout.RowTints+tissue.Muscle]))
		return
	}
	x := m.sectionPixel(p.UV.Y, p.PixelMM)
	atMM, toMM := m.grainMM(p.Rest.Add(p.Sink)), p.Sink.Scale(1000)
	x.upright.set(atMM, p.RestNormal, vec.Vec3{X: 1}, vec.Vec3{Y: 1}, vec.Vec3{Z: 1})
	m.readNoise(&x)
	// Fat is thicker in some places than in others.
	x.depthMM *= 1 + 0.7*x.blotch*x.natural
	f := m.readFlesh(&x.upright, &x, ends, slope)
	// Much enlarged, the lobules of fat serve as the bellies of muscles and the loops of organs.
	var lobes tileSample
	m.readTile(int(tissue.Fat), &x.upright, x.widthMM, lobesEnlarged, &lobes)
	cleft := ease(2.6*lobes.crease-1.35+x.tatter) * x.natural
	if f.layer == tissue.Muscle {
		m.crossMuscle(&f, &x, cleft, saturate((x.depthMM-ends[1])/2))
	}
	withinMM := vec.Vec3{X: -toMM.X, Y: -toMM.X - own[0], Z: -toMM.Y}
	at := floor{levels: withinMM.Scale(1.0 / rangeMM), organ: code % 4}
	at.shadow = atLeast(0.7*ease(0.6+toMM.Z/4), 0.25+0.6*lobes.crease) * saturate(-toMM.Y) * saturate(toMM.X)
	at.cut(withinMM, &x)
	m.addFloor(&f, &at, &x.upright, 1, &x)

	lost := m.data[layout.RowDials][1] * x.natural * (1 - (1-0.45*f.crease)*(1-0.4*f.overhang))
	s.Color = linear(times(f.color, vec.Vec3{X: 1 - 0.6*lost, Y: 1 - lost, Z: saturate(1 - 1.1*lost)}))
	s.Roughness, s.Layer = mix(1, mix(0.45, f.roughness, x.detail), x.natural), f.layer
	bulging := saturate(x.depthMM-ends[1]) * (1 - at.shares.X) * mix(0.3, 0.9, at.shares.Z)
	x.lean = f.lean.Add(lobes.lean.Scale(bulging)).Scale(0.7 * m.data[layout.RowDials][2] * x.natural)
	x.crease, x.height, x.wettable = f.crease, f.height, atLeast(f.wettable, 0.4)
	x.blood, x.shedAt = 0.42+0.5*x.streak*x.natural, m.data[layout.RowFrame][0]-own[1]
	// Outside the skin lies the inside of the clothes, soaked and smeared with blood.
	lining := saturate(-0.3 - p.UV.Y/x.widthMM)
	cloth := xyz(m.data[layout.RowDriedBlood]).Add(grey(0.15)).Scale(1 + (0.5*x.tatter+0.5*x.streak)*x.natural)
	s.cover(linear(cloth), mix(1, 0.9, x.natural), lining)
	x.open, x.lean = 1-lining, x.lean.Scale(1-lining)
	x.blood = mix(x.blood, 0.25+0.3*x.blotch*x.natural, lining)
	m.shadeBlood(&x, s)
	s.Wounded = lining < 0.5
	s.cover(linear(xyz(m.data[layout.RowInk])), 1, x.ink*(1-lining))
	s.Normal = unit(p.Normal.Add(p.toWorld(x.lean)))
}

// crossMuscle shows bundles end on, with fascia in the clefts between muscles.
func (m *Mirror) crossMuscle(f *flesh, x *pixel, cleft, share float32) {
	const enlarged = 1.5
	if m.data[layout.RowTiles+tissue.Muscle][2]+m.data[layout.RowTiles+tissue.Fat][2] > 0 {
		return
	}
	var grain tileSample
	m.readTile(int(tissue.Fat), &x.upright, x.widthMM, enlarged, &grain)
	grain.color = vec.Vec3{X: grain.color.X + 0.06 - 0.1*cleft, Y: 0.05 + 0.3*ease(4*grain.crease-2.6+3*x.blotch+2*cleft)}
	grain.lean, grain.crease = grain.lean.Scale(0.5), 0.6*grain.crease
	f.lay(&grain, m.tissueColor(tissue.Muscle, &grain, x), f.wettable, 0.8*share, tissue.Muscle)
}

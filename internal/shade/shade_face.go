package shade

import (
	"github.com/flaybench/flaybench/internal/shade/layout"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

func (p *Point) onFace() bool { return p.UV.X < 0.5-layout.FirstFaceCode }

// shadeFace shows the tissues across a cut, from what its vertices carry.
func (m *Mirror) shadeFace(p *Point, s *Surface) {
	const rangeMM, slope = 2, 1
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
	lobes := m.readLobes(atMM.Scale(1/own[3]), p.RestNormal, x.widthMM/own[3], toMM.Y < 0)
	if f.layer == tissue.Muscle {
		// Where it is torn, fibres lie pulled out over the face.
		pulled := own[2] * ease(0.6+4*x.blotch)
		m.crossMuscle(&f, &x, &lobes, saturate((x.depthMM-ends[1])/2)*(1-pulled))
	}
	withinMM := vec.Vec3{X: -toMM.X, Y: -toMM.X - own[0], Z: -toMM.Y}
	at := floor{levels: withinMM.Scale(1.0 / rangeMM), organ: code % 4}
	at.shadow = atLeast(0.7*ease(0.6+toMM.Z/4), 0.15+0.85*lobes.crease) * saturate(-toMM.Y) * saturate(toMM.X)
	at.cut(withinMM, &x)
	m.addFloor(&f, &at, &x.upright, 1, &x)

	lost := m.data[layout.RowDials][1] * x.natural * (1 - (1-0.45*f.crease)*(1-0.4*f.overhang))
	s.Color = linear(times(f.color, vec.Vec3{X: 1 - 0.6*lost, Y: 1 - lost, Z: saturate(1 - 1.1*lost)}))
	s.Roughness, s.Layer = mix(1, mix(0.45, f.roughness, x.detail), x.natural), f.layer
	bulging := saturate(x.depthMM-ends[1]) * (1 - at.shares.X) * mix(0.35+0.5*own[2], 1.2, at.shares.Z)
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

// readLobes enlarges and coils the lobules of fat, to serve as the bellies of muscles and the loops of organs.
func (m *Mirror) readLobes(atMM, normal vec.Vec3, pixelMM float32, inCavity bool) (lobes tileSample) {
	const enlarged, swayMM, bendMM = 9, 13, 17
	sway := vec.Vec3{X: sin((atMM.Y + atMM.Z) / bendMM), Y: sin((atMM.Z + atMM.X) / bendMM), Z: sin((atMM.X + atMM.Y) / bendMM)}
	coiledMM := times(atMM.Add(sway.Scale(swayMM)), vec.Vec3{X: 0.42, Y: 0.7, Z: 1})
	var bent projection
	bent.set(atMM.Lerp(coiledMM, mix(0.4, 1, flag(inCavity))), normal, vec.Vec3{X: 1}, vec.Vec3{Y: 1}, vec.Vec3{Z: 1})
	m.readTile(int(tissue.Fat), &bent, pixelMM, enlarged, &lobes)
	return lobes
}

// crossMuscle shows bundles end on, with fascia in the clefts between muscles.
func (m *Mirror) crossMuscle(f *flesh, x *pixel, lobes *tileSample, share float32) {
	const enlarged = 1.5
	if m.data[layout.RowTiles+tissue.Muscle][2]+m.data[layout.RowTiles+tissue.Fat][2] > 0 {
		return
	}
	var grain tileSample
	m.readTile(int(tissue.Fat), &x.upright, x.widthMM, enlarged, &grain)
	cleft := ease(3.5*lobes.crease - 1.3 + x.tatter)
	fascia := ease(8*lobes.crease - 5.6 + 2*x.tatter + 1.5*grain.crease)
	fascia += 0.4 * ease(4*grain.crease-2.6+3*x.blotch)
	grain.color = vec.Vec3{X: grain.color.X + 2.2*(lobes.color.X-0.5) - 0.08*cleft, Y: 0.02 + 0.42*fascia}
	grain.lean, grain.crease = grain.lean.Scale(0.5), 0.6*grain.crease
	grain.height = mix(grain.height, lobes.height, 0.6)
	f.lay(&grain, m.tissueColor(tissue.Muscle, &grain, x), f.wettable, 0.8*share, tissue.Muscle)
}

package draw

import (
	"math"
	"slices"

	"github.com/flaybench/flaybench/sim/internal/paged"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// tear is the harm to a garment at one pixel.
type tear struct {
	// wear is 0 where it is intact, and 1 on the edge of a hole. Slope is its rise per mm.
	wear  float32
	slope vec.Vec3
	// withinMM is how far the pixel lies within a hole, and open the share of it that does.
	withinMM, open float32
	// thread is the share under a loose thread.
	thread float32
}

// kindBits are those of a texel's baked gore that hold its [mesh.Kind].
const kindBits = 3

// kindAt returns the kind of the nearest texel, which is flesh where there is no page.
func (m *Mirror) kindAt(s *state) mesh.Kind {
	if s.texel < 0 {
		return mesh.Flesh
	}
	return mesh.Kind(m.pool.Pix[s.texel+4*framed+2] & kindBits)
}

// Marked reports whether any page lies between three UVs. Without one, their triangle has no hole.
func (m *Mirror) Marked(a, b, c vec.Vec2) bool {
	if len(m.table.Pix) == 0 || a.X < -0.5 {
		return false
	}
	size := m.data[rowAtlas][0]
	page := func(uv float32) int { return min(int(saturate(uv)*size), int(size)-1) / paged.Size }
	left, right := page(min(a.X, b.X, c.X)), page(max(a.X, b.X, c.X))
	for row := page(min(a.Y, b.Y, c.Y)); row <= page(max(a.Y, b.Y, c.Y)); row++ {
		if slices.Max(m.table.Pix[row*m.table.Stride:][4*left:4*right+4]) != 0 {
			return true
		}
	}
	return false
}

// Hole returns the Hole that [Mirror.Shade] would give a garment, for less work.
func (m *Mirror) Hole(p *Point) float32 {
	x := pixel{widthMM: atLeast(p.PixelMM, 0.02), natural: 1 - m.data[rowDials][3]}
	if m.tiles == nil || !m.findTexel(p.UV, 0, &x.state) {
		return 0
	}
	if m.kindAt(&x.state) == mesh.Flesh || m.zoneNear(&x.state, vec.Vec2{}) != holeZone {
		return 0
	}
	t := m.readTear(p, &x)
	if t.wear < 0.1 {
		return 0
	}
	x.upright.set(m.grainMM(p.Rest), p.RestNormal, vec.Vec3{X: 1}, vec.Vec3{Y: 1}, vec.Vec3{Z: 1})
	m.readNoise(&x)
	m.frayTear(p, &x, &t)
	return t.open
}

// readTear takes a neighbour of another kind to be like the nearest texel.
func (m *Mirror) readTear(p *Point, x *pixel) (t tear) {
	across, acrossSlopes := filter(x.within.X, 0)
	down, downSlopes := filter(x.within.Y, 0)
	nearest := m.pool.Pix[x.texel+4*framed:][:4]
	var perU, perV float32
	for row := 1; row <= 3; row++ {
		for column := 1; column <= 3; column++ {
			texel := m.pool.Pix[x.texel+(row-2)*m.pool.Stride+4*(framed+column-2):][:4]
			if (texel[2]^nearest[2])&kindBits != 0 {
				texel = nearest
			}
			wear := float32(texel[1]) / paged.OnRim
			t.wear += wear * across[column] * down[row]
			perU += wear * acrossSlopes[column] * down[row]
			perV += wear * across[column] * downSlopes[row]
		}
	}
	ofU, ofV := p.uvSlopes()
	t.slope = ofU.Scale(perU).Add(ofV.Scale(perV)).Scale(m.data[rowAtlas][0] / 1000)
	return t
}

// frayTear finds the edge of a hole: jagged in armor, and with loose threads in cloth.
func (m *Mirror) frayTear(p *Point, x *pixel, t *tear) {
	rangeMM, cloth := m.data[rowAtlas][2], m.kindAt(&x.state) == mesh.Cloth
	if cloth {
		t.withinMM = (t.wear-1)*rangeMM + 3*x.tatter*mix(0.25, 1, x.natural)
	} else {
		t.withinMM = (t.wear-1)/atLeast(t.slope.Len(), 0.05) + (3.5*x.tatter+2*x.blotch)*mix(0.25, 1, x.natural)*ease(4*t.wear-2.5)
	}
	t.open = saturate(0.5+t.withinMM/min(1.2*x.widthMM, 6)) * ease(5*t.wear-0.5)
	if !cloth || t.withinMM < -3 || x.widthMM > 1 {
		return
	}
	// The warp hangs down the body as it stands at rest, and the weft runs round it.
	at, facing := m.grainMM(p.Rest), times(p.RestNormal, p.RestNormal)
	weave := vec.Vec2{X: mix(at.X, at.Z, flag(facing.X > facing.Z)), Y: at.Y}
	if facing.Y > 0.6 {
		weave = vec.Vec2{X: at.X, Y: at.Z}
	}
	loose := atLeast(t.withinMM+0.5, 0)
	warp := thread(weave.X+loose*(2.2*x.blotch+0.3*x.tatter), t.withinMM, x)
	weft := thread(weave.Y+loose*(1.6*x.splash+0.3*x.tatter+0.3), t.withinMM, x)
	t.thread = atLeast(warp, weft)
	t.open *= 1 - t.thread
}

// thread returns how much of a pixel is covered by a row of threads, most of which end
// near the edge of the hole.
func thread(acrossMM, withinMM float32, x *pixel) float32 {
	const pitchMM, longestMM = 0.9, 3.6
	number := float32(math.Floor(float64(acrossMM / pitchMM)))
	chance := float32(scramble(uint32(int32(number)))>>22) / 1023
	lengthMM := (1.2*chance*chance + longestMM*ease(4*chance-3)) * x.natural * saturate(2-2*x.widthMM)
	asideMM := abs(acrossMM - (number+0.5)*pitchMM)
	halfMM := 0.1 + 0.14*saturate((lengthMM-withinMM)/3)
	return saturate(0.5+(halfMM-asideMM)/x.widthMM) * saturate(0.5+(lengthMM-withinMM)/x.widthMM) * saturate(4*lengthMM)
}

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
	x.ink = band(abs(t.withinMM), m.data[rowInk][3], min(1.2*x.widthMM, 6)) * ease(5*t.wear-0.5)
	if m.zoneNear(&x.state, vec.Vec2{}) == holeZone {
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
	x.lean = x.lean.Sub(t.slope.Scale(m.data[rowAtlas][2] * 0.35 * frayed * x.detail))

	shed := x.blood * flag(m.data[rowDials][0] > 0) * (0.55 + 0.56*m.data[rowDials][0])
	field := shed * (1 + (0.7*x.blotch+0.6*x.streak+0.45*x.tatter)*x.natural)
	soaked := mix(saturate(0.5+(field-0.2)*30/x.widthMM), ease((field-0.03)/0.24), x.natural)
	sodden := ease((field-0.2)/0.4) * x.natural
	dryness := ease((m.data[rowFrame][0] - x.shedAt) * mix(1.6, 1, sodden))
	blood := xyz(m.data[rowFreshBlood]).Lerp(xyz(m.data[rowDriedBlood]), dryness)
	// Dye multiplies the cloth's own colour, so its pattern shows through all but the wettest part.
	thin := linear(thinned(blood))
	dye := thin.Scale(0.55 / (atLeast(thin.X, atLeast(thin.Y, thin.Z)) + 1e-4))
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
	rays.set(t.slope.Scale(22/(t.slope.Len()+0.004)), p.RestNormal, vec.Vec3{X: 1}, vec.Vec3{Y: 1}, vec.Vec3{Z: 1})
	m.readTile(noiseTile, &rays, 2*x.widthMM, 1, &grain)
	ray := (grain.color.X - 0.5) * x.natural
	scored := t.wear*(1+2.6*ray+1.2*x.tatter*x.natural) + 0.25*ray*ease(12*t.wear)
	bright := saturate(0.5+(scored-0.24)/(0.02+0.08*x.widthMM)) * ease(20*t.wear)
	s.cover(s.Color.Scale(0.35), 0.7, 0.7*ease(7*t.wear)*x.natural)

	curled := ease(1+t.withinMM/1.4) * x.natural
	metal := grey(0.62 + 0.5*ray + 0.3*x.tatter*x.natural).Scale(1 - 0.75*curled*curled)
	s.cover(metal, mix(1, 0.4+0.3*x.blotch, x.natural), bright)
	s.Metallic = mix(s.Metallic, 0.65*x.natural, bright)
	inward := t.slope.Scale(1 / (t.slope.Len() + 0.02))
	x.wall = unit(x.wall.Add(t.slope.Scale(dentMM * x.detail)))
	x.lean = x.lean.Add(inward.Scale(0.9 * curled * x.detail)).Add(inward.Cross(p.RestNormal).Scale(0.7 * ray * bright * x.detail))
}

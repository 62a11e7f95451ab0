package shade

import (
	"math"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/internal/shade/layout"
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

// kindAt returns the kind of the nearest texel, which is flesh where there is no page.
func (m *Mirror) kindAt(s *state) mesh.Kind {
	if s.texel < 0 {
		return mesh.Flesh
	}
	return mesh.Kind(m.pool.Pix[s.texel+4*layout.Framed+2] & layout.KindBits)
}

// Marked reports whether any page lies between three UVs. Without one, their triangle has no hole.
func (m *Mirror) Marked(a, b, c vec.Vec2) bool {
	if len(m.table.Pix) == 0 || a.X < -0.5 {
		return false
	}
	size := m.data[layout.RowAtlas][0]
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
	x := pixel{widthMM: atLeast(p.PixelMM, 0.02), natural: 1 - m.data[layout.RowDials][3]}
	if m.tiles == nil || !m.findTexel(p.UV, 0, &x.state) {
		return 0
	}
	if m.kindAt(&x.state) == mesh.Flesh || m.zoneNear(&x.state, vec.Vec2{}) != layout.HoleZone {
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
	nearest := m.pool.Pix[x.texel+4*layout.Framed:][:4]
	var perU, perV float32
	for row := 1; row <= 3; row++ {
		for column := 1; column <= 3; column++ {
			texel := m.pool.Pix[x.texel+(row-2)*m.pool.Stride+4*(layout.Framed+column-2):][:4]
			if (texel[2]^nearest[2])&layout.KindBits != 0 {
				texel = nearest
			}
			wear := float32(texel[1]) / paged.OnRim
			t.wear += wear * across[column] * down[row]
			perU += wear * acrossSlopes[column] * down[row]
			perV += wear * across[column] * downSlopes[row]
		}
	}
	ofU, ofV := p.uvSlopes()
	t.slope = ofU.Scale(perU).Add(ofV.Scale(perV)).Scale(m.data[layout.RowAtlas][0] / 1000)
	return t
}

// frayTear finds the edge of a hole: jagged in armor, and with loose threads in cloth.
func (m *Mirror) frayTear(p *Point, x *pixel, t *tear) {
	rangeMM, cloth := m.data[layout.RowAtlas][2], m.kindAt(&x.state) == mesh.Cloth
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
	chance := float32(layout.Scramble(uint32(int32(number)))>>22) / 1023
	lengthMM := (1.2*chance*chance + longestMM*ease(4*chance-3)) * x.natural * saturate(2-2*x.widthMM)
	asideMM := abs(acrossMM - (number+0.5)*pitchMM)
	halfMM := 0.1 + 0.14*saturate((lengthMM-withinMM)/3)
	return saturate(0.5+(halfMM-asideMM)/x.widthMM) * saturate(0.5+(lengthMM-withinMM)/x.widthMM) * saturate(4*lengthMM)
}

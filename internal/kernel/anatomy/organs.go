package anatomy

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	// organsNearMM is how far outside a cavity its organs are worked out.
	organsNearMM = 8
	// gapMM is the space between the wall and the organs.
	gapMM = 9
	// The bowel's radius, and the edge of the hexagons in which it winds.
	bowelMM, coilMM = 14, 35
	// cleftMM is the depth of the clefts between organs.
	cleftMM = 24
)

// sampleOrgans sees each organ as a relief under the cavity's wall.
func (t *trunk) sampleOrgans(p *trunkPlace, s *Sample) {
	// The diaphragm arches, and the liver is a wedge under its right half.
	right := ramp(p.left/t.radius, 0.55, -0.45)
	diaphragm := 0.575 - float32(0.12*ramp(p.turn, 0.1, 0.6))
	liverEdge := diaphragm - float32(0.15*right) + 0.02
	overDiaphragm, overBowel := float32((p.height-diaphragm)*t.length)/t.unit, float32((p.height-liverEdge)*t.length)/t.unit

	var relief float32
	at := vec.Vec2{X: p.arc / t.unit, Y: float32(p.height*t.length) / t.unit}
	switch {
	case overDiaphragm > 0:
		fissure := float32((p.height-exact.Mix(0.64, 0.9, p.turn))*t.length) / t.unit
		lobes := lesser(lesser(overDiaphragm, exact.Abs(at.X)), float32(2*exact.Abs(fissure))+3)
		s.Organ, relief = Lung, cleft(lobes)
	case overBowel > 0:
		s.Organ, relief = Liver, cleft(lesser(-overDiaphragm, overBowel))
	default:
		s.Organ, relief = Bowel, greater(coils(at), cleft(float32(-2*lesser(overBowel, overDiaphragm))))
	}
	below := -s.CavityMM/t.unit - gapMM
	s.OrganMM = float32((relief - below) * t.unit)
	s.Shadow = exact.Saturate(lesser(relief, below) / (0.8 * cleftMM))
	if s.Organ == Bowel && below > relief+bowelMM {
		// Only a cut through the trunk shows what lies this deep.
		across := vec.Vec2{X: p.left/t.unit + float32(0.6*at.Y), Y: p.ahead/t.unit - float32(0.6*at.Y)}
		s.Shadow = exact.Saturate(coils(across) / (0.6 * cleftMM))
	}
}

// cleft returns how far an organ has curved away, at a distance from its edge.
func cleft(fromEdge float32) float32 {
	const roundingMM = 16
	return float32(cleftMM * (1 - exact.Sqrt(1-square(1-exact.Saturate(fromEdge/roundingMM)))))
}

// coils returns how far down the bowel lies. Loops of a second layer show between those of the first.
func coils(at vec.Vec2) float32 {
	bent := vec.Vec2{X: at.X + float32(4*wave(at.Y/83)), Y: at.Y + float32(4*wave(at.X/97))}
	// Loops lie askew, and mostly across the body.
	first := vec.Vec2{X: bent.Dot(vec.Vec2{X: 0.3, Y: -1}), Y: bent.Dot(vec.Vec2{X: 0.85, Y: 0.3})}
	second := vec.Vec2{X: bent.Y + 11, Y: bent.X + 23}
	top := tube(toLoop(first, 1))
	return lesser(top+float32(2.5*(1+wave(bent.X/61+bent.Y/109))), bowelMM+4+tube(toLoop(second, 2)))
}

// tube returns the relief at a distance from the bowel's middle. Its sides are less steep than a circle's, which texels couldn't follow.
func tube(aside float32) float32 { return lesser(float32(0.95*square(aside))/bowelMM, cleftMM+bowelMM) }

// The ways from a hexagon's middle to three corners in a row.
var hexagonCorners = [3]vec.Vec2{{Y: 1}, {X: 0.8660254, Y: 0.5}, {X: 0.8660254, Y: -0.5}}

// toLoop returns the distance to the winding curves of a hexagonal Truchet tiling.
// Where two pass close by, they flatten each other.
func toLoop(at vec.Vec2, seed uint32) float32 {
	within, tile := inHexagon(at.Scale(1.0 / coilMM))
	nearest, next := float32(9), float32(9)
	add := func(distance float32) {
		nearest, next = lesser(nearest, distance), lesser(next, greater(nearest, distance))
	}
	round := func(corner vec.Vec2) { add(exact.Abs(within.Sub(corner).Len() - 0.5)) }
	// A tile has three turns, or a straight stretch between two.
	switch kind := int(float32(9 * exact.Draw(seed, tile))); {
	case kind >= len(hexagonCorners):
		way := float32(kind%2*2 - 1)
		round(hexagonCorners[0].Scale(way))
		round(hexagonCorners[1].Scale(-way))
		round(hexagonCorners[2].Scale(way))
	default:
		round(hexagonCorners[kind])
		round(hexagonCorners[kind].Scale(-1))
		add(exact.Abs(within.Dot(hexagonCorners[kind])))
	}
	return float32(nearest*bowelMM) / lesser(float32(0.5*(nearest+next)), bowelMM/float32(coilMM))
}

// inHexagon returns a point as seen from the middle of its tile, and that tile's number.
func inHexagon(at vec.Vec2) (within vec.Vec2, tile uint32) {
	const width, height = 1.7320508, 3
	for half := range uint32(2) {
		shift := float32(0.5 * float32(half))
		column, row := exact.Floor(at.X/width+0.5-shift), exact.Floor(at.Y/height+0.5-shift)
		from := vec.Vec2{X: at.X - float32((column+shift)*width), Y: at.Y - float32((row+shift)*height)}
		if half == 0 || from.Dot(from) < within.Dot(within) {
			within, tile = from, uint32(int32(column)*262+int32(row)*2)+half
		}
	}
	return within, tile
}

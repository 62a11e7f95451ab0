package anatomy

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// An adult's trunk, from the hip joints to the neck, and its mean radius. The
// lengths below are for that size, and heights are shares of the first.
const (
	adultTrunkMM, adultWaistMM = 540, 125

	cageBottom, cageTop = -0.12, 1.08

	// ribDepthMM is that of a rib's middle under the skin.
	ribDepthMM, ribHalfWidthMM, ribHalfThicknessMM = 17, 7.2, 4.4
	// The ribs meet the breastbone at even heights.
	ribs, lowestRib, ribPitch = 9, 0.555, 0.054

	spineDepthMM = 52
)

// trunk is the ribs, the wings of the pelvis and the cavity. All follow the skin.
type trunk struct {
	hips vec.Vec3
	// lean is the way that the middle runs, for each millimetre up.
	up, front, side, lean vec.Vec3
	length, radius        float32
	// unit is the size of its details, where an adult's is 1.
	unit float32
	// cage is the skin, without shoulders. It is nil for a slab, which is level.
	cage *shell

	ribHalfWidth, ribHalfThickness, boneScale float32
}

func cageHeight(row int) float32 { return exact.Mix(cageBottom, cageTop, float32(row)/(shellRows-1)) }

func cageRow(height float32) float32 { return (height - cageBottom) / (cageTop - cageBottom) }

func (t *trunk) center(height float32) vec.Vec3 {
	return t.hips.Add(t.lean.Scale(float32(height * t.length)))
}

// under returns the point some way below the skin.
func (t *trunk) under(height, turn, depth float32) vec.Vec3 {
	sin, cos := exact.SinCosDegrees(float32(180 * turn))
	radius := max(t.cage.at(cageRow(height), turn)-depth, 0)
	return t.center(height).Add(t.front.Scale(cos).Add(t.side.Scale(sin)).Scale(radius))
}

func (t trunk) scaled(scale float32) *trunk {
	t.boneScale = scale
	t.ribHalfWidth = min(float32(ribHalfWidthMM*scale), 0.45*ribPitch*adultTrunkMM) * (t.length / adultTrunkMM)
	t.ribHalfThickness = min(float32(ribHalfThicknessMM*scale), 0.85*ribDepthMM) * t.unit
	return &t
}

// trunkPlace is a point in the terms of a trunk.
type trunkPlace struct {
	height float32
	// turn is 0 at the front and 1 at the back, and arc is the way round to the left, in mm.
	turn, arc float32
	// depth is below the skin.
	depth float32
	// left and ahead are from the middle.
	left, ahead float32
}

func (t *trunk) place(point vec.Vec3) (p trunkPlace, near bool) {
	offset := point.Sub(t.hips)
	rise := offset.Dot(t.up)
	offset = offset.Sub(t.lean.Scale(rise))
	p = trunkPlace{height: rise / t.length, left: offset.Dot(t.side), ahead: offset.Dot(t.front)}
	halfRound := float32(3.14 * t.radius)
	if t.cage == nil {
		p.turn, p.arc, p.depth = lesser(exact.Abs(p.left)/halfRound, 0.5), p.left, t.radius-p.ahead
		return p, true
	}
	margin, distance := farMM/t.length, hypot(p.left, p.ahead)
	if !(p.height > cageBottom-margin && p.height < cageTop+margin && distance < float32(2.5*t.radius)) {
		return p, false
	}
	turn := halfTurns(p.ahead, p.left)
	p.turn, p.arc, p.depth = exact.Abs(turn), float32(turn*halfRound), t.cage.at(cageRow(p.height), turn)-distance
	return p, p.depth > -farMM
}

func (t *trunk) sample(point vec.Vec3, wallMM float32, s *Sample) {
	p, near := t.place(point)
	if !near {
		return
	}
	bones := lesser(t.toRibs(&p), t.toPelvis(&p))
	s.BoneMM = lesser(s.BoneMM, bones)
	s.CavityMM = lesser(t.toCavity(&p, wallMM), farMM)
	if s.CavityMM < organsNearMM {
		t.sampleOrgans(&p, s)
	}
}

// toRibs includes the breastbone.
func (t *trunk) toRibs(p *trunkPlace) float32 {
	// Ribs fall from the spine to the flanks, and their cartilage rises to the breastbone.
	const lowestAt = 0.3
	sag := 1 - square(1-lesser(p.turn/lowestAt, 1)) - float32(0.9*ramp(p.turn, lowestAt, 1.1))
	level := p.height + float32(sag*exact.Mix(0.125, 0.03, exact.Saturate((p.height-0.42)/0.5)))
	rib := exact.Clamp(exact.Floor((level-lowestRib)/ribPitch+0.5), 0, ribs-1)
	// The sag spreads them, so that a step in level is more than one in height.
	across := float32((level - lowestRib - float32(rib*ribPitch)) * t.length)
	inwards := p.depth - float32(ribDepthMM*t.unit)
	toRib := toEllipse(across, inwards, t.ribHalfWidth, t.ribHalfThickness)

	const top, bottom = 0.985, 0.56
	halfWidth := float32(t.ribHalfWidth * exact.Mix(1.7, 2.7, ramp(p.height, 0.82, 0.95)))
	beyond := float32(greater(greater(p.height-top, bottom-p.height), 0) * t.length)
	toBreastbone := toEllipse(hypot(p.arc, float32(0.6*beyond)), inwards+t.unit, halfWidth, float32(1.25*t.ribHalfThickness))
	return roundedMin(toRib, toBreastbone, float32(3*t.unit))
}

// toPelvis measures the two wings, whose crests lie near the skin.
func (t *trunk) toPelvis(p *trunkPlace) float32 {
	crest := 0.17 - float32(0.9*square(p.turn-0.62))
	below := float32((crest - p.height) * t.length)
	if below < -farMM {
		return -below
	}
	middle := float32(20*t.unit) + float32(0.4*greater(below, 0))
	toPlate := exact.Abs(p.depth-middle) - float32(float32(6*t.unit)*lesser(t.boneScale, 2.5))
	outline := greater(float32((0.27-p.turn)*float32(3.14*t.radius)), float32((-0.04-p.height)*t.length))
	return roundedMax(toPlate, roundedMax(-below, outline, float32(30*t.unit)), float32(6*t.unit))
}

// wall leaves a hollow, however thick it is meant to be.
func (t *trunk) wall(wantedMM float32) float32 { return lesser(wantedMM, float32(0.6*t.radius)) }

func (t *trunk) toCavity(p *trunkPlace, wallMM float32) float32 {
	const floor, ceiling = 0.04, 0.97
	// However thin the wall, the ribs lie in it.
	wall := greater(t.wall(wallMM), float32(float32(ribDepthMM*t.unit)*ramp(p.height, 0.3, 0.45)))
	ends := float32(greater(floor-p.height, p.height-ceiling) * t.length)
	distance := roundedMax(wall-p.depth, ends, float32(40*t.unit))
	if p.ahead > 0 {
		return distance
	}
	// The spine lies in a column of muscle.
	column := hypot(p.left, greater(p.depth-float32(0.7*spineDepthMM*t.unit), 0)) - float32(36*t.unit)
	return roundedMax(distance, -column, float32(10*t.unit))
}

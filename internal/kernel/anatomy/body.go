package anatomy

import (
	"github.com/flaybench/flaybench/internal/base/enum"
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// Within the package, points and lengths are in millimetres.
const mmPerMetre = 1000

// farMM is the distance beyond which the field tells nothing more.
const farMM = 40

// Organ is what lies in a cavity.
type Organ uint8

// The organs.
const (
	Lung Organ = iota
	Liver
	Bowel
	Brain
)

// OrganCount is the number of organs.
const OrganCount = 4

// String returns the organ's name as files spell it.
func (o Organ) String() string { return enum.Name(o, "lung", "liver", "bowel", "brain") }

// Sample is the field at one point. Its distances are negative inside, and stop at 40 mm outside.
type Sample struct {
	// Bone counts before the cavity, where they overlap.
	BoneMM, CavityMM float32
	// OrganMM is the distance to the surface of the Organ. Both count only in and near a cavity.
	OrganMM float32
	Organ   Organ
	// Shadow runs from 0 in the open to 1 deep in a fold or a socket.
	Shadow float32
}

// Body is the bones, cavities and organs of one mesh or slab, at one scale of bones.
type Body struct {
	rods  []rod
	trunk *trunk // or nil
	skull *skull // or nil
	grid  grid
}

// At returns the field at a point of the rest pose, in metres. The trunk's cavity
// lies behind a wall of a given thickness.
func (b *Body) At(point vec.Vec3, wallMM float32) Sample {
	s := Sample{BoneMM: farMM, CavityMM: farMM, OrganMM: farMM}
	at := point.Scale(mmPerMetre)
	for _, index := range b.grid.near(at) {
		s.BoneMM = lesser(s.BoneMM, b.rods[index].distance(at))
	}
	if b.trunk != nil {
		b.trunk.sample(at, wallMM, &s)
	}
	if b.skull != nil {
		b.skull.sample(at, &s)
	}
	return s
}

// scaled returns a copy whose bones are thicker or thinner.
func (b *Body) scaled(scale float32) *Body {
	out := &Body{rods: make([]rod, len(b.rods))}
	for i, r := range b.rods {
		out.rods[i] = r.scaled(scale)
	}
	if b.trunk != nil {
		out.trunk = b.trunk.scaled(scale)
	}
	if b.skull != nil {
		out.skull = b.skull.scaled(scale)
	}
	out.grid = newGrid(out.rods)
	return out
}

// lesser and greater are min and max without the cost of their care for NaN.
func lesser(a, b float32) float32 {
	if b < a {
		return b
	}
	return a
}

func greater(a, b float32) float32 { return exact.AtLeast(b, a) }

func square(x float32) float32 { return float32(x * x) }

func hypot(x, y float32) float32 { return exact.Sqrt(square(x) + square(y)) }

// ramp eases from 0 to 1 as x goes from one value to another.
func ramp(x, from, to float32) float32 { return exact.Smoothstep(float32((x - from) / (to - from))) }

// roundedMax is the distance to the overlap of two solids, with its edge rounded over a width.
func roundedMax(a, b, width float32) float32 {
	closeness := exact.Saturate(1 - exact.Abs(a-b)/width)
	return greater(a, b) + float32(square(closeness)*float32(0.25*width))
}

func roundedMin(a, b, width float32) float32 { return -roundedMax(-a, -b, width) }

// toEllipse returns about the distance to an ellipse with the given half-axes.
func toEllipse(x, y, a, b float32) float32 {
	outer, inner := hypot(x/a, y/b), hypot(x/square(a), y/square(b))
	if outer < 0.01 {
		return -lesser(a, b)
	}
	return greater(float32(outer*(outer-1))/inner, -lesser(a, b))
}

// halfTurns returns the angle of a point from the x axis, from −1 to 1, to within 0.002.
func halfTurns(x, y float32) float32 {
	along, across := exact.Abs(x), exact.Abs(y)
	ratio := lesser(along, across) / (greater(along, across) + 1e-20)
	angle := float32(ratio * (0.25 + float32(0.0869*(1-ratio))))
	if across > along {
		angle = 0.5 - angle
	}
	if x < 0 {
		angle = 1 - angle
	}
	if y < 0 {
		return -angle
	}
	return angle
}

// wave is a smooth wave from −1 to 1, with a period of 1.
func wave(x float32) float32 {
	return float32(2*exact.Smoothstep(float32(2*exact.Abs(x-exact.Floor(x+0.5))))) - 1
}

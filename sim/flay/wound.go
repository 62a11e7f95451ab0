package flay

import "github.com/flaybench/flaybench/internal/base/enum"

// Shape is the outline that a weapon leaves.
type Shape uint8

// The shapes.
const (
	// Round is a crater.
	Round Shape = iota
	// Slash is a cut that tapers to both ends.
	Slash
	// Pellets is a seeded scatter of craters.
	Pellets
	// Blunt is a bruise, with the skin scraped in its middle.
	Blunt
)

const shapeCount = 4

// String returns the shape's name as files spell it.
func (s Shape) String() string {
	return enum.Name(s, "round", "slash", "pellets", "blunt")
}

// MaxPellets is the most pellets that one blow scatters.
const MaxPellets = 256

// Wound is what a weapon does to flesh. With only RadiusMM and DepthMM set it
// is the crater of [Canvas.Hit].
type Wound struct {
	Shape Shape
	// RadiusMM is the radius of the crater, of each pellet or of the bruise,
	// or half the width of a slash.
	RadiusMM float32
	// DepthMM is how much is removed at the deepest point, before toughness.
	DepthMM float32
	// LengthMM is the length of a slash that is given no end point.
	LengthMM float32
	// Pellets is the number of pellets, which land within SpreadMM of the aim.
	Pellets  int
	SpreadMM float32
	// Graze is how fully a slanting shot stretches the wound along its path and
	// makes it shallower, from 0 to 1.
	Graze float32
	// ExitScale is the size of the torn wound where a shot leaves the body, as
	// a multiple of the entry's. With 0 the shot stays inside.
	ExitScale float32
}

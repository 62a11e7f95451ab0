// Package subject names what an artist may be working on, so that the window can put its sliders first.
package subject

// Set is any number of subjects.
type Set uint8

// The subjects.
const (
	Flesh Set = 1 << iota
	// Blows are weapons and the wounds that they make.
	Blows
	Blood
	Guts
	Garments
	Severing
	// Model is how a character becomes a surface to wound.
	Model
)

// Topic is what a parameter describes.
type Topic uint8

// The topics.
const (
	// OfBody is whatever has no topic of its own: wounds, blood, masks and the atlas.
	OfBody Topic = iota
	OfLayer
	OfWeapon
	OfGuts
	OfTexture
	OfAnatomy
	OfZone
	OfBleeding
)

// Traits are what the workbench knows of a parameter, and a game has no use for.
type Traits struct {
	Topic Topic
	// Subjects are those that bring its group to the top of the sliders.
	Subjects Set
	// SetsDepth marks a thickness or a depth, which decides how soon bone is reached.
	SetsDepth bool
	// Leading marks one of the few in its group that matter most. The rest are folded away.
	Leading bool
}

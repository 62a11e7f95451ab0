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

package keytable

// Variant is one type of an object that has a "type" key.
type Variant[T any] struct {
	Name, Help string
	// Format is the file format that introduced the variant. 0 means 1.
	Format int
	// ActsOn chooses the timeline's lane and the replay's track.
	ActsOn Subject
	Only   Only
	Keys   []Key[T]
	// Example holds the values that a new one starts with.
	Example T
}

// Subject is what an event acts on.
type Subject uint8

// The subjects.
const (
	Wounds Subject = iota
	Guts
	// Body events change where the target is, or how it moves.
	Body
)

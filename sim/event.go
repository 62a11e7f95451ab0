package sim

import (
	"github.com/flaybench/flaybench/internal/base/enum"
	"github.com/flaybench/flaybench/sim/tissue"
)

// EventKind says what an [Event] announces.
type EventKind uint8

// The kinds of event.
const (
	// BoneExposed comes once for each region, when a blow first bares its bone.
	BoneExposed EventKind = iota
	// Spilled means that a torso wound has grown deep enough to let out the guts.
	Spilled
	// LinkTorn means that a link of a strand's mesentery has given way.
	LinkTorn
	// StrandTorn means that a strand has parted.
	StrandTorn
	// Severed means that a part has been cut off. The spot is the middle of the stump's face.
	Severed
)

// String words the kind, as in "bone exposed".
func (k EventKind) String() string {
	return enum.Name(k, "bone exposed", "spilled", "link torn", "strand torn", "severed")
}

// Event is something that a game may want to answer with a sound or an effect.
type Event struct {
	Kind EventKind
	// Spot is where it happened. A tear has only a position.
	Spot
	// Region is set for BoneExposed, Spilled and Severed.
	Region tissue.Region
	// Strand and Index name the link or segment that tore. Of a cut, Index is one into [Actor.Pieces].
	Strand, Index int
}

// Events returns what happened in the last step and in the calls that led up to
// it. The next step overwrites the list.
func (a *Actor) Events() []Event { return a.events }

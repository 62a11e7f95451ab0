// Package snapshot holds an actor's state in memory. That takes ten times the
// room of a saved actor, and a tenth of the time.
package snapshot

import (
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/internal/bleeding"
)

// Actor is one moment of an actor. The zero value is ready to be filled, any number of times.
type Actor struct {
	Wounds paged.Kept
	Blood  bleeding.Flow
	// Rest is all that is small enough to encode.
	Rest []byte
}

// Bytes returns how much memory the snapshot holds.
func (a *Actor) Bytes() int { return a.Wounds.Bytes() + a.Blood.Bytes() + cap(a.Rest) }

package sim

import (
	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/kernel/anatomy"
	"github.com/flaybench/flaybench/sim/internal/sever"
)

// Internal is for this module's own packages. No other can call it.
func (a *Actor) Internal(bridge.Key) internalActor { return internalActor{a} }

// internalActor has the methods that replays, the draw list and the workbench need, and a game doesn't.
type internalActor struct{ *Actor }

// Severed returns the actor's cuts and pieces, or nil if it can have none.
func (a internalActor) Severed() *sever.Body {
	if s := a.characterOrNone().severing; s != nil {
		return s.Body
	}
	return nil
}

// Anatomy returns the actor's bones, cavities and zones, or nil.
func (a internalActor) Anatomy() *anatomy.Anatomy { return a.anatomy() }

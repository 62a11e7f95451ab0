package sim

import (
	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/internal/snapshot"
	"github.com/flaybench/flaybench/sim/internal/wire"
)

// A keeper is a component that is much quicker to copy than to save.
type keeper interface {
	keep(into *snapshot.Actor)
	recall(from *snapshot.Actor)
}

// Keep copies the state that [Actor.MarshalBinary] would save.
func (a internalActor) Keep(into *snapshot.Actor) {
	w := wire.Writer{Data: into.Rest[:0]}
	a.writeOwnState(&w)
	for _, c := range a.components {
		if k, ok := c.(keeper); ok {
			k.keep(into)
			continue
		}
		version := c.saveVersion()
		w.Int(version)
		if version != unsaved {
			writeComponent(&w, c)
		}
	}
	into.Rest = w.Data
}

// Recall is [Actor.UnmarshalBinary] for what an actor of the same body has kept, which it takes on trust.
func (a internalActor) Recall(from *snapshot.Actor) error {
	r := wire.Reader{Data: from.Rest}
	a.readOwnState(&r)
	a.events = a.events[:0]
	for _, c := range a.components {
		if k, ok := c.(keeper); ok {
			k.recall(from)
			continue
		}
		saved := record{version: r.Int(unsaved, newestSaveVersion)}
		if saved.version != unsaved {
			saved.data = r.Bytes(r.Count(1))
		}
		if err := c.restore(saved.data, saved.version); err != nil {
			return err
		}
	}
	return r.Finish()
}

func (c woundsComponent) keep(into *snapshot.Actor)   { c.Internal(bridge.Key{}).Keep(&into.Wounds) }
func (c woundsComponent) recall(from *snapshot.Actor) { c.Internal(bridge.Key{}).Recall(&from.Wounds) }

func (c bloodComponent) keep(into *snapshot.Actor) {
	if c.flow != nil {
		c.flow.Keep(&into.Blood)
	}
}

func (c bloodComponent) recall(from *snapshot.Actor) {
	if c.flow != nil {
		*c.opened = paged.Opening{}
		c.flow.Recall(&from.Blood)
	}
}

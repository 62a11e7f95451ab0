package sim

import (
	"fmt"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/internal/fnv"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera"
)

// TicksPerSecond is how many steps make one second.
const TicksPerSecond = 60

// Actor is a slab or a character, with its wounds and its guts.
type Actor struct {
	preset    *presets.Preset
	slab      *slab      // either this
	character *character // or this
	canvas    *flay.Canvas
	guts      *viscera.Scene
	blood     bloodComponent

	components []component

	tick        int
	latest      wound
	autoSpilled bool
	obstacles   []vec.Capsule
	pending     []Event // since the last step
	events      []Event // up to the last step

	colliders []vec.Capsule // scratch
	// fresh is the state that the actor was made in.
	fresh record
}

func newActor(preset *presets.Preset) (*Actor, error) {
	if err := preset.Validate(); err != nil {
		return nil, fmt.Errorf("invalid preset: %w", err)
	}
	return &Actor{preset: preset.Clone(), guts: viscera.NewScene(preset.Viscera)}, nil
}

// Preset returns the values in force. Do not change them: see [Actor.Retune].
func (a *Actor) Preset() *presets.Preset { return a.preset }

// Retune gives a living actor a new version of its preset. Parameters that
// affect [presets.Wounds] keep their values, since the wounds so far were
// measured by them. An invalid preset changes nothing.
func (a *Actor) Retune(preset *presets.Preset) error {
	if err := preset.Validate(); err != nil {
		return fmt.Errorf("invalid preset: %w", err)
	}
	tuned := preset.Clone()
	for _, parameter := range tuned.Parameters() {
		if parameter.Affects == presets.Wounds {
			parameter.Copy(tuned, a.preset)
		}
	}
	tuned.Zones = a.preset.Zones
	a.preset = tuned
	for _, c := range a.components {
		c.retune(tuned)
	}
	return nil
}

// Canvas returns the wounds and their textures. It is nil for a character
// whose preset asks for no atlas, or that has no part to wound.
func (a *Actor) Canvas() *flay.Canvas { return a.canvas }

// Guts returns the strands, to draw, cut, grab or clear. The actor steps them.
func (a *Actor) Guts() *viscera.Scene { return a.guts }

// Tick returns the number of steps so far.
func (a *Actor) Tick() int { return a.tick }

// Digest returns a hash of the depths, areas, bone, masks and strands. Colours
// and parameters are no part of it. It rehashes only the wounds that changed.
func (a *Actor) Digest() uint64 {
	hash := fnv.Empty
	for _, c := range a.components {
		hash = hash.Component(c.tag(), c)
	}
	return uint64(hash)
}

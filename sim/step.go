package sim

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera"
)

// Step advances the actor by one tick, on the calling goroutine. It allocates
// nothing once warm.
func (a *Actor) Step() {
	a.beginStep()
	a.guts.Step()
	a.endStep()
}

func (a *Actor) beginStep() {
	c := a.characterOrNone()
	c.severing.movePieces(a)
	if a.guts.Len() == 0 {
		// Most of a crowd has no guts out, and should not pay for capsules.
		a.guts.SetBody(nil, nil)
		return
	}
	a.guts.SetBody(c.gutsJoints(c.pose), a.Colliders())
}

func (a *Actor) endStep() {
	a.tick++
	for _, c := range a.components {
		c.step(a)
	}
	a.events, a.pending = a.pending, a.events[:0]
}

// SetColliders gives the guts spheres and capsules to land on, from the next
// step until the next call. Keep them in the same order as they move, so that
// they sweep strands along. The list is copied, and a collider that is not
// finite counts as empty.
func (a *Actor) SetColliders(colliders []vec.Capsule) {
	a.obstacles = a.obstacles[:0]
	for _, capsule := range colliders {
		if !capsule.A.Finite() || !capsule.B.Finite() || !exact.Finite(capsule.Radius) {
			capsule = vec.Capsule{}
		}
		a.obstacles = append(a.obstacles, capsule)
	}
}

// Colliders returns all that the guts collide with: a character's own capsules
// if the preset asks for them, and then those of [Actor.SetColliders]. The list
// is valid until the next call or step.
func (a *Actor) Colliders() []vec.Capsule {
	a.colliders = a.colliders[:0]
	if a.character != nil && a.preset.Viscera.CollideBody {
		a.colliders = a.character.appendCapsules(a.colliders)
		a.colliders = a.character.trimCapsules(a.colliders)
	}
	a.colliders = append(a.colliders, a.obstacles...)
	return a.colliders
}

// Crowd steps many actors together, which fills the processor's vector lanes
// and, for a lot of strands, its cores. The result is that of stepping each
// alone. The zero value is ready to use, by one goroutine at a time.
type Crowd struct {
	batch  viscera.Batch
	scenes []*viscera.Scene
}

// Step advances each actor by one tick. No actor may be listed twice.
func (c *Crowd) Step(actors ...*Actor) {
	c.scenes = c.scenes[:0]
	for _, actor := range actors {
		actor.beginStep()
		c.scenes = append(c.scenes, actor.guts)
	}
	c.batch.Step(c.scenes...)
	for _, actor := range actors {
		actor.endStep()
	}
}

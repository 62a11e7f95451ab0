package sim

import (
	"slices"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/viscera"
)

// Teleport takes the place of [Actor.SetPose] for a jump: a respawn, a snap turn
// or a cut to another clip. Guts that hang come along at once, and nothing
// tears. Loose ones stay where they lie.
func (a *Actor) Teleport(pose mesh.Pose) error {
	if c := a.character; c != nil && c.checkPose(pose) == nil {
		from := c.gutsJoints(c.pose)
		if len(c.cuts()) > 0 {
			from = slices.Clone(from)
		}
		a.guts.Teleport(from, c.gutsJoints(pose))
	}
	return a.SetPose(pose)
}

// SetGround gives the actor's guts a plane or a grid of heights to land on, in
// place of the preset's floor. It holds from the next step until the next call,
// and is saved with the actor. An invalid ground changes nothing.
func (a *Actor) SetGround(ground viscera.Ground) error { return a.guts.SetGround(ground) }

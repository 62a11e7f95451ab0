package bind

import (
	"slices"
	"unique"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// mostBlows bounds an actor's history. The oldest that took off no part are forgotten.
const mostBlows = 256

// Weapon is a weapon with its name in the preset, if it has one.
type Weapon struct {
	presets.Weapon
	Name string
}

// pastBlow is what [Actor.Tune] needs to land a blow again.
type pastBlow struct {
	sim.RestBlow
	weapon Weapon
	tick   int
	// severs marks a cut, which has no weapon.
	severs, torn bool
	// pose is set if it took off a part, whose shape and fall follow from that.
	pose *mesh.Pose
}

// Shoot is that of the runtime, and remembers the blow.
func (a *Actor) Shoot(ray vec.Ray, weapon Weapon) sim.Impact {
	blow, lands := a.RestShot(ray)
	impact := a.Actor.Shoot(ray, weapon.Weapon)
	if lands {
		blow.Seed = 0 // as for the ray itself
		a.remember(pastBlow{RestBlow: blow, weapon: weapon}, impact.Severed)
	}
	return impact
}

// Slash is that of the runtime, and remembers the blow.
func (a *Actor) Slash(from, to vec.Ray, weapon Weapon) sim.Impact {
	blow, lands := a.RestSlash(from, to)
	impact := a.Actor.Slash(from, to, weapon.Weapon)
	if lands {
		blow.Seed = 0
		a.remember(pastBlow{RestBlow: blow, weapon: weapon}, impact.Severed)
	}
	return impact
}

// Strike is that of the runtime, and remembers the blow.
func (a *Actor) Strike(blow sim.RestBlow, weapon Weapon) sim.Impact {
	impact, err := a.Actor.Strike(blow, weapon.Weapon)
	Check(BadData, err)
	a.remember(pastBlow{RestBlow: blow, weapon: weapon}, impact.Severed)
	return impact
}

func (a *Actor) remember(blow pastBlow, tookAPart bool) {
	if len(a.history) == mostBlows {
		oldest := max(slices.IndexFunc(a.history, func(old pastBlow) bool { return old.pose == nil }), 0)
		a.history = slices.Delete(a.history, oldest, oldest+1)
	}
	blow.tick = a.Tick()
	blow.weapon.Name = unique.Make(blow.weapon.Name).Value() // the caller may own its bytes
	if pose := a.Pose(); tookAPart {
		blow.pose = &mesh.Pose{Joints: slices.Clone(pose.Joints), MorphWeights: slices.Clone(pose.MorphWeights)}
	}
	a.history = append(a.history, blow)
}

// landOn takes the weapon from the actor's own preset, if that has it.
func (b *pastBlow) landOn(actor *sim.Actor) {
	if b.severs {
		_ = actor.Sever(b.RestBlow, b.torn) // the new preset may not allow it
		return
	}
	weapon, err := actor.Preset().Weapon(b.weapon.Name)
	if err != nil {
		weapon = b.weapon.Weapon
	}
	_, _ = actor.Strike(b.RestBlow, weapon) // it may name the face of a cut that is no longer made
}

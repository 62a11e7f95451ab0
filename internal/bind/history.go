package bind

import (
	"slices"
	"unique"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/vec"
)

// mostBlows bounds an actor's history. The oldest are forgotten.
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
}

// Shoot is that of the runtime, and remembers the blow.
func (a *Actor) Shoot(ray vec.Ray, weapon Weapon) sim.Impact {
	if blow, lands := a.RestShot(ray); lands {
		blow.Seed = 0 // as for the ray itself
		a.remember(blow, weapon)
	}
	return a.Actor.Shoot(ray, weapon.Weapon)
}

// Slash is that of the runtime, and remembers the blow.
func (a *Actor) Slash(from, to vec.Ray, weapon Weapon) sim.Impact {
	if blow, lands := a.RestSlash(from, to); lands {
		blow.Seed = 0
		a.remember(blow, weapon)
	}
	return a.Actor.Slash(from, to, weapon.Weapon)
}

// Strike is that of the runtime, and remembers the blow.
func (a *Actor) Strike(blow sim.RestBlow, weapon Weapon) sim.Impact {
	impact, err := a.Actor.Strike(blow, weapon.Weapon)
	Check(BadData, err)
	a.remember(blow, weapon)
	return impact
}

func (a *Actor) remember(blow sim.RestBlow, weapon Weapon) {
	if len(a.history) == mostBlows {
		a.history = slices.Delete(a.history, 0, 1)
	}
	weapon.Name = unique.Make(weapon.Name).Value() // the caller may own its bytes
	a.history = append(a.history, pastBlow{RestBlow: blow, weapon: weapon, tick: a.Tick()})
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
	_, err = actor.Strike(b.RestBlow, weapon)
	Check(Internal, err)
}

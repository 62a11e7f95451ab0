package sim

import (
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/viscera"
)

// Spill lets out strands of gut. Scripts seed a spill with the preset's
// Viscera.Seed plus the number of their earlier spills.
//
// If the preset has guts follow joints, a character's hang from the spill's
// joint when it is Attached, and otherwise from the closest one. The actor
// fills in JointTransform. A spill from a point that is not finite does nothing.
func (a *Actor) Spill(spill viscera.Spill) {
	if !spill.Origin.Finite() {
		return
	}
	if a.character != nil && a.preset.Viscera.FollowJoints {
		a.character.attach(&spill)
	} else {
		spill.Attached = false
	}
	a.guts.Spill(spill)
}

// Spill describes count strands leaving the body at the spot.
func (s Spot) Spill(count int, seed uint32) viscera.Spill {
	return viscera.Spill{Origin: s.Position, Direction: s.Normal, Count: count, Seed: seed, Attached: true, Joint: s.Joint}
}

// spillIfDeep reports, and notes in the impact, whether this is the blow that opens the belly.
func (a *Actor) spillIfDeep(impact *Impact) bool {
	settings := &a.preset.Viscera
	deepEnough := settings.AutoSpillDepthMM > 0 && impact.DepthMM >= settings.AutoSpillDepthMM
	opened, spot := deepEnough && impact.Region == tissue.Torso, impact.Spot
	if a.anatomy() != nil {
		opened, spot = a.opensBelly(impact, deepEnough), impact.bowel
	}
	if a.autoSpilled || !opened || a.characterOrNone().owner > 0 {
		return false
	}
	a.autoSpilled, impact.Spilled, impact.SpilledAt = true, true, spot
	a.Spill(spot.Spill(settings.AutoSpillCount, settings.Seed))
	a.pending = append(a.pending, Event{Kind: Spilled, Spot: spot, Region: tissue.Torso})
	return true
}

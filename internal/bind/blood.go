package bind

import "github.com/flaybench/flaybench/sim/blood"

// Landings returns the blood that reached the ground in the last [Step] or [Advance].
func (a *Actor) Landings() []blood.Landing { return a.landings }

// forgetEvents begins a frame's lists.
func (a *Actor) forgetEvents() { a.events, a.landings = a.events[:0], a.landings[:0] }

// noteEvents adds those of the step that the actor has just taken.
func (a *Actor) noteEvents() {
	a.events, a.landings = append(a.events, a.Actor.Events()...), append(a.landings, a.BloodLandings()...)
}

// trailsBody reports whether the actor has anything that is drawn in world space, but must keep up with its skin.
func (a *Actor) trailsBody() bool { return a.Guts().Len() > 0 || a.BloodStats().MLPerSecond > 0 }

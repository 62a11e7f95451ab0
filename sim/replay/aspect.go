package replay

import (
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
)

// An aspect is the share of a replay that one track runs: what happens to it, and its log.
type aspect interface {
	// narrow returns the preset for the track's actors, which need no more than the aspect.
	narrow(preset *presets.Preset) *presets.Preset
	// redo says whether a change of scene needs new actors, or the old ones run again.
	redo(c change) (newActor, rerun bool)
	// follow takes its input from the script and from the log of the wounds,
	// and returns the first tick on which that has changed.
	follow(script []action, wounds *track) (tick int, changed bool)

	// apply makes the events of the actor's tick happen, and logs them if asked.
	apply(scene *Scene, actor *sim.Actor, log bool) effort
	// sample logs the state at the actor's tick.
	sample(actor *sim.Actor)
	// forgetAfter cuts the log back to a playhead.
	forgetAfter(tick int)

	// show copies the aspect from the track's own actor to the one that is drawn.
	show(own, shown *sim.Actor) error
	// record adds the log to a recording, after those of earlier tracks.
	record(r *Recording, last *sim.Actor)
}

// The tracks, in the order that they are hashed. The others depend on the first alone.
const (
	woundTrack = iota
	gutsTrack
)

// follower is what the aspects have in common that run what a [woundAspect] logs, on an actor that takes no wounds.
type follower struct{ actions []action }

// catchUp keeps as much as the wounds have left alone up to a playhead. What lies
// beyond is judged once their log gets there.
func (f *follower) catchUp(logged []action, known int) (tick int, changed bool) {
	judged, _ := split(f.actions, actionTick, known)
	tick, changed = firstChange(judged, logged, actionTick, action.equal)
	if changed {
		f.actions = append(f.actions[:0], logged...)
	}
	return tick, changed
}

func (f *follower) perform(scene *Scene, actor *sim.Actor) {
	for _, next := range during(f.actions, actionTick, actor.Tick()) {
		scene.perform(actor, next)
	}
}

// newAspects ends with blood, if that flows.
func newAspects(preset *presets.Preset) []aspect {
	aspects := []aspect{woundTrack: &woundAspect{}, gutsTrack: &gutsAspect{}}
	if preset.Blood.Flow {
		aspects = append(aspects, &bloodAspect{})
	}
	return aspects
}

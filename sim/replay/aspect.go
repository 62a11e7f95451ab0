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
	// follow takes its input from the script and from the logs of earlier tracks,
	// and returns the first tick on which that has changed.
	follow(script []action, earlier []*track) (tick int, changed bool)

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

// The tracks, in the order that they run and are hashed. Each depends only on those before it.
const (
	woundTrack = iota
	gutsTrack
)

// newAspects ends with blood, if that flows.
func newAspects(preset *presets.Preset) []aspect {
	aspects := []aspect{woundTrack: &woundAspect{}, gutsTrack: &gutsAspect{}}
	if preset.Blood.Flow {
		aspects = append(aspects, &bloodAspect{})
	}
	return aspects
}

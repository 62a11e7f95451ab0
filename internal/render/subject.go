package render

import (
	"slices"

	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
)

// Subject is a moment of a replay. Drawing brings the actor's textures up to
// date, so nobody else may use the actor meanwhile.
type Subject struct {
	Actor *sim.Actor
	// Model is nil for a slab.
	Model *model.Model
	// Script and Tick say where the action is, so that a camera can frame it
	// without trembling as things move.
	Script *script.Script
	Tick   int
}

// SubjectOf returns the moment at a player's playhead.
func SubjectOf(player *replay.Player) Subject {
	scene := player.Scene()
	return Subject{Actor: player.Actor(), Model: scene.Model, Script: scene.Script, Tick: player.Tick()}
}

// HomeFraming returns the framing that shows most of what a script does.
func HomeFraming(s *script.Script) Framing {
	spills := slices.ContainsFunc(s.Events, func(e script.Event) bool { return e.Type == script.Spill })
	wounds := slices.ContainsFunc(s.Events, func(e script.Event) bool { return e.Type.Wounds() })
	switch {
	case s.Target.Model != "":
		return FrameCharacter
	case spills && !wounds:
		return FrameGuts
	}
	return FrameSlab
}

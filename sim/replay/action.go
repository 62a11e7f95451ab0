package replay

import (
	"cmp"
	"slices"

	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/internal/liquid"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/script"
)

// action is an event with all that it needs to know of what came before, so
// that it can be performed on an actor that has no wounds.
type action struct {
	*script.Event
	// earlierSpills counts those of the script.
	earlierSpills uint32
	// wound is where a spill at a wound or an aim starts.
	wound sim.Spot
	// automatic marks the spill that a deep wound causes; Event is then the blow.
	automatic bool
	// pieces, unless it is zero, stands in for Event.
	pieces pieceChange
	// opened, unless it is nil, stands in for Event too. It is a wound that begins to bleed.
	opened *liquid.Wound
	// motion is the body's after a play or a move. It follows from the events so far.
	motion *mesh.Motion
}

// actionsOf lists a script's events in the order that they apply.
func actionsOf(s *script.Script) []action {
	actions := actionsAmong(s, func(*script.Event) bool { return true })
	var spills uint32
	for i := range actions {
		if actions[i].Type == script.Spill {
			actions[i].earlierSpills = spills
			spills++
		}
	}
	return actions
}

func actionsAmong(s *script.Script, wanted func(*script.Event) bool) (actions []action) {
	for i := range s.Events {
		if wanted(&s.Events[i]) {
			actions = append(actions, action{Event: &s.Events[i]})
		}
	}
	slices.SortStableFunc(actions, func(a, b action) int { return cmp.Compare(a.Tick, b.Tick) })
	return actions
}

func actionTick(a action) int { return a.Tick }

func (a action) equal(other action) bool {
	if a.opened != nil || other.opened != nil {
		return a.opened != nil && other.opened != nil && a.Tick == other.Tick && *a.opened == *other.opened
	}
	sameEvent := a.Event == other.Event || a.Equal(*other.Event)
	return sameEvent && a.earlierSpills == other.earlierSpills && a.wound == other.wound && a.automatic == other.automatic &&
		a.pieces == other.pieces
}

// locate finds the wound or the aim that a spill starts at. Without a wound, nothing happens.
func (a *action) locate(actor *sim.Actor) (happens bool) {
	switch {
	case a.Type != script.Spill:
	case a.AtWound:
		a.wound, happens = actor.LatestWound()
		return happens
	case a.Aim.At != "":
		var err error
		a.wound, _, err = actor.Locate(a.Aim)
		return err == nil
	}
	return true
}

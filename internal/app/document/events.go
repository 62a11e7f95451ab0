package document

import (
	"slices"

	"github.com/flaybench/flaybench/sim/script"
)

// newScriptTicks is ten seconds.
const newScriptTicks = 600

func blankScript(target script.Target) *script.Script {
	return &script.Script{Target: target, Ticks: newScriptTicks}
}

// insert adds an event so that it applies after the others of its tick, and a
// script that was in order of ticks stays so.
func insert(s *script.Script, event script.Event) {
	at := len(s.Events)
	for at > 0 && s.Events[at-1].Tick > event.Tick {
		at--
	}
	s.Events = slices.Insert(s.Events, at, event)
}

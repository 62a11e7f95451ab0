package timeline

import (
	"maps"
	"slices"
	"weak"

	"github.com/flaybench/flaybench/sim/script"
)

// selection is a choice among the events of one version of a script.
type selection struct {
	script  *script.Script
	indices []int // rising
}

func (s selection) empty() bool { return len(s.indices) == 0 }

func (s selection) has(index int) bool {
	_, found := slices.BinarySearch(s.indices, index)
	return found
}

// where returns the selection of the events that pass a test.
func (s selection) where(test func(index int, event *script.Event) bool) selection {
	chosen := selection{script: s.script}
	for i := range s.script.Events {
		if test(i, &s.script.Events[i]) {
			chosen.indices = append(chosen.indices, i)
		}
	}
	return chosen
}

func (s selection) only(indices ...int) selection { return selection{s.script, indices} }

func (s selection) events() []script.Event {
	events := make([]script.Event, len(s.indices))
	for i, index := range s.indices {
		events[i] = s.script.Events[index]
	}
	return events
}

// ticks returns the first and last tick of a selection that is not empty.
func (s selection) ticks() (first, last int) {
	first = script.MaxTicks
	for _, index := range s.indices {
		tick := s.script.Events[index].Tick
		first, last = min(first, tick), max(last, tick)
	}
	return first, last
}

// beneath returns the next of the events that are drawn on the same spot as one, going round.
func (s selection) beneath(index int) int {
	top := &s.script.Events[index]
	pile := s.where(func(_ int, e *script.Event) bool { return e.Tick == top.Tick && laneOf(e.Type) == laneOf(top.Type) }).indices
	return pile[(slices.Index(pile, index)+1)%len(pile)]
}

// shifted returns the script's events in order of ticks, with the selected ones
// moved, or else copied, by some ticks; and where those now are. On each tick
// they come after the events that were there.
func (s selection) shifted(ticks int, copied bool) (events []script.Event, indices []int) {
	staying := s.where(func(i int, _ *script.Event) bool { return copied || !s.has(i) }).events()
	moving := s.events()
	for _, list := range [][]script.Event{staying, moving} {
		slices.SortStableFunc(list, func(a, b script.Event) int { return a.Tick - b.Tick })
	}
	for _, event := range moving {
		for event.Tick += ticks; len(staying) > 0 && staying[0].Tick <= event.Tick; staying = staying[1:] {
			events = append(events, staying[0])
		}
		indices, events = append(indices, len(events)), append(events, event)
	}
	return append(events, staying...), indices
}

// selections keeps a selection for each version of a script that undo can still reach.
type selections struct {
	selection
	past map[weak.Pointer[script.Script]][]int
}

// follow moves on to another version of the script. What was selected in that
// one before is selected again; in a new one, nothing is.
func (s *selections) follow(current *script.Script) {
	if current == s.script {
		return
	}
	if s.past == nil {
		s.past = map[weak.Pointer[script.Script]][]int{}
	}
	maps.DeleteFunc(s.past, func(version weak.Pointer[script.Script], _ []int) bool { return version.Value() == nil })
	s.past[weak.Make(s.script)] = s.indices
	s.selection = selection{current, s.past[weak.Make(current)]}
}

package scene

import (
	"context"
	"fmt"

	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/viscera"
)

const (
	ticksPerKey = 2
	// maxNodeKeys bounds the number of a spill's keys times that of its nodes.
	maxNodeKeys = 4_000_000
)

// Spill is how the strands at a playhead came to be where they are.
type Spill struct {
	// ticks holds the playhead of each key, and seconds its time in the clip.
	ticks   []int
	seconds []float32
	strands []track
}

// FirstTick returns the playhead at which the animation starts.
func (s *Spill) FirstTick() int { return s.ticks[0] }

// RecordSpill plays the guts up to the playhead again, and leaves it there. It
// returns nil if there are none.
func RecordSpill(ctx context.Context, player *replay.Player, progress func(fraction float32)) (*Spill, error) {
	last, guts := player.Tick(), player.Actor().Guts()
	if guts.Len() == 0 {
		return nil, nil
	}
	spill, nodes := &Spill{strands: make([]track, guts.Len())}, 0
	for i := range spill.strands {
		spill.strands[i] = newTrack(guts.Strand(i))
		nodes += len(guts.Strand(i).Nodes())
	}
	first := afterLastClear(player.Scene().Script, last)
	var sheet viscera.Mesh
	// The keys are counted back from the playhead, which must be one.
	for tick := first + (last-first)%ticksPerKey; tick <= last; tick += ticksPerKey {
		if err := player.Seek(ctx, tick); err != nil {
			return nil, err
		}
		progress(float32(tick-first) / float32(max(last-first, 1)))
		guts = player.Actor().Guts()
		if guts.Len() == 0 {
			continue
		}
		if len(spill.ticks) == 0 && nodes*((last-tick)/ticksPerKey+1) > maxNodeKeys {
			return nil, fmt.Errorf("the spill is too long to bake: %d nodes can be baked for %d ticks, "+
				"and these have been out for %d; choose an earlier tick",
				nodes, maxNodeKeys/nodes*ticksPerKey, last-tick)
		}
		spill.ticks = append(spill.ticks, tick)
		spill.seconds = append(spill.seconds, secondsAt(tick-spill.FirstTick()))
		for i := range guts.Len() {
			guts.Sheet(i, &sheet)
			spill.strands[i].record(guts.Strand(i), &sheet)
		}
	}
	return spill, nil
}

// afterLastClear returns the first playhead from which strands keep their numbers.
func afterLastClear(s *script.Script, playhead int) (first int) {
	for _, event := range s.Events {
		if event.Type == script.Clear && event.Tick < playhead {
			first = max(first, event.Tick+1)
		}
	}
	return first
}

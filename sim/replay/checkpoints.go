package replay

import (
	"slices"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/internal/snapshot"
)

// effort is the rough cost of some ticks, in units of an idle one.
type effort int

const (
	idleEffort     effort = 1
	bleedingEffort effort = 3   // for a tick with a wound that bleeds
	strandEffort   effort = 50  // for a tick with guts out
	blowEffort     effort = 125 // for each hit or shot
	firstSpacing   effort = 1000
)

type checkpoint struct {
	tick  int
	state *snapshot.Actor
}

func checkpointOf(actor *sim.Actor) checkpoint {
	c := checkpoint{actor.Tick(), new(snapshot.Actor)}
	actor.Internal(bridge.Key{}).Keep(c.state)
	return c
}

func checkpointTick(c checkpoint) int { return c.tick }

// checkpoints holds snapshots about evenly apart in the effort of getting
// from one to the next. Past its cap it keeps every other one.
type checkpoints struct {
	list     []checkpoint // in order of ticks; the first is at tick 0 and stays
	capBytes int
	thinned  int    // how often, each of which doubles the spacing
	effort   effort // since the last in the list
}

// nearest returns the last checkpoint at or before a tick.
func (c *checkpoints) nearest(tick int) checkpoint {
	upTo, _ := split(c.list, checkpointTick, tick+1)
	return upTo[len(upTo)-1]
}

// pass notes the effort of a tick, after which it may keep the actor.
func (c *checkpoints) pass(actor *sim.Actor, spent effort) {
	c.effort += spent
	if c.effort >= firstSpacing<<c.thinned {
		c.add(actor)
	}
}

// add does nothing unless the actor is past the last checkpoint.
func (c *checkpoints) add(actor *sim.Actor) {
	if c.capBytes == 0 || actor.Tick() <= c.list[len(c.list)-1].tick {
		return
	}
	c.list = append(c.list, checkpointOf(actor))
	c.effort = 0
	c.thin()
}

func (c *checkpoints) thin() {
	for len(c.list) > 1 && c.bytes() > c.capBytes {
		kept := c.list[:0]
		for i := 0; i < len(c.list); i += 2 {
			kept = append(kept, c.list[i])
		}
		clear(c.list[len(kept):])
		c.list = kept
		c.thinned = min(c.thinned+1, 20)
	}
}

func (c *checkpoints) bytes() (total int) {
	for _, point := range c.list {
		total += point.state.Bytes()
	}
	return total
}

// forgetAfter drops the checkpoints past a tick.
func (c *checkpoints) forgetAfter(tick int) {
	kept, _ := split(c.list, checkpointTick, tick+1)
	c.list = slices.Delete(c.list, len(kept), len(c.list))
	c.effort = 0
	if tick == 0 {
		c.thinned = 0
	}
}

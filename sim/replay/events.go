package replay

import (
	"cmp"
	"slices"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera"
)

// inOrder lists a script's events in the order that they apply.
func inOrder(s *script.Script) []*script.Event {
	events := make([]*script.Event, len(s.Events))
	for i := range events {
		events[i] = &s.Events[i]
	}
	slices.SortStableFunc(events, func(a, b *script.Event) int { return cmp.Compare(a.Tick, b.Tick) })
	return events
}

func eventTick(e *script.Event) int { return e.Tick }

func weaponOf(e *script.Event, preset *presets.Preset) presets.Weapon {
	if e.Weapon != "" {
		weapon, _ := preset.Weapon(e.Weapon) // an unknown one was refused with the scene
		return weapon
	}
	radiusMM := e.Radius
	if e.RadiusInUV {
		radiusMM *= preset.Flay.MMPerUnit
	}
	return presets.Weapon{Wound: flay.Wound{RadiusMM: radiusMM, DepthMM: e.DepthMM}}
}

// strike applies a hit or a shot.
func strike(actor *sim.Actor, e *script.Event) sim.Impact {
	weapon := weaponOf(e, actor.Preset())
	ray := vec.Ray{Origin: e.Origin, Direction: e.Direction}
	// A radius in UV units would not survive the way through millimetres to the bit.
	inUV := e.Weapon == "" && e.RadiusInUV
	switch {
	case e.Type == script.Hit && e.Dragged:
		return actor.HitAlong(e.UV, e.EndUV, weapon)
	case e.Type == script.Hit && inUV:
		return actor.Dig(e.UV, e.Radius, e.DepthMM)
	case e.Type == script.Hit:
		return actor.Hit(e.UV, weapon)
	case e.Dragged:
		return actor.Slash(ray, vec.Ray{Origin: e.Origin, Direction: e.EndDirection}, weapon)
	case inUV:
		if spot, ok := actor.Pick(ray); ok {
			return actor.Dig(spot.UV, e.Radius, e.DepthMM)
		}
		return sim.Impact{}
	default:
		return actor.Shoot(ray, weapon)
	}
}

// order is something that happens to the guts, with all that it needs to know of
// the wounds.
type order struct {
	*script.Event
	// automatic marks the spill that a deep wound causes; Event is then the blow.
	automatic bool
	wound     sim.Spot
	// earlierSpills counts those of the script.
	earlierSpills uint32
}

func orderTick(o order) int { return o.Tick }

func (o order) equal(other order) bool {
	return o.Equal(*other.Event) && o.automatic == other.automatic && o.wound == other.wound && o.earlierSpills == other.earlierSpills
}

func (o order) apply(actor *sim.Actor) {
	guts, settings := actor.Guts(), &actor.Preset().Viscera
	switch {
	case o.automatic:
		actor.Spill(o.wound.Spill(settings.AutoSpillCount, settings.Seed))
	case o.Type == script.Spill:
		actor.Spill(o.spill(settings.Seed))
	case o.Type == script.Clear:
		guts.Clear()
	case o.Type == script.CutStrand:
		guts.CutSegment(o.Strand, o.Index)
	case o.Type == script.CutLink:
		guts.CutLink(o.Strand, o.Index)
	case o.Type == script.Grab:
		guts.Grab(o.Strand, o.Index, o.To)
	case o.Type == script.Release:
		guts.Release()
	}
}

func (o order) spill(presetSeed uint32) viscera.Spill {
	seed := presetSeed + o.earlierSpills
	if o.HasSeed {
		seed = o.Seed
	}
	spill := viscera.Spill{Origin: o.Origin, Direction: o.Direction, Count: o.Count, Seed: seed}
	if o.AtWound {
		spill = o.wound.Spill(o.Count, seed)
	}
	spill.AnchorEvery = o.AnchorEvery
	return spill
}

// split divides a list in order of ticks into the items before a tick and the rest.
func split[T any](items []T, tickOf func(T) int, tick int) (before, rest []T) {
	index, _ := slices.BinarySearchFunc(items, tick, func(item T, tick int) int { return cmp.Compare(tickOf(item), tick) })
	return items[:index], items[index:]
}

// during returns the items of one tick.
func during[T any](items []T, tickOf func(T) int, tick int) []T {
	_, rest := split(items, tickOf, tick)
	within, _ := split(rest, tickOf, tick+1)
	return within
}

// firstChange returns the first tick on which two lists in order of ticks differ.
func firstChange[T any](a, b []T, tickOf func(T) int, equal func(T, T) bool) (tick int, changed bool) {
	same := 0
	for same < min(len(a), len(b)) && equal(a[same], b[same]) {
		same++
	}
	tick = script.MaxTicks
	for _, list := range [...][]T{a, b} {
		if same < len(list) {
			tick, changed = min(tick, tickOf(list[same])), true
		}
	}
	return tick, changed
}

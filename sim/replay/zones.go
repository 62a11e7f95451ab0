package replay

import (
	"errors"
	"fmt"
	"slices"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/base/suggest"
	"github.com/flaybench/flaybench/internal/kernel/anatomy"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/tissue"
)

// zoneLog holds how each hit left the zones that it changed.
type zoneLog []zoneChange

type zoneChange struct {
	// hit is an index into the hits.
	hit  int
	zone string
	anatomy.ZoneWounds
}

// note compares an actor's zones with the log, after a hit.
func (l *zoneLog) note(hit int, actor *sim.Actor, before []anatomy.ZoneWounds) {
	for zone, old := range before {
		if wounds := actor.Canvas().Internal(bridge.Key{}).ZoneWounds(zone); wounds != old {
			*l = append(*l, zoneChange{hit, actor.Internal(bridge.Key{}).Anatomy().Zones()[zone].Name, wounds})
		}
	}
}

// keep forgets all but the first hits.
func (l *zoneLog) keep(hits int) { *l, _ = split(*l, func(c zoneChange) int { return c.hit }, hits) }

func appendZoneWounds(wounds []anatomy.ZoneWounds, actor *sim.Actor) []anatomy.ZoneWounds {
	if fitted := actor.Internal(bridge.Key{}).Anatomy(); fitted != nil {
		for zone := range fitted.Zones() {
			wounds = append(wounds, actor.Canvas().Internal(bridge.Key{}).ZoneWounds(zone))
		}
	}
	return wounds
}

// Zones lists the zones that were wounded, in the preset's order. Only fitted anatomy has any.
func (r *Recording) Zones() []string {
	return slices.DeleteFunc(r.Scene.Preset.ZoneNames(), func(zone string) bool {
		return !slices.ContainsFunc(r.zones, func(c zoneChange) bool { return c.zone == zone })
	})
}

// InZone returns the recording with its wounds held to one zone, or with "" as it
// is. It has only the hits that landed on the zone or changed it, and numbers
// them among themselves. Guts and digests stay those of the whole.
func (r *Recording) InZone(zone string) *Recording {
	if zone == "" {
		return r
	}
	held := *r
	held.Samples, held.Hits = slices.Clone(r.Samples), nil
	held.Pieces = slices.DeleteFunc(slices.Clone(r.Pieces), func(p Piece) bool { return p.Zone != zone })
	cutAt := func(tick int) bool {
		return slices.ContainsFunc(held.Pieces, func(p Piece) bool { return p.Tick == tick })
	}
	held.Marks = slices.DeleteFunc(slices.Clone(r.Marks), func(m Mark) bool {
		return m.Kind == sim.BoneExposed || m.Kind == sim.Severed && !cutAt(m.Tick)
	})
	changes := slices.DeleteFunc(slices.Clone(r.zones), func(c zoneChange) bool { return c.zone != zone })

	var wounds anatomy.ZoneWounds
	playhead := 0
	for index, hit := range r.Hits {
		changed := len(changes) > 0 && changes[0].hit == index
		if !changed && hit.Zone != zone {
			continue
		}
		playhead = held.holdSamples(playhead, hit.Event.Tick+1, &wounds)
		hit.BoneReached = changed && changes[0].BoneReached && !wounds.BoneReached
		hit.Severed = hit.Severed && cutAt(hit.Event.Tick)
		if changed {
			wounds, changes = changes[0].ZoneWounds, changes[1:]
		}
		hit.ExposedMM2 = [tissue.LayerCount]float32(wounds.ExposedMM2[:])
		held.Hits = append(held.Hits, hit)
		if hit.BoneReached {
			held.Marks = append(held.Marks, Mark{hit.Event.Tick, sim.BoneExposed, 1})
		}
	}
	held.holdSamples(playhead, len(held.Samples), &wounds)
	slices.SortStableFunc(held.Marks, func(a, b Mark) int { return a.Tick - b.Tick })
	return &held
}

// holdSamples gives the samples from one playhead up to another a zone's figures, and returns the latter.
func (r *Recording) holdSamples(from, to int, wounds *anatomy.ZoneWounds) int {
	var woundedMM2 float32
	for _, areaMM2 := range wounds.ExposedMM2 {
		woundedMM2 += areaMM2
	}
	for i := range r.Samples[from:to] {
		sample := &r.Samples[from+i]
		sample.ExposedMM2, sample.WoundedMM2, sample.DepthMM = [tissue.LayerCount]float32(wounds.ExposedMM2[:]), woundedMM2, wounds.DepthMM
	}
	return to
}

// CheckZone refuses a name, other than "", to which the scene's measures cannot be held.
func (s Scene) CheckZone(zone string) error {
	if zone != "" && (!s.Preset.Anatomy.Fitted || s.Model == nil && s.Script.Target.Zone == "") {
		return errors.New("zones need a preset with anatomy.fitted, and a model or a slab with a zone")
	}
	return s.checkZoneName(zone)
}

func (s Scene) checkZoneName(zone string) error {
	if names := s.Preset.ZoneNames(); zone != "" && !slices.Contains(names, zone) {
		return errors.New(suggest.Unknown("zone", zone, names))
	}
	return nil
}

// checkZones finds the zones that the script names and the preset lacks.
func (s Scene) checkZones() error {
	if err := s.checkZoneName(s.Script.Target.Zone); err != nil {
		return fmt.Errorf("target.zone: %w", err)
	}
	for i, e := range s.Script.Expectations {
		if err := s.checkZoneName(e.Zone); err != nil {
			return fmt.Errorf("expectation %d: zone: %w", i+1, err)
		}
	}
	return nil
}

package bind

import (
	"slices"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/vec"
)

// mostTicksRelived bounds the work of making an actor anew. Older blows all land at its start.
const mostTicksRelived = 3600 * sim.TicksPerSecond

// Tune gives an actor the whole of a preset. Where a living one can't follow, it
// is made anew from its script or its blows, and the result is true. A slab without
// a script is only retuned.
func (a *Actor) Tune(preset *presets.Preset) (remade bool) {
	if a.drawing != nil {
		preset = perPixel(preset)
	}
	if a.script != nil {
		Check(BadArgument, a.script.Scene().Script.CheckWeapons(preset))
	}
	if a.model == nil && a.script == nil || woundAlike(preset, a.Preset()) {
		a.Retune(preset)
		return false
	}
	if a.maskBuffer != nil {
		a.maskBuffer.requireRoom(preset)
	}
	fresh := a.create.under(preset)
	if a.script == nil {
		a.reliveBlows(fresh)
	} else {
		a.reliveScript(fresh)
	}
	a.copyPartKinds(fresh)
	a.copyPieces(fresh)
	fresh.SetColliders(a.obstacles)
	a.replace(fresh)
	return true
}

// woundAlike reports whether two presets agree in all that [sim.Actor.Retune] leaves as it was.
func woundAlike(a, b *presets.Preset) bool {
	differs := func(p presets.Parameter) bool { return p.Affects == presets.Wounds && p.Differs(a, b) }
	return presets.Internal(bridge.Key{}).SameZones(a, b) && !slices.ContainsFunc(a.Parameters(), differs)
}

// reliveBlows lands each blow at its own tick, on which its pattern and its blood depend.
func (a *Actor) reliveBlows(fresh *sim.Actor) {
	guts, err := a.Guts().AppendBinary(nil)
	Check(Internal, err)
	Check(Internal, fresh.Guts().UnmarshalBinary(guts)) // for their ground, on which pieces land
	Check(Internal, fresh.SetPose(a.Pose()))
	skipped := max(a.Tick()-mostTicksRelived, 0)
	waitFor := func(tick int) {
		fresh.Guts().Clear() // the old ones take their place
		if fresh.Tick() < tick-skipped {
			fresh.Step() // in the pose of a cut, or its piece would be flung towards the present one
			Check(Internal, fresh.SetPose(a.Pose()))
		}
		for fresh.Tick() < tick-skipped {
			fresh.Step()
		}
	}
	for i := range a.history {
		blow := &a.history[i]
		waitFor(blow.tick)
		if blow.pose != nil {
			Check(Internal, fresh.SetPose(*blow.pose))
		}
		blow.landOn(fresh)
	}
	waitFor(a.Tick())
	Check(Internal, fresh.SetPose(a.Pose()))
	Check(Internal, fresh.Guts().UnmarshalBinary(guts))
	for i := range a.history {
		a.history[i].tick -= skipped
	}
}

func (a *Actor) reliveScript(fresh *sim.Actor) {
	for blows := a.history; ; fresh.Step() {
		for ; len(blows) > 0 && blows[0].tick <= fresh.Tick(); blows = blows[1:] {
			blows[0].landOn(fresh)
		}
		if fresh.Tick() == min(a.Tick(), mostTicksRelived) {
			return
		}
		Check(BadArgument, a.script.Apply(fresh))
	}
}

// copyPartKinds carries over what the game has changed, where the new preset allows it.
func (a *Actor) copyPartKinds(fresh *sim.Actor) {
	if a.model == nil {
		return
	}
	for index, part := range a.Mesh().Parts() {
		if kind := a.PartKind(index); kind != part.Kind && a.Preset().Character.AtlasVersion == fresh.Preset().Character.AtlasVersion {
			_ = fresh.SetPartKind(index, kind)
		}
	}
}

// showPerPixel moves the actor's whole state into one with the per-pixel look.
func (a *Actor) showPerPixel() {
	if a.Preset().Flay.PerPixel {
		return
	}
	fresh := a.create.under(perPixel(a.Preset()))
	saved, err := a.MarshalBinary()
	Check(Internal, err)
	Check(Internal, fresh.UnmarshalBinary(saved))
	a.replace(fresh)
}

func (a *Actor) replace(fresh *sim.Actor) {
	a.Actor = fresh
	if a.drawing != nil {
		a.drawing.follow(fresh)
	}
}

// SetColliders is that of the runtime, and outlasts [Actor.Tune].
func (a *Actor) SetColliders(colliders []vec.Capsule) {
	a.obstacles = append(a.obstacles[:0], colliders...)
	a.Actor.SetColliders(colliders)
}

package replay

import (
	"cmp"
	"slices"

	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/internal/fnv"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/viscera"
)

// Recording is what happened in a whole replay. Treat it as read-only.
type Recording struct {
	Scene Scene
	// Samples holds the state at each playhead, from 0 to the script's length.
	Samples []Sample
	// Hits has one entry for each hit or shot, in the order applied.
	Hits []Hit
	// Marks lists bone, spills and tears, in order of ticks.
	Marks []Mark
	// CanvasDigest covers the last depths alone, and GutsDigest the last positions.
	CanvasDigest, GutsDigest uint64

	canvas canvasSummary
}

// Sample is the state at one playhead, in figures.
type Sample struct {
	// ExposedMM2 is the wounded surface that shows each [tissue.Layer]. Intact
	// skin is not counted.
	ExposedMM2 [tissue.LayerCount]float32
	WoundedMM2 float32
	// DepthMM is that of the deepest wound.
	DepthMM float32
	Guts    viscera.Stats
	// Digest is [sim.Actor.Digest].
	Digest uint64
}

// Hit is a hit or a shot of the script, with what it did.
type Hit struct {
	Event *script.Event
	sim.Impact
	// ExposedMM2 is as in [Sample], just after this hit.
	ExposedMM2 [tissue.LayerCount]float32
}

func hitTick(h Hit) int { return h.Event.Tick }

// Mark says how often one kind of thing happened during a tick. It shows from
// playhead Tick + 1 on.
type Mark struct {
	Tick  int
	Kind  sim.EventKind
	Count int
}

func markTick(m Mark) int { return m.Tick }

// newRecording copies out the logs of a player whose scouts are at the end.
func newRecording(p *Player) *Recording {
	r := &Recording{
		Scene:        p.scene,
		Samples:      make([]Sample, p.scene.Script.Ticks+1),
		Hits:         slices.Clone(p.wounds.hits),
		CanvasDigest: uint64(fnv.Empty),
		GutsDigest:   p.gutsTrack.scout.Guts().Digest(),
	}
	if canvas := p.woundTrack.scout.Canvas(); canvas != nil {
		r.CanvasDigest, r.canvas = canvas.Digest(), canvasSummary{canvas.Areas(), canvas.WoundedMM2(), canvas.BoneTexels()}
	}
	for tick := range r.Samples {
		wounds, guts := &p.wounds.samples[tick], &p.guts.samples[tick]
		digest := fnv.Hash(wounds.digest).Part(fnv.Guts, guts)
		r.Samples[tick] = Sample{wounds.exposedMM2, wounds.woundedMM2, wounds.depthMM, guts.Stats, uint64(digest)}
	}
	for _, hit := range r.Hits {
		if hit.BoneReached {
			r.Marks = append(r.Marks, Mark{hitTick(hit), sim.BoneExposed, 1})
		}
		if hit.Spilled {
			r.Marks = append(r.Marks, Mark{hitTick(hit), sim.Spilled, 1})
		}
	}
	r.Marks = append(r.Marks, p.guts.tears...)
	slices.SortStableFunc(r.Marks, func(a, b Mark) int { return cmp.Compare(a.Tick, b.Tick) })
	return r
}

// At returns the sample at a playhead, which is limited to the script's length.
func (r *Recording) At(tick int) Sample { return r.Samples[min(max(tick, 0), len(r.Samples)-1)] }

// FirstTick returns the tick during which something first happened.
func (r *Recording) FirstTick(kind sim.EventKind) (tick int, found bool) {
	if index := slices.IndexFunc(r.Marks, func(m Mark) bool { return m.Kind == kind }); index >= 0 {
		return r.Marks[index].Tick, true
	}
	return 0, false
}

// FirstDivergence returns the first tick after whose step the recordings'
// digests are not all equal. One that has ended keeps its last digest.
func FirstDivergence(recordings ...*Recording) (tick int, found bool) {
	playheads := 0
	for _, r := range recordings {
		playheads = max(playheads, len(r.Samples))
	}
	for playhead := 1; playhead < playheads; playhead++ {
		first := recordings[0].At(playhead).Digest
		if slices.ContainsFunc(recordings[1:], func(r *Recording) bool { return r.At(playhead).Digest != first }) {
			return playhead - 1, true
		}
	}
	return 0, false
}

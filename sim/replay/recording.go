package replay

import (
	"cmp"
	"slices"

	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/blood"
	"github.com/flaybench/flaybench/sim/internal/sever"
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
	// Marks lists bone, spills, cuts and tears, in order of ticks.
	Marks []Mark
	// Pieces lists the parts that were cut off, in order, and Refusals the cuts that could not be made.
	Pieces   []Piece
	Refusals []Refusal
	// CanvasDigest covers the last depths alone, and GutsDigest the last positions.
	CanvasDigest, GutsDigest uint64

	canvas canvasSummary
	zones  zoneLog
	cuts   sever.Cuts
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
	Blood   blood.Stats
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

// newRecording copies out the logs of tracks whose recorders are at the end.
func newRecording(scene Scene, tracks []*track) *Recording {
	r := &Recording{Scene: scene, Samples: make([]Sample, scene.Script.Ticks+1)}
	for _, t := range tracks {
		t.aspect.record(r, t.recorder)
	}
	slices.SortStableFunc(r.Marks, func(a, b Mark) int { return cmp.Compare(a.Tick, b.Tick) })
	return r
}

// At returns the sample at a playhead, which is limited to the script's length.
func (r *Recording) At(tick int) Sample { return r.Samples[min(max(tick, 0), len(r.Samples)-1)] }

// FirstTick returns the tick during which something first happened.
func (r *Recording) FirstTick(kind sim.EventKind) (tick int, found bool) {
	index := slices.IndexFunc(r.Marks, func(m Mark) bool { return m.Kind == kind })
	if index >= 0 {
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

package session

import (
	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/viscera"
)

// Result is the latest that is known about one pane. Old values stay until new
// ones are ready. All that it points to is immutable.
type Result struct {
	Frame
	// Recording is the whole run, for plots and marks. It is nil until the first is done.
	Recording *replay.Recording
	// Stale means that Recording is missing, or of an earlier preset or script.
	Stale bool
	// Model is the pane's character, or nil for a slab and while it loads.
	Model *model.Model
	// Progress describes work on this pane that has gone on long enough to show.
	Progress Progress
	// Err says why the pane cannot be shown, such as a missing model.
	Err error
}

// Frame is a picture with the facts of the moment that it shows.
type Frame struct {
	// Picture is nil until the first is done. While the view is being resized
	// it may still have the former size.
	Picture *render.Picture
	Quality render.Quality
	// Tick is the playhead that the picture shows, and Digest the state's there.
	Tick   int
	Digest uint64
	// CanvasSize is the edge of the wound textures in texels, or 0 without any.
	CanvasSize int
	MMPerTexel float32
	// UploadBytes is the size of one full upload of the wound textures, or 0 under the per-pixel look.
	UploadBytes int
	Guts        viscera.Stats
}

// Progress is how far a long job has come. The zero value means that there is none.
type Progress struct {
	Label    string
	Fraction float32
}

// Result returns the latest about the pane at index.
func (s *Session) Result(index int) Result {
	pane := s.document.Pane(index)
	result, target := s.outputs.result(pane.ID), s.modelOf(pane.Script.Target)
	scene, _ := s.Scene(index)
	result.Model, result.Stale = target.model, result.Recording == nil || result.Recording.Scene != scene
	if target.err != nil {
		result.Err = target.err
	}
	if target.task != nil {
		result.Progress = Progress{target.task.Label, target.task.Progress()}
	}
	return result
}

// Difference returns the latest picture asked for by [View.Difference], or nil.
func (s *Session) Difference() *render.Picture { return s.outputs.difference }

// Divergence returns the first tick after whose step the panes differ, by the latest recordings.
func (s *Session) Divergence() (tick int, found bool) { return s.outputs.partsOn, s.outputs.parts }

// Recorded reports whether every pane's recording is up to date.
func (s *Session) Recorded() bool {
	for i := range s.document.PaneCount() {
		if s.Result(i).Stale {
			return false
		}
	}
	return true
}

// Settled reports whether all that the last [Session.Show] asked for is done
// and has been taken in by [Session.Update].
func (s *Session) Settled() bool { return s.outputs.finished == s.asked && len(s.tasks) == 0 }

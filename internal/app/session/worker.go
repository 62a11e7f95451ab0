package session

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/replay"
)

const (
	// leastRecordingSlice is what the plots get after even the quickest draft.
	leastRecordingSlice = 4 * time.Millisecond
	// refineDelay is the longest that recording may put off a refined picture.
	refineDelay = 400 * time.Millisecond
	// Work shows progress once it has taken progressDelay.
	progressDelay    = 200 * time.Millisecond
	progressInterval = 100 * time.Millisecond
)

// request is all that the pictures and recordings depend on. Equal requests
// give equal results.
type request struct {
	// ids and scenes are those of the panes. A scene is zero while its model is missing.
	ids    [document.MaxPanes]int
	scenes [document.MaxPanes]replay.Scene
	count  int
	// presets counts the panes whose digests are compared. Those of other models would differ from the start.
	presets int
	tick    int
	view    View
	playing bool
}

// outputs is what the worker has published.
type outputs struct {
	ids        [document.MaxPanes]int
	results    [document.MaxPanes]Result
	difference *render.Picture
	// partsOn is the first divergence, if parts.
	partsOn int
	parts   bool
	// drawn is the last request to have its pictures, and finished the last to have everything.
	drawn, finished request
}

// worker does all simulating and drawing. Only collect is for other goroutines.
type worker struct {
	wake  func()
	panes []*pane
	// difference draws the picture of how two panes differ, so that the panes' own renderers stay warm.
	difference  pane
	presets     int // as in the request
	compared    []*replay.Recording
	latest      outputs
	draftPixels int

	mu        sync.Mutex
	published outputs
}

func (w *worker) collect() outputs {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.published
}

func (w *worker) publish() {
	w.compare()
	for i, p := range w.panes {
		w.latest.results[i] = p.result
	}
	w.latest.difference = w.difference.result.Picture
	w.mu.Lock()
	changed := w.published != w.latest
	w.published = w.latest
	w.mu.Unlock()
	if changed {
		w.wake()
	}
}

// serve does what the artist sees first: a draft, then plots, then the finish.
func (w *worker) serve(t turn, r request) {
	began := time.Now()
	w.arrange(r)
	w.together(t.wanted, "Simulating", func(ctx context.Context, i int) { w.panes[i].seek(ctx, r.scenes[i], r.tick, r.view) })
	if !w.draw(t.wanted, r, render.Draft) {
		return
	}
	drafted := time.Now()
	// Requests may never pause, as during playback, so the plots get a share regardless.
	w.record(t.wanted, max(drafted.Sub(began)/2, leastRecordingSlice))
	w.record(t.newest, refineDelay)
	if !r.playing {
		select {
		case <-t.newest.Done():
		case <-time.After(restTime - time.Since(drafted)):
			w.draw(t.newest, r, render.Refined)
		}
	}
	w.record(t.newest, forever)
	if t.newest.Err() == nil {
		w.latest.finished = r
		w.publish()
	}
}

const forever = time.Duration(1<<63 - 1)

// arrange gives the worker the panes of a request, and shares the memory for checkpoints among them.
func (w *worker) arrange(r request) {
	if r.ids == w.latest.ids {
		return
	}
	panes := make([]*pane, r.count)
	for i, id := range r.ids[:r.count] {
		panes[i] = &pane{}
		if at := slices.Index(w.latest.ids[:], id); at >= 0 {
			panes[i] = w.panes[at]
		}
		panes[i].setMemoryCap(replay.DefaultMemoryCap / r.count)
	}
	w.panes, w.difference, w.compared, w.latest = panes, pane{}, nil, outputs{ids: r.ids}
	w.presets = r.presets
}

// together runs a job for every pane at once, and shows their progress if they take long.
func (w *worker) together(ctx context.Context, label string, job func(ctx context.Context, pane int)) {
	var running sync.WaitGroup
	for i, p := range w.panes {
		p.progress.swap(0)
		running.Go(func() {
			job(ctx, i)
			p.progress.swap(idle)
		})
	}
	done := make(chan struct{})
	go func() { running.Wait(); close(done) }()
	for wait := progressDelay; ; wait = progressInterval {
		select {
		case <-done:
			return
		case <-time.After(wait):
			w.publishProgress(label)
		}
	}
}

// publishProgress touches nothing else, for the panes are at work. The next publish clears it.
func (w *worker) publishProgress(label string) {
	w.mu.Lock()
	if w.published.ids != w.latest.ids {
		w.published = w.published.rearranged(w.latest.ids)
	}
	for i, p := range w.panes {
		shown := &w.published.results[i].Progress
		*shown = (Progress{})
		if p.progress.get() != idle {
			*shown = Progress{label, p.progress.get()}
		}
	}
	w.mu.Unlock()
	w.wake()
}

// rearranged returns the results for another set of panes.
func (o *outputs) rearranged(ids [document.MaxPanes]int) outputs {
	moved := outputs{ids: ids}
	for i, id := range ids {
		moved.results[i] = o.result(id)
	}
	return moved
}

func (o *outputs) result(id int) Result {
	if at := slices.Index(o.ids[:], id); at >= 0 {
		return o.results[at]
	}
	return Result{}
}

// draw publishes the pictures of all panes at once, so that they show one
// moment from one camera. It reports whether it got that far.
func (w *worker) draw(ctx context.Context, r request, quality render.Quality) bool {
	view := r.view
	view.Options.Quality = quality
	if a, b := view.Difference[0], view.Difference[1]; a != b && max(a, b) < r.count {
		w.difference.drawDifference(ctx, w.panes[a], w.panes[b], view)
	} else {
		w.difference = pane{}
		w.drawPanes(ctx, view)
	}
	if ctx.Err() != nil {
		return false
	}
	for _, p := range w.panes {
		p.describe()
	}
	w.latest.drawn, w.latest.finished = r, request{}
	w.publish()
	return true
}

// record works on the recordings that are out of date, for a while at most.
func (w *worker) record(ctx context.Context, limit time.Duration) {
	if ctx.Err() != nil || !slices.ContainsFunc(w.panes, (*pane).needsRecording) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	w.together(ctx, "Plotting", func(ctx context.Context, i int) { w.panes[i].record(ctx) })
	w.publish()
}

// compare finds the first divergence anew, once the recordings have changed and are all done.
func (w *worker) compare() {
	var recordings []*replay.Recording
	for _, p := range w.panes[:w.presets] {
		if p.needsRecording() {
			return
		}
		if p.ready() {
			recordings = append(recordings, p.result.Recording)
		}
	}
	if !slices.Equal(recordings, w.compared) {
		w.compared = recordings
		w.latest.partsOn, w.latest.parts = replay.FirstDivergence(recordings...)
	}
}

// Package session turns a document into pictures and recordings, in the
// background, and keeps the playhead.
//
// A [Session] belongs to the goroutine that draws frames, and never simulates
// or rasterises there. Each frame calls [Session.Update] first and
// [Session.Show] last. While nothing changes, nothing runs.
package session

import (
	"context"
	"image"
	"sync"
	"sync/atomic"
	"time"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/base/watch"
	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
)

// View is how the panes are looked at. They all share it.
type View struct {
	Camera render.Camera
	// Options apply but for Quality: pictures are drafts while anything moves,
	// and are refined at rest.
	Options render.Options
	// Size is that of each picture, in pixels.
	Size image.Point
	// Difference, if it names two different panes, asks for
	// [Session.Difference] in place of the panes' own pictures.
	Difference [2]int
}

// maxLag is how long playback runs on without a new picture before it waits for one.
const maxLag = 250 * time.Millisecond

// Session runs the background jobs of one window.
type Session struct {
	// Clock is the playhead that all panes share.
	Clock Clock

	document *document.Document
	wake     func()
	ctx      context.Context
	stop     context.CancelFunc
	running  sync.WaitGroup

	worker   worker
	requests lane[request]
	asked    request
	outputs  outputs
	// keptUpAt is when a picture last came, or none was awaited.
	keptUpAt time.Time

	tasks      []*Task
	models     map[modelKey]*loadedModel
	thumbnails thumbnails

	watcher     *watch.Watcher // of the models' files
	diskChanged atomic.Bool
	notices     []document.Notice
}

// New starts a session, paused at tick 0 with looping on. It calls wake, from
// any goroutine, whenever a new frame would look different.
func New(doc *document.Document, wake func()) *Session {
	s := &Session{
		Clock:    Clock{length: doc.Ticks(), speed: 1, looping: true},
		document: doc, wake: wake, worker: worker{wake: wake},
		requests: newLane[request](), models: map[modelKey]*loadedModel{},
		thumbnails: thumbnails{made: map[Thumbnail]madeThumbnail{}},
	}
	s.watcher = watch.New(exportTime, func() {
		s.diskChanged.Store(true)
		wake()
	})
	s.ctx, s.stop = context.WithCancel(context.Background())
	s.running.Go(func() { s.requests.run(s.ctx, s.worker.serve) })
	return s
}

// Close cancels all jobs and waits for them. It leaves the document open.
func (s *Session) Close() {
	s.stop()
	s.watcher.Close()
	s.running.Wait()
}

// Document returns the document on show.
func (s *Session) Document() *document.Document { return s.document }

// Update starts a frame: it updates the document, takes in finished work and
// advances the playhead. It returns what the artist should be told.
func (s *Session) Update(now time.Time) []document.Notice {
	notices := s.document.Update()
	s.finishTasks()
	if s.diskChanged.Swap(false) {
		s.reloadModels()
	}
	notices, s.notices = append(notices, s.notices...), nil
	before := s.outputs.drawn
	s.outputs = s.worker.collect()
	if s.outputs.drawn == s.asked || s.outputs.drawn != before {
		s.keptUpAt = now
	}
	s.SyncClock()
	s.Clock.advance(now, s.loading() || now.Sub(s.keptUpAt) > maxLag)
	return notices
}

// SyncClock gives the clock the document's length at once. Otherwise that waits
// for the end of the frame.
func (s *Session) SyncClock() { s.Clock.setLength(s.document.Ticks()) }

// Show ends a frame: it asks for whatever the document, the playhead and the
// view now need. During playback it returns when the next frame is due.
func (s *Session) Show(view View) (next time.Time, playing bool) {
	s.SyncClock()
	if !s.Clock.Playing() {
		s.document.Bookmark(s.Clock.Tick())
	}
	s.loadModels()
	wanted := request{count: s.document.PaneCount(), tick: s.Clock.Tick(), view: view, playing: s.Clock.Playing()}
	wanted.presets = s.document.PresetCount()
	for i := range wanted.count {
		wanted.ids[i] = s.document.Pane(i).ID
		wanted.scenes[i], _ = s.Scene(i)
	}
	if wanted != s.asked {
		s.asked = wanted
		s.requests.submit(wanted)
	}
	return s.Clock.nextTick(), s.Clock.Playing()
}

// View returns what the last [Session.Show] was given.
func (s *Session) View() View { return s.asked.view }

// Scene returns what the pane at index replays, for a job with its own player,
// such as an export. It reports false while the pane's model is not loaded.
func (s *Session) Scene(index int) (replay.Scene, bool) {
	pane := s.document.Pane(index)
	loaded := s.modelOf(pane.Script.Target).model
	if loaded == nil && pane.Script.Target.Model != "" {
		return replay.Scene{}, false
	}
	return replay.Scene{Preset: pane.Preset, Script: pane.Script, Model: loaded}, true
}

// Record makes a pane the active one, adds what the artist did in its viewport
// to its script at the playhead, and moves the playhead on to show the result.
func (s *Session) Record(pane int, events ...script.Event) error {
	s.document.SetActive(pane)
	playhead, err := s.document.Record(s.Clock.Tick(), events...)
	s.SyncClock()
	s.Clock.Seek(playhead)
	return err
}

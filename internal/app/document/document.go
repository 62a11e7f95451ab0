// Package document holds what an artist works on: one to four panes, each with
// a preset and a script, their history, and the files behind them.
//
// A [Document] belongs to one goroutine. The presets and scripts that it hands
// out are never changed in place, so they may be read from any goroutine, and
// an unchanged pointer means unchanged content.
package document

import (
	"errors"
	"slices"
	"sync/atomic"

	"github.com/flaybench/flaybench/internal/base/watch"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
)

// Options configure a [Document].
type Options struct {
	// Preset and Script are the paths or built-in names to start with.
	Preset, Script string
	// RecoveryDir is the folder for autosaves. Empty switches them off.
	RecoveryDir string
	// Wake is called, from any goroutine, when [Document.Update] has work to do.
	Wake func()
}

// Document is the editable state of one window.
type Document struct {
	state      state
	history    history
	lastPaneID int
	playhead   int
	revision   int

	notices     *notices
	watcher     *watch.Watcher
	diskChanged atomic.Bool
	autosaver   *autosaver
	orphan      *orphan
}

// New opens a document of one pane. Call [Document.Close] when done.
func New(options Options) (*Document, error) {
	preset, presetErr := load(Preset, options.Preset)
	shared, scriptErr := load(Script, options.Script)
	if err := errors.Join(presetErr, scriptErr); err != nil {
		return nil, err
	}
	wake := options.Wake
	if wake == nil {
		wake = func() {}
	}
	d := &Document{state: state{shared: shared}, notices: &notices{wake: wake}}
	d.state.add(d.newPane(preset))
	d.watcher = watch.New(settleTime, func() {
		d.diskChanged.Store(true)
		wake()
	})
	d.watcher.Follow(d.state.paths())
	if options.RecoveryDir != "" {
		d.autosaver = newAutosaver(options.RecoveryDir, d.notices)
		d.orphan = claimOrphan(options.RecoveryDir, d.notices)
	}
	return d, nil
}

// Close stops watching files. Work that is still unsaved stays in its recovery
// file, unless [Document.Abandon] was called.
func (d *Document) Close() {
	d.watcher.Close()
	d.PostponeRecovery()
	if d.autosaver != nil {
		d.autosaver.close()
	}
}

// Abandon gives up the unsaved work for good. Call it just before
// [Document.Close], when the artist has chosen to quit without saving.
func (d *Document) Abandon() {
	if d.autosaver != nil {
		d.autosaver.schedule(nil)
	}
}

// Update takes in what happened in the background, and returns what the artist
// should be told. Call it once a frame.
func (d *Document) Update() []Notice {
	// A reload in mid-drag would be swallowed by the drag's undo step.
	if !d.InGesture() && d.diskChanged.Swap(false) {
		d.checkDisk()
	}
	return d.notices.take()
}

// Revision grows whenever a pane, preset, script or file name changes.
func (d *Document) Revision() int { return d.revision }

// Preset returns the active pane's preset. Change it with [Document.EditPreset].
func (d *Document) Preset() *presets.Preset { return d.state.file(d.state.active, Preset).preset }

// Script returns the active pane's script. Change it with [Document.EditScript].
func (d *Document) Script() *script.Script { return d.state.file(d.state.active, Script).script }

// changed follows every change of state or of a file's origin.
func (d *Document) changed() {
	d.revision++
	d.watcher.Follow(d.state.paths())
	d.autosave()
}

// state is everything that undo restores. It is a small value: copies share
// the presets and scripts, and equal copies compare equal.
type state struct {
	panes  [MaxPanes]pane
	count  int
	active int
	shared file // the script of the panes that have none of their own
	shelf  shelf
}

type pane struct {
	id      int
	preset  file
	script  file     // zero when the pane follows the shared script
	standIn *standIn // if set, the pane has neither
}

func (p pane) hasOwnScript() bool { return p.script.origin != nil }

func (d *Document) newPane(preset file) pane {
	d.lastPaneID++
	return pane{id: d.lastPaneID, preset: preset}
}

func (s *state) add(p pane) {
	s.panes[s.count] = p
	s.count++
}

// file returns the slot that holds a pane's preset or script.
func (s *state) file(index int, kind Kind) *file {
	if index < 0 {
		return &s.shelf[onShelf(index)]
	}
	p := &s.panes[index]
	switch {
	case p.standIn != nil:
		return s.file(0, kind)
	case kind == Preset:
		return &p.preset
	case p.hasOwnScript():
		return &p.script
	default:
		return &s.shared
	}
}

// place names a slot by the first pane that shows it, or by [onShelf].
type place struct {
	pane int
	kind Kind
}

// places lists each open file once, presets first.
func (s *state) places() []place {
	var places []place
	var seen []*file
	for _, kind := range []Kind{Preset, Script} {
		for i := range s.count {
			if f := s.file(i, kind); !slices.Contains(seen, f) {
				seen = append(seen, f)
				places = append(places, place{i, kind})
			}
		}
	}
	for i := range s.shelf.files() {
		places = append(places, place{onShelf(i), Script})
	}
	return places
}

// paths lists the open files, and the parents and images of the presets.
func (s *state) paths() []string {
	var paths []string
	for _, at := range s.places() {
		f := s.file(at.pane, at.kind)
		if f.origin.path != "" {
			paths = append(paths, f.origin.path)
		}
		if at.kind == Preset {
			paths = slices.Concat(paths, f.origin.wanted, linkedFiles(f.preset), linkedFiles(f.origin.saved.preset))
		}
	}
	return paths
}

// equivalent reports whether two states hold the same work, whichever pane is active.
func (s *state) equivalent(other *state) bool {
	if s.count != other.count || s.shelf != other.shelf {
		return false
	}
	for i := range s.count {
		if s.panes[i].standIn != other.panes[i].standIn {
			return false
		}
		for _, kind := range []Kind{Preset, Script} {
			a, b := s.file(i, kind), other.file(i, kind)
			if a.origin != b.origin || !a.equal(b.content) {
				return false
			}
		}
	}
	return true
}

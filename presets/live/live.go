// Package live watches a preset file, so that a running game shows each change
// that an artist saves.
//
// It copes with editors that save by renaming, with half-written files and
// with a folder that version control removes and brings back. Hand each new
// version to the Retune method of every living actor.
package live

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/presets"
)

const (
	// settleTime gathers the several events of one save into one read.
	settleTime = 20 * time.Millisecond
	// graceTime is how long a bad file must stay as it is before it counts as a
	// mistake, and not as a save in progress.
	graceTime = 500 * time.Millisecond
)

// Watcher follows one preset file. Any goroutine may call its methods.
type Watcher struct {
	path    string
	notices *fsnotify.Watcher
	stopped chan struct{}

	mutex sync.Mutex
	good  *presets.Preset
	isNew bool
	fault error
}

// Watch loads the preset file at path, which must be valid, and follows it
// until [Watcher.Close].
func Watch(path string) (*Watcher, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	notices, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch %s: %w", path, err)
	}
	w := &Watcher{path: path, notices: notices, stopped: make(chan struct{})}
	first := w.read()
	if first.err != nil {
		return nil, errors.Join(first.err, notices.Close())
	}
	w.good = first.preset
	go w.follow(first)
	return w, nil
}

// Preset returns the last valid version. Don't change it: clone it first.
func (w *Watcher) Preset() *presets.Preset {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.good
}

// Poll returns what has happened since the last call: a valid version that
// differs from the one before, or what is wrong with a bad one, or neither. It
// never waits for the disk and allocates nothing, so call it every frame.
func (w *Watcher) Poll() (*presets.Preset, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.isNew {
		w.isNew = false
		return w.good, nil
	}
	fault := w.fault
	w.fault = nil
	return nil, fault
}

// Close stops watching. [Watcher.Preset] keeps its last answer.
func (w *Watcher) Close() error {
	err := w.notices.Close()
	<-w.stopped
	return err
}

// version is the file at one moment.
type version struct {
	data   []byte
	preset *presets.Preset
	err    error
	// names are the paths whose events concern the file.
	names []string
}

// read watches before it reads, so that no save falls between the two. It
// watches folders, because a save by renaming replaces the file itself.
func (w *Watcher) read() (v version) {
	files := []string{w.path}
	if target, err := filepath.EvalSymlinks(w.path); err == nil {
		files = append(files, target)
	}
	for _, file := range files {
		v.names = append(v.names, file, filepath.Dir(file))
		if err := w.notices.Add(filepath.Dir(file)); err != nil {
			v.err = fmt.Errorf("cannot watch %s: %w", w.path, err)
			return v
		}
	}
	v.data, v.err = jsonfile.ReadFile(w.path)
	if v.err == nil {
		v.preset, v.err = presets.Parse(w.path, v.data)
	}
	return v
}

func (w *Watcher) follow(last version) {
	defer close(w.stopped)
	var (
		due      <-chan time.Time
		badSince time.Time // zero once the fault has been handed over
	)
	for {
		select {
		case event, open := <-w.notices.Events:
			if !open {
				return
			}
			if slices.Contains(last.names, event.Name) {
				due = time.After(settleTime)
			}
		case <-w.notices.Errors: //nolint:errcheck // events were lost, so the file is read again
			due = time.After(settleTime)
		case <-due:
			next := w.read()
			// A bad file is read again unasked: its folder may be gone, and the watch with it.
			due = time.After(graceTime)
			switch {
			case next.err == nil:
				w.accept(next.preset)
				due = nil
			case last.err == nil || !bytes.Equal(next.data, last.data):
				badSince = time.Now()
			case !badSince.IsZero() && time.Since(badSince) >= graceTime:
				w.reject(next.err)
				badSince = time.Time{}
			}
			last = next
		}
	}
}

func (w *Watcher) accept(preset *presets.Preset) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.fault = nil
	if !preset.Equal(w.good) {
		w.good, w.isNew = preset, true
	}
}

func (w *Watcher) reject(fault error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.fault = fault
}

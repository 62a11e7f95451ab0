// Package watch tells when files may have changed.
//
// The system's events make it quick, and a look at each file every second makes
// it sure: network shares send no events, and a deleted folder takes its
// subscription with it.
package watch

import (
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

const pollInterval = time.Second

// Watcher follows a set of files, which need not exist. While the set is empty,
// nothing runs. Its methods belong to one goroutine at a time.
type Watcher struct {
	settle  time.Duration
	changed func()

	paths   []string
	stop    chan struct{} // nil while nothing is followed
	running sync.WaitGroup
}

// New returns a watcher that calls changed, from another goroutine, when a file
// may have changed and all have then been left alone for the settling time.
func New(settle time.Duration, changed func()) *Watcher {
	return &Watcher{settle: settle, changed: changed}
}

// Follow replaces the set of absolute paths, without waiting for the disk. A new
// set counts as a change, so that no save is lost between reading and following.
func (w *Watcher) Follow(paths []string) {
	paths = slices.Compact(slices.Sorted(slices.Values(paths)))
	if slices.Equal(paths, w.paths) {
		return
	}
	if w.stop != nil {
		close(w.stop)
	}
	w.paths, w.stop = paths, nil
	if len(paths) > 0 {
		stop := make(chan struct{})
		w.stop = stop
		w.running.Go(func() { w.run(paths, stop) })
	}
}

// Close stops watching. Once it returns, changed is not called again.
func (w *Watcher) Close() {
	w.Follow(nil)
	w.running.Wait()
}

func (w *Watcher) run(paths []string, stop <-chan struct{}) {
	system := newSubscription()
	defer system.close()
	system.renew(paths)
	seen := Stamp(paths...)
	settled := time.After(w.settle)
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	for {
		select {
		case <-stop:
			return
		case event := <-system.events:
			if slices.Contains(system.names, filepath.Clean(event.Name)) {
				seen, settled = Stamp(paths...), time.After(w.settle)
			}
		case <-system.losses: //nolint:errcheck // whatever the cause, anything may have changed
			settled = time.After(w.settle)
		case <-poll.C:
			system.renew(paths)
			if now := Stamp(paths...); !now.equal(seen) {
				seen, settled = now, time.After(w.settle)
			}
		case <-settled:
			system.renew(paths)
			if now := Stamp(paths...); !now.equal(seen) {
				seen, settled = now, time.After(w.settle)
			} else {
				w.changed()
			}
		}
	}
}

// subscription is to the system's events. Where it fails, polling does the work alone.
type subscription struct {
	system *fsnotify.Watcher
	events <-chan fsnotify.Event
	losses <-chan error
	// names are the paths whose events matter.
	names []string
}

func newSubscription() *subscription {
	system, err := fsnotify.NewWatcher()
	if err != nil {
		return &subscription{}
	}
	return &subscription{system: system, events: system.Events, losses: system.Errors}
}

// renew subscribes to folders, because a save by renaming replaces the file itself.
func (s *subscription) renew(paths []string) {
	if s.system == nil {
		return
	}
	s.names = slices.Clone(paths)
	for _, path := range paths {
		if target, err := filepath.EvalSymlinks(path); err == nil && target != path {
			s.names = append(s.names, target)
		}
	}
	for _, name := range s.names {
		_ = s.system.Add(filepath.Dir(name)) // a missing folder is tried again at the next poll
	}
}

func (s *subscription) close() {
	if s.system != nil {
		_ = s.system.Close() // nothing was written through it
	}
}

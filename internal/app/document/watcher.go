package document

import (
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settleTime lets another program finish writing before its file is read.
const settleTime = 120 * time.Millisecond

// watcher raises a flag when one of a set of files may have changed. It watches
// their folders, because editors save by renaming a new file over the old one.
type watcher struct {
	notices *notices
	wake    func()
	flag    atomic.Bool

	paths   []string
	system  *fsnotify.Watcher // nil until there is something to watch
	running sync.WaitGroup
	// targets holds the paths, and where those that are symbolic links lead.
	targets atomic.Pointer[[]string]
}

func newWatcher(wake func(), notices *notices) *watcher {
	return &watcher{wake: wake, notices: notices}
}

// fired reports whether the files need a look, and lowers the flag.
func (w *watcher) fired() bool { return w.flag.Swap(false) }

func (w *watcher) raise() {
	w.flag.Store(true)
	w.wake()
}

// watch replaces the set of files.
func (w *watcher) watch(paths []string) {
	if slices.Equal(paths, w.paths) {
		return
	}
	w.paths = paths
	if err := w.subscribe(withLinkTargets(paths)); err != nil {
		w.notices.problem("Changes on disk will be noticed only when saving: %v", err)
	}
	// Undo and recovery bring back files that nobody was watching.
	w.raise()
}

func withLinkTargets(paths []string) []string {
	targets := slices.Clone(paths)
	for _, path := range paths {
		if target, err := filepath.EvalSymlinks(path); err == nil && target != path {
			targets = append(targets, target)
		}
	}
	return targets
}

func (w *watcher) subscribe(targets []string) error {
	w.targets.Store(&targets)
	if w.system == nil {
		system, err := fsnotify.NewWatcher()
		if err != nil {
			return err
		}
		w.system = system
		w.running.Go(w.listen)
	}
	for _, folder := range w.system.WatchList() {
		if !slices.ContainsFunc(targets, func(path string) bool { return filepath.Dir(path) == folder }) {
			_ = w.system.Remove(folder) // It fails only if the folder is gone, and the watch with it.
		}
	}
	var failure error
	for _, path := range targets {
		if err := w.system.Add(filepath.Dir(path)); err != nil {
			failure = err
		}
	}
	return failure
}

func (w *watcher) listen() {
	var settled <-chan time.Time
	for {
		select {
		case event, open := <-w.system.Events:
			if !open {
				return
			}
			if slices.Contains(*w.targets.Load(), event.Name) {
				settled = time.After(settleTime)
			}
		case <-w.system.Errors: //nolint:errcheck // The cause makes no difference.
			// Events were dropped, so anything may have changed.
			settled = time.After(settleTime)
		case <-settled:
			w.raise()
		}
	}
}

func (w *watcher) close() {
	if w.system != nil {
		_ = w.system.Close() // Nothing was written through it.
		w.running.Wait()
	}
}

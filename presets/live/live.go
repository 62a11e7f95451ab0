// Package live watches a preset file, with the presets that it extends and their
// images, so that a running game shows each change that an artist saves.
//
// It copes with editors that save by renaming, with half-written files, with
// network shares and with a folder that version control removes and brings back.
// Hand each new version to the Retune method of every living actor.
package live

import (
	"errors"
	"path/filepath"
	"sync"
	"time"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/internal/base/watch"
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
	path     string
	stop     sync.Once
	stopping chan struct{}
	stopped  chan struct{}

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
	preset, files, err := read(path)
	if err != nil {
		return nil, err
	}
	w := &Watcher{path: path, good: preset, stopping: make(chan struct{}), stopped: make(chan struct{})}
	go w.follow(files)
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
	w.stop.Do(func() { close(w.stopping) })
	<-w.stopped
	return nil
}

// read also returns the files that it tried, since mending any of them may end a fault.
func read(path string) (preset *presets.Preset, files []string, err error) {
	files = []string{path}
	data, err := jsonfile.ReadFile(path)
	if err != nil {
		return nil, files, err
	}
	preset, err = presets.ParseWith(path, data, func(linked string) ([]byte, error) {
		files = append(files, filepath.FromSlash(linked))
		return jsonfile.ReadLinked(linked)
	})
	return preset, files, err
}

func (w *Watcher) follow(files []string) {
	defer close(w.stopped)
	changes := make(chan struct{}, 1)
	disk := watch.New(settleTime, func() {
		select {
		case changes <- struct{}{}:
		default: // one is already waiting
		}
	})
	defer disk.Close()
	var (
		retry    <-chan time.Time
		reported string // the fault that was last handed over
	)
	for {
		disk.Follow(files)
		graceOver := false
		select {
		case <-w.stopping:
			return
		case <-changes:
		case <-retry:
			graceOver = true
		}
		preset, tried, err := read(w.path)
		files = tried
		switch {
		case err == nil:
			w.accept(preset)
			retry, reported = nil, ""
			continue
		case graceOver && err.Error() != reported:
			w.reject(err)
			reported = err.Error()
		}
		// A file that another program had locked comes free without any event.
		if _, wasRead := errors.AsType[*jsonfile.Faults](err); !graceOver || !wasRead {
			retry = time.After(graceTime)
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

package document

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/flaybench/flaybench/internal/base/savefile"
)

// autosaveDelay is the most work that a crash can cost. A drag that goes on is
// written at this interval.
const autosaveDelay = 300 * time.Millisecond

// Bookmark notes where the playhead rests, so that recovery returns there.
func (d *Document) Bookmark(playhead int) {
	if playhead != d.playhead {
		d.playhead = playhead
		d.autosave()
	}
}

func (d *Document) autosave() {
	switch {
	case d.autosaver == nil:
	case len(d.Unsaved()) == 0:
		d.autosaver.schedule(nil)
	default:
		d.autosaver.schedule(d.snapshot())
	}
}

// slot is a recovery file and the lock that says that a living window owns it.
// The system releases the lock when the process dies, however it dies.
type slot struct {
	path string
	lock *flock.Flock
}

const recoveryExtension = ".json"

func slotAt(path string) slot { return slot{path: path, lock: flock.New(path + ".lock")} }

// release unlocks the slot, and leaves the recovery file if there is one.
func (s slot) release() {
	if !s.lock.Locked() {
		return
	}
	// A lock that will not open or go is harmless: it ends with the process.
	_ = s.lock.Unlock()
	// While the recovery file exists, removing its lock could let two windows claim it.
	if _, err := os.Stat(s.path); errors.Is(err, fs.ErrNotExist) {
		_ = os.Remove(s.lock.Path())
	}
}

func (s slot) remove() error {
	if err := os.Remove(s.path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// autosaver keeps one recovery file in step with the document, in the background.
type autosaver struct {
	notices *notices

	mu      sync.Mutex
	latest  *snapshot // nil when nothing is unsaved
	pending bool
	timer   *time.Timer

	writing sync.Mutex // guards the rest
	slot    slot
	failing bool
}

func newAutosaver(dir string, notices *notices) *autosaver {
	return &autosaver{notices: notices, slot: slotAt(filepath.Join(dir, rand.Text()+recoveryExtension))}
}

// schedule has the snapshot written soon, or the file removed if it is nil.
func (a *autosaver) schedule(s *snapshot) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if s == nil && a.latest == nil {
		return
	}
	a.latest = s
	if !a.pending {
		a.pending = true
		a.timer = time.AfterFunc(autosaveDelay, func() { a.flush() })
	}
}

// flush writes what is scheduled now, and reports whether the work is safe.
func (a *autosaver) flush() bool {
	a.writing.Lock()
	defer a.writing.Unlock()

	a.mu.Lock()
	s, pending := a.latest, a.pending
	if pending {
		a.pending = false
		a.timer.Stop()
	}
	a.mu.Unlock()

	if pending {
		err := a.write(s)
		if err != nil && !a.failing {
			a.notices.problem("Autosave failed, so a crash would lose unsaved work: %v", err)
		}
		a.failing = err != nil
	}
	return !a.failing
}

func (a *autosaver) write(s *snapshot) error {
	if s == nil {
		return a.slot.remove()
	}
	data, err := s.encode()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(a.slot.path), 0o700); err != nil {
		return err
	}
	// The lock comes first, so that no other window ever finds the file unowned.
	if err := a.slot.lock.Lock(); err != nil {
		return err
	}
	return savefile.Write(a.slot.path, data)
}

func (a *autosaver) close() {
	a.flush()
	a.slot.release()
}

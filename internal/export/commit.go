package export

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/flaybench/flaybench/internal/base/savefile"
)

// commit writes all files aside and then moves them in. A new folder arrives in
// one move. In an old one the manifest comes last, and a failure is undone.
func (d destination) commit(ctx context.Context, outputs []output) error {
	var names []string
	for _, o := range outputs {
		names = append(names, o.Name)
	}
	old, err := d.inTheWay(names)
	if err != nil {
		return err
	}
	return d.explain(savefile.Uninterrupted(func() error { return d.install(ctx, outputs, old) }))
}

func (d destination) install(ctx context.Context, outputs []output, old []string) error {
	existing, missing := d.split()
	removeAbandoned(existing)
	stage, err := newStaging(existing)
	if err != nil {
		return err
	}
	defer stage.remove()
	fresh := filepath.Join(stage.newFiles(), filepath.Join(missing...))
	if err := os.MkdirAll(fresh, 0o777); err != nil {
		return err
	}
	var moves []move
	for _, name := range old {
		moves = append(moves, move{filepath.Join(existing, name), filepath.Join(stage.folder, name)})
	}
	for _, o := range outputs {
		if err := savefile.Create(filepath.Join(fresh, o.Name), o.data); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		moves = append(moves, move{filepath.Join(fresh, o.Name), filepath.Join(existing, o.Name)})
	}
	if len(missing) > 0 {
		moves = []move{{filepath.Join(stage.newFiles(), missing[0]), filepath.Join(existing, missing[0])}}
	}
	return moveAll(moves)
}

const stagingPrefix = ".flaybench-export-"

// staging is a hidden folder for an export's new files and those that it replaces.
// It is locked while its export lives, which the system ends even after a kill.
type staging struct {
	folder string
	lock   *flock.Flock
}

func stagingAt(folder string) staging {
	return staging{folder, flock.New(filepath.Join(folder, ".lock"))}
}

func newStaging(parent string) (staging, error) {
	folder, err := os.MkdirTemp(parent, stagingPrefix)
	if err != nil {
		return staging{}, err
	}
	s := stagingAt(folder)
	_, _ = s.lock.TryLock() // on a disk without locks, no other export can take it either
	return s, nil
}

func (s staging) newFiles() string { return filepath.Join(s.folder, "new") }

// remove reports no error: the export stands or has failed either way.
func (s staging) remove() {
	_ = s.lock.Unlock()
	_ = os.RemoveAll(s.folder)
}

// removeAbandoned clears away what exports that were killed have left in a folder.
func removeAbandoned(parent string) {
	entries, _ := os.ReadDir(parent) // the export itself will meet any error
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), stagingPrefix) {
			continue
		}
		s := stagingAt(filepath.Join(parent, entry.Name()))
		if _, err := os.Stat(s.newFiles()); err != nil {
			continue // its export may be about to lock it
		}
		abandoned, _ := s.lock.TryLock()
		if abandoned {
			s.remove()
		}
	}
}

type move struct{ from, to string }

// moveAll makes all the moves or none.
func moveAll(moves []move) error {
	for done, m := range moves {
		err := m.make()
		if err == nil {
			continue
		}
		for _, made := range slices.Backward(moves[:done]) {
			err = errors.Join(err, move{made.to, made.from}.make())
		}
		return err
	}
	return nil
}

func (m move) make() error {
	if err := savefile.Rename(m.from, m.to); err != nil {
		return fmt.Errorf("%s: %w", filepath.Base(m.to), savefile.Cause(err))
	}
	return nil
}

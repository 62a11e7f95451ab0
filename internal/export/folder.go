package export

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/base/savefile"
)

// ErrExists means that an export would replace files, and was not asked to.
var ErrExists = errors.New("already exists")

// destination is the folder that an export goes to.
type destination struct {
	folder  string
	replace bool
}

// inTheWay returns the files that must go for those of the given names to be written.
func (d destination) inTheWay(names []string) (old []string, err error) {
	if info, err := os.Stat(d.folder); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err == nil && !info.IsDir() {
		return nil, fmt.Errorf("cannot export to %s: it is a file, not a folder", d.folder)
	}
	entries, err := os.ReadDir(d.folder)
	if err != nil {
		return nil, fmt.Errorf("cannot export: %w", err)
	}
	// Only names found in the folder are used, so a manifest cannot point out of it.
	var earlier []string
	if d.replace {
		earlier = d.earlierNames()
	}
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(d.folder, entry.Name())
		wanted := slices.ContainsFunc(names, func(ours string) bool { return d.same(ours, name) })
		switch {
		case wanted && entry.IsDir():
			return nil, fmt.Errorf("cannot export: %s is a folder", path)
		case wanted && !d.replace:
			return nil, fmt.Errorf("%s %w", path, ErrExists)
		case name == ManifestName:
			old = slices.Insert(old, 0, name) // first to go, as it is last to come
		case wanted || !entry.IsDir() && slices.Contains(earlier, name):
			old = append(old, name)
		}
	}
	return old, nil
}

// same reports whether writing to our name would reach an entry of the folder, as
// it does on a disk that ignores case.
func (d destination) same(ours, entry string) bool {
	if !strings.EqualFold(ours, entry) {
		return false
	}
	_, err := os.Lstat(filepath.Join(d.folder, ours))
	return err == nil
}

// earlierNames lists the files of the export that the folder holds, if any.
func (d destination) earlierNames() (names []string) {
	var earlier Manifest
	text, err := os.ReadFile(filepath.Join(d.folder, ManifestName))
	if err != nil || json.Unmarshal(text, &earlier) != nil || earlier.Generator != generator {
		return nil
	}
	for _, file := range earlier.Files {
		names = append(names, file.Name)
	}
	return names
}

// commit writes all files aside and then moves them in. A new folder arrives in
// one move. In an old one the manifest comes last, and a failure is undone.
func (d destination) commit(outputs []output) error {
	var names []string
	for _, o := range outputs {
		names = append(names, o.Name)
	}
	old, err := d.inTheWay(names)
	if err != nil {
		return err
	}
	if err := d.install(outputs, old); err != nil {
		return fmt.Errorf("cannot export to %s: %w", d.folder, err)
	}
	return nil
}

func (d destination) install(outputs []output, old []string) error {
	existing, missing := d.split()
	work, err := os.MkdirTemp(existing, ".flaybench-export-")
	if err != nil {
		return cause(err)
	}
	defer func() { _ = os.RemoveAll(work) }() // the export stands or has failed either way
	fresh := filepath.Join(append([]string{work, "new"}, missing...)...)
	if err := os.MkdirAll(fresh, 0o777); err != nil {
		return cause(err)
	}
	var moves []move
	for _, name := range old {
		moves = append(moves, move{filepath.Join(existing, name), filepath.Join(work, name)})
	}
	for _, o := range outputs {
		if err := savefile.Write(filepath.Join(fresh, o.Name), o.data); err != nil {
			return cause(err)
		}
		moves = append(moves, move{filepath.Join(fresh, o.Name), filepath.Join(existing, o.Name)})
	}
	if len(missing) > 0 {
		moves = []move{{filepath.Join(work, "new", missing[0]), filepath.Join(existing, missing[0])}}
	}
	return moveAll(moves)
}

// split returns the part of the folder's path that exists, and the names that follow.
func (d destination) split() (existing string, missing []string) {
	for existing = filepath.Clean(d.folder); existing != filepath.Dir(existing); existing = filepath.Dir(existing) {
		if _, err := os.Lstat(existing); err == nil {
			break
		}
		missing = slices.Insert(missing, 0, filepath.Base(existing))
	}
	return existing, missing
}

type move struct{ from, to string }

// moveAll makes all the moves or none.
func moveAll(moves []move) error {
	for done, m := range moves {
		if err := os.Rename(m.from, m.to); err != nil {
			for _, made := range slices.Backward(moves[:done]) {
				err = errors.Join(err, os.Rename(made.to, made.from))
			}
			return err
		}
	}
	return nil
}

// cause leaves out the name of a temporary file, which means nothing to a user.
func cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

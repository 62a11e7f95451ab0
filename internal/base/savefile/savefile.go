// Package savefile writes files so that a crash leaves the old file or the new
// one, never a part of either.
package savefile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

const (
	ownerWrite  fs.FileMode = 0o200
	newFileMode fs.FileMode = 0o644

	temporaryPrefix = ".flaybench-save-"
)

// Write replaces the file at path with data. It writes through a symbolic
// link, keeps the file's permissions, and refuses a file marked read-only.
func Write(path string, data []byte) error { return about(path, write(path, data)) }

// Check reports what is already known to keep [Write] from some paths, so that
// slow work is not done in vain. It passes over empty ones.
func Check(paths ...string) (faults error) {
	for _, path := range paths {
		if path != "" {
			faults = errors.Join(faults, about(path, check(path)))
		}
	}
	return faults
}

// Create writes a file that nothing reads yet, and waits until the disk has it.
func Create(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, newFileMode)
	if err != nil {
		return err
	}
	return fill(file, data)
}

// Rename is [os.Rename] that keeps trying for two seconds on Windows, where a
// virus scanner, an indexer or a game that has the file open makes it fail.
func Rename(from, to string) error { return robustio.Rename(from, to) }

// Cause leaves out the paths in an error of the system. They may be those of
// temporary files, which mean nothing to a user.
func Cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	if failure, ok := errors.AsType[*os.LinkError](err); ok {
		return failure.Err
	}
	return err
}

func about(path string, err error) error {
	if err != nil {
		return fmt.Errorf("cannot save %s: %w", path, Cause(err))
	}
	return nil
}

// target is where a save goes.
type target struct {
	path string
	mode fs.FileMode
}

// examine follows links, and refuses what must not be replaced.
func examine(path string) (target, error) {
	resolved, _ := filepath.EvalSymlinks(path) // empty for a new file
	t := target{cmp.Or(resolved, path), newFileMode}
	old, err := os.Stat(t.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return t, nil
	case err != nil:
		return t, err
	case old.IsDir():
		return t, errors.New("it is a folder")
	case old.Mode().IsRegular() && old.Mode()&ownerWrite == 0:
		return t, errors.New("it is read-only")
	}
	t.mode = old.Mode()
	return t, nil
}

func (t target) createTemporary() (*os.File, error) {
	folder, _ := filepath.Split(t.path)
	file, err := os.CreateTemp(folder+".", temporaryPrefix)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("its folder does not exist")
	}
	return file, err
}

func check(path string) error {
	t, err := examine(path)
	if err != nil || !t.mode.IsRegular() {
		return err
	}
	return Uninterrupted(func() error {
		probe, err := t.createTemporary()
		if err != nil {
			return err
		}
		return errors.Join(probe.Close(), robustio.RemoveAll(probe.Name()))
	})
}

func write(path string, data []byte) error {
	t, err := examine(path)
	if err != nil {
		return err
	}
	if !t.mode.IsRegular() {
		// A pipe or device such as /dev/stdout must be written to, not replaced.
		return os.WriteFile(t.path, data, newFileMode)
	}
	return Uninterrupted(func() error { return t.replace(data) })
}

func (t target) replace(data []byte) error {
	file, err := t.createTemporary()
	if err != nil {
		return err
	}
	_ = file.Chmod(t.mode) // some shares and memory sticks have no permissions
	err = fill(file, data)
	if err == nil {
		err = Rename(file.Name(), t.path)
	}
	if err != nil {
		_ = robustio.RemoveAll(file.Name()) // the first error is the one to tell
	}
	return err
}

// fill writes a file and closes it.
func fill(file *os.File, data []byte) error {
	_, err := file.Write(data)
	return cmp.Or(err, file.Sync(), file.Close())
}

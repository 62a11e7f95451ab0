// Package savefile writes files so that a crash leaves the old file or the new
// one, never a part of either.
package savefile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

const (
	ownerWrite  fs.FileMode = 0o200
	newFileMode fs.FileMode = 0o644
)

// Write replaces the file at path with data. It writes through a symbolic
// link, keeps the file's permissions, and refuses a file marked read-only.
func Write(path string, data []byte) error { return about(path, write(path, data)) }

// Check reports what is already known to keep [Write] from some paths, so that
// slow work is not done in vain. It passes over empty ones.
func Check(paths ...string) (faults error) {
	for _, path := range paths {
		if path != "" {
			_, err := examine(path)
			faults = errors.Join(faults, about(path, err))
		}
	}
	return faults
}

func about(path string, err error) error {
	if err != nil {
		return fmt.Errorf("cannot save %s: %w", path, err)
	}
	return nil
}

// examine returns the file that a save would replace, or nil if there is none.
func examine(path string) (fs.FileInfo, error) {
	old, err := os.Stat(path)
	switch {
	case err != nil:
		if _, err := os.Stat(filepath.Dir(path)); errors.Is(err, fs.ErrNotExist) {
			return nil, errors.New("its folder does not exist")
		}
	case old.IsDir():
		return nil, errors.New("it is a folder")
	case old.Mode().IsRegular() && old.Mode()&ownerWrite == 0:
		return nil, errors.New("it is read-only")
	}
	return old, nil
}

func write(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := examine(path)
	if err != nil {
		return err
	}
	if old != nil && !old.Mode().IsRegular() {
		// A pipe or device such as /dev/stdout must be written to, not replaced.
		return os.WriteFile(path, data, newFileMode)
	}
	if err := atomic.WriteFile(path, bytes.NewReader(data)); err != nil || old != nil {
		return err
	}
	// The temporary file was private to its owner.
	return os.Chmod(path, newFileMode)
}

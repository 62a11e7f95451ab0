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
func Write(path string, data []byte) error {
	if err := write(path, data); err != nil {
		return fmt.Errorf("cannot save %s: %w", path, err)
	}
	return nil
}

func write(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	isNew := err != nil
	switch {
	case isNew:
		if _, err := os.Stat(filepath.Dir(path)); errors.Is(err, fs.ErrNotExist) {
			return errors.New("its folder does not exist")
		}
	case old.IsDir():
		return errors.New("it is a folder")
	case !old.Mode().IsRegular():
		// A pipe or device such as /dev/stdout must be written to, not replaced.
		return os.WriteFile(path, data, newFileMode)
	case old.Mode()&ownerWrite == 0:
		return errors.New("it is read-only")
	}
	if err := atomic.WriteFile(path, bytes.NewReader(data)); err != nil || !isNew {
		return err
	}
	// The temporary file was private to its owner.
	return os.Chmod(path, newFileMode)
}

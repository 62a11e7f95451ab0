package jsonfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
)

// Limits on any preset or script.
const (
	MaxBytes   = 32 << 20
	MaxNesting = 32
	MaxValues  = 2_000_000
)

// ReadFile returns a file's bytes, and stops reading once it is too large to parse.
func ReadFile(path string) ([]byte, error) {
	data, err := readUpTo(path, MaxBytes+1)
	return data, naming(path, err)
}

// maxLinkedBytes is the limit on a file that another names, which may be an image.
const maxLinkedBytes = 128 << 20

// ReadLinked returns the bytes of a file that another names. It looks before it
// opens, because opening a pipe would wait for ever.
func ReadLinked(path string) (data []byte, err error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s: not an ordinary file", path)
	case info.Size() > maxLinkedBytes:
		return nil, fmt.Errorf("%s: the file is over the limit of %d MiB", path, maxLinkedBytes>>20)
	default:
		data, err = readUpTo(path, maxLinkedBytes)
	}
	return data, naming(path, err)
}

// naming puts the path first, in place of the system call's name.
func naming(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s: %w", path, pathErr.Err)
	}
	return err
}

func readUpTo(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, limit))
	return data, errors.Join(err, file.Close())
}

// Library is a folder "builtin" of files that can stand in for a path.
type Library struct{ Files fs.FS }

// Names lists the built-ins in alphabetical order.
func (l Library) Names() []string {
	paths, _ := fs.Glob(l.Files, "builtin/*.json") // fails only on a bad pattern
	for i, path := range paths {
		paths[i] = strings.TrimSuffix(strings.TrimPrefix(path, "builtin/"), ".json")
	}
	return paths
}

// Read returns the built-in of that name or else the file at that path.
func (l Library) Read(nameOrPath string) (data []byte, builtin bool, err error) {
	if data, err := fs.ReadFile(l.Files, "builtin/"+nameOrPath+".json"); err == nil {
		return data, true, nil
	}
	data, err = ReadFile(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(nameOrPath, `./\`) {
		err = fmt.Errorf("%w, and no built-in of that name (there are %s)", err, strings.Join(l.Names(), ", "))
	}
	return data, false, err
}

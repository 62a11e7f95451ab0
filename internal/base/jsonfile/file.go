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
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("%s: %w", path, pathErr.Err)
	}
	return data, err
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

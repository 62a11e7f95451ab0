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
	"github.com/flaybench/flaybench/internal/overwrite"
)

// ErrExists means that an export would replace files, and was not asked to.
var ErrExists = errors.New("already exists")

// destination is the folder that an export goes to.
type destination struct {
	folder  string
	replace bool
	inputs  overwrite.Inputs
}

// inTheWay returns the files that must go for those of the given names to be written.
func (d destination) inTheWay(names []string) (old []string, err error) {
	entries, err := d.entries()
	if err != nil {
		return nil, err
	}
	// Only names found in the folder are used, so a manifest cannot point out of it.
	earlier := d.earlierNames()
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(d.folder, entry.Name())
		wanted := slices.ContainsFunc(names, func(ours string) bool { return d.same(ours, name) })
		leftOver := !entry.IsDir() && slices.Contains(earlier, name)
		if !wanted && !leftOver {
			continue
		}
		if err := d.inputs.Protect(path); err != nil {
			return nil, fmt.Errorf("%w: export to another folder", err)
		}
		switch {
		case entry.IsDir():
			return nil, fmt.Errorf("cannot export: %s is a folder", path)
		case name == ManifestName:
			old = slices.Insert(old, 0, name) // first to go, as it is last to come
		default:
			old = append(old, name)
		}
	}
	// This comes last, since it invites a second try that the other refusals would stop.
	if len(old) > 0 && !d.replace {
		return nil, fmt.Errorf("%s %w", filepath.Join(d.folder, old[0]), ErrExists)
	}
	return old, nil
}

// entries lists the folder, which need not exist yet.
func (d destination) entries() ([]fs.DirEntry, error) {
	info, err := os.Stat(d.folder)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err == nil && !info.IsDir():
		return nil, d.explain(errors.New("it is a file, not a folder"))
	}
	entries, err := os.ReadDir(d.folder)
	return entries, d.explain(err)
}

func (d destination) explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot export to %s: %w", d.folder, savefile.Cause(err))
}

// same reports whether writing to our name would reach an entry of the folder, as
// it does on a disk that ignores case.
func (d destination) same(ours, entry string) bool {
	if !strings.EqualFold(ours, entry) {
		return false
	}
	ourInfo, ourErr := os.Lstat(filepath.Join(d.folder, ours))
	info, err := os.Lstat(filepath.Join(d.folder, entry))
	return ourErr == nil && err == nil && os.SameFile(ourInfo, info)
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

// split returns the part of the folder's path that exists, and the names that follow.
func (d destination) split() (existing string, missing []string) {
	for existing = d.folder; existing != filepath.Dir(existing); existing = filepath.Dir(existing) {
		if _, err := os.Lstat(existing); err == nil {
			break
		}
		missing = slices.Insert(missing, 0, filepath.Base(existing))
	}
	return existing, missing
}

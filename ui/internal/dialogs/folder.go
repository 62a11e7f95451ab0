package dialogs

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// entry is a line of the file browser.
type entry struct {
	name   string
	folder bool
	info   fs.FileInfo // read when first shown, since a folder may be huge
}

// readFolder lists the folders and then the files that have one of the
// extensions, each in alphabetical order. Hidden ones are left out.
func readFolder(path string, extensions []string) ([]entry, error) {
	found, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	var entries []entry
	for _, item := range found {
		e := entry{name: item.Name(), folder: item.IsDir()}
		if item.Type()&fs.ModeSymlink != 0 {
			e.folder = isFolder(filepath.Join(path, e.name))
		}
		if !strings.HasPrefix(e.name, ".") && (e.folder || hasExtension(e.name, extensions)) {
			entries = append(entries, e)
		}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if a.folder != b.folder {
			if a.folder {
				return -1
			}
			return 1
		}
		return cmp.Compare(strings.ToLower(a.name), strings.ToLower(b.name))
	})
	return entries, nil
}

func hasExtension(name string, extensions []string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Resolve turns a typed or pasted path into an absolute one. It may be in
// quotes, start with "~", or be relative to folder.
func Resolve(folder, typed string) string {
	path := filepath.FromSlash(strings.Trim(strings.TrimSpace(typed), `"`))
	if first, rest, _ := strings.Cut(path, string(filepath.Separator)); first == "~" {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(folder, path)
}

// place is a folder that is one click away.
type place struct{ name, path string }

const maxPlaces = 12

// placesFor lists the home and working folders, and then those of recent files.
func placesFor(recent []string) []place {
	var places []place
	add := func(name, path string) {
		if len(places) < maxPlaces && isFolder(path) && !slices.ContainsFunc(places, func(p place) bool { return p.path == path }) {
			places = append(places, place{name, path})
		}
	}
	if home, err := os.UserHomeDir(); err == nil {
		add("Home", home)
		add("Desktop", filepath.Join(home, "Desktop"))
		add("Documents", filepath.Join(home, "Documents"))
	}
	if working, err := os.Getwd(); err == nil {
		add("Working folder", working)
	}
	for _, file := range recent {
		add(filepath.Base(filepath.Dir(file)), filepath.Dir(file))
	}
	return places
}

package watch

import (
	"io/fs"
	"maps"
	"os"
)

// Stamps is what the file system said of some files at one moment, by path.
// A missing file has nil.
type Stamps map[string]fs.FileInfo

// Stamp looks at the files, through any links, without reading them.
func Stamp(paths ...string) Stamps {
	stamps := make(Stamps, len(paths))
	for _, path := range paths {
		stamps[path], _ = os.Stat(path)
	}
	return stamps
}

// Stale reports whether any of the files has changed since.
func (s Stamps) Stale() bool {
	for path, then := range s {
		now, _ := os.Stat(path)
		if !same(then, now) {
			return true
		}
	}
	return false
}

func (s Stamps) equal(other Stamps) bool { return maps.EqualFunc(s, other, same) }

func same(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && a.Mode() == b.Mode() && os.SameFile(a, b)
}

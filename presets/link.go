package presets

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
)

// link is one file's mention of another: a parent or an image.
type link struct {
	// target is a built-in's name or a path, which is absolute for a file on disk.
	target string
	// fixed means that saving writes the target as it is, wherever the file goes.
	fixed bool
}

func (l link) builtin() bool { return l.fixed && slices.Contains(Builtins(), l.target) }

// linkFrom resolves a path that is written in the given file.
func linkFrom(file, written string) link {
	written = strings.ReplaceAll(written, `\`, "/")
	if filepath.IsAbs(written) {
		return link{target: filepath.Clean(written), fixed: true}
	}
	return link{target: filepath.Join(filepath.Dir(file), written)}
}

// writtenIn is the inverse of linkFrom. Without a file, it gives the whole path.
func (l link) writtenIn(file string) string {
	if l.fixed || file == "" {
		return filepath.ToSlash(l.target)
	}
	relative, _ := filepath.Rel(filepath.Dir(file), l.target) // empty for a file on another drive
	if slices.Contains(Builtins(), relative) {
		return "./" + relative
	}
	return filepath.ToSlash(cmp.Or(relative, l.target))
}

// absolute keeps a path meaningful after the working folder has changed.
func absolute(path string) string {
	whole, _ := filepath.Abs(path) // empty if the working folder is gone
	return cmp.Or(whole, path)
}

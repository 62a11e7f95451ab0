package model

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// listSideFiles puts the buffers and images that the document names in
// Model.Files, whether or not the scene uses them.
func (l *loader) listSideFiles() {
	if l.inMemory() {
		return
	}
	var paths []string
	for _, buffer := range l.doc.Buffers {
		if buffer != nil {
			paths = append(paths, l.sidePath(buffer.URI))
		}
	}
	for _, image := range l.doc.Images {
		if image != nil {
			paths = append(paths, l.sidePath(image.URI))
		}
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return path == "" })
	slices.Sort(paths)
	l.model.Files = append(l.model.Files, slices.Compact(paths)...)
}

// sidePath returns the path that readURI would open, or "" if a URI names no file.
func (l *loader) sidePath(uri string) string {
	if strings.HasPrefix(uri, "data:") {
		return ""
	}
	name, err := relativePath(uri)
	if err != nil {
		return ""
	}
	exists := func(name string) bool {
		_, err := os.Stat(l.directory() + name)
		return err == nil
	}
	if strings.Contains(uri, "%") && filepath.IsLocal(uri) && !exists(name) && exists(uri) {
		name = uri
	}
	return l.directory() + name
}

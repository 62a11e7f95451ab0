package model

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/qmuntal/gltf"
)

// A folder opens files: an [os.Root], which no path or link can leave, or [anywhere].
type folder interface {
	Open(name string) (*os.File, error)
	Stat(name string) (fs.FileInfo, error)
}

// unconfinedFS opens paths relative to a directory, wherever they lead.
type unconfinedFS struct{ directory string }

func (a unconfinedFS) Open(name string) (*os.File, error) { return os.Open(a.directory + name) }

func (a unconfinedFS) Stat(name string) (fs.FileInfo, error) { return os.Stat(a.directory + name) }

// openRegular looks before it opens, because opening a pipe would wait for ever.
func openRegular(in folder, name string) (file *os.File, size int64, err error) {
	info, err := in.Stat(name)
	if err == nil && !info.Mode().IsRegular() {
		return nil, 0, errors.New("not an ordinary file")
	}
	if err == nil {
		file, err = in.Open(name)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return nil, 0, err
	}
	return file, info.Size(), nil
}

// inMemory reports whether the model has no file, and so nothing beside it.
func (l *loader) inMemory() bool { return len(l.model.Files) == 0 }

// directory returns the model's directory, ready to have a name appended. It is
// not cleaned, since ".." after a symbolic link doesn't cancel it.
func (l *loader) directory() string {
	directory, _ := filepath.Split(l.model.Name)
	return directory
}

// readURI returns the contents of a data URI or of a relative path. If they are
// over the limit, the fault is recorded and there is neither data nor error.
func (l *loader) readURI(place, uri string, in folder, kind limit) ([]byte, error) {
	if rest, ok := strings.CutPrefix(uri, "data:"); ok {
		_, encoded, ok := strings.Cut(rest, ";base64,")
		data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "=\r\n"))
		if !ok || err != nil {
			return nil, errors.New("the data URI is not valid base64")
		}
		return data, nil
	}
	if l.inMemory() {
		return nil, fmt.Errorf("%.200q is another file, which a model in memory cannot have: embed it, as a .glb does", uri)
	}
	name, err := relativePath(uri)
	if err != nil {
		return nil, fmt.Errorf("%.200q %w", uri, err)
	}
	file, size, err := openRegular(in, name)
	if errors.Is(err, fs.ErrNotExist) && strings.Contains(uri, "%") && filepath.IsLocal(uri) {
		file, size, err = openRegular(in, uri) // some exporters don't escape names
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %.200q: %w", name, err)
	}
	defer func() { _ = file.Close() }() // nothing was written
	data, _ := l.readAll(place, kind, file, size)
	return data, nil
}

func relativePath(uri string) (string, error) {
	name, err := url.PathUnescape(uri)
	if err != nil {
		name = uri
	}
	name = strings.ReplaceAll(name, `\`, "/")
	first, _, _ := strings.Cut(name, "/")
	if first == "" || strings.Contains(first, ":") {
		return "", errors.New("is not a relative path, and nothing else is fetched: put the file beside the model")
	}
	return filepath.FromSlash(name), nil
}

// buffer returns the declared bytes of a buffer that the plan has checked, or
// nil after a fault. Buffers that nothing uses are never read.
func (l *loader) buffer(index int) []byte {
	data, known := l.buffers[index]
	if known {
		return data
	}
	place, declared := entry("buffers", index), l.doc.Buffers[index]
	data, err := l.readBuffer(place, index, declared)
	switch {
	case err != nil:
		l.fail(place, "%v", err)
	case data == nil:
	case len(data) < declared.ByteLength:
		l.fail(place, "declares %d bytes, but has only %d", declared.ByteLength, len(data))
		data = nil
	}
	l.buffers[index] = data
	return data
}

func (l *loader) readBuffer(place string, index int, declared *gltf.Buffer) ([]byte, error) {
	switch {
	case declared.URI == "" && index == 0 && l.binary != nil:
		data, _ := l.readAll(place, bufferLimit, l.binary, l.binary.Size())
		return data, nil
	case declared.URI == "":
		return nil, errors.New("has no uri, and the file holds no data for it")
	case strings.HasPrefix(declared.URI, "data:") || l.inMemory():
		return l.readURI(place, declared.URI, nil, bufferLimit)
	}
	if name, err := relativePath(declared.URI); err == nil && !filepath.IsLocal(name) {
		return nil, fmt.Errorf("%.200q is outside the model's folder, where buffers must stay", declared.URI)
	}
	root, err := os.OpenRoot(l.directory() + ".")
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }() // nothing was written
	return l.readURI(place, declared.URI, root, bufferLimit)
}

// view checks a buffer view against its buffer's declared size.
func (l *loader) view(place string, index int) *gltf.BufferView {
	view := follow(l, place, "bufferViews", l.doc.BufferViews, index)
	place = entry("bufferViews", index)
	if view == nil || !l.checkRange(place, view) || !l.planUnpacking(place, view) {
		return nil
	}
	return view
}

func (l *loader) checkRange(place string, view *gltf.BufferView) bool {
	buffer := follow(l, place+".buffer", "buffers", l.doc.Buffers, view.Buffer)
	if buffer == nil {
		return false
	}
	if buffer.ByteLength > bufferLimit.most {
		return l.spend(entry("buffers", view.Buffer), bufferLimit, buffer.ByteLength)
	}
	if view.ByteOffset < 0 || view.ByteLength < 0 || view.ByteOffset+view.ByteLength > buffer.ByteLength {
		l.fail(place, "%d bytes from offset %d don't fit in a buffer of %d", view.ByteLength, view.ByteOffset, buffer.ByteLength)
		return false
	}
	return true
}

// bytesOf returns a checked view's bytes, or nil after a fault.
func (l *loader) bytesOf(view *gltf.BufferView) []byte {
	if packed := l.packed[view]; packed != nil {
		return l.unpack(packed)
	}
	data := l.buffer(view.Buffer)
	if data == nil {
		return nil
	}
	return data[view.ByteOffset:][:view.ByteLength]
}

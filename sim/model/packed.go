package model

import (
	"os"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/qmuntal/gltf"

	"github.com/flaybench/flaybench/sim/internal/meshopt"
)

// The second adds to the bitstream of the first, and has the same keys.
var meshoptExtensions = []string{"EXT_meshopt_compression", "KHR_meshopt_compression"}

// packedView is a buffer view whose bytes are compressed by meshoptimizer.
type packedView struct {
	place  string
	source gltf.BufferView
	layout meshopt.Layout
	// data is nil until the view is unpacked, and after that has failed.
	data  []byte
	tried bool
}

// planUnpacking notes where a view's compressed bytes are, if it has any that
// are needed. It reports whether all is well.
func (l *loader) planUnpacking(place string, view *gltf.BufferView) bool {
	for _, name := range meshoptExtensions {
		text, compressed := view.Extensions[name].(jsontext.Value)
		if !compressed || l.packed[view] != nil || l.hasFallback(name, view.Buffer) {
			continue
		}
		packed := l.planPacked(place+".extensions."+name, text, view.ByteLength)
		if packed == nil {
			return false
		}
		l.packed[view] = packed
	}
	return true
}

// hasFallback reports whether a file comes with a plain copy of what it
// compresses. The two may differ in rounding, and digests rest on the copy.
func (l *loader) hasFallback(extension string, buffer int) bool {
	uri := l.doc.Buffers[buffer].URI
	switch path := l.sidePath(uri); {
	case slices.Contains(l.doc.ExtensionsRequired, extension):
		return false
	case uri == "":
		return buffer == 0 && l.binary != nil
	case path == "":
		return true
	case !l.inMemory():
		if _, err := os.Stat(path); err == nil {
			return true
		}
	}
	l.warn(entry("buffers", buffer), "%.200q is missing, so its compressed copy is read", uri)
	return false
}

func (l *loader) planPacked(place string, text jsontext.Value, plainBytes int) *packedView {
	var keys struct {
		Buffer     int32  `json:"buffer"`
		ByteOffset int32  `json:"byteOffset"`
		ByteLength int32  `json:"byteLength"`
		ByteStride int32  `json:"byteStride"`
		Count      int32  `json:"count"`
		Mode       string `json:"mode"`
		Filter     string `json:"filter"`
	}
	if json.Unmarshal(text, &keys, lenient) != nil {
		l.fail(place, "is malformed: mode and filter must be names, and its other keys whole numbers")
		return nil
	}
	packed := &packedView{
		place:  place,
		source: gltf.BufferView{Buffer: int(keys.Buffer), ByteOffset: int(keys.ByteOffset), ByteLength: int(keys.ByteLength)},
		layout: meshopt.Layout{Count: int(keys.Count), Stride: int(keys.ByteStride), Mode: keys.Mode, Filter: keys.Filter},
	}
	if err := packed.layout.Check(); err != nil {
		l.fail(place, "%v", err)
		return nil
	}
	if int64(keys.Count)*int64(keys.ByteStride) != int64(plainBytes) {
		l.fail(place, "%d elements of %d bytes are not the view's %d bytes", keys.Count, keys.ByteStride, plainBytes)
		return nil
	}
	if !l.checkRange(place, &packed.source) || !l.spend(place, bufferLimit, plainBytes) {
		return nil
	}
	return packed
}

// unpack returns a view's plain bytes, or nil after a fault.
func (l *loader) unpack(packed *packedView) []byte {
	if packed.tried {
		return packed.data
	}
	packed.tried = true
	stream := l.bytesOf(&packed.source)
	if stream == nil {
		return nil
	}
	var err error
	if packed.data, err = meshopt.Decode(stream, packed.layout); err != nil {
		l.fail(packed.place, "%v", err)
	}
	return packed.data
}

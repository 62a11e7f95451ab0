// Package meshopt decodes the bitstreams of glTF's EXT_meshopt_compression and
// KHR_meshopt_compression. It gives the same bytes on every processor.
package meshopt

import (
	"errors"
	"fmt"
)

// Layout says what a stream holds, in the words of the extension.
type Layout struct {
	// Count is the number of elements, and Stride the bytes in each.
	Count, Stride int
	// Mode is ATTRIBUTES, TRIANGLES or INDICES.
	Mode string
	// Filter is NONE or empty, OCTAHEDRAL, QUATERNION, EXPONENTIAL or COLOR.
	Filter string
}

const maxStride = 256

// modes holds each decoder, with the most bytes that one byte of its stream can stand for.
var modes = map[string]struct {
	decode    func(out, stream []byte, stride int) error
	bestRatio int
}{
	"ATTRIBUTES": {decodeAttributes, 4 * maxBlockElements},
	"TRIANGLES":  {decodeTriangles, 3 * 4},
	"INDICES":    {decodeIndices, 4},
}

// Check says what is wrong with a layout, if anything.
func (l Layout) Check() error {
	isIndices, filtered := l.Mode != "ATTRIBUTES", l.Filter != "" && l.Filter != "NONE"
	switch {
	case modes[l.Mode].decode == nil:
		return fmt.Errorf("mode %.40q is not ATTRIBUTES, TRIANGLES or INDICES", l.Mode)
	case filtered && filters[l.Filter].apply == nil:
		return fmt.Errorf("filter %.40q is not NONE, OCTAHEDRAL, QUATERNION, EXPONENTIAL or COLOR", l.Filter)
	case l.Count < 0 || l.Mode == "TRIANGLES" && l.Count%3 != 0:
		return fmt.Errorf("mode %s cannot have a count of %d", l.Mode, l.Count)
	case isIndices && l.Stride != 2 && l.Stride != 4, !isIndices && (l.Stride <= 0 || l.Stride > maxStride || l.Stride%4 != 0):
		return fmt.Errorf("mode %s cannot have a byteStride of %d", l.Mode, l.Stride)
	case filtered && isIndices:
		return fmt.Errorf("mode %s cannot have a filter", l.Mode)
	case filtered && (l.Stride < filters[l.Filter].leastStride || l.Stride > filters[l.Filter].mostStride):
		return fmt.Errorf("filter %s cannot have a byteStride of %d", l.Filter, l.Stride)
	}
	return nil
}

// Decode returns the Count × Stride bytes that a stream stands for. It makes no
// room for more than a stream of that length could hold.
func Decode(stream []byte, layout Layout) ([]byte, error) {
	if err := layout.Check(); err != nil {
		return nil, err
	}
	mode := modes[layout.Mode]
	if len(stream) == 0 || int64(layout.Count) > int64(len(stream))*int64(mode.bestRatio)/int64(layout.Stride) {
		return nil, errCutOff
	}
	out := make([]byte, layout.Count*layout.Stride)
	if err := mode.decode(out, stream, layout.Stride); err != nil {
		return nil, err
	}
	if apply := filters[layout.Filter].apply; apply != nil {
		apply(out, layout.Stride)
	}
	return out, nil
}

var (
	errCutOff  = errors.New("the compressed data is cut off or damaged: it ends before its last element")
	errTooLong = errors.New("the compressed data is damaged: it goes on after its last element")
)

func headerError(stream []byte) error {
	return fmt.Errorf("the compressed data is damaged, or of an unknown version: it starts with 0x%02x", stream[0])
}

// reader hands out a stream's bytes. Past their end it gives zeros, and notes that.
type reader struct {
	left   []byte
	cutOff bool
}

var zeros [maxBlockElements]byte

func (r *reader) take(count int) []byte {
	if count > len(r.left) {
		r.left, r.cutOff = nil, true
		return zeros[:count]
	}
	taken := r.left[:count]
	r.left = r.left[count:]
	return taken
}

// varint reads an unsigned LEB128 number of at most five bytes.
func (r *reader) varint() (value uint32) {
	for shift := 0; shift < 32; shift += 7 {
		group := r.take(1)[0]
		value |= uint32(group&0x7f) << shift
		if group < 0x80 {
			break
		}
	}
	return value
}

// finish checks that the stream was exactly as long as its contents.
func (r *reader) finish() error {
	switch {
	case r.cutOff:
		return errCutOff
	case len(r.left) > 0:
		return errTooLong
	}
	return nil
}

// unzigzag turns 0, 1, 2, 3… into 0, −1, 1, −2…, in two's complement.
func unzigzag[T uint8 | uint16 | uint32](code T) T { return code>>1 ^ -(code & 1) }

package bind

import (
	"encoding/binary"
	"slices"
)

// A struct that may grow begins with its size, as a uint32.
const (
	sizeBytes       = 4
	mostStructBytes = 4096
)

// StructSize returns the size that a caller's struct states, and refuses one that was never set.
func StructSize(size uint32, name string) int {
	if size <= sizeBytes || size > mostStructBytes || size%sizeBytes != 0 {
		Fail(BadArgument, "the size of %s is %d: set it to the struct's sizeof", name, size)
	}
	return int(size)
}

// ReadSized copies the caller's version of a struct into ours. It refuses a
// newer version that uses members which ours lacks.
func ReadSized(ours, theirs []byte, name string) {
	shared := copy(ours, theirs)
	clear(ours[shared:])
	if slices.ContainsFunc(theirs[shared:], func(b byte) bool { return b != 0 }) {
		Fail(BadArgument, "%s sets members that this version of the library lacks: it knows %d of its %d bytes", name, len(ours), len(theirs))
	}
}

// FillSized copies our version of a struct into the caller's. Members that ours lacks become zero.
func FillSized(theirs, ours []byte) {
	shared := copy(theirs, ours)
	clear(theirs[shared:])
	binary.NativeEndian.PutUint32(theirs, uint32(len(theirs)))
}

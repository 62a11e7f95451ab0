package main

// #include "bridge.h"
import "C"

import (
	"slices"
	"unsafe"

	"github.com/flaybench/flaybench/internal/bind"
)

// A struct that may grow begins with "uint32_t size". These functions read and
// fill such structs, whichever version of flaybench.h the caller was built with.

// readSized returns the caller's struct. Members that the caller lacks are zero.
func readSized[T any](given *T, name string) *T {
	theirs := bytesAt(need(given, name), sizeIn(given, name))
	if len(theirs) == int(unsafe.Sizeof(*given)) {
		return given
	}
	return convertSized[T](theirs, name)
}

func convertSized[T any](theirs []byte, name string) *T {
	size := unsafe.Sizeof(*new(T))
	// As plain words, since the struct may hold the stray pointer of an empty array.
	ours := make([]uint64, size/8+1)
	bind.ReadSized(bytesAt(&ours[0], int(size)), theirs, name)
	return (*T)(unsafe.Pointer(&ours[0]))
}

// fillSized writes a result, whose size need not be set, into the caller's struct.
func fillSized[T any](out *T, value T, name string) {
	bind.FillSized(bytesAt(need(out, name), sizeIn(out, name)), bytesAt(&value, int(unsafe.Sizeof(value))))
}

// giveSized is [give] for such structs. The first one's size is that of them all.
func giveSized[T any, Array array](items []T, buffer Array, capacity C.size_t, count *C.size_t) {
	first := room[byte](len(items), buffer, capacity, count)
	if first == nil {
		return
	}
	size := sizeIn(&first[0], "the buffer's first item")
	out := bytesAt(&first[0], size*len(items))
	for i := range items {
		bind.FillSized(out[i*size:][:size], bytesAt(&items[i], int(unsafe.Sizeof(items[i]))))
	}
}

// eachSized reads a list of such structs. The first one's size is that of them all.
func eachSized[T any, Array array](first Array, count C.size_t, name string, use func(*T)) {
	if count == 0 {
		return
	}
	start := &list[byte](first, count, name)[0]
	size := sizeIn(start, "the first of "+name)
	for theirs := range slices.Chunk(bytesAt(start, size*int(count)), size) {
		use(convertSized[T](theirs, name))
	}
}

func sizeIn[T any](sized *T, name string) int {
	return bind.StructSize(*(*uint32)(unsafe.Pointer(sized)), name)
}

func bytesAt[T any](first *T, count int) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(first)), count)
}

package main

// #include "bridge.h"
import "C"

import (
	"math"
	"unsafe"

	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// These pairs share a layout, so lists of them need no conversion. An index is
// out of range, and the build fails, if their sizes differ.
var _ = [...]struct{}{
	[1]struct{}{}[C.sizeof_flay_uv-unsafe.Sizeof(vec.Vec2{})],
	[1]struct{}{}[C.sizeof_flay_vec3-unsafe.Sizeof(vec.Vec3{})],
	[1]struct{}{}[C.sizeof_flay_ray-unsafe.Sizeof(vec.Ray{})],
	[1]struct{}{}[C.sizeof_flay_transform-unsafe.Sizeof(vec.Affine{})],
	[1]struct{}{}[C.sizeof_flay_capsule-unsafe.Sizeof(vec.Capsule{})],
	[1]struct{}{}[C.sizeof_flay_influence-unsafe.Sizeof(mesh.Influence{})],
	[1]struct{}{}[C.sizeof_flay_source-unsafe.Sizeof(draw.Source{})],
	[1]struct{}{}[C.sizeof_flay_vertex-unsafe.Sizeof(bind.Vertex{})],
}

// as reads a value as the type that shares its layout.
func as[To, From any](value From) To { return *(*To)(unsafe.Pointer(&value)) }

// need refuses a null pointer.
func need[T any](pointer *T, name string) *T {
	if pointer == nil {
		bind.Fail(bind.BadArgument, "%s is NULL", name)
	}
	return pointer
}

// array is where the caller's items start: one of the ITEM_array types of bridge.h.
type array interface{ ~uint32 | ~uint64 }

// arrayIn reads a struct's pointer to items without ever holding it as a pointer.
func arrayIn[T any](field **T) C.uintptr_t { return *(*C.uintptr_t)(unsafe.Pointer(field)) }

// list views the caller's array, for this call only, as items that share its layout.
func list[To any, Array array](first Array, count C.size_t, name string) []To {
	if count == 0 {
		return nil
	}
	if count > math.MaxInt32 {
		bind.Fail(bind.BadArgument, "%s cannot have %d items", name, count)
	}
	return unsafe.Slice(need(as[*To](first), name), count)
}

// text views the caller's string, for this call only. NULL gives the empty string.
func text(letters *C.char) string {
	if letters == nil {
		return ""
	}
	return unsafe.String((*byte)(unsafe.Pointer(letters)), C.strlen(letters))
}

// room reports how many items a result has, and returns the part of the caller's
// buffer to put them in. That is empty if only the count was asked for.
func room[To any, Array array](needed int, buffer Array, capacity C.size_t, count *C.size_t) []To {
	*need(count, "count") = C.size_t(needed)
	if buffer == 0 && capacity == 0 {
		return nil
	}
	if capacity < *count {
		bind.Fail(bind.TooSmall, "the buffer holds %d items, and %d are needed", capacity, needed)
	}
	return list[To](buffer, *count, "the buffer")
}

// give copies a result into the caller's buffer.
func give[To any, Array array](items []To, buffer Array, capacity C.size_t, count *C.size_t) {
	copy(room[To](len(items), buffer, capacity, count), items)
}

package bind

import (
	"io"
	"sync"
	"sync/atomic"
)

// Handle is how C names an object. None is reused, so a stale one never reaches
// a later object, as it could with a pointer or a [runtime/cgo.Handle].
type Handle uint64

var (
	objects    sync.Map // by Handle
	lastHandle atomic.Uint64
)

// Register gives an object a handle. Releasing it closes an [io.Closer].
func Register(object any) Handle {
	handle := Handle(lastHandle.Add(1))
	objects.Store(handle, object)
	return handle
}

// Find returns the object that a handle names. The noun is for the message.
func Find[T any](handle Handle, noun string) *T {
	object, _ := objects.Load(handle)
	found, ok := object.(*T)
	switch {
	case object == nil:
		Fail(StaleHandle, "the %s %d has been released, or never existed", noun, handle)
	case !ok:
		Fail(StaleHandle, "the handle %d is no %s", handle, noun)
	}
	return found
}

// Release makes a handle stale.
func Release(handle Handle) {
	object, found := objects.LoadAndDelete(handle)
	if !found {
		Fail(StaleHandle, "the handle %d has been released, or never existed", handle)
	}
	if closer, ok := object.(io.Closer); ok {
		Check(Internal, closer.Close())
	}
}

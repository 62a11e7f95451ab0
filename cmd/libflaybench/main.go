// Libflaybench is the runtime as a C library, documented in flaybench.h:
//
//	go build -buildmode=c-shared -o libflaybench.so ./cmd/libflaybench
//
// Its functions convert arguments and results; the rest is in internal/bind.
package main

// #include "bridge.h"
import "C"

import (
	"strings"
	"unsafe"

	"github.com/flaybench/flaybench/internal/bind"
)

func main() {}

// call runs the body of an exported function.
func call(body func()) C.flay_status {
	status, message := bind.Guard(body)
	if status != bind.OK {
		keepMessage(message)
	}
	return C.flay_status(status)
}

// keepMessage stores a message for flay_last_error.
func keepMessage(message string) {
	buffer := C.thread_message()
	if buffer == nil {
		return
	}
	kept := unsafe.Slice((*byte)(unsafe.Pointer(buffer)), C.MESSAGE_BYTES)
	message = message[:min(len(message), len(kept)-1)]
	message = strings.ToValidUTF8(message, "") // the cut may have split a letter
	kept[copy(kept, message)] = 0
}

// withActor runs the body of a function that needs an actor to itself.
func withActor(handle C.flay_actor, body func(*bind.Actor)) C.flay_status {
	return call(func() {
		actor := bind.Borrow(bind.Handle(handle))
		defer actor.Return()
		body(actor)
	})
}

// create runs the body of a function that gives out a handle, or 0 if it fails.
func create(out *C.flay_handle, body func() bind.Handle) C.flay_status {
	return call(func() {
		*need(out, "the place for the new handle") = 0
		*out = C.flay_handle(body())
	})
}

//export flay_last_error
func flay_last_error() *C.const_char { return C.last_message() }

//export flay_release
func flay_release(handle C.flay_handle) C.flay_status {
	return call(func() { bind.Release(bind.Handle(handle)) })
}

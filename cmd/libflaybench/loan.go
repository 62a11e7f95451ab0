package main

// #include "bridge.h"
import "C"

import (
	"runtime"
	"sync"
	"unsafe"
)

// loan is memory that C may read until it is closed.
type loan struct{ runtime.Pinner }

func (l *loan) Close() error {
	l.Unpin()
	return nil
}

func lend[T any](l *loan, items []T) (*T, C.size_t) {
	return lendAs[T](l, items), C.size_t(len(items))
}

// lendAs returns the first of some items as a type that shares their layout, or nil if there are none.
func lendAs[To, T any](l *loan, items []T) *To {
	if len(items) == 0 {
		return nil
	}
	l.Pin(&items[0])
	return (*To)(unsafe.Pointer(&items[0]))
}

// text gives NULL for the empty string.
func (l *loan) text(s string) *C.char {
	if s == "" {
		return nil
	}
	return lendAs[C.char](l, []byte(s+"\x00"))
}

var names = struct {
	sync.Mutex
	kept map[string]*C.char
}{kept: map[string]*C.char{}}

// lasting returns the one copy of a name that C may keep for good.
func lasting(name string) *C.char {
	names.Lock()
	defer names.Unlock()
	if names.kept[name] == nil {
		names.kept[name] = C.CString(name)
	}
	return names.kept[name]
}

// putName writes as a number, since the collector would take the garbage in out for an old pointer.
func putName(out **C.const_char, name string) {
	*(*uintptr)(unsafe.Pointer(need(out, "name"))) = uintptr(unsafe.Pointer(lasting(name)))
}

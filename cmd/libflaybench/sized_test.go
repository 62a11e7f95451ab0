//go:build cgo

package main

import (
	"strings"
	"testing"
	"unsafe"

	"github.com/flaybench/flaybench/internal/bind"
)

// Three versions of one struct. The library's is the middle one.
type (
	older   struct{ size, a uint32 }
	current struct{ size, a, b uint32 }
	newer   struct{ size, a, b, c uint32 }
)

func asCurrent[T any](theirs *T) *current { return (*current)(unsafe.Pointer(theirs)) }

func TestStructsOfOtherVersionsAreRead(t *testing.T) {
	old := []older{{8, 1}, {99, 99}}
	if got := readSized(asCurrent(&old[0]), "it"); got.a != 1 || got.b != 0 {
		t.Errorf("an older struct reads as %v", got)
	}
	if got := readSized(asCurrent(&newer{16, 1, 2, 0}), "it"); got.a != 1 || got.b != 2 {
		t.Errorf("a newer struct reads as %v", got)
	}
	for words, given := range map[string]*current{
		"lacks": asCurrent(&newer{16, 1, 2, 3}), "is 0: set it": {}, "is 3735928559: set it": {size: 0xdeadbeef}, "NULL": nil,
	} {
		status, message := bind.Guard(func() { readSized(given, "it") })
		if status != bind.BadArgument || !strings.Contains(message, words) {
			t.Errorf("got status %d, %q; want %q", status, message, words)
		}
	}
}

func TestStructsOfOtherVersionsAreFilled(t *testing.T) {
	old, recent := [2]older{{8, 0}, {99, 99}}, newer{16, 9, 9, 9}
	fillSized(asCurrent(&old[0]), current{a: 1, b: 2}, "it")
	fillSized(asCurrent(&recent), current{a: 1, b: 2}, "it")
	if old != [2]older{{8, 1}, {99, 99}} || recent != (newer{16, 1, 2, 0}) {
		t.Errorf("got %v and %v", old, recent)
	}
}

// olderList is global so that it stays where it is, as C's memory does.
var olderList [3]older

func TestAListTakesItsStrideFromItsFirstItem(t *testing.T) {
	olderList = [3]older{{8, 0}, {}, {99, 99}}
	var count uint64
	give := giveSized[current, uint64]
	callWithCount(give, []current{{a: 1, b: 2}, {a: 3, b: 4}}, uint64(uintptr(unsafe.Pointer(&olderList))), &count)
	if count != 2 || olderList != [3]older{{8, 1}, {8, 3}, {99, 99}} {
		t.Errorf("got %d of %v", count, olderList)
	}
}

// callWithCount infers C's size_t, which a test cannot name.
func callWithCount[Size ~uint32 | ~uint64](give func([]current, uint64, Size, *Size), items []current, buffer uint64, count *uint64) {
	var given Size
	give(items, buffer, 3, &given)
	*count = uint64(given)
}

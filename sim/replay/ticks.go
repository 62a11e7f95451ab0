package replay

import (
	"cmp"
	"slices"

	"github.com/flaybench/flaybench/sim/script"
)

// split divides a list in order of ticks into the items before a tick and the rest.
func split[T any](items []T, tickOf func(T) int, tick int) (before, rest []T) {
	index, _ := slices.BinarySearchFunc(items, tick, func(item T, tick int) int { return cmp.Compare(tickOf(item), tick) })
	return items[:index], items[index:]
}

// during returns the items of one tick.
func during[T any](items []T, tickOf func(T) int, tick int) []T {
	_, rest := split(items, tickOf, tick)
	within, _ := split(rest, tickOf, tick+1)
	return within
}

// firstChange returns the first tick on which two lists in order of ticks differ.
func firstChange[T any](a, b []T, tickOf func(T) int, equal func(T, T) bool) (tick int, changed bool) {
	same := 0
	for same < min(len(a), len(b)) && equal(a[same], b[same]) {
		same++
	}
	tick = script.MaxTicks
	for _, list := range [...][]T{a, b} {
		if same < len(list) {
			tick = min(tick, tickOf(list[same]))
			changed = true
		}
	}
	return tick, changed
}

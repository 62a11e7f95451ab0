// Package replay runs a hit script under a preset: to any tick, backwards too,
// or to the end for its figures.
//
// The state at a tick is that of an actor that is driven like this:
//
//	pose it for tick 0
//	for each tick t: apply the events of t, pose it for t + 1, step
//
// Wounds never depend on guts, and guts depend on wounds only through the
// spills that start at one. A [Player] therefore runs a list of tracks, each of
// which depends only on those before it, and after a change redoes only those
// that it affects.
//
// A Player is for one goroutine at a time. A [Recording] never changes, and any
// number may read it.
package replay

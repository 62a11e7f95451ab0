// Package viscera simulates spilled guts: strands of nodes joined by segments,
// hung from a mesentery whose links tear.
//
// Units are metres and seconds, with +Y up. The caller owns the clock and
// steps a [Scene] sixty times a second. The same calls give the same bits on
// every processor and with any number of threads.
//
// A Scene is for one goroutine at a time, though any number may read it while
// none changes it. Different scenes share nothing.
package viscera

// Package sim is what a game uses: an [Actor] is one body that takes wounds and
// spills guts as a preset says.
//
// The caller owns the clock. For each sixtieth of a second, make that tick's
// hits and spills, give a character its new pose, and call [Actor.Step]. The
// same calls give the same [Actor.Digest] on every processor, with any number
// of threads, and in the workbench.
//
// Positions are in world space, in metres, with +Y up. Lengths on a body's
// surface are in millimetres, and say so in their names.
//
// An actor is for one goroutine at a time. Different actors may be used at
// once, also if they share a mesh.
package sim

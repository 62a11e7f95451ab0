// Package mesh holds triangles and skeletons: posing, picking and the wound atlas.
//
// A [Mesh] and its [Atlas] never change, so any number of actors and goroutines
// can share them. A [Pose], [Picker] or [Patch] belongs to one goroutine at a
// time. Lengths are in metres unless their name says millimetres, and every
// result has the same bits on every processor.
package mesh

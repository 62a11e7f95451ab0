// Package anatomy fits a skeleton, cavities and organs inside any rigged mesh,
// from its joints and its surface alone.
//
// A [Body] is a field of signed distances in the rest pose, which all actors of
// a mesh share. An [Anatomy] lays one preset's zones and layers over it. Neither
// ever changes, both are safe on any goroutine, and they give the same bits on
// every processor.
package anatomy

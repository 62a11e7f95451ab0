// Package masks is the cheap kind of damage: a few spheres per character,
// inside which a shader blends to a gore or a bruise material.
//
// A [Target] holds one character's masks, and a [Buffer] lays out those of all
// targets for a GPU. Lengths are in metres. Neither type may be changed while
// another goroutine uses it.
package masks

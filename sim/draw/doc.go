// Package draw says what to draw of an actor, for any renderer.
//
// A [List] follows one actor, and each frame writes what has changed into an
// [Update]: meshes, pages of wound state, tiling textures and shader data. A game
// copies those to its GPU, and calls flayShade of package shaders for each pixel.
// A renderer without a GPU applies them to a [Mirror], whose Shade is the same
// function in Go.
//
// Nothing here is simulation state: no digest depends on what is drawn.
package draw

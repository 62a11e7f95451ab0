// Package draw says what to draw of an actor, for any renderer.
//
// A [List] follows one actor, and each frame writes what has changed into an
// [Update]: meshes, pages of wound state, tiling textures and shader data. A game
// copies those to its GPU, and calls flayShade of package shaders for each pixel.
//
// Nothing here is simulation state: no digest depends on what is drawn.
package draw

// Package flay keeps how much flesh each texel of a surface has lost, and
// shades that into textures.
//
// A [Canvas] covers either a square of UV space or a character's wound atlas.
// Blows only deepen it. They draw nothing: [Canvas.Shade] brings the textures
// up to date, and redoes only what changed.
//
// Lengths are in millimetres and colours are sRGB from 0 to 1. A canvas is for
// one goroutine at a time; different canvases may be used at once, also if
// they share an atlas.
package flay

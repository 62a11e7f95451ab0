// Package sever cuts parts off any skinned mesh, and moves the pieces.
//
// A [Cut] changes no vertex. It says, for each triangle, whether that stays, goes
// or is split by a surface in the rest pose, so it holds in every pose and needs
// no closed mesh. Package draw makes stumps and faces from it.
//
// The body is owner 0, and the piece of the nth cut is owner n. Everything here
// gives the same bits on every processor.
package sever

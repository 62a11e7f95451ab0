// Package model loads characters: any ordinary glTF 2.0 file, or the built-in
// mannequin and guard.
//
// Loading forgives what viewers forgive and lists it in [Model.Warnings]. It
// reads nothing from a network, and gives the same mesh on every processor.
// A loaded [Model] is never changed, so goroutines and actors may share it.
package model

// Package godot holds the tests of the Godot add-on, which make godot builds from the folders beside it.
package godot

// Package ui opens the workbench's window.
//
// It is the only package that touches the platform's windowing. On Linux and
// macOS that needs cgo; without it the package still builds, and [Run] says so.
package ui

// subCommands ends every message about a window that cannot be opened.
const subCommands = "The sub-commands, such as replay, render and check, need no window: see \"workbench --help\""

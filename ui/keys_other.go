//go:build windows || (cgo && !linux && !darwin)

package ui

func noteTyping(bool) {}

func routeQuit() {}

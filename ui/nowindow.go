//go:build !cgo && !windows

package ui

import (
	"context"
	"errors"
)

// Run reports that this build has no window.
func Run(_ context.Context, _ []string, exit func(error)) {
	exit(errors.New("this build has no window, because it was made with CGO_ENABLED=0.\n" + subCommands))
}

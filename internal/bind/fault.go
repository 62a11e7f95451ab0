// Package bind is the C library without cgo: handles, statuses, and all that
// its functions do beyond converting their arguments.
//
// A function here that cannot go on does not return: it unwinds to [Guard],
// which every call from C needs anyway so that no panic crosses into the game.
package bind

import (
	"fmt"
	"runtime/debug"
)

// Status is the result of a call, as flaybench.h numbers it.
type Status int32

// The statuses.
const (
	OK Status = iota
	BadArgument
	BadData
	StaleHandle
	TooSmall
	Full
	Busy
	Internal
)

type fault struct {
	status  Status
	message string
}

// Guard runs the body of one call, and says how it ended.
func Guard(body func()) (status Status, message string) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case fault:
			status, message = cause.status, cause.message
		default:
			status, message = Internal, fmt.Sprintf("a bug in Flaybench: %v\n%s", cause, debug.Stack())
		}
	}()
	body()
	return OK, ""
}

// Fail ends the call.
func Fail(status Status, format string, args ...any) {
	panic(fault{status, fmt.Sprintf(format, args...)})
}

// Check ends the call if there is an error.
func Check(status Status, err error) {
	if err != nil {
		Fail(status, "%v", err)
	}
}

// InRange returns a number that must lie in low…high.
func InRange[N ~int | ~int32](name string, number N, low, high int) int {
	if int(number) < low || int(number) > high {
		Fail(BadArgument, "%s is %d, but must be from %d to %d", name, number, low, high)
	}
	return int(number)
}

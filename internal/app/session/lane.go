package session

import (
	"context"
	"time"
)

// A job that a newer request has overtaken is given up only once it has run for
// patience and the requests have paused for restTime. So pictures keep coming
// during a drag, and a slow one does not hold up the value where the drag ends.
const (
	patience = 400 * time.Millisecond
	restTime = 150 * time.Millisecond
)

// turn is the time that a lane gives to one request.
type turn struct {
	// newest ends as soon as there is a newer request.
	newest context.Context
	// wanted ends when the request is not worth finishing even as a stopgap.
	wanted context.Context
}

// lane serves one request at a time, and skips all but the newest of those that wait.
type lane[R any] chan R

func newLane[R any]() lane[R] { return make(lane[R], 1) }

// submit never blocks. Only one goroutine may call it.
func (l lane[R]) submit(request R) {
	select {
	case <-l:
	default:
	}
	l <- request
}

// run serves requests until ctx ends.
func (l lane[R]) run(ctx context.Context, serve func(turn, R)) {
	for {
		select {
		case <-ctx.Done():
			return
		case request := <-l:
			for more := true; more && ctx.Err() == nil; {
				request, more = l.supervise(ctx, serve, request)
			}
		}
	}
}

// supervise serves one request, and returns the newest that came meanwhile.
func (l lane[R]) supervise(ctx context.Context, serve func(turn, R), request R) (next R, more bool) {
	wanted, giveUp := context.WithCancel(ctx)
	defer giveUp()
	newest, overtake := context.WithCancel(wanted)
	defer overtake()
	began, done := time.Now(), make(chan struct{})
	go func() {
		defer close(done)
		serve(turn{newest, wanted}, request)
	}()
	var outdated <-chan time.Time
	for {
		select {
		case next = <-l:
			overtake()
			more, outdated = true, time.After(max(restTime, patience-time.Since(began)))
		case <-outdated:
			giveUp()
		case <-done:
			return next, more
		}
	}
}

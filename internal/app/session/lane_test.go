package session

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

// drag submits a request every 10 ms, to a lane whose jobs take as long as cost
// says. It returns the requests that were finished, and how long the last took to be.
func drag(t *testing.T, moves int, cost func(request int) time.Duration) (finished []int, wait time.Duration) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		requests := newLane[int]()
		go func() {
			for i := 1; i <= moves; i++ {
				requests.submit(i)
				time.Sleep(10 * time.Millisecond)
			}
		}()
		lastMove := time.Now().Add(time.Duration(moves-1) * 10 * time.Millisecond)
		requests.run(ctx, func(turn turn, request int) {
			select {
			case <-turn.wanted.Done():
			case <-time.After(cost(request)):
				finished = append(finished, request)
				if request == moves {
					wait = time.Since(lastMove)
					stop()
				}
			}
		})
		stop()
	})
	return finished, wait
}

func TestPicturesKeepComingDuringADragAndTheNewestWins(t *testing.T) {
	for _, cost := range []time.Duration{35 * time.Millisecond, 905 * time.Millisecond} {
		finished, _ := drag(t, 300, func(int) time.Duration { return cost })
		if least := int(3 * time.Second / cost); len(finished) < least || !slices.IsSorted(finished) {
			t.Errorf("at %v each, want at least %d pictures in order, got %v", cost, least, finished)
		}
	}
}

func TestASlowJobDoesNotHoldUpTheEndOfADrag(t *testing.T) {
	finished, wait := drag(t, 100, func(request int) time.Duration {
		if request < 100 {
			return time.Hour
		}
		return 0
	})
	if len(finished) != 1 || wait != restTime {
		t.Errorf("finished %v, the last after %v", finished, wait)
	}
}

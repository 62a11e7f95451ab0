package session

import (
	"slices"
	"testing"
	"time"
)

// play runs frames that are so far apart, and returns the playhead after each.
func play(c *Clock, gaps ...time.Duration) (ticks []int) {
	now := time.Unix(1, 0)
	c.Play()
	c.advance(now, false)
	for _, gap := range gaps {
		now = now.Add(gap)
		c.advance(now, false)
		ticks = append(ticks, c.Tick())
	}
	return ticks
}

func TestPlayback(t *testing.T) {
	const frame = 50 * time.Millisecond
	for name, c := range map[string]struct {
		clock   Clock
		gaps    []time.Duration
		want    []int
		playing bool
	}{
		"goes on calmly after a stall": {Clock{length: 600, speed: 1}, []time.Duration{frame, 5 * time.Second, frame}, []int{3, 9, 12}, true},
		"keeps fractions when slow":    {Clock{length: 600, speed: 0.25}, []time.Duration{frame, frame, frame, frame}, []int{0, 1, 2, 3}, true},
		"stops at the end":             {Clock{length: 5, speed: 1}, []time.Duration{frame, frame, frame}, []int{3, 5, 5}, false},
		"restarts from the end":        {Clock{length: 5, tick: 5, speed: 1}, []time.Duration{frame}, []int{3}, true},
		"loops a range, ends included": {
			Clock{length: 600, speed: 1, looping: true, loop: Range{10, 14}},
			[]time.Duration{frame, frame, frame, frame}, []int{10, 13, 14, 10}, true,
		},
	} {
		if got := play(&c.clock, c.gaps...); !slices.Equal(got, c.want) || c.clock.Playing() != c.playing {
			t.Errorf("%s: got %v, playing %v", name, got, c.clock.Playing())
		}
	}
}

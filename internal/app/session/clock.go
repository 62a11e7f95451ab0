package session

import (
	"math"
	"time"

	"github.com/flaybench/flaybench/sim"
)

// The range of [Clock.SetSpeed].
const (
	MinSpeed = 1.0 / 16
	MaxSpeed = 16.0
)

// maxFrameGap is the most time that one frame may advance playback by. A longer
// gap is a stall, after which playback goes on from where it stopped.
const maxFrameGap = 100 * time.Millisecond

// Range is a stretch of playhead positions, both ends included.
type Range struct{ From, To int }

// Clock is the playhead and its transport. The playhead at N shows the state
// after N ticks. The clock only chooses which state is shown, so nothing that
// happens to it can change a result.
type Clock struct {
	tick, length int
	fraction     float64 // of a tick, played but not yet shown
	last         time.Time

	playing, looping bool
	speed            float64
	loop             Range // zero means the whole script
}

// Tick returns the playhead.
func (c *Clock) Tick() int { return c.tick }

// Length returns the last position of the playhead.
func (c *Clock) Length() int { return c.length }

// Seek moves the playhead. Playback, if on, continues from there.
func (c *Clock) Seek(tick int) { c.tick, c.fraction = min(max(tick, 0), c.length), 0 }

// Step pauses, and moves the playhead by some ticks, backwards if negative.
func (c *Clock) Step(ticks int) {
	c.Pause()
	c.Seek(c.tick + ticks)
}

// Playing reports whether the playhead is moving by itself.
func (c *Clock) Playing() bool { return c.playing }

// Play starts playback, from the start of the range if the playhead is at its end.
func (c *Clock) Play() {
	if c.playing {
		return
	}
	if c.tick >= c.Range().To {
		c.Restart()
	}
	c.playing, c.last = true, time.Time{}
}

// Pause stops playback.
func (c *Clock) Pause() { c.playing = false }

// Toggle plays or pauses.
func (c *Clock) Toggle() {
	if c.playing {
		c.Pause()
	} else {
		c.Play()
	}
}

// Restart moves the playhead to the start of the range.
func (c *Clock) Restart() { c.Seek(c.Range().From) }

// Speed returns the playback rate, where 1 is real time.
func (c *Clock) Speed() float64 { return c.speed }

// SetSpeed sets the playback rate, within [MinSpeed] and [MaxSpeed].
func (c *Clock) SetSpeed(speed float64) { c.speed = min(max(speed, MinSpeed), MaxSpeed) }

// Looping reports whether playback starts over at the end of the range.
func (c *Clock) Looping() bool { return c.looping }

// SetLooping chooses between starting over and pausing at the end of the range.
func (c *Clock) SetLooping(looping bool) { c.looping = looping }

// Range returns the stretch that plays: the one set, or else the whole script.
func (c *Clock) Range() Range {
	if !c.HasRange() {
		return Range{0, c.length}
	}
	return Range{c.loop.From, min(c.loop.To, c.length)}
}

// HasRange reports whether only a part of the script plays.
func (c *Clock) HasRange() bool { return c.loop.From < min(c.loop.To, c.length) }

// SetRange limits playback to the stretch between two ticks, in either order.
// Two equal ticks lift the limit.
func (c *Clock) SetRange(a, b int) { c.loop = Range{max(min(a, b), 0), max(a, b)} }

func (c *Clock) setLength(length int) {
	c.length, c.tick = length, min(c.tick, length)
}

// advance plays the time since the last call. While held, time passes unplayed.
func (c *Clock) advance(now time.Time, held bool) {
	gap := min(max(now.Sub(c.last), 0), maxFrameGap)
	first := c.last.IsZero()
	c.last = now
	if !c.playing || held || first {
		return
	}
	whole, fraction := math.Modf(c.fraction + gap.Seconds()*sim.TicksPerSecond*c.speed)
	c.fraction = fraction
	if whole == 0 {
		return
	}
	span := c.Range()
	if c.looping && (c.tick >= span.To || c.tick < span.From) {
		c.tick = span.From
		return
	}
	// Stopping on the last tick shows the final state on every pass.
	c.tick = min(c.tick+int(whole), max(span.To, c.tick))
	c.playing = c.looping || c.tick < span.To
}

// nextTick returns when the playhead will next move.
func (c *Clock) nextTick() time.Time {
	return c.last.Add(time.Duration((1 - c.fraction) / (sim.TicksPerSecond * c.speed) * float64(time.Second)))
}

package replay

import (
	"context"

	"github.com/flaybench/flaybench/internal/kernel/parallel"
	"github.com/flaybench/flaybench/sim"
)

// DefaultMemoryCap is how many bytes a new [Player] spends on checkpoints at most.
const DefaultMemoryCap = 256 << 20

// Player shows a scene at any tick. However it got there, the state is exactly
// that of a straight run.
type Player struct {
	scene     Scene
	actions   []action // the script's
	motion    motionPlan
	tracks    []*track
	memoryCap int
	progress  func(fraction float32)

	recording *Recording // nil until asked for, and after a change
}

// NewPlayer returns a player at tick 0.
func NewPlayer(scene Scene) (*Player, error) {
	p := &Player{memoryCap: DefaultMemoryCap}
	if err := p.Update(scene); err != nil {
		return nil, err
	}
	return p, p.Seek(context.Background(), 0)
}

// Run replays a scene once, from start to end. Progress, which may be nil, is as
// in [Player.SetProgress].
func Run(ctx context.Context, scene Scene, progress func(fraction float32)) (*Recording, error) {
	p := Player{progress: progress}
	if err := p.Update(scene); err != nil {
		return nil, err
	}
	return p.Record(ctx)
}

// Scene returns the scene being played.
func (p *Player) Scene() Scene { return p.scene }

// Actor returns the state that the last [Player.Seek] arrived at, for reading and
// drawing only. Ask again after each Seek: it may be another actor. Its events
// are not the replay's; see [Recording.Marks].
func (p *Player) Actor() *sim.Actor { return p.tracks[0].cursor }

// Tick returns the playhead that the last [Player.Seek] arrived at.
func (p *Player) Tick() int { return p.Actor().Tick() }

// SetMemoryCap bounds the bytes spent on checkpoints. Less makes seeking slower,
// and changes no result. Besides them, a player holds up to 24 MB on how blows lie on a character.
func (p *Player) SetMemoryCap(bytes int) {
	p.memoryCap = bytes
	for _, t := range p.tracks {
		t.checkpoints.capBytes = bytes / len(p.tracks)
		t.checkpoints.thin()
	}
}

// SetProgress has [Player.Seek] and [Player.Record] call report, on their own
// goroutine, with the share of their work that is done. Nil stops that.
func (p *Player) SetProgress(report func(fraction float32)) { p.progress = report }

// Seek moves to the state after a number of ticks, which is limited to the
// script's length. If it is cancelled, the work so far is kept for the next call,
// and the actor is not fit to be shown until then.
func (p *Player) Seek(ctx context.Context, tick int) error {
	tick = min(max(tick, 0), p.scene.Script.Ticks)
	if err := p.explore(ctx, tick); err != nil {
		return err
	}
	for _, t := range p.tracks {
		if err := t.seek(ctx, tick); err != nil {
			return err
		}
		if err := t.aspect.show(t.cursor, p.Actor()); err != nil {
			return err
		}
	}
	return nil
}

// Record runs the script to its end, without moving the playhead. If it is
// cancelled, the work so far is kept for the next call.
func (p *Player) Record(ctx context.Context) (*Recording, error) {
	if p.recording != nil {
		return p.recording, nil
	}
	end := p.scene.Script.Ticks
	if err := p.explore(ctx, end); err != nil {
		return nil, err
	}
	// A shortened script can leave a recorder behind the end of its log.
	for _, t := range p.tracks {
		if err := t.explore(ctx, end); err != nil {
			return nil, err
		}
	}
	p.recording = newRecording(p.scene, p.tracks)
	return p.recording, nil
}

// explore makes sure that every track's log reaches a playhead. The tracks run side
// by side in laps, with guts and blood one lap behind the wounds that they follow.
func (p *Player) explore(ctx context.Context, tick int) error {
	const mostLaps, leastLapTicks = 128, 30
	first := p.known()
	lapTicks := max((tick-first)/mostLaps, leastLapTicks)
	for p.known() < tick {
		if err := p.runLap(ctx, tick, lapTicks); err != nil {
			return err
		}
		if p.progress != nil {
			p.progress(float32(min(p.known(), tick)-first) / float32(tick-first))
		}
	}
	return nil
}

// known returns the playhead that all the logs reach.
func (p *Player) known() int {
	known := p.tracks[0].known
	for _, t := range p.tracks {
		known = min(known, t.known)
	}
	return known
}

// runLap takes each track some ticks further, and no further than a playhead.
func (p *Player) runLap(ctx context.Context, tick, lapTicks int) error {
	type leg struct {
		*track
		end int
		err error
	}
	var legs []leg
	for _, t := range p.tracks {
		end := min(t.known+lapTicks, tick)
		if t.known < end {
			legs = append(legs, leg{track: t, end: end})
		}
		tick = min(tick, p.tracks[woundTrack].known)
	}
	parallel.Runs(ctx, len(legs), 1, func(i, _ int) { legs[i].err = legs[i].explore(ctx, legs[i].end) })
	p.passOn(woundTrack + 1) // also what was logged before a cancellation
	for _, done := range legs {
		if done.err != nil {
			return done.err
		}
	}
	return ctx.Err()
}

// passOn gives the tracks from one on their input, and has them forget what it makes wrong.
func (p *Player) passOn(first int) {
	for _, t := range p.tracks[first:] {
		tick, changed := t.aspect.follow(p.actions, p.tracks[woundTrack])
		if changed {
			t.forgetAfter(tick)
		}
	}
}

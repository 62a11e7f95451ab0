package replay

import (
	"context"
	"fmt"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
)

// half is the wounds or the guts of a replay: what happens to it, and its log.
type half interface {
	// apply makes the events of the actor's tick happen, and logs them if asked.
	apply(actor *sim.Actor, log bool) effort
	// sample logs the state at the actor's tick.
	sample(actor *sim.Actor)
	// forgetAfter cuts the log back to a playhead.
	forgetAfter(tick int)
}

// track runs one half of a replay. Its scout breaks new ground and keeps the
// log; its cursor follows the playhead over known ground. Only the cursor is
// ever drawn, so the scout's detours cost no shading.
type track struct {
	half        half
	scene       *Scene // the player's
	scout       *sim.Actor
	known       int // the log reaches this playhead
	cursor      *sim.Actor
	checkpoints checkpoints
	// An actor is stale once it has passed a tick whose events have changed.
	scoutStale, cursorStale bool

	pose  mesh.Pose
	crowd sim.Crowd
	state []byte // scratch
}

func newTrack(h half, scene *Scene, preset *presets.Preset) (*track, error) {
	scout, err := scene.newActor(preset)
	if err != nil {
		return nil, err
	}
	t := &track{half: h, scene: scene, scout: scout}
	if err := t.poseFor(scout, 0); err != nil {
		return nil, err
	}
	t.checkpoints.list = []checkpoint{{0, save(scout)}}
	h.sample(scout)
	return t, nil
}

func (t *track) retune(preset *presets.Preset) error {
	if err := t.scout.Retune(preset); err != nil || t.cursor == nil {
		return err
	}
	return t.cursor.Retune(preset)
}

// forgetAfter drops all that is known of the playheads past a tick.
func (t *track) forgetAfter(tick int) {
	if tick >= t.known {
		return
	}
	t.known = tick
	t.half.forgetAfter(tick)
	t.checkpoints.forgetAfter(tick)
	t.scoutStale = true
	t.cursorStale = t.cursorStale || t.cursor != nil && t.cursor.Tick() > tick
}

// explore extends the log to a playhead. It leaves the scout where the log ends.
func (t *track) explore(ctx context.Context, tick int, meter *meter) error {
	if err := t.retrace(ctx, t.scout, &t.scoutStale, t.known); err != nil {
		return err
	}
	for ; t.known < tick; t.known++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		spent, err := t.step(t.scout, true)
		if err != nil {
			return err
		}
		t.half.sample(t.scout)
		t.checkpoints.pass(t.scout, spent)
		meter.tick()
	}
	return nil
}

// seek takes the cursor to a playhead on known ground.
func (t *track) seek(ctx context.Context, tick int) (err error) {
	if t.cursor == nil {
		if t.cursor, err = t.scene.newActor(t.scout.Preset()); err != nil {
			return err
		}
		t.cursorStale = true
	}
	const fewTicks = 4 // cheaper to redo than to copy
	behind := tick - t.cursor.Tick()
	if !t.scoutStale && t.scout.Tick() == tick && (t.cursorStale || behind < 0 || behind > fewTicks) {
		t.state, _ = t.scout.AppendBinary(t.state[:0])
		t.cursorStale = false
		return t.cursor.UnmarshalBinary(t.state)
	}
	return t.retrace(ctx, t.cursor, &t.cursorStale, tick)
}

// retrace takes an actor over known ground, from a checkpoint if that is nearer.
func (t *track) retrace(ctx context.Context, actor *sim.Actor, stale *bool, tick int) error {
	if nearest := t.checkpoints.nearest(tick); *stale || actor.Tick() > tick || actor.Tick() < nearest.tick-1 {
		if err := actor.UnmarshalBinary(nearest.state); err != nil {
			return err
		}
		*stale = false
	}
	for actor.Tick() < tick {
		if err := ctx.Err(); err != nil {
			return err
		}
		if _, err := t.step(actor, false); err != nil {
			return err
		}
	}
	return nil
}

func (t *track) step(actor *sim.Actor, log bool) (effort, error) {
	spent := t.half.apply(actor, log)
	if err := t.poseFor(actor, actor.Tick()+1); err != nil {
		// Half a tick has happened, which no later call may build on.
		t.half.forgetAfter(t.known)
		t.scoutStale, t.cursorStale = true, true
		return 0, err
	}
	t.crowd.Step(actor)
	return spent, nil
}

func (t *track) poseFor(actor *sim.Actor, tick int) error {
	if t.scene.Model == nil {
		return nil
	}
	t.scene.Pose(tick, &t.pose)
	if err := actor.SetPose(t.pose); err != nil {
		return fmt.Errorf("%s at tick %d: %w", t.scene.Model.Name, tick, err)
	}
	return nil
}

// meter turns ticks done into calls of a progress function.
type meter struct {
	report      func(fraction float32)
	done, total int
}

func (m *meter) tick() {
	if m.done++; m.report != nil {
		m.report(min(float32(m.done)/float32(max(m.total, 1)), 1))
	}
}

package replay

import (
	"context"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/internal/snapshot"
)

// track runs one aspect of a replay on two actors. The recorder runs new ticks
// and keeps the log; the cursor follows the playhead over logged ones. Only the
// cursor is ever drawn, so the recorder's detours cost no shading.
type track struct {
	aspect      aspect
	scene       *Scene      // the player's
	motion      *motionPlan // the player's
	recorder    *sim.Actor
	known       int // the log reaches this playhead
	cursor      *sim.Actor
	checkpoints checkpoints
	// An actor is stale once it has passed a tick whose events have changed.
	recorderStale, cursorStale bool

	crowd sim.Crowd
	state snapshot.Actor // scratch
}

func newTrack(a aspect, scene *Scene, motion *motionPlan) (*track, error) {
	recorder, err := scene.newActor(a.narrow(scene.Preset))
	if err != nil {
		return nil, err
	}
	t := &track{aspect: a, scene: scene, motion: motion, recorder: recorder}
	if err := scene.placeActor(recorder, motion); err != nil {
		return nil, err
	}
	t.checkpoints.list = []checkpoint{checkpointOf(recorder)}
	a.sample(recorder)
	return t, nil
}

// rememberBlows lets an actor share another's knowledge of how blows lie on the body.
func rememberBlows(actor, other *sim.Actor) {
	if canvas := actor.Canvas(); canvas != nil {
		canvas.Internal(bridge.Key{}).RememberWith(other.Canvas())
	}
}

func (t *track) retune() error {
	preset := t.aspect.narrow(t.scene.Preset)
	if err := t.recorder.Retune(preset); err != nil || t.cursor == nil {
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
	t.aspect.forgetAfter(tick)
	t.checkpoints.forgetAfter(tick)
	t.recorderStale = true
	t.cursorStale = t.cursorStale || t.cursor != nil && t.cursor.Tick() > tick
}

// explore extends the log to a playhead. It leaves the recorder where the log ends.
func (t *track) explore(ctx context.Context, tick int) error {
	if t.recorderStale && !t.cursorStale && t.cursor != nil && t.cursor.Tick() == t.known {
		t.checkpoints.add(t.cursor) // which spares the recorder the way there
	}
	if err := t.retrace(ctx, t.recorder, &t.recorderStale, t.known); err != nil {
		return err
	}
	for ; t.known < tick; t.known++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		spent, err := t.step(t.recorder, true)
		if err != nil {
			return err
		}
		t.aspect.sample(t.recorder)
		t.checkpoints.pass(t.recorder, spent)
	}
	return nil
}

// seek takes the cursor to a playhead that is logged.
func (t *track) seek(ctx context.Context, tick int) (err error) {
	if t.cursor == nil {
		t.cursor, err = t.scene.newActor(t.recorder.Preset())
		if err != nil {
			return err
		}
		t.cursorStale = true
		rememberBlows(t.cursor, t.recorder)
		// A new cursor has nothing drawn to keep, so it may as well be the actor that is there already.
		if !t.recorderStale && t.recorder.Tick() == tick && tick > 0 {
			t.cursor, t.recorder = t.recorder, t.cursor
			t.cursorStale, t.recorderStale = false, true
		}
	}
	const fewTicks = 4 // cheaper to redo than to copy
	behind := tick - t.cursor.Tick()
	if !t.recorderStale && t.recorder.Tick() == tick && (t.cursorStale || behind < 0 || behind > fewTicks) {
		t.recorder.Internal(bridge.Key{}).Keep(&t.state)
		t.cursorStale = false
		return t.cursor.Internal(bridge.Key{}).Recall(&t.state)
	}
	return t.retrace(ctx, t.cursor, &t.cursorStale, tick)
}

// retrace takes an actor over logged ticks, from a checkpoint if that is nearer.
func (t *track) retrace(ctx context.Context, actor *sim.Actor, stale *bool, tick int) error {
	nearest := t.checkpoints.nearest(tick)
	if *stale || actor.Tick() > tick || actor.Tick() < nearest.tick-1 {
		if err := actor.Internal(bridge.Key{}).Recall(nearest.state); err != nil {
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
	spent := t.aspect.apply(t.scene, actor, log)
	if err := t.scene.poseActor(actor, t.motion, actor.Tick()+1); err != nil {
		// Half a tick has happened, which no later call may build on.
		t.aspect.forgetAfter(t.known)
		t.recorderStale, t.cursorStale = true, true
		return 0, err
	}
	t.crowd.Step(actor)
	return spent, nil
}

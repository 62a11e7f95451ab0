package soak

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"runtime/debug"
	"slices"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/blood"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
)

// fight is a scene, and what a straight run of it on one actor gave.
type fight struct {
	dice
	scene    replay.Scene
	playback *replay.Playback
	actor    *sim.Actor
	// eye is nil in a fight that is not drawn, which is several times quicker.
	eye *eye
	// meddling, unless it is 0, is the seed of a game's own calls, which a player can't repeat.
	meddling uint64

	moments []moment // by playhead
	saves   map[int][]byte
	last    picture
}

// moment is what must be the same at a playhead, however it was reached.
type moment struct {
	digest uint64
	blood  blood.Stats
	pieces int
}

func momentOf(actor *sim.Actor) moment {
	return moment{actor.Digest(), actor.BloodStats(), len(actor.Pieces())}
}

// checkFight returns the first promise that a scene breaks.
func checkFight(scene replay.Scene, d dice) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	f := fight{dice: d, scene: scene, playback: must(replay.NewPlayback(context.Background(), scene))}
	if d.oneIn(3) {
		f.eye = new(eye)
	}
	if d.oneIn(3) {
		f.meddling = d.Uint64()
	}
	checks := []struct {
		name string
		run  func() error
	}{
		{"files", f.readBack}, {"straight run", f.runStraight}, {"restoring", f.restore},
		{"live tuning", f.retuneLive}, {"player", f.wander}, {"reset", f.reset},
	}
	for _, check := range checks {
		if err := check.run(); err != nil {
			return fmt.Errorf("%s: %w", check.name, err)
		}
	}
	return nil
}

func (f *fight) readBack() error {
	if !must(script.Parse("script", f.scene.Script.Encode())).Equal(f.scene.Script) {
		return errors.New("the script reads back as another")
	}
	if !must(presets.Parse("preset", f.scene.Preset.Encode())).Equal(f.scene.Preset) {
		return errors.New("the preset reads back as another")
	}
	return nil
}

func (f *fight) runStraight() error {
	f.actor = must(f.playback.NewActor())
	f.moments, f.saves = []moment{momentOf(f.actor)}, map[int][]byte{0: must(f.actor.MarshalBinary())}
	for f.actor.Tick() < f.scene.Script.Ticks {
		f.step(f.actor)
		if err := checkNumbers(f.actor); err != nil {
			return fmt.Errorf("at %d: %w", f.actor.Tick(), err)
		}
		f.moments = append(f.moments, momentOf(f.actor))
		if f.oneIn(6) || f.actor.Tick() == f.scene.Script.Ticks {
			f.saves[f.actor.Tick()] = must(f.actor.MarshalBinary())
		}
	}
	f.keepLast(f.actor)
	return f.compareLast(f.actor)
}

// step now and then draws, as a game with uneven frames would.
func (f *fight) step(actor *sim.Actor) {
	if f.meddling != 0 {
		meddle(actor, f.meddling)
	}
	must(0, f.playback.Apply(actor))
	actor.Step()
	if f.eye == nil || !f.oneIn(5) {
		return
	}
	f.eye.follow(actor)
	f.eye.list.Tier = draw.TierCarved
	if f.oneIn(25) {
		f.eye.list.Tier = pick(f.dice, draw.TierMasks, draw.TierSurface)
	}
}

func (f *fight) keepLast(actor *sim.Actor) {
	if f.eye != nil {
		f.last = new(eye).see(actor)
	}
}

func (f *fight) compareLast(actor *sim.Actor) error {
	if f.eye == nil {
		return nil
	}
	if f.eye.list != nil {
		f.eye.list.Tier = draw.TierCarved
	}
	return f.eye.see(actor).compare(f.last)
}

func (f *fight) compareMoment(actor *sim.Actor) error {
	if got, want := momentOf(actor), f.moments[actor.Tick()]; got != want {
		return fmt.Errorf("at %d it has %+v, and a straight run %+v", actor.Tick(), got, want)
	}
	return nil
}

// checkNumbers covers what is reported. A save with any other number that is not finite is refused.
func checkNumbers(actor *sim.Actor) error {
	s := actor.BloodStats()
	lost := math.Abs(s.ShedML - s.OnBodyML - s.InAirML - s.OnGroundML)
	rest := float64(s.MLPerSecond + s.LongestRunMM + s.PoolMM2 + s.PoolWidthMM)
	if !(lost < 1e-6 && rest <= math.MaxFloat32 && min(s.OnBodyML, s.InAirML, s.OnGroundML) >= 0) {
		return fmt.Errorf("the blood doesn't add up: %+v", s)
	}
	for _, event := range actor.Events() {
		if !event.Position.Finite() || !event.Normal.Finite() {
			return fmt.Errorf("there is the event %+v", event)
		}
	}
	for _, landing := range actor.BloodLandings() {
		if !landing.Position.Add(landing.Normal).Add(landing.Velocity).Scale(landing.WidthMM + landing.LengthMM).Finite() {
			return fmt.Errorf("there is the landing %+v", landing)
		}
	}
	return nil
}

// restore rolls the actor back, or loads a new one, and goes on to the end.
func (f *fight) restore() error {
	if f.oneIn(3) {
		f.actor = must(f.playback.NewActor())
	}
	ticks := slices.Sorted(maps.Keys(f.saves))
	for _, tick := range []int{f.scene.Script.Ticks, pick(f.dice, ticks...), pick(f.dice, ticks...)} {
		if err := f.actor.UnmarshalBinary(f.saves[tick]); err != nil {
			return fmt.Errorf("from %d: %w", tick, err)
		}
		f.eye.follow(f.actor)
	}
	for f.compareMoment(f.actor) == nil && f.actor.Tick() < f.scene.Script.Ticks {
		f.step(f.actor)
	}
	if err := f.compareMoment(f.actor); err != nil {
		return err
	}
	if !bytes.Equal(must(f.actor.MarshalBinary()), f.saves[f.actor.Tick()]) {
		return errors.New("it ends with other bytes to save")
	}
	return f.compareLast(f.actor)
}

// wander takes a player through other presets and scripts, and to and fro, before it comes to the scene.
func (f *fight) wander() error {
	if f.meddling != 0 {
		return nil
	}
	ctx, end := context.Background(), f.scene.Script.Ticks
	other, change := f.variant()
	player := must(replay.NewPlayer(other))
	player.SetMemoryCap(pick(f.dice, replay.DefaultMemoryCap, 30_000, 0))
	seek := func(tick int) {
		must(0, player.Seek(ctx, tick))
		f.eye.follow(player.Actor())
	}
	seek(pick(f.dice, end, end, f.IntN(end)))
	must(0, player.Update(f.scene))
	for _, tick := range []int{pick(f.dice, end, f.IntN(end)), f.IntN(end), end} {
		seek(tick)
		if err := f.compareMoment(player.Actor()); err != nil {
			return fmt.Errorf("after a change of %s: %w", change, err)
		}
	}
	if err := f.compareLast(player.Actor()); err != nil {
		return fmt.Errorf("after a change of %s: %w", change, err)
	}
	recording := must(player.Record(ctx))
	for tick, want := range f.moments {
		if got := recording.At(tick); got.Digest != want.digest || got.Blood != want.blood {
			return fmt.Errorf("after a change of %s, the recording differs at %d", change, tick)
		}
	}
	_, err := recording.MarshalJSON()
	return err
}

// variant returns the scene as it was before an edit.
func (f *fight) variant() (other replay.Scene, change string) {
	other = f.scene
	if events := len(other.Script.Events); events > 0 && f.oneIn(4) {
		other.Script = other.Script.Clone()
		event := &other.Script.Events[f.IntN(events)]
		*event = f.event(other, event.Tick)
		return other, fmt.Sprintf("an event at %d", event.Tick)
	}
	other.Preset = other.Preset.Clone()
	return other, f.slide(other.Preset)
}

func (f *fight) reset() error {
	fresh := must(f.playback.NewActor())
	f.eye.follow(f.actor)
	f.actor.Reset()
	fresh.Reset() // it undoes the script's first pose
	if !bytes.Equal(must(f.actor.MarshalBinary()), must(fresh.MarshalBinary())) {
		return errors.New("something outlasts it")
	}
	f.keepLast(fresh)
	return f.compareLast(f.actor)
}

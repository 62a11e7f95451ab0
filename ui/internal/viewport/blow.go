package viewport

import (
	"math"
	"slices"

	"gioui.org/f32"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	// slashSlopDp is how far the pointer moves before a click becomes a slash.
	slashSlopDp = 6
	// pausedGapTicks is how far a blow moves a paused playhead on, so that the next stands apart from it.
	pausedGapTicks = 20
)

func woundable(probe render.Probe) bool {
	return probe.Thing == render.OnSlab || probe.Thing == render.OnCharacter
}

// blow is a stroke of the wound or blade tool. It lands as the button goes down, and a
// drag then draws it out into a slash. Time stands still meanwhile, so that
// both ends are aimed at the same pose.
type blow struct {
	v *Viewport
	// event is what the pointer did, and recorded the same as the script has it.
	event, recorded script.Event
	from, to        f32.Point
	slop            float32
	wasPlaying      bool
	// onSevered is set if it began on a piece or a face, which no aim can name.
	onSevered bool
	// A blade may begin in the air, and then misses until its line crosses the body.
	fromAir, misses bool
}

func (v *Viewport) beginBlow(s paneView, at f32.Point, slop float32) stroke {
	b := &blow{v: v, from: at, to: at, slop: slop, wasPlaying: v.session.Clock.Playing()}
	x, y := s.inPicture(at)
	probe := s.Picture.ProbeBody(x, y)
	b.onSevered, b.fromAir, b.misses = probe.Piece > 0 || probe.Face, !woundable(probe), !woundable(probe)
	if !b.fromAir {
		v.host.TuneRegion(probe.Region)
	}
	if probe.Thing == render.OnSlab {
		b.event = script.Event{Type: script.Hit, UV: roundUV(probe.UV)}
	} else {
		ray := s.Picture.Ray(x, y)
		b.event = script.Event{Type: script.Shot, Origin: round(ray.Origin), Direction: round(ray.Direction)}
		if b.wasPlaying {
			// The artist aimed at the picture, which is a little behind the playhead.
			v.session.Clock.Seek(s.Tick)
		}
	}
	b.event.Weapon, b.event.Tick = *v.weapon, v.session.Clock.Tick()
	if v.tool == bladeTool {
		b.event = asCut(b.event)
	}
	b.recorded = b.onBody(s, b.event)
	v.doc.BeginGesture()
	if err := v.session.Record(v.doc.Active(), b.recorded); err != nil {
		v.kit.Complain(err)
		v.doc.CancelGesture()
		return nil
	}
	v.session.Clock.Pause()
	return b
}

func (b *blow) move(s paneView, to f32.Point) {
	if to == b.to || !s.usable() || !b.event.Dragged && distance(b.from, to) < b.slop {
		return
	}
	b.misses = b.fromAir && lastOnBody(s, b.from, to) == b.from
	end := to
	// From atlas version 2 on, a slash on a character may end in the air.
	sweeps := b.event.Type != script.Hit && b.v.doc.Preset().Character.AtlasVersion >= mesh.PartsAtlasVersion
	if !sweeps {
		end = lastOnBody(s, b.from, to)
	}
	if end == b.from && !b.event.Dragged {
		return
	}
	x, y := s.inPicture(end)
	probe := s.Picture.ProbeBody(x, y)
	slash := b.event
	slash.Dragged = true
	if slash.Type == script.Hit {
		slash.EndUV = roundUV(probe.UV)
	} else {
		slash.EndDirection = round(s.Picture.Ray(x, y).Direction)
	}
	recorded := b.onBody(s, slash)
	b.v.kit.Complain(b.v.doc.EditScript("Record slash", func(edited *script.Script) {
		for i, event := range slices.Backward(edited.Events) {
			if event.Equal(b.recorded) {
				edited.Events[i] = recorded
				return
			}
		}
	}))
	b.event, b.recorded, b.to = slash, recorded, to
}

// lastOnBody returns where a drag leaves the body for good, or its end if that is on it.
func lastOnBody(s paneView, from, to f32.Point) f32.Point {
	// The picture knows the body's outline only to a few pixels.
	const stepPixels = 3
	on := func(at f32.Point) bool { return woundable(s.Picture.ProbeBody(s.inPicture(at))) }
	if on(to) {
		return to
	}
	steps := int(distance(from, to) / stepPixels)
	along := func(step int) f32.Point { return from.Add(to.Sub(from).Mul(float32(step) / float32(steps))) }
	for step := steps - 1; step > 0; step-- {
		if on(along(step)) && on(along(step+1)) {
			return along(step)
		}
	}
	return from
}

// onBody makes a shot at a character relative to its body.
func (b *blow) onBody(s paneView, shot script.Event) script.Event {
	if b.onSevered {
		return shot
	}
	scene, _ := b.v.session.Scene(s.pane)
	return scene.Internal(bridge.Key{}).Aimed(shot, s.Recording)
}

func (b *blow) finish() {
	if b.misses {
		b.cancel()
		return
	}
	if !b.wasPlaying {
		b.v.skipTo(b.event.Tick + pausedGapTicks)
	}
	b.v.doc.EndGesture()
	b.resume()
}

func (b *blow) cancel() {
	b.v.doc.CancelGesture()
	b.v.session.Clock.Seek(b.event.Tick)
	b.resume()
}

func (b *blow) resume() {
	if b.wasPlaying {
		b.v.session.Clock.Play()
	}
}

func distance(a, b f32.Point) float32 { return float32(math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y))) }

// Recorded numbers keep five decimals, which is finer than a pixel and keeps scripts readable.
func roundNumber(x float32) float32 { return float32(math.Round(float64(x)*1e5)/1e5 + 0) }

func roundUV(v vec.Vec2) vec.Vec2 { return vec.Vec2{X: roundNumber(v.X), Y: roundNumber(v.Y)} }

func round(v vec.Vec3) vec.Vec3 {
	return vec.Vec3{X: roundNumber(v.X), Y: roundNumber(v.Y), Z: roundNumber(v.Z)}
}

package viewport

import (
	"slices"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/base/subject"
	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/ui/internal/edits"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

const (
	// settleTicks is about how long guts take to fall and come to rest.
	settleTicks  = 180
	spillStrands = 4
)

// playOn lets the artist see what comes of an event: it makes sure that the
// script has some ticks left, and plays them. It then pauses, since starting
// the loop over would take the guts away.
func (v *Viewport) playOn() {
	clock := &v.session.Clock
	v.lengthen(clock.Tick() + settleTicks)
	if clock.Range().To < clock.Tick()+settleTicks {
		clock.SetRange(0, 0)
	}
	clock.Play()
	v.pauseAt = min(clock.Tick()+settleTicks, clock.Length())
}

// pauseWhenSettled ends what playOn began, unless the artist has paused meanwhile.
func (v *Viewport) pauseWhenSettled() {
	clock := &v.session.Clock
	if v.pauseAt > 0 && v.pointer.stroke == nil && (!clock.Playing() || clock.Tick() >= min(v.pauseAt, clock.Range().To)) {
		v.pauseAt = 0
		clock.Pause()
	}
}

// skipTo moves the playhead on, past the script's end if need be.
func (v *Viewport) skipTo(tick int) {
	v.lengthen(tick)
	v.session.Clock.Seek(tick)
}

func (v *Viewport) lengthen(ticks int) {
	if v.doc.Script().Ticks < ticks {
		v.kit.Complain(v.doc.EditScript("Lengthen the script", func(s *script.Script) { s.Ticks = min(ticks, script.MaxTicks) }))
	}
	v.session.SyncClock()
}

// spillAt returns a spill from a character's belly, or else from the latest wound
// at a tick, or else from the front of the body. Its seed and anchoring come from the preset.
func (v *Viewport) spillAt(tick int) script.Event {
	var latest *script.Event
	for _, e := range v.doc.Script().Events {
		if e.Type.Wounds() && e.Tick <= tick && (latest == nil || e.Tick >= latest.Tick) {
			latest = &e
		}
	}
	spill, character := script.Event{Type: script.Spill, Count: spillStrands}, v.session.Result(v.doc.Active()).Model
	hasBelly := character != nil && character.Mesh.Internal(bridge.Key{}).CheckAim("belly") == nil
	switch {
	case latest != nil && (!hasBelly || latest.Aim.At == "belly"):
		spill.AtWound = true
		return spill
	case hasBelly:
		spill.Aim = mesh.Aim{At: "belly", Along: 0.5}
		return spill
	}
	spill.Origin, spill.Direction = vec.Vec3{Y: sim.SlabCenterY}, vec.Vec3{X: 0.3, Y: 0.2, Z: 1}
	if character == nil {
		return spill
	}
	low, high := character.Mesh.Bounds()
	spill.Origin = round(vec.Vec3{X: (low.X + high.X) / 2, Y: low.Lerp(high, 0.6).Y, Z: high.Z})
	return spill
}

func (v *Viewport) spill() {
	edits.Apply(v.kit, v.doc, widgets.Done, func() error {
		if err := v.session.Record(v.doc.Active(), v.spillAt(v.session.Clock.Tick())); err != nil {
			return err
		}
		if clock := &v.session.Clock; clock.Playing() {
			v.playOn()
		} else {
			v.lengthen(clock.Tick() + settleTicks)
			v.skipTo(clock.Tick() + settleTicks/2)
		}
		v.frameGuts()
		v.host.TuneSubjects(subject.Guts)
		return nil
	})
}

func (v *Viewport) clear() {
	v.kit.Complain(v.session.Record(v.doc.Active(), script.Event{Type: script.Clear}))
}

// frameGuts moves the camera only if it cannot see where guts fall.
func (v *Viewport) frameGuts() {
	if framing := v.framing(); v.flat() || framing == render.FrameSlab || framing == render.FrameWounds {
		v.Frame(render.FrameGuts)
	}
}

// ShowGuts frames the guts and, if the script spills any, goes to a moment that has them.
func (v *Viewport) ShowGuts() {
	v.Frame(render.FrameGuts)
	if slices.ContainsFunc(v.doc.Script().Events, spills) {
		v.revealGuts()
	}
}

// Reveal makes sure that the effect of a parameter is in the picture.
func (v *Viewport) Reveal(parameter presets.Parameter) {
	switch {
	case tables.Traits(parameter).Topic == subject.OfGuts:
		v.frameGuts()
		v.revealGuts()
	case v.FramesGuts() && !v.flat() && slices.ContainsFunc(v.doc.Script().Events, wounds):
		v.FrameBody()
	}
}

func wounds(e script.Event) bool { return e.Type.Wounds() }

func spills(e script.Event) bool { return e.Type == script.Spill }

// revealGuts moves the playhead to where there are guts, adding a spill to a
// script that has none.
func (v *Viewport) revealGuts() {
	clock, events := &v.session.Clock, v.doc.Script().Events
	if v.session.Result(v.doc.Active()).Guts.Strands > 0 {
		return
	}
	if !slices.ContainsFunc(events, spills) {
		v.addSpill()
		events = v.doc.Script().Events
	}
	first := slices.IndexFunc(events, spills)
	if first < 0 {
		return
	}
	from, until := events[first].Tick, nextClear(events, events[first].Tick)
	switch {
	case from < clock.Tick() && clock.Tick() <= until: // The picture is only late.
	case clock.Playing():
		clock.Seek(from + 1)
	default:
		clock.Seek(min(from+settleTicks/2, until))
	}
}

// addSpill spills as early as there is a wound to spill from, so that most of a loop has guts.
func (v *Viewport) addSpill() {
	var tick int
	if events := v.doc.Script().Events; slices.ContainsFunc(events, wounds) {
		tick = events[slices.IndexFunc(events, wounds)].Tick
	}
	if _, err := v.doc.Record(tick, v.spillAt(tick)); err != nil {
		v.kit.Complain(err)
		return
	}
	v.lengthen(tick + settleTicks)
	v.kit.Inform("Added a spill to the script, so that the change shows.")
}

// nextClear returns the tick on which the guts of a spill are removed.
func nextClear(events []script.Event, spillTick int) int {
	next := script.MaxTicks
	for _, e := range events {
		if e.Type == script.Clear && e.Tick > spillTick {
			next = min(next, e.Tick)
		}
	}
	return next
}

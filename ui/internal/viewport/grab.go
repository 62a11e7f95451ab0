package viewport

import (
	"gioui.org/f32"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

// grabEveryTicks thins out the events of a pull to twenty a second.
const grabEveryTicks = 3

// grab is a stroke that pulls a node about. Time runs meanwhile, and the
// script grows to keep ahead of the playhead.
type grab struct {
	v *Viewport
	// seen is the picture that was pressed. A camera that follows the guts would
	// otherwise chase the hand.
	seen   paneView
	from   vec.Vec3
	latest script.Event
	began  bool
	tick   int // the furthest that the playhead has come
}

func (v *Viewport) beginGrab(s paneView, probe render.Probe) stroke {
	v.doc.BeginGesture()
	v.session.Clock.SetRange(0, 0)
	return &grab{v: v, seen: s, from: probe.Point, latest: script.Event{Type: script.Grab, Strand: probe.Strand, Index: probe.Node}}
}

func (g *grab) move(_ paneView, to f32.Point) {
	now := g.v.session.Clock.Tick()
	g.tick = max(g.tick, now)
	if g.v.doc.Script().Ticks < now+settleTicks/2 || !g.began {
		g.v.playOn()
	}
	if g.began && now < g.latest.Tick+grabEveryTicks {
		return
	}
	x, y := g.seen.inPicture(to)
	if hand := round(g.seen.Picture.Unproject(x, y, g.from)); hand != g.latest.To || !g.began {
		g.latest.To, g.latest.Tick, g.began = hand, now, true
		g.record(now, g.latest)
	}
}

// record leaves the playhead to the clock, since stepping it too would hurry time.
func (g *grab) record(tick int, event script.Event) {
	_, err := g.v.doc.Record(tick, event)
	g.v.kit.Complain(err)
}

func (g *grab) finish() {
	if g.began {
		g.record(max(g.tick, g.latest.Tick+1), script.Event{Type: script.Release})
		g.v.playOn()
	}
	g.v.doc.EndGesture()
}

func (g *grab) cancel() { g.v.doc.CancelGesture() }

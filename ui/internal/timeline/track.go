package timeline

import (
	"image"
	"math"
	"slices"
	"time"

	"gioui.org/f32"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/layout"
	"gioui.org/unit"

	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/edits"
	"github.com/flaybench/flaybench/ui/internal/plot"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

const (
	// reach is how near the pointer must be to something to take hold of it.
	reach unit.Dp = 6
	// slop is how far the pointer moves before a click becomes a drag.
	slop        unit.Dp = 3
	doubleClick         = 400 * time.Millisecond
)

// track is the state of the pointer over the ruler and the lanes.
type track struct {
	at      f32.Point
	inside  bool
	drag    drag
	clicked struct {
		at   f32.Point
		time time.Duration
	}
}

type dragKind uint8

const (
	idle dragKind = iota
	scrubbing
	ranging
	moving
	boxing
)

// drag is what a press began.
type drag struct {
	kind   dragKind
	from   f32.Point
	moved  bool
	tick   int       // ranging: the end that stays; moving: the tick under the press
	before selection // as the drag began
	event  int       // moving: the one that is held
	again  bool      // moving: it alone was selected already
}

func tickAt(ruler *plot.Ruler, x float32) int {
	return int(math.Round(min(max(ruler.At(x), ruler.Min), ruler.Max)))
}

func near(gtx layout.Context, a, b float32) bool { return max(a-b, b-a) <= float32(gtx.Dp(reach)) }

func (p *Panel) updateTrack(gtx layout.Context, ruler *plot.Ruler) {
	t := &p.track
	for e := range widgets.PointerEvents(gtx, plot.Filter(t)) {
		t.at = e.Position
		if ruler.Navigate(e) {
			widgets.Redraw(gtx) // the plot shares the view
			continue
		}
		switch e.Kind {
		case pointer.Move, pointer.Leave:
			t.inside = e.Kind == pointer.Move
		case pointer.Press:
			p.press(gtx, ruler, e)
		case pointer.Drag:
			t.drag.moved = t.drag.moved || t.box().Dx()+t.box().Dy() > gtx.Dp(slop)
			p.dragOn(gtx, ruler, e.Modifiers)
		case pointer.Release:
			p.release(ruler, e.Modifiers)
		case pointer.Cancel:
			t.inside = false
			p.cancelDrag()
		}
	}
	if t.drag.kind != idle && widgets.Pressed(gtx, widgets.Escape) {
		p.cancelDrag()
	}
}

// box returns the rectangle from the press to the pointer.
func (t *track) box() image.Rectangle {
	return image.Rectangle{Min: t.drag.from.Round(), Max: t.at.Round()}.Canon()
}

func (p *Panel) press(gtx layout.Context, ruler *plot.Ruler, e pointer.Event) {
	t := &p.track
	if t.drag.kind != idle {
		p.cancelDrag()
		return
	}
	tick, row := tickAt(ruler, t.at.X), laneAt(gtx, t.at.Y)
	index, onEvent := p.eventUnderPointer(gtx, ruler)
	shift := e.Modifiers.Contain(key.ModShift)
	if e.Buttons != pointer.ButtonPrimary {
		p.openMenu(tick, index, onEvent)
		return
	}
	t.drag = drag{kind: scrubbing, from: t.at, tick: tick, event: index}
	switch other, onEdge := p.edgeUnderPointer(gtx, ruler); {
	case onEvent:
		t.drag.kind, t.drag.again = moving, slices.Equal(p.selected.indices, []int{index})
		p.pressEvent(gtx, index, e)
	case row == rulerLane && shift:
		t.drag.kind = ranging
	case onEdge:
		t.drag.kind, t.drag.tick = ranging, other
	case p.holdsEvents(row) && !near(gtx, t.at.X, ruler.Pixel(float64(p.clock.Tick()))):
		t.drag.kind = boxing
		if !shift {
			p.selected.indices = nil
		}
	default:
		if mark, ok := p.markUnderPointer(gtx, ruler); ok {
			tick = mark.tick + 1
		}
		p.seek(tick)
	}
	t.drag.before = p.selected.selection
}

func (p *Panel) pressEvent(gtx layout.Context, index int, e pointer.Event) {
	last := &p.track.clicked
	switch was := p.selected.selection; {
	case e.Modifiers.Contain(key.ModShift):
		p.selected.selection = was.where(func(i int, _ *script.Event) bool { return was.has(i) != (i == index) })
	case !was.has(index):
		p.selected.selection = was.only(index)
	case e.Time-last.time < doubleClick && near(gtx, last.at.X, e.Position.X):
		p.seek(was.script.Events[index].Tick + 1)
	}
	last.at, last.time = e.Position, e.Time
}

func (p *Panel) openMenu(tick, index int, onEvent bool) {
	c := &p.commands
	items := p.addItems(tick)
	if onEvent {
		if !p.selected.has(index) {
			p.selected.indices = []int{index}
		}
		items = []widgets.MenuItem{c.duplicate.Item(), c.toPlayhead.Item(), c.remove.Item(), {}, c.selectAll.Item()}
	}
	p.kit.OpenMenu(p.kit.AtPointer(), items)
}

func (p *Panel) dragOn(gtx layout.Context, ruler *plot.Ruler, held key.Modifiers) {
	t := &p.track
	d, tick := t.drag, tickAt(ruler, t.at.X)
	if !d.moved {
		return
	}
	switch d.kind {
	case scrubbing:
		p.seek(tick)
	case ranging:
		p.setLoop(d.tick, tick)
	case boxing:
		box := t.box()
		top, bottom := laneAt(gtx, float32(box.Min.Y)), laneAt(gtx, float32(box.Max.Y))
		p.selected.selection = d.before.where(func(i int, e *script.Event) bool {
			x, row := ruler.Column(float64(e.Tick)), laneOf(e.Type)
			return d.before.has(i) || box.Min.X <= x && x <= box.Max.X && top <= row && row <= bottom
		})
	case moving:
		ticks := tick - d.tick
		if from := d.before.script.Events[d.event].Tick; held.Contain(key.ModShortcut) {
			ticks = (from+ticks+strideTicks/2)/strideTicks*strideTicks - from
		}
		// A script that grew would change the ruler under the drag.
		_, last := d.before.ticks()
		ticks = min(ticks, p.doc.Ticks()-1-last)
		edits.Apply(p.kit, p.doc, widgets.Changing, func() error { return p.shift("Move", d.before, ticks, false) })
	}
}

func (p *Panel) release(ruler *plot.Ruler, held key.Modifiers) {
	d := p.track.drag
	p.track.drag = drag{}
	switch clicked := !d.moved && !held.Contain(key.ModShift); {
	case d.kind == moving && d.moved:
		p.doc.EndGesture()
	case d.kind == moving && clicked && d.again:
		p.selected.indices = []int{p.selected.beneath(d.event)}
	case d.kind == moving && clicked:
		p.selected.indices = []int{d.event}
	case (d.kind == boxing || d.kind == ranging) && clicked:
		p.seek(tickAt(ruler, d.from.X))
	}
}

func (p *Panel) cancelDrag() {
	if d := p.track.drag; d.kind == moving && d.moved {
		p.doc.CancelGesture()
		p.selected.follow(p.doc.Script())
	}
	p.track.drag = drag{}
}

// eventUnderPointer returns the nearest event within reach. Of several on one
// tick it prefers a selected one.
func (p *Panel) eventUnderPointer(gtx layout.Context, ruler *plot.Ruler) (index int, found bool) {
	at, row := p.track.at, laneAt(gtx, p.track.at.Y)
	least := float32(gtx.Dp(reach))
	for i := range p.selected.script.Events {
		e := &p.selected.script.Events[i]
		if laneOf(e.Type) != row || !ruler.Shows(float64(e.Tick)) {
			continue
		}
		offset := ruler.Pixel(float64(e.Tick)) - at.X
		if distance := max(offset, -offset); distance < least || distance == least && p.selected.has(i) {
			index, found, least = i, true, distance
		}
	}
	return index, found
}

// edgeUnderPointer reports whether the pointer is on an end of the loop range,
// and returns the other end.
func (p *Panel) edgeUnderPointer(gtx layout.Context, ruler *plot.Ruler) (other int, found bool) {
	at, r := p.track.at, p.clock.Range()
	switch {
	case !p.clock.HasRange() || laneAt(gtx, at.Y) != rulerLane:
		return 0, false
	case near(gtx, at.X, ruler.Pixel(float64(r.To))):
		return r.From, true
	}
	return r.To, near(gtx, at.X, ruler.Pixel(float64(r.From)))
}

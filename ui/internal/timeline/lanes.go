package timeline

import (
	"fmt"
	"image"
	"image/color"
	"strconv"

	"gioui.org/f32"
	"gioui.org/io/event"
	"gioui.org/io/pointer"
	"gioui.org/io/semantic"
	"gioui.org/layout"
	"gioui.org/op/clip"
	"gioui.org/unit"
	"github.com/dustin/go-humanize/english"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/base/keytable"
	"github.com/flaybench/flaybench/internal/report/chart"
	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/plot"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// lane is a row of the track.
type lane int

// The lanes from the top. Only a character has a lane of motion. After these comes a lane of marks for each pane.
const (
	rulerLane lane = iota
	woundLane
	gutsLane
	motionLane
)

const laneHeight unit.Dp = 16

func laneOf(t script.Type) lane {
	return [...]lane{keytable.Wounds: woundLane, keytable.Guts: gutsLane, keytable.Body: motionLane}[tables.Event(t).ActsOn]
}

func (p *Panel) firstMarkLane() lane {
	if p.doc.Script().Target.Model == "" {
		return motionLane
	}
	return motionLane + 1
}

func laneAt(gtx layout.Context, y float32) lane { return lane(max(int(y), 0) / gtx.Dp(laneHeight)) }

func (p *Panel) holdsEvents(l lane) bool { return l > rulerLane && l < p.firstMarkLane() }

func (l lane) top(gtx layout.Context) int { return int(l) * gtx.Dp(laneHeight) }

func (l lane) middle(gtx layout.Context) int { return l.top(gtx) + gtx.Dp(laneHeight)/2 }

// across returns the lane between the ruler's margins.
func (l lane) across(gtx layout.Context, ruler *plot.Ruler) image.Rectangle {
	return image.Rect(ruler.Left, l.top(gtx), ruler.Right, (l + 1).top(gtx))
}

func (p *Panel) laneName(l lane) string {
	switch {
	case l < p.firstMarkLane():
		return [...]string{"", "Wounds", "Guts", "Motion"}[l]
	case p.doc.PaneCount() == 1:
		return "Marks"
	}
	return "Marks " + document.Letter(int(l-p.firstMarkLane()))
}

func (p *Panel) layoutTrack(gtx layout.Context, ruler *plot.Ruler) layout.Dimensions {
	lanes := p.firstMarkLane() + lane(p.doc.PaneCount())
	size := image.Pt(gtx.Constraints.Max.X, lanes.top(gtx))
	area := image.Rect(ruler.Left, woundLane.top(gtx), ruler.Right, size.Y)
	defer clip.Rect{Max: size}.Push(gtx.Ops).Pop()
	event.Op(gtx.Ops, &p.track)
	p.explainPointer(gtx, ruler)

	widgets.Fill(gtx, area, theme.Well)
	for l := range lanes {
		p.drawLane(gtx, ruler, l)
	}
	for _, line := range ruler.GridLines(gtx) {
		widgets.Fill(gtx, ruler.Upright(line.At, gtx.Dp(1), area.Min.Y, area.Max.Y), plot.GridColor)
		plot.DrawCentered(gtx, image.Pt(ruler.Column(line.At), rulerLane.middle(gtx)), p.kit.Caption(line.Label).Layout)
	}
	p.drawRange(gtx, ruler, area)
	p.drawParting(gtx, ruler, area)
	p.drawPlayhead(gtx, ruler, size.Y)
	p.drawMarks(gtx, ruler)
	p.drawEvents(gtx, ruler)
	if t := &p.track; t.drag.kind == boxing && t.drag.moved {
		widgets.Fill(gtx, t.box(), theme.Alpha(theme.Accent, 0x40))
		widgets.Outline(gtx, t.box(), theme.AccentText)
	}
	return layout.Dimensions{Size: size}
}

func (p *Panel) drawLane(gtx layout.Context, ruler *plot.Ruler, l lane) {
	bounds, name := l.across(gtx, ruler), p.laneName(l)
	call, size := widgets.Measure(gtx, p.kit.Caption(name).Layout)
	widgets.DrawAt(gtx, image.Pt(gtx.Dp(theme.Small), l.middle(gtx)-size.Y/2), call)
	defer clip.Rect(bounds).Push(gtx.Ops).Pop()
	if l == rulerLane {
		semantic.DescriptionOp("Ruler").Add(gtx.Ops)
		return
	}
	semantic.DescriptionOp(name + " lane").Add(gtx.Ops)
	pane := p.doc.Active()
	if !p.holdsEvents(l) {
		pane = int(l - p.firstMarkLane())
	}
	// Another pane's script may be longer than this one.
	past := bounds
	past.Min.X = ruler.Column(min(max(float64(p.doc.Pane(pane).Script.Ticks), ruler.Min), ruler.Max))
	widgets.Fill(gtx, past, theme.Panel)
	if l > woundLane {
		bounds.Max.Y = bounds.Min.Y + gtx.Dp(1)
		widgets.Fill(gtx, bounds, theme.Panel)
	}
}

// drawRange dims what lies outside the loop range, and marks its ends on the ruler.
func (p *Panel) drawRange(gtx layout.Context, ruler *plot.Ruler, area image.Rectangle) {
	if !p.clock.HasRange() {
		return
	}
	column := func(tick int) int { return ruler.Column(min(max(float64(tick), ruler.Min), ruler.Max)) }
	r := p.clock.Range()
	from, to, dimmed := column(r.From), column(r.To), color.NRGBA{A: 0xb0}
	widgets.Fill(gtx, image.Rect(area.Min.X, area.Min.Y, from, area.Max.Y), dimmed)
	widgets.Fill(gtx, image.Rect(to, area.Min.Y, area.Max.X, area.Max.Y), dimmed)
	widgets.Fill(gtx, image.Rect(from, 0, to, area.Min.Y), theme.Alpha(theme.Accent, 0x28))
	for _, tick := range []int{r.From, r.To} {
		if ruler.Shows(float64(tick)) {
			widgets.Fill(gtx, ruler.Upright(float64(tick), gtx.Dp(3), 0, area.Min.Y), theme.Accent)
		}
	}
}

func (p *Panel) drawPlayhead(gtx layout.Context, ruler *plot.Ruler, height int) {
	tick := p.clock.Tick()
	if !ruler.Shows(float64(tick)) {
		return
	}
	widgets.Fill(gtx, ruler.Upright(float64(tick), gtx.Dp(theme.Tiny), rulerLane.middle(gtx), height), theme.AccentText)
	plot.DrawCentered(gtx, image.Pt(ruler.Column(float64(tick)), rulerLane.middle(gtx)), func(gtx layout.Context) layout.Dimensions {
		inset := layout.Inset{Left: theme.Small, Right: theme.Small}
		return widgets.Box(gtx, theme.Accent, inset, p.kit.Caption(strconv.Itoa(tick)).In(theme.Bright).Layout)
	})
}

// glyph is how something looks on a lane.
type glyph struct {
	marker   chart.Marker
	radiusDp float32
}

func (g glyph) draw(gtx layout.Context, ink color.NRGBA, at ...f32.Point) {
	plot.DrawMarkers(gtx, theme.Well, g.marker, g.radiusDp+1.2, at...)
	plot.DrawMarkers(gtx, ink, g.marker, g.radiusDp, at...)
}

func glyphOf(events []script.Event, index int) glyph {
	switch t := events[index].Type; {
	case t.Wounds():
		return glyph{chart.Diamond, 4.2}
	case t == script.Spill:
		return glyph{chart.Triangle, 4.2}
	case continuesPull(events, index):
		return glyph{chart.Circle, 2}
	case t == script.Grab || t == script.Release:
		return glyph{chart.Circle, 4.2}
	case t == script.Clear || laneOf(t) == motionLane:
		return glyph{chart.Square, 4}
	}
	return glyph{chart.Wedge, 4.2}
}

// drawEvents draws those yet to come, then those that have happened, then the selected ones.
func (p *Panel) drawEvents(gtx layout.Context, ruler *plot.Ruler) {
	events := p.selected.script.Events
	inks := [...]color.NRGBA{theme.Faint, theme.Text, theme.AccentText}
	var batches [len(inks)]batch
	for i := range events {
		e, state := &events[i], 0
		if p.selected.has(i) {
			state = 2
		} else if e.Tick < p.clock.Tick() {
			state = 1
		}
		batches[state].add(gtx, ruler, glyphOf(events, i), e.Tick, laneOf(e.Type))
	}
	for state, ink := range inks {
		batches[state].draw(gtx, ink)
	}
}

// batch gathers glyphs of one colour. However many there are, it keeps about one to a pixel.
type batch struct {
	glyphs []glyph
	points map[glyph][]f32.Point
}

func (b *batch) add(gtx layout.Context, ruler *plot.Ruler, g glyph, tick int, l lane) {
	if !ruler.Shows(float64(tick)) {
		return
	}
	at, points := layout.FPt(image.Pt(ruler.Column(float64(tick)), l.middle(gtx))), b.points[g]
	switch {
	case b.points == nil:
		b.points = map[glyph][]f32.Point{}
		fallthrough
	case points == nil:
		b.glyphs = append(b.glyphs, g)
	case points[len(points)-1] == at:
		return
	}
	b.points[g] = append(points, at)
}

func (b *batch) draw(gtx layout.Context, ink color.NRGBA) {
	for _, g := range b.glyphs {
		g.draw(gtx, ink, b.points[g]...)
	}
}

// explainPointer chooses the cursor and the tooltip.
func (p *Panel) explainPointer(gtx layout.Context, ruler *plot.Ruler) {
	if !p.track.inside || p.track.drag.kind != idle {
		return
	}
	if index, ok := p.eventUnderPointer(gtx, ruler); ok {
		e := &p.selected.script.Events[index]
		pointer.CursorPointer.Add(gtx.Ops)
		p.kit.Tip(fmt.Sprintf("%s on tick %d\nDrag to move it, double-click to go there.", describe(e), e.Tick))
	} else if mark, ok := p.markUnderPointer(gtx, ruler); ok {
		pointer.CursorPointer.Add(gtx.Ops)
		p.kit.Tip(fmt.Sprintf("%s on tick %d\nClick to go there.", mark.text, mark.tick))
	} else if _, ok := p.edgeUnderPointer(gtx, ruler); ok {
		pointer.CursorEastWestResize.Add(gtx.Ops)
	}
}

func describe(e *script.Event) string {
	switch {
	case e.Weapon != "":
		return title(e.Type) + " with " + e.Weapon
	case e.Type == script.Spill:
		return "Spill of " + english.Plural(e.Count, "strand", "")
	}
	return title(e.Type)
}

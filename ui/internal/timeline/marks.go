package timeline

import (
	"image"
	"image/color"

	"gioui.org/layout"
	"github.com/dustin/go-humanize/english"

	"github.com/flaybench/flaybench/internal/base/palette"
	"github.com/flaybench/flaybench/internal/report/chart"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/ui/internal/plot"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

var partingColor = theme.Warning

// markStyle is how one kind of mark looks and reads.
type markStyle struct {
	kind sim.EventKind
	text string
	ink  color.NRGBA
	glyph
}

// markStyles are drawn in this order, so the rare ones lie on top.
var markStyles = []markStyle{
	{sim.LinkTorn, "link torn", palette.Strain(1), glyph{chart.Circle, 2.8}},
	{sim.StrandTorn, "strand torn", palette.Strain(0.5), glyph{chart.Wedge, 3.6}},
	{sim.Spilled, "spilled from a wound", palette.Strain(0), glyph{chart.Triangle, 3.6}},
	{sim.BoneExposed, "bone reached", palette.Layer(tissue.Cortex), glyph{chart.Square, 4}},
	{sim.Severed, "cut off", palette.Layer(tissue.Marrow), glyph{chart.Diamond, 4.6}},
}

func (p *Panel) marksOf(pane int) []replay.Mark {
	if result := p.session.Result(pane); result.Recording != nil && result.Err == nil {
		return result.Recording.Marks
	}
	return nil
}

func (p *Panel) drawMarks(gtx layout.Context, ruler *plot.Ruler) {
	for pane := range p.doc.PaneCount() {
		marks := p.marksOf(pane)
		for _, style := range markStyles {
			var b batch
			for _, mark := range marks {
				if mark.Kind == style.kind {
					b.add(gtx, ruler, style.glyph, mark.Tick, p.firstMarkLane()+lane(pane))
				}
			}
			b.draw(gtx, style.ink)
		}
	}
}

// drawParting draws a line where the runs part, and tints the marks from there on.
func (p *Panel) drawParting(gtx layout.Context, ruler *plot.Ruler, area image.Rectangle) {
	tick, found := p.session.Divergence()
	if !found || float64(tick) > ruler.Max {
		return
	}
	after := image.Rect(ruler.Column(max(float64(tick), ruler.Min)), p.firstMarkLane().top(gtx), area.Max.X, area.Max.Y)
	widgets.Fill(gtx, after, theme.Alpha(partingColor, 0x05))
	if ruler.Shows(float64(tick)) {
		widgets.Fill(gtx, ruler.Upright(float64(tick), gtx.Dp(theme.Tiny), area.Min.Y, area.Max.Y), partingColor)
	}
}

// markText is a mark in words.
type markText struct {
	tick int
	text string
}

// markUnderPointer returns the nearest mark within reach.
func (p *Panel) markUnderPointer(gtx layout.Context, ruler *plot.Ruler) (nearest markText, found bool) {
	at, least := p.track.at, float32(gtx.Dp(reach))
	pane := int(laneAt(gtx, at.Y) - p.firstMarkLane())
	if pane < 0 || pane >= p.doc.PaneCount() {
		return markText{}, false
	}
	nearer := func(tick int) bool {
		offset := ruler.Pixel(float64(tick)) - at.X
		if distance := max(offset, -offset); distance <= least && ruler.Shows(float64(tick)) {
			least, found = distance, true
			return true
		}
		return false
	}
	if tick, parts := p.session.Divergence(); parts && nearer(tick) {
		nearest = markText{tick, "The runs part"}
	}
	for _, mark := range p.marksOf(pane) {
		if nearer(mark.Tick) {
			nearest = markText{mark.Tick, word(mark)}
		}
	}
	return nearest, found
}

func word(mark replay.Mark) string {
	switch mark.Kind {
	case sim.LinkTorn:
		return english.Plural(mark.Count, "link tears", "links tear")
	case sim.StrandTorn:
		return english.Plural(mark.Count, "strand tears", "strands tear")
	case sim.Severed:
		return "A part is cut off"
	case sim.Spilled:
		return "Guts spill from a wound"
	}
	return "Bone is reached"
}

// key explains the marks, in the editor's place while nothing is selected.
func (p *Panel) key() []layout.Widget {
	hint := "Click an event to edit it, or drag a box round several."
	if len(p.selected.script.Events) == 0 {
		hint = "What you do in the viewport is recorded here, at the playhead."
	}
	entries := []layout.Widget{p.kit.Caption(hint).Layout}
	for _, style := range markStyles {
		sample := func(gtx layout.Context) layout.Dimensions {
			size := image.Pt(gtx.Dp(10), gtx.Dp(10))
			plot.DrawMarkers(gtx, style.ink, style.marker, style.radiusDp, layout.FPt(size.Div(2)))
			return layout.Dimensions{Size: size}
		}
		entries = append(entries, func(gtx layout.Context) layout.Dimensions {
			return widgets.Row(gtx, layout.Rigid(sample), layout.Rigid(p.kit.Caption(style.text).Layout))
		})
	}
	return entries
}

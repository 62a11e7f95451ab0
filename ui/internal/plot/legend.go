package plot

import (
	"cmp"
	"image"

	"gioui.org/f32"
	"gioui.org/io/semantic"
	"gioui.org/layout"
	"gioui.org/unit"

	"github.com/flaybench/flaybench/internal/report/chart"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

const (
	sampleWidth  unit.Dp = 22
	longestLabel unit.Dp = 150
)

func (g *Graph) updateLegend(gtx layout.Context, source *chart.Chart) {
	changed := source != g.source
	for _, entry := range source.Legend() {
		for g.keys.Of(entry.Key).Clicked(gtx) {
			g.hidden[entry.Key], changed = !g.hidden[entry.Key], true
		}
	}
	if changed {
		g.source, g.shown = source, source.Without(g.hidden)
	}
}

func (g *Graph) layoutLegend(gtx layout.Context) layout.Dimensions {
	var entries []layout.Widget
	for _, entry := range g.source.Legend() {
		entries = append(entries, func(gtx layout.Context) layout.Dimensions { return g.layoutEntry(gtx, entry) })
	}
	return widgets.Flow(gtx, 0, entries...)
}

func (g *Graph) layoutEntry(gtx layout.Context, entry chart.Entry) layout.Dimensions {
	button := g.keys.Of(entry.Key)
	label, verb := g.kit.Label(entry.Label), "Hide "
	entry.Color = cmp.Or(entry.Color, theme.Text)
	if g.hidden[entry.Key] {
		label.Color, entry.Color, verb = theme.Faint, theme.Faint, "Show "
	}
	return button.Layout(gtx, func(gtx layout.Context) layout.Dimensions {
		semantic.DescriptionOp(verb + entry.Label).Add(gtx.Ops)
		gtx.Constraints.Max.X = gtx.Dp(longestLabel)
		text, textSize := widgets.Measure(gtx, label.Layout)
		gap, sample := gtx.Dp(theme.Small), gtx.Dp(sampleWidth)
		bounds := image.Rect(0, 0, 4*gap+sample+textSize.X, gtx.Dp(theme.Row))
		if button.Hovered() {
			widgets.FillRounded(gtx, bounds, theme.Control)
			g.kit.Tip(verb + entry.Label)
		}
		if gtx.Focused(button) {
			widgets.Outline(gtx, bounds, theme.AccentText)
		}
		drawSample(gtx, entry, image.Pt(gap, bounds.Dy()/2))
		widgets.DrawAt(gtx, image.Pt(2*gap+sample, (bounds.Dy()-textSize.Y)/2), text)
		return layout.Dimensions{Size: bounds.Max}
	})
}

// drawSample draws a short stretch of an entry's line, starting at a point.
func drawSample(gtx layout.Context, entry chart.Entry, start image.Point) {
	from, along := layout.FPt(start), f32.Pt(float32(gtx.Dp(sampleWidth)), 0)
	drawLines(gtx, entry.Color, lineWidthDp, entry.Dash, []f32.Point{from, from.Add(along)})
	DrawMarkers(gtx, entry.Color, entry.Marker, markerRadiusDp, from.Add(along.Div(2)))
}

package plot

import (
	"image"

	"gioui.org/f32"
	"gioui.org/io/event"
	"gioui.org/io/pointer"
	"gioui.org/io/semantic"
	"gioui.org/layout"
	"gioui.org/op/clip"
	"gioui.org/unit"

	"github.com/flaybench/flaybench/internal/report/chart"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

const (
	// LabelHeight is that of a row of labels along an axis.
	LabelHeight unit.Dp = 18
	// The least distances between grid lines.
	gridSpacingX unit.Dp = 72
	gridSpacingY unit.Dp = 20
)

// GridColor is that of grid lines in a [theme.Well].
var GridColor = theme.Alpha(theme.Line, 0x70)

// GridLines returns as many round values as the ruler has room for.
func (r *Ruler) GridLines(gtx layout.Context) []chart.GridLine {
	return r.Grid(r.Width() / gtx.Dp(gridSpacingX))
}

// DrawCentered draws a widget with its middle at a point.
func DrawCentered(gtx layout.Context, at image.Point, w layout.Widget) {
	call, size := widgets.Measure(gtx, w)
	widgets.DrawAt(gtx, at.Sub(size.Div(2)), call)
}

// layoutCanvas draws the axes and all that lies within them.
func (g *Graph) layoutCanvas(gtx layout.Context, content Content, ruler *Ruler) layout.Dimensions {
	size := gtx.Constraints.Max
	area := image.Rectangle{Min: image.Pt(ruler.Left, 0), Max: image.Pt(ruler.Right, size.Y-gtx.Dp(LabelHeight))}
	if !ruler.Time {
		area.Max.Y -= gtx.Dp(LabelHeight)
		DrawCentered(gtx, image.Pt((area.Min.X+area.Max.X)/2, size.Y-gtx.Dp(LabelHeight)*2/3), g.kit.Caption(ruler.Title()).Layout)
	}
	if area.Empty() {
		return layout.Dimensions{Size: size}
	}
	g.lines.update(gtx, lineKey{g.shown, ruler.Span, area})
	widgets.Fill(gtx, area, theme.Well)
	g.drawGrid(gtx, ruler, area)

	// Markers and the cursor may stand on the very edge.
	defer clip.Rect(area.Inset(-gtx.Dp(theme.Small))).Push(gtx.Ops).Pop()
	event.Op(gtx.Ops, g)
	semantic.DescriptionOp("Plot area").Add(gtx.Ops)
	pointer.CursorCrosshair.Add(gtx.Ops)
	g.lines.call.Add(gtx.Ops)
	g.drawRules(gtx, area)
	if content.HasCursor && ruler.Shows(content.Cursor) {
		widgets.Fill(gtx, ruler.Upright(content.Cursor, gtx.Dp(theme.Tiny), area.Min.Y, area.Max.Y), theme.AccentText)
	}
	if content.Note != "" {
		DrawCentered(gtx, area.Min.Add(area.Size().Div(2)), func(gtx layout.Context) layout.Dimensions {
			return widgets.Box(gtx, theme.Shade, layout.UniformInset(theme.Small), g.kit.Caption(content.Note).Layout)
		})
	}
	if x, ok := g.underPointer(ruler); ok && g.pointer.inside && ruler.Shows(x) {
		g.drawReadout(gtx, ruler, area, x)
	}
	return layout.Dimensions{Size: size}
}

func (g *Graph) drawGrid(gtx layout.Context, ruler *Ruler, area image.Rectangle) {
	hair := gtx.Dp(1)
	for _, line := range ruler.GridLines(gtx) {
		widgets.Fill(gtx, ruler.Upright(line.At, hair, area.Min.Y, area.Max.Y), GridColor)
		DrawCentered(gtx, image.Pt(ruler.Column(line.At), area.Max.Y+gtx.Dp(LabelHeight)/2+hair), g.kit.Caption(line.Label).Layout)
	}
	scale := g.lines.drawing.Y
	for _, line := range scale.Grid(area.Dy() / gtx.Dp(gridSpacingY)) {
		y := pixelOf(area, chart.Point{Y: scale.Place(line.At)}).Round().Y
		widgets.Fill(gtx, image.Rect(area.Min.X, y, area.Max.X, y+hair), GridColor)
		call, size := widgets.Measure(gtx, g.kit.Caption(line.Label).Layout)
		widgets.DrawAt(gtx, image.Pt(area.Min.X-gtx.Dp(theme.Medium)-size.X, y-size.Y/2), call)
	}
}

func (g *Graph) drawRules(gtx layout.Context, area image.Rectangle) {
	label := func(text string) layout.Widget {
		return func(gtx layout.Context) layout.Dimensions {
			return layout.Inset{Left: theme.Small, Right: theme.Small}.Layout(gtx, g.kit.Caption(text).In(theme.Text).Layout)
		}
	}
	measure := func(text string) chart.Point {
		_, size := widgets.Measure(gtx, label(text))
		return chart.Point{X: float64(size.X) / float64(area.Dx()), Y: float64(size.Y) / float64(area.Dy())}
	}
	for _, rule := range g.lines.drawing.Rules(g.shown, measure) {
		drawLines(gtx, theme.Dim, 1, rule.Dash, []f32.Point{pixelOf(area, rule.From), pixelOf(area, rule.To)})
		call, _ := widgets.Measure(gtx, label(rule.Label))
		widgets.DrawAt(gtx, pixelOf(area, rule.LabelAt).Round(), call)
	}
}

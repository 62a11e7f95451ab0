package plot

import (
	"cmp"
	"image"
	"slices"

	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/unit"

	"github.com/flaybench/flaybench/internal/report/chart"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

const readoutLine unit.Dp = 15

// drawReadout marks each line at x, and lists the values beside the pointer.
func (g *Graph) drawReadout(gtx layout.Context, ruler *Ruler, area image.Rectangle, x float64) {
	widgets.Fill(gtx, ruler.Upright(x, gtx.Dp(1), area.Min.Y, area.Max.Y), theme.Faint)
	for _, s := range g.shown.Series {
		if y, ok := s.At(x); ok && y <= g.lines.drawing.Y.Max {
			at := pixelOf(area, chart.Point{X: ruler.Place(x), Y: g.lines.drawing.Y.Place(y)})
			DrawMarkers(gtx, s.Color, max(s.Marker, chart.Circle), 1.3*markerRadiusDp, at)
		}
	}
	gtx.Constraints.Max.Y = 1 << 16 // It may rise above the graph.
	card, size := widgets.Measure(gtx, func(gtx layout.Context) layout.Dimensions {
		return widgets.Box(gtx, theme.Window, layout.UniformInset(theme.Medium), func(gtx layout.Context) layout.Dimensions {
			return g.layoutValues(gtx, x)
		})
	})
	gap := gtx.Dp(theme.Large)
	at := image.Pt(ruler.Column(x)+gap, min(area.Min.Y+gtx.Dp(theme.Small), area.Max.Y-size.Y))
	if at.X+size.X > area.Max.X {
		at.X = max(at.X-size.X-2*gap, 0)
	}
	macro := op.Record(gtx.Ops)
	widgets.DrawAt(gtx, at, card)
	op.Defer(gtx.Ops, macro.Stop())
}

// layoutValues is a table with a row for each name and a column for each group,
// or a row for each group where series have no names.
func (g *Graph) layoutValues(gtx layout.Context, x float64) layout.Dimensions {
	var rows []chart.Series
	var columns []string
	keysOf := func(s chart.Series) (row, column string) {
		if s.Name == "" {
			return s.Group, ""
		}
		return s.Name, s.Group
	}
	values := map[[2]string]string{}
	for _, s := range g.shown.Series {
		row, column := keysOf(s)
		if !slices.ContainsFunc(rows, func(other chart.Series) bool { return other.Name == row }) {
			rows = append(rows, chart.Series{Name: row, Color: s.Color})
		}
		if !slices.Contains(columns, column) {
			columns = append(columns, column)
		}
		if y, ok := s.At(x); ok {
			values[[2]string{row, column}] = g.shown.Y.Format(y)
		}
	}

	names := []widgets.LabelStyle{g.kit.Caption(g.shown.X.Format(x)).In(theme.Bright)}
	for _, row := range rows {
		names = append(names, g.kit.Caption(cmp.Or(row.Name, g.shown.Y.Label)).In(row.Color))
	}
	size := drawColumn(gtx, 0, layout.Start, names)
	for _, column := range columns {
		cells := []widgets.LabelStyle{g.kit.Caption(column)}
		for _, row := range rows {
			cells = append(cells, g.kit.Caption(cmp.Or(values[[2]string{row.Name, column}], "–")).In(theme.Text))
		}
		size = drawColumn(gtx, size.X+gtx.Dp(theme.Large), layout.End, cells)
	}
	return layout.Dimensions{Size: size}
}

// drawColumn stacks labels from left on, and returns their bottom right corner.
func drawColumn(gtx layout.Context, left int, alignment layout.Alignment, labels []widgets.LabelStyle) image.Point {
	gtx.Constraints.Max.X = gtx.Dp(longestLabel)
	cells := make([]layout.FlexChild, len(labels))
	for i, label := range labels {
		cells[i] = layout.Rigid(func(gtx layout.Context) layout.Dimensions {
			return layout.Dimensions{Size: image.Pt(label.Layout(gtx).Size.X, gtx.Dp(readoutLine))}
		})
	}
	call, size := widgets.Measure(gtx, func(gtx layout.Context) layout.Dimensions {
		return layout.Flex{Axis: layout.Vertical, Alignment: alignment}.Layout(gtx, cells...)
	})
	widgets.DrawAt(gtx, image.Pt(left, 0), call)
	return size.Add(image.Pt(left, 0))
}

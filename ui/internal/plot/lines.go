package plot

import (
	"image"
	"image/color"
	"math"

	"gioui.org/f32"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/op/paint"

	"github.com/flaybench/flaybench/internal/report/chart"
)

const (
	lineWidthDp    = 1.6
	markerRadiusDp = 3.3
)

// lineCache keeps the traced lines, which cost far more than all the rest of a
// frame, for as long as only the cursor or the pointer moves.
type lineCache struct {
	key     lineKey
	drawing chart.Drawing
	ops     op.Ops
	call    op.CallOp
}

type lineKey struct {
	chart *chart.Chart
	span  chart.Span
	area  image.Rectangle
}

// pixelOf returns where a place lies in an area.
func pixelOf(area image.Rectangle, place chart.Point) f32.Point {
	// A line to a point far out of sight must not cost a dash every few pixels.
	x := min(max(place.X, -50), 50)
	return f32.Pt(float32(area.Min.X)+float32(x)*float32(area.Dx()), float32(area.Max.Y)-float32(place.Y)*float32(area.Dy()))
}

func (c *lineCache) update(gtx layout.Context, key lineKey) {
	if key == c.key {
		return
	}
	c.key, c.drawing = key, key.chart.Draw(key.span, int(gtx.Metric.PxToDp(key.area.Dx())))
	c.ops.Reset()
	gtx.Ops = &c.ops
	macro := op.Record(gtx.Ops)
	pixels := func(places []chart.Point) []f32.Point {
		points := make([]f32.Point, len(places))
		for i, place := range places {
			points[i] = pixelOf(key.area, place)
		}
		return points
	}
	for _, trace := range c.drawing.Traces {
		for _, line := range trace.Lines {
			drawLines(gtx, trace.Color, lineWidthDp, trace.Dash, pixels(line))
		}
		DrawMarkers(gtx, trace.Color, trace.Marker, markerRadiusDp, pixels(trace.Markers)...)
	}
	c.call = macro.Stop()
}

// drawLines joins points with a line that may be dashed.
func drawLines(gtx layout.Context, ink color.NRGBA, widthDp float32, dash chart.Dash, points []f32.Point) {
	pattern, scale := dash.Pattern(), gtx.Metric.PxPerDp
	// Round caps lengthen each dash by the line's width.
	length := func(piece int) float32 {
		if pattern == nil {
			return math.MaxFloat32
		}
		return max(float32(pattern[piece%len(pattern)])+widthDp*float32(piece%2*2-1), 0.1) * scale
	}
	var path clip.Path
	path.Begin(gtx.Ops)
	path.MoveTo(points[0])
	piece, left := 0, length(0)
	advance := func(to f32.Point) {
		if piece%2 == 0 {
			path.LineTo(to)
		} else {
			path.MoveTo(to)
		}
	}
	for i, to := range points[1:] {
		from, done := points[i], float32(0)
		whole := float32(math.Hypot(float64(to.X-from.X), float64(to.Y-from.Y)))
		for whole-done > left {
			done += left
			advance(from.Add(to.Sub(from).Mul(done / whole)))
			piece++
			left = length(piece)
		}
		advance(to)
		left -= whole - done
	}
	paint.FillShape(gtx.Ops, ink, clip.Stroke{Path: path.End(), Width: widthDp * scale}.Op())
}

// DrawMarkers fills a marker's shape at each of some points.
func DrawMarkers(gtx layout.Context, ink color.NRGBA, marker chart.Marker, radiusDp float32, points ...f32.Point) {
	outline := marker.Outline()
	if len(outline) == 0 || len(points) == 0 {
		return
	}
	corner := func(at f32.Point, p chart.Point) f32.Point {
		return at.Add(f32.Pt(float32(p.X), float32(-p.Y)).Mul(radiusDp * gtx.Metric.PxPerDp))
	}
	var path clip.Path
	path.Begin(gtx.Ops)
	for _, at := range points {
		path.MoveTo(corner(at, outline[0]))
		for _, p := range outline[1:] {
			path.LineTo(corner(at, p))
		}
		path.Close()
	}
	paint.FillShape(gtx.Ops, ink, clip.Outline{Path: path.End()}.Op())
}

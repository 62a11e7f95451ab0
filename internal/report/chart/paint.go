package chart

import (
	"cmp"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/flaybench/flaybench/internal/render/sheet"
)

// Measures of a saved picture, in points.
const (
	margin       vg.Length = 12
	lineWidth    vg.Length = 1.5
	markerRadius vg.Length = 3.2
	sampleWidth  vg.Length = 30
	textSize     vg.Length = 11
)

var gridColor = color.NRGBA{0x30, 0x32, 0x37, 0xff}

func lettering(ink color.Color) text.Style {
	return text.Style{Color: ink, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: textSize}, Handler: plot.DefaultTextHandler}
}

func lineStyle(ink color.Color, width vg.Length, dash Dash) draw.LineStyle {
	style := draw.LineStyle{Color: ink, Width: width}
	for _, length := range dash.Pattern() {
		style.Dashes = append(style.Dashes, vg.Length(length))
	}
	return style
}

// paint draws the chart on the ground of a contact sheet.
func (c *Chart) paint(canvas draw.Canvas, span Span) {
	canvas.SetColor(sheet.Ground)
	canvas.Fill(canvas.Path())
	canvas = draw.Crop(canvas, margin, -2*margin, margin, -margin)
	canvas.Max.Y -= paintLegend(canvas, c.Legend())

	size := canvas.Size()
	painter := painter{Drawing: c.Draw(span, int(size.X)), chart: c}
	p := plot.New()
	p.BackgroundColor = nil
	dress(&p.X, painter.X, int(size.X/80))
	dress(&p.Y, painter.Y, int(size.Y/36))
	painter.gridX, painter.gridY = p.X.Tick.Marker.Ticks(0, 1), p.Y.Tick.Marker.Ticks(0, 1)
	p.Add(painter)
	p.Draw(canvas)
}

// dress makes an axis run over the places of a scale.
func dress(axis *plot.Axis, scale Scale, lines int) {
	var ticks plot.ConstantTicks
	for _, line := range scale.Grid(lines) {
		ticks = append(ticks, plot.Tick{Value: min(max(scale.Place(line.At), 0), 1), Label: line.Label})
	}
	axis.Min, axis.Max, axis.Padding, axis.Tick.Marker = 0, 1, 0, ticks
	axis.Label.Text, axis.Label.Padding = scale.Title(), margin/2
	axis.Label.TextStyle.Font, axis.Label.TextStyle.Color = lettering(nil).Font, sheet.Bright
	axis.Tick.Label.Font, axis.Tick.Label.Color = lettering(nil).Font, sheet.Dim
	axis.Color, axis.Tick.Color, axis.Tick.Length = sheet.Dim, sheet.Dim, 4
}

// paintLegend fills rows from the top of the canvas, and returns their height.
func paintLegend(canvas draw.Canvas, entries []Entry) (height vg.Length) {
	const row = 1.7 * textSize
	style := lettering(sheet.Bright)
	style.YAlign = text.YCenter
	x := canvas.Max.X
	for _, entry := range entries {
		width := sampleWidth + margin/2 + style.Width(entry.Label)
		if x+width > canvas.Max.X {
			x, height = canvas.Min.X+4*margin, height+row
		}
		ink, y := cmp.Or(entry.Color, sheet.Bright), canvas.Max.Y-height+0.75*row
		canvas.StrokeLine2(lineStyle(ink, lineWidth, entry.Dash), x, y, x+sampleWidth, y)
		paintMarker(canvas, entry.Marker, ink, vg.Point{X: x + sampleWidth/2, Y: y})
		canvas.FillText(style, vg.Point{X: x + sampleWidth + margin/2, Y: y + 1}, entry.Label)
		x += width + 1.5*margin
	}
	return height
}

func paintMarker(canvas draw.Canvas, marker Marker, ink color.Color, at vg.Point) {
	var corners []vg.Point
	for _, corner := range marker.Outline() {
		corners = append(corners, at.Add(vg.Point{X: vg.Length(corner.X), Y: vg.Length(corner.Y)}.Scale(markerRadius)))
	}
	canvas.FillPolygon(ink, corners)
}

// painter is the [plot.Plotter] for all that lies within the axes.
type painter struct {
	Drawing
	chart        *Chart
	gridX, gridY []plot.Tick
}

func (p painter) Plot(canvas draw.Canvas, _ *plot.Plot) {
	at := func(place Point) vg.Point { return vg.Point{X: canvas.X(place.X), Y: canvas.Y(place.Y)} }
	stroke := func(style draw.LineStyle, places ...Point) {
		line := make([]vg.Point, len(places))
		for i, place := range places {
			line[i] = at(place)
		}
		canvas.StrokeLines(style, canvas.ClipLinesX(line)...)
	}
	for _, tick := range p.gridX {
		stroke(lineStyle(gridColor, 0.5, 0), Point{tick.Value, 0}, Point{tick.Value, 1})
	}
	for _, tick := range p.gridY {
		stroke(lineStyle(gridColor, 0.5, 0), Point{0, tick.Value}, Point{1, tick.Value})
	}
	for _, trace := range p.Traces {
		for _, line := range trace.Lines {
			stroke(lineStyle(trace.Color, lineWidth, trace.Dash), line...)
		}
		for _, place := range trace.Markers {
			if canvas.ContainsX(at(place).X) {
				paintMarker(canvas, trace.Marker, trace.Color, at(place))
			}
		}
	}
	style := lettering(sheet.Bright)
	style.YAlign = text.YTop
	measure := func(label string) Point {
		size := canvas.Size()
		return Point{float64((style.Width(label) + margin) / size.X), float64(1.3 * textSize / size.Y)}
	}
	for _, rule := range p.Rules(p.chart, measure) {
		stroke(lineStyle(sheet.Dim, 0.8, rule.Dash), rule.From, rule.To)
		canvas.FillText(style, at(rule.LabelAt).Add(vg.Point{X: margin / 2}), rule.Label)
	}
}

package chart

import (
	"math"
	"slices"
)

// Drawing is a chart cut to a span and thinned to a width. All its positions
// are places, from 0 to 1 along each scale; lines may run past the sides.
type Drawing struct {
	X, Y   Scale
	Traces []Trace
}

// Trace is a series as it is drawn.
type Trace struct {
	Series
	// Lines has one polyline for each stretch between gaps.
	Lines   [][]Point
	Markers []Point
}

// markerColumns is how far apart markers are, where they do not stand for points.
const markerColumns = 170

// Draw cuts the chart to a span of X and fits Y to what shows. However many
// points there are, lines keep at most four in each of so many columns: enough
// to keep every spike.
func (c *Chart) Draw(span Span, columns int) Drawing {
	d := Drawing{X: Scale{c.X, span}}
	low, high := 0.0, 0.0
	for i, s := range c.Series {
		trace := Trace{Series: s, Lines: s.thin(d.X, columns)}
		trace.Markers = s.markers(d.X, columns, (float64(i)+0.5)/float64(len(c.Series)))
		for _, p := range slices.Concat(trace.Lines...) {
			low, high = min(low, p.Y), max(high, p.Y)
		}
		d.Traces = append(d.Traces, trace)
	}
	if high == low {
		high = 1
	}
	// A level joins in unless it lies so far off that it would flatten the lines.
	for _, level := range c.Levels {
		if level.At > high && level.At < 3*high {
			high = level.At
		}
	}
	d.Y = Scale{c.Y, Span{low, high + (high-low)*0.08}}
	for _, trace := range d.Traces {
		for _, points := range append(trace.Lines, trace.Markers) {
			for i := range points {
				points[i].Y = d.Y.Place(points[i].Y)
			}
		}
	}
	return d
}

// visible returns the range of points within the span, and one more on each side.
func (s Series) visible(span Span) (from, to int) {
	return max(s.upTo(span.Min)-1, 0), min(s.upTo(span.Max)+1, s.Points.Len())
}

// thin returns the lines of a series, with X as a place.
func (s Series) thin(scale Scale, columns int) (lines [][]Point) {
	var line []Point
	var c column
	finish := func() {
		line = c.drain(line, s.Stepped)
		if line != nil {
			lines, line = append(lines, line), nil
		}
	}
	from, to := s.visible(scale.Span)
	for i := from; i < to; i++ {
		x, y := s.Points.XY(i)
		if !finite(y) {
			finish()
			continue
		}
		p := Point{scale.Place(x), y}
		if index := math.Floor(p.X * float64(columns)); index != c.index {
			line, c.index = c.drain(line, s.Stepped), index
		}
		c.add(p)
	}
	finish()
	return lines
}

// column gathers the points that fall in one column of the picture.
type column struct {
	index                  float64
	filled                 bool
	first, low, high, last Point
}

func (c *column) add(p Point) {
	if !c.filled {
		c.filled, c.first, c.low, c.high = true, p, p, p
	}
	if p.Y < c.low.Y {
		c.low = p
	}
	if p.Y > c.high.Y {
		c.high = p
	}
	c.last = p
}

// drain moves the column's points to the end of a line.
func (c *column) drain(line []Point, stepped bool) []Point {
	if !c.filled {
		return line
	}
	c.filled = false
	if c.high.X < c.low.X {
		c.low, c.high = c.high, c.low
	}
	for _, p := range [...]Point{c.first, c.low, c.high, c.last} {
		if stepped && line != nil {
			line = extend(line, Point{p.X, line[len(line)-1].Y})
		}
		line = extend(line, p)
	}
	return line
}

// extend adds a point to a line, and leaves no corner where it runs level.
func extend(line []Point, p Point) []Point {
	switch n := len(line); {
	case n > 0 && line[n-1] == p:
		return line
	case n > 1 && line[n-1].Y == p.Y && line[n-2].Y == p.Y:
		line = line[:n-1]
	}
	return append(line, p)
}

// markers places a series' markers, with X as a place. The phase, from 0 to 1,
// keeps those of different series from covering each other.
func (s Series) markers(scale Scale, columns int, phase float64) (markers []Point) {
	from, to := s.visible(scale.Span)
	if s.Dotted {
		for i := from; i < to; i++ {
			if x, y := s.Points.XY(i); finite(y) {
				markers = append(markers, Point{scale.Place(x), y})
			}
		}
		return markers
	}
	count := max(columns/markerColumns, 2)
	for i := range count {
		place := (float64(i) + phase) / float64(count)
		before := s.upTo(scale.Value(place))
		if before == 0 || before == s.Points.Len() {
			continue
		}
		x, y := s.Points.XY(before - 1)
		if !s.Stepped {
			place = scale.Place(x)
		}
		// Lines that lie on the axis would only pile their markers up there.
		if y != 0 && finite(y) {
			markers = append(markers, Point{place, y})
		}
	}
	return markers
}

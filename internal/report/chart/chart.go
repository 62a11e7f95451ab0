// Package chart describes line charts, and writes them as PNG, SVG or CSV. The
// window draws the same descriptions live, so a saved plot matches the screen.
package chart

import (
	"image/color"
	"math"
	"slices"
	"sort"
)

// Chart is a set of lines over shared axes. It is not changed once it is on show.
type Chart struct {
	X, Y   Axis
	Series []Series
	// Marks are upright lines at values of X, and Levels flat ones at values of Y.
	Marks, Levels []Mark
}

// Series is one line. Its Name picks a colour and a marker, and its Group a
// dash pattern, so that no two lines differ by hue alone. Either may be empty.
type Series struct {
	Name, Group string
	Color       color.NRGBA
	Marker      Marker
	Dash        Dash
	// Points rise in X. A Y that is not finite leaves a gap.
	Points Points
	// Stepped holds each value until the next point, in place of a slope.
	Stepped bool
	// Dotted puts the marker on every point.
	Dotted bool
}

// Points gives a series its data without a copy.
type Points interface {
	Len() int
	XY(i int) (x, y float64)
}

// Point is a position, in a chart's units unless said otherwise.
type Point struct{ X, Y float64 }

// List is the plainest [Points].
type List []Point

// Len returns the number of points.
func (l List) Len() int { return len(l) }

// XY returns point i.
func (l List) XY(i int) (x, y float64) { return l[i].X, l[i].Y }

// Title names the series in full: "fat, A human".
func (s Series) Title() string {
	if s.Name == "" || s.Group == "" {
		return s.Name + s.Group
	}
	return s.Name + ", " + s.Group
}

// upTo returns the number of points that lie at or before x.
func (s Series) upTo(x float64) int {
	return sort.Search(s.Points.Len(), func(i int) bool { at, _ := s.Points.XY(i); return at > x })
}

// At returns the value of the last point at or before x, unless x lies outside the series.
func (s Series) At(x float64) (y float64, ok bool) {
	count := s.upTo(x)
	if count == 0 {
		return 0, false
	}
	at, y := s.Points.XY(count - 1)
	return y, count < s.Points.Len() || at == x
}

// Nearest returns the X of the point that is nearest to x along the axis.
func (c *Chart) Nearest(x float64) (nearest float64, ok bool) {
	distance := func(to float64) float64 { return math.Abs(c.X.warp(to) - c.X.warp(x)) }
	for _, s := range c.Series {
		after := s.upTo(x)
		for i := max(after-1, 0); i < min(after+1, s.Points.Len()); i++ {
			at, _ := s.Points.XY(i)
			if !ok || distance(at) < distance(nearest) {
				nearest, ok = at, true
			}
		}
	}
	return nearest, ok
}

// Extent returns the span of X that the series cover.
func (c *Chart) Extent() Span {
	extent := Span{math.Inf(1), math.Inf(-1)}
	for _, s := range c.Series {
		for i := range min(s.Points.Len(), 2) {
			x, _ := s.Points.XY(i * (s.Points.Len() - 1))
			extent = Span{min(extent.Min, x), max(extent.Max, x)}
		}
	}
	switch {
	case extent.Min > extent.Max:
		return Span{1, 10}
	case extent.Min == extent.Max:
		middle := c.X.warp(extent.Min)
		return Span{c.X.unwarp(middle - 1), c.X.unwarp(middle + 1)}
	}
	return extent
}

// Key is an entry of the legend, which stands for all series of a name or of a group.
type Key struct {
	Label   string
	IsGroup bool
}

// Entry is a [Key] with its sample. A zero Color means that of the lettering.
type Entry struct {
	Key
	Color  color.NRGBA
	Marker Marker
	Dash   Dash
}

// Legend lists the names, and then the groups.
func (c *Chart) Legend() []Entry {
	var names, groups []Entry
	add := func(entries []Entry, entry Entry) []Entry {
		if entry.Label == "" || slices.ContainsFunc(entries, func(e Entry) bool { return e.Key == entry.Key }) {
			return entries
		}
		return append(entries, entry)
	}
	for _, s := range c.Series {
		names = add(names, Entry{Key: Key{Label: s.Name}, Color: s.Color, Marker: s.Marker})
		group := Entry{Key: Key{Label: s.Group, IsGroup: true}, Dash: s.Dash}
		if s.Name == "" {
			group.Color, group.Marker = s.Color, s.Marker
		}
		groups = add(groups, group)
	}
	return append(names, groups...)
}

// Without returns the chart less what the hidden keys stand for.
func (c *Chart) Without(hidden map[Key]bool) *Chart {
	shown := *c
	shown.Series = slices.DeleteFunc(slices.Clone(c.Series), func(s Series) bool {
		return hidden[Key{Label: s.Name}] || hidden[Key{Label: s.Group, IsGroup: true}]
	})
	isHidden := func(m Mark) bool { return hidden[Key{Label: m.Group, IsGroup: true}] }
	shown.Marks = slices.DeleteFunc(slices.Clone(c.Marks), isHidden)
	shown.Levels = slices.DeleteFunc(slices.Clone(c.Levels), isHidden)
	return &shown
}

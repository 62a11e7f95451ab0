package chart

import (
	"cmp"
	"encoding/csv"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/flaybench/flaybench/internal/base/csvtext"
	"github.com/flaybench/flaybench/sim"
)

// WriteCSV writes all the data, with a row for each X and a column for each series.
// A cell is empty where a series has no finite value.
func (c *Chart) WriteCSV(w io.Writer) error {
	header := []string{heading(c.X.Label, c.X.Unit)}
	if c.X.Time {
		header = []string{"tick", "seconds"}
	}
	for _, s := range c.Series {
		header = append(header, heading(cmp.Or(s.Title(), c.Y.Label), c.Y.Unit))
	}
	out := csv.NewWriter(w)
	err := out.Write(header)
	next := make([]int, len(c.Series))
	for row := header; err == nil; err = out.Write(row) {
		row = c.appendRow(row[:0], next)
		if row == nil {
			break
		}
	}
	out.Flush()
	return cmp.Or(err, out.Error())
}

// appendRow adds the cells of the least X that any series has left, or returns
// nil if none has any. It moves next on past the points that it uses.
func (c *Chart) appendRow(row []string, next []int) []string {
	heads := make([]Point, len(c.Series))
	for i, s := range c.Series {
		heads[i].X = math.Inf(1)
		if next[i] < s.Points.Len() {
			heads[i].X, heads[i].Y = s.Points.XY(next[i])
		}
	}
	x := slices.MinFunc(append(heads, Point{X: math.Inf(1)}), func(a, b Point) int { return cmp.Compare(a.X, b.X) }).X
	if !finite(x) {
		return nil
	}
	row = append(row, cell(x))
	if c.X.Time {
		row = append(row, cell(x/sim.TicksPerSecond))
	}
	for i, head := range heads {
		if head.X != x {
			row = append(row, "")
			continue
		}
		row = append(row, cell(head.Y))
		next[i]++
	}
	return row
}

func heading(name, unit string) string {
	if unit != "" {
		name += " (" + unit + ")"
	}
	return csvtext.Cell(name)
}

func cell(value float64) string {
	switch {
	case !finite(value):
		return ""
	case value == math.Trunc(value):
		return strconv.FormatFloat(value, 'f', 0, 64) // a seed has more digits than a float32
	}
	return strconv.FormatFloat(value, 'f', -1, 32)
}

package tune

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"image/png"
	"math"
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/base/csvtext"
	"github.com/flaybench/flaybench/internal/base/savefile"
	"github.com/flaybench/flaybench/internal/render/sheet"
	"github.com/flaybench/flaybench/internal/report/chart"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
)

// Sheet is the results of a [Sweep]. It never changes.
type Sheet struct {
	Axes []Axis
	// Cells runs through the first axis for each value of the second.
	Cells []Cell
}

func (s Sheet) with(index int, cell Cell) Sheet {
	s.Cells = slices.Clone(s.Cells)
	s.Cells[index] = cell
	return s
}

// Progress returns the share of the cells that is done.
func (s Sheet) Progress() float32 { return float32(len(s.done())) / float32(len(s.Cells)) }

func (s Sheet) done() []Cell {
	return slices.DeleteFunc(slices.Clone(s.Cells), func(c Cell) bool { return !c.Done })
}

// Telling returns the measure most worth plotting: one that changes along the
// first axis, and if possible the one that its parameter bears on.
func (s Sheet) Telling() script.Measure {
	first := Telling(s.Axes[0].Parameter)
	for _, measure := range append([]script.Measure{first}, Measures()...) {
		for row := range slices.Chunk(s.Cells, len(s.Axes[0].Values)) {
			if slices.ContainsFunc(row, func(c Cell) bool { return c.Done && row[0].Done && c.Figures[measure] != row[0].Figures[measure] }) {
				return measure
			}
		}
	}
	return first
}

// Chart plots a measure against the first axis, with a line for each value of the second.
func (s Sheet) Chart(measure script.Measure) *chart.Chart {
	across := s.Axes[0]
	c := &chart.Chart{X: axisOf(across.Parameter, across.Values[0]), Y: measureAxis(measure)}
	for row := range slices.Chunk(s.Cells, len(across.Values)) {
		points := make(chart.List, len(row))
		for i, cell := range row {
			points[i] = (chart.Point{X: across.Values[i], Y: math.NaN()})
			if cell.Done {
				points[i].Y = float64(cell.Figures[measure])
			}
		}
		line := chart.Nth(len(c.Series))
		line.Points, line.Dotted = points, true
		if len(s.Axes) > 1 {
			// The legend names the parameter once.
			down := row[0].Settings[1]
			line.Name = Format(down.Parameter, down.Value)
			if len(c.Series) == 0 {
				line.Name = down.String()
			}
		}
		c.Series = append(c.Series, line)
	}
	return c
}

// SavePNG writes the pictures with their outcomes, over the plot of a measure.
func (s Sheet) SavePNG(path string, measure script.Measure) error {
	cells := make([]sheet.Cell, len(s.Cells))
	for i, cell := range s.Cells {
		cells[i].Title = cell.Title()
		if cell.Picture != nil {
			cells[i].Image, cells[i].Detail = cell.Picture, strings.Join(cell.Lines(), "\n")
		}
	}
	columns := len(s.Axes[0].Values)
	if len(s.Axes) == 1 && columns > 5 {
		columns = int(math.Ceil(math.Sqrt(1.5 * float64(columns))))
	}
	grid, plot := sheet.Grid(cells, columns), s.Chart(measure)
	var file bytes.Buffer
	if err := png.Encode(&file, sheet.Stack(grid, plot.Under(plot.Extent(), grid.Rect.Dx()))); err != nil {
		return err
	}
	return savefile.Write(path, file.Bytes())
}

// SaveCSV writes a row for each cell that is done, with every measure. What
// never happened is left empty.
func (s Sheet) SaveCSV(path string) error {
	var header []string
	for _, axis := range s.Axes {
		header = append(header, csvtext.Cell(axis.Key))
	}
	// Later measures follow the digest, whose column scripts may count on.
	for _, measure := range script.Measures() {
		header = append(header, measure.String())
	}
	rows := [][]string{header}
	for _, cell := range s.done() {
		var row []string
		for _, setting := range cell.Settings {
			if setting.Kind == presets.Choice {
				row = append(row, Format(setting.Parameter, setting.Value))
			} else {
				row = append(row, Decimal(setting.Kind, setting.Value))
			}
		}
		for _, figure := range cell.Figures {
			row = append(row, "")
			if Happened(figure) {
				row[len(row)-1] = Decimal(presets.Real, float64(figure))
			}
		}
		// The prefix keeps a spreadsheet from reading a digest as a number.
		row[len(cell.Settings)+int(script.Digest)] = fmt.Sprintf("0x%016x", cell.Digest)
		rows = append(rows, row)
	}
	var file bytes.Buffer
	if err := csv.NewWriter(&file).WriteAll(rows); err != nil {
		return err
	}
	return savefile.Write(path, file.Bytes())
}

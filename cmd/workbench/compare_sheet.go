package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/base/savefile"
	"github.com/flaybench/flaybench/internal/render/sheet"
	"github.com/flaybench/flaybench/internal/report/chart"
	"github.com/flaybench/flaybench/internal/report/tune"
	"github.com/flaybench/flaybench/sim/replay"
)

// panes takes pictures of several runs from one point of view.
type panes struct {
	runs  []chart.Run
	films []film
}

func (k *compareCommand) draw(ctx context.Context, c *console, runs []chart.Run, tick int, animated bool) error {
	size, mostPixels := cmp.Or(image.Point(k.Size), image.Pt(640, 480)), tune.MaxPixels
	if animated {
		size, mostPixels = k.size(true), maxGIFSide*maxGIFSide
	}
	if len(runs)*size.X*size.Y > mostPixels {
		return fmt.Errorf("--size: %d panes of %dx%d are too many pixels: the limit is %d in all", len(runs), size.X, size.Y, mostPixels)
	}
	p := panes{runs, make([]film, len(runs))}
	for i, run := range runs {
		player, err := replay.NewPlayer(run.Recording.Scene)
		if err != nil {
			return err
		}
		player.SetMemoryCap(0) // it never seeks back
		p.films[i] = film{player: player, camera: k.camera(run.Recording.Scene.Script), size: size, options: k.options()}
	}
	report, done := c.progress("Rendering")
	defer done()
	var file bytes.Buffer
	var err error
	if animated {
		err = writeAnimation(&file, tick, report, func(tick int) (*image.RGBA, error) { return p.frame(ctx, tick) })
	} else {
		err = p.writeSheet(ctx, &file, tick, k.quantity(runs))
	}
	if err != nil {
		return err
	}
	return savefile.Write(k.Out, file.Bytes())
}

func (k *compareCommand) quantity(runs []chart.Run) chart.Quantity {
	if chosen := slices.Index(chart.QuantityNames, k.Plot); chosen >= 0 {
		return chart.Quantity(chosen)
	}
	return chart.Suited(runs)
}

func (p panes) frame(ctx context.Context, tick int) (*image.RGBA, error) {
	cells := make([]sheet.Cell, len(p.runs))
	for i, run := range p.runs {
		picture, err := p.films[i].frame(ctx, tick)
		if err != nil {
			return nil, err
		}
		// One line of detail, whatever has happened, keeps all frames of a GIF the same size.
		detail := append([]string{fmt.Sprintf("tick %d", tick)}, tune.OutcomeAt(run.Recording, tick).Lines()...)
		cells[i] = sheet.Cell{Image: picture, Title: run.Title, Detail: strings.Join(detail, " · ")}
	}
	columns := len(cells)
	if columns > 3 {
		columns = int(math.Ceil(math.Sqrt(float64(columns))))
	}
	return sheet.Grid(cells, columns), nil
}

func (p panes) writeSheet(ctx context.Context, w io.Writer, tick int, quantity chart.Quantity) error {
	grid, err := p.frame(ctx, tick)
	if err != nil {
		return err
	}
	plot := chart.OfRuns(quantity, p.runs)
	if parts, found := replay.FirstDivergence(recordingsOf(p.runs)...); found {
		plot.Marks = append(plot.Marks, chart.Mark{At: float64(parts), Label: "runs part", Dash: 2})
	}
	return png.Encode(w, sheet.Stack(grid, plot.Under(plot.Extent(), grid.Rect.Dx())))
}

func recordingsOf(runs []chart.Run) []*replay.Recording {
	recordings := make([]*replay.Recording, len(runs))
	for i, run := range runs {
		recordings[i] = run.Recording
	}
	return recordings
}

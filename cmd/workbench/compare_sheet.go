package main

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/render/film"
	"github.com/flaybench/flaybench/internal/report/chart"
	"github.com/flaybench/flaybench/internal/report/tune"
	"github.com/flaybench/flaybench/sim/replay"
)

func (k *compareCommand) draw(ctx context.Context, c *console, runs []chart.Run, take film.Take, format film.Format) error {
	size, mostPixels := cmp.Or(image.Point(k.Size), image.Pt(640, 480)), tune.MaxPixels
	if format == film.GIF {
		size, mostPixels = k.size(true), film.MaxGIFSide*film.MaxGIFSide
	}
	if len(runs)*size.X*size.Y > mostPixels {
		return fmt.Errorf("--size: %d panes of %dx%d are too many pixels: the limit is %d in all", len(runs), size.X, size.Y, mostPixels)
	}
	take.Size = size
	for _, run := range runs {
		take.Panes = append(take.Panes, film.Pane{Scene: run.Recording.Scene, Title: run.Title, Detail: func(tick int) string {
			// One line, whatever has happened, keeps all frames of a film the same size.
			detail := append([]string{fmt.Sprintf("tick %d", tick)}, tune.OutcomeAt(run.Recording, tick).Lines()...)
			return strings.Join(detail, " · ")
		}})
	}
	take.Footer = func(width int) image.Image {
		plot := chart.OfRuns(k.quantity(runs), runs)
		if parts, found := replay.FirstDivergence(recordingsOf(runs)...); found && len(k.LineUp) == 0 {
			plot.Marks = append(plot.Marks, chart.Mark{At: float64(parts), Label: "runs part", Dash: 2})
		}
		return plot.Under(plot.Extent(), width)
	}
	report, done := c.progress("Rendering")
	defer done()
	return take.Save(ctx, k.Out, report)
}

func (k *compareCommand) quantity(runs []chart.Run) chart.Quantity {
	if chosen := slices.Index(chart.QuantityNames, k.Plot); chosen >= 0 {
		return chart.Quantity(chosen)
	}
	return chart.Suited(runs)
}

func recordingsOf(runs []chart.Run) []*replay.Recording {
	recordings := make([]*replay.Recording, len(runs))
	for i, run := range runs {
		recordings[i] = run.Recording
	}
	return recordings
}

package main

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/report/tune"
	"github.com/flaybench/flaybench/sim/script"
)

type sweepCommand struct {
	sceneFlags
	Vary  []string `short:"v" placeholder:"KEY[=VALUES]" required:"" sep:"none" help:"${sweep_vary}"`
	Steps []int    `placeholder:"N" default:"${steps}" help:"${sweep_steps} The default is ${default}."`
	Tick  *int     `placeholder:"N" help:"Look at the state after this many ticks. The default is the end."`
	Out   string   `short:"o" placeholder:"FILE" help:"Write the contact sheet to this .png, and the figures to a .csv beside it."`
	CSV   string   `placeholder:"FILE" help:"Write the figures to this file."`
	Plot  string   `placeholder:"NAME" enum:"auto,${measures}" default:"auto" help:"The outcome that the sheet plots: ${enum}."`
	Zone  string   `placeholder:"NAME" help:"Count only the wounds and the hits of this zone, such as thigh."`
	viewFlags
}

func (s *sweepCommand) Run(ctx context.Context, c *console) error {
	if s.Out != "" && s.CSV == "" {
		s.CSV = strings.TrimSuffix(s.Out, filepath.Ext(s.Out)) + ".csv"
	}
	sweep, err := s.plan(ctx, c)
	if err != nil {
		return err
	}
	if err := sweep.Check(); err != nil {
		return err
	}
	c.warnOfSweep(sweep)
	report, done := c.progress("Sweeping")
	sheet, err := sweep.Run(ctx, func(sheet tune.Sheet) { report(sheet.Progress()) })
	done()
	if err != nil {
		return err
	}
	plotted := sheet.Telling()
	if chosen := slices.Index(measureNames(), s.Plot); chosen >= 0 {
		plotted = tune.Measures()[chosen]
	}
	if err := c.printSweep(sheet, plotted); err != nil {
		return err
	}
	if s.Out != "" {
		if err := sheet.SavePNG(s.Out, plotted); err != nil {
			return err
		}
	}
	if s.CSV == "" {
		return nil
	}
	return sheet.SaveCSV(s.CSV)
}

func (s *sweepCommand) plan(ctx context.Context, c *console) (sweep tune.Sweep, err error) {
	switch {
	case s.Out != "" && !strings.EqualFold(filepath.Ext(s.Out), ".png"):
		return sweep, fmt.Errorf("--out: %s must end in .png", s.Out)
	case len(s.Steps) == 0 || len(s.Steps) > len(s.Vary):
		return sweep, fmt.Errorf("--steps: give one number, or one for each --vary, not %d", len(s.Steps))
	case slices.Min(s.Steps) < 2 || slices.Max(s.Steps) > tune.MaxCells:
		return sweep, fmt.Errorf("--steps: out of range: it must be from 2 to %d", tune.MaxCells)
	}
	if sweep.Scene, err = s.loadFor(ctx, c, s.Out, s.CSV); err != nil {
		return sweep, err
	}
	if sweep.Tick, err = playhead(s.Tick, 1, sweep.Scene); err != nil {
		return sweep, err
	}
	sweep.Zone = s.Zone
	for i, text := range s.Vary {
		axis, err := parseAxis(text, sweep.Scene.Preset, s.Steps[min(i, len(s.Steps)-1)])
		if err != nil {
			return sweep, fmt.Errorf("--vary: %w", err)
		}
		sweep.Axes = append(sweep.Axes, axis)
	}
	if s.Out != "" {
		sweep.Size = cmp.Or(image.Point(s.Size), image.Pt(320, 240))
		sweep.Options = s.options()
		sweep.Camera, err = s.camera(sweep.Scene.Script)
	}
	return sweep, err
}

func (c *console) warnOfSweep(sweep tune.Sweep) {
	for _, warning := range sweep.Warnings() {
		fmt.Fprintf(c.log, "warning: %s\n", warning)
	}
}

func (c *console) printSweep(sheet tune.Sheet, plotted script.Measure) error {
	var measures []script.Measure
	if sheet.Cells[0].Hits > 0 {
		measures = append(measures, script.BoneHit, script.WoundedCM2)
	}
	if slices.ContainsFunc(sheet.Cells, func(cell tune.Cell) bool { return cell.Links > 0 }) {
		measures = append(measures, script.LinksTorn, script.FirstTearTick)
	}
	if !slices.Contains(measures, plotted) {
		measures = append(measures, plotted)
	}
	table := c.table()
	for _, axis := range sheet.Axes {
		fmt.Fprintf(table, "%s\t", axis.Key)
	}
	for _, measure := range measures {
		fmt.Fprintf(table, "%s\t", measure.Label())
	}
	fmt.Fprintln(table, "Digest\t")
	for _, cell := range sheet.Cells {
		for _, setting := range cell.Settings {
			fmt.Fprintf(table, "%s\t", tune.Format(setting.Parameter, setting.Value))
		}
		for _, measure := range measures {
			fmt.Fprintf(table, "%s\t", tune.Figure(measure, cell.Figures[measure]))
		}
		fmt.Fprintf(table, "%016x\t\n", cell.Digest)
	}
	return table.Flush()
}

package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/overwrite"
	"github.com/flaybench/flaybench/internal/render/film"
	"github.com/flaybench/flaybench/internal/report/chart"
	"github.com/flaybench/flaybench/internal/report/tune"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
)

// maxCompared is as many as there are letters.
const maxCompared = 26

type compareCommand struct {
	Script  string   `short:"s" placeholder:"S" required:"" help:"A script file, or one of: ${scripts}."`
	Presets []string `arg:"" name:"preset" help:"Preset files, or any of: ${presets}."`
	JSON    bool     `xor:"zone" help:"Print the reports as JSON."`
	Out     string   `short:"o" placeholder:"FILE" help:"Also draw the panes: a .png with a plot under them, or a .gif or .mp4."`
	Plot    string   `placeholder:"NAME" enum:"auto,${quantities}" default:"auto" help:"What the .png plots: ${enum}."`
	Zone    string   `xor:"zone" placeholder:"NAME" help:"Count only the wounds and the hits of this zone, such as thigh."`
	LineUp  []string `placeholder:"M" help:"Show one preset on each of these models, in place of several presets."`
	momentFlags
	targetFlags
	viewFlags
}

func (k *compareCommand) Run(ctx context.Context, c *console) error {
	scenes, err := k.load(ctx, c)
	if err != nil {
		return err
	}
	format, err := k.checkOut(scenes)
	if err != nil {
		return err
	}
	take := film.Take{Options: k.options(), Turntable: k.Turntable}
	take.Camera, err = k.camera(scenes[0].Script)
	if err != nil {
		return err
	}
	take.Last, err = playhead(k.Tick, 0, scenes[0])
	if err != nil {
		return err
	}
	for _, scene := range scenes {
		if err := scene.CheckZone(k.Zone); err != nil {
			return fmt.Errorf("--zone: %w", err)
		}
	}
	runs, err := k.record(ctx, c, scenes)
	if err != nil {
		return err
	}
	if k.Out != "" {
		if err := k.draw(ctx, c, runs, take, format); err != nil {
			return err
		}
	}
	report := comparison{Runs: recordingsOf(runs)}
	if tick, found := replay.FirstDivergence(report.Runs...); found {
		report.FirstDivergenceTick = &tick
	}
	if k.JSON {
		return printJSON(c, report)
	}
	if err := c.printOutcomes(runs); err != nil || len(k.LineUp) > 0 {
		return err // the runs of a line-up part at once, and share their preset
	}
	c.printParting(report.FirstDivergenceTick)
	c.printDifferences(runs)
	return nil
}

type comparison struct {
	Runs                []*replay.Recording `json:"runs"`
	FirstDivergenceTick *int                `json:"first_divergence_tick"`
}

// load reads the script and its model once, and reports the faults of every preset.
func (k *compareCommand) load(ctx context.Context, c *console) ([]replay.Scene, error) {
	if len(k.LineUp) > 0 {
		return k.loadLineUp(ctx, c)
	}
	if len(k.Presets) > maxCompared {
		return nil, fmt.Errorf("%d presets are too many: at most %d can be compared", len(k.Presets), maxCompared)
	}
	first, err := (&sceneFlags{Preset: k.Presets[0], Script: k.Script, targetFlags: k.targetFlags}).load(ctx, c)
	scenes, faults := []replay.Scene{first}, []error{err}
	for _, name := range k.Presets[1:] {
		scene := first
		scene.Preset, err = presets.Load(name)
		c.warnOfScene(scene, k.Script+" under "+name)
		scenes, faults = append(scenes, scene), append(faults, err)
	}
	return scenes, errors.Join(faults...)
}

// checkOut refuses a picture that cannot be written, and says what its format is.
func (k *compareCommand) checkOut(scenes []replay.Scene) (film.Format, error) {
	if k.Out == "" {
		return film.PNG, nil
	}
	var inputs overwrite.Inputs
	for _, scene := range scenes {
		inputs = append(inputs, overwrite.InputsOf(scene, k.Script)...)
	}
	if err := inputs.Check(k.Out); err != nil {
		return film.PNG, err
	}
	return k.formatOf(k.Out, &k.viewFlags)
}

func (k *compareCommand) record(ctx context.Context, c *console, scenes []replay.Scene) ([]chart.Run, error) {
	report, done := c.progress("Replaying")
	defer done()
	var mu sync.Mutex
	var total float32
	runs := make([]chart.Run, len(scenes))
	jobs, ctx := errgroup.WithContext(ctx)
	atOnce := len(scenes)
	for _, scene := range scenes {
		atOnce = min(atOnce, tune.AtOnce(scene, image.Point{}))
	}
	jobs.SetLimit(atOnce)
	for i, scene := range scenes {
		name, letter := filepath.Base(k.subjects()[i]), document.Letter(i)
		jobs.Go(func() error {
			var own float32
			recording, err := replay.Run(ctx, scene, func(fraction float32) {
				mu.Lock()
				defer mu.Unlock()
				total, own = total+fraction-own, fraction
				report(total / float32(len(scenes)))
			})
			if err != nil {
				return fmt.Errorf("under %s: %w", k.subjects()[i], err)
			}
			title := letter + " " + strings.TrimSuffix(name, filepath.Ext(name))
			runs[i] = chart.Run{Letter: letter, Title: title, Recording: recording.InZone(k.Zone)}
			return nil
		})
	}
	return runs, jobs.Wait()
}

func (c *console) printOutcomes(runs []chart.Run) error {
	table := c.table()
	row := func(label string, cell func(run chart.Run) string) {
		fmt.Fprintf(table, "%-20s\t", label)
		for _, run := range runs {
			fmt.Fprintf(table, "%s\t", cell(run))
		}
		fmt.Fprintln(table)
	}
	row("", func(run chart.Run) string { return run.Title })
	wounds := len(runs[0].Recording.Hits) > 0
	guts := slices.ContainsFunc(runs, func(run chart.Run) bool { return chart.HasGuts(run.Recording) })
	blood := slices.ContainsFunc(runs, func(run chart.Run) bool { return chart.HasBlood(run.Recording) })
	for _, measure := range shownMeasures(wounds, guts, blood) {
		row(measure.Label(), func(run chart.Run) string { return tune.Figure(measure, run.Recording.Measure(measure, 0)) })
	}
	row("Digest", func(run chart.Run) string { return fmt.Sprintf("%016x", run.Recording.At(script.MaxTicks).Digest) })
	return table.Flush()
}

func (c *console) printParting(partsOn *int) {
	if partsOn == nil {
		fmt.Fprintln(c.out, "\nThe runs never part.")
	} else {
		fmt.Fprintf(c.out, "\nThe runs part on tick %d (%.2f s).\n", *partsOn, float64(*partsOn)/sim.TicksPerSecond)
	}
}

// shownMeasures lists the measures of wounds, of guts and of blood, as asked.
func shownMeasures(wounds, guts, blood bool) []script.Measure {
	return slices.DeleteFunc(tune.Measures(), func(measure script.Measure) bool {
		return tune.OfGuts(measure) && !guts || !tune.OfGuts(measure) && !wounds || tune.OfBlood(measure) && !blood
	})
}

// printDifferences lists the parameters that differ, unless they would bury the results.
func (c *console) printDifferences(runs []chart.Run) {
	const mostListed = 12
	var all []*presets.Preset
	for _, run := range runs {
		all = append(all, run.Recording.Scene.Preset)
	}
	differences := document.Differences(all)
	if len(differences) > mostListed {
		fmt.Fprintf(c.out, "%d parameters differ.\n", len(differences))
		return
	}
	for _, difference := range differences {
		var values []string
		for i, value := range difference.Values {
			if value != "" {
				values = append(values, runs[i].Letter+" "+value)
			}
		}
		fmt.Fprintf(c.out, "%s: %s\n", difference.Parameter.Key, strings.Join(values, ", "))
	}
}

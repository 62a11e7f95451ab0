package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/flaybench/flaybench/internal/base/savefile"
	"github.com/flaybench/flaybench/internal/overwrite"
	"github.com/flaybench/flaybench/internal/report/tune"
	"github.com/flaybench/flaybench/sim/replay"
)

type solveCommand struct {
	sceneFlags
	Vary    string `short:"v" placeholder:"KEY[=FROM..TO]" required:"" help:"${solve_vary}"`
	For     string `placeholder:"MEASURE=VALUE" required:"" help:"${solve_for}"`
	Tick    *int   `placeholder:"N" help:"Measure after this many ticks. The default is the end."`
	Zone    string `placeholder:"NAME" help:"Count only the wounds and the hits of this zone, such as thigh."`
	Seeds   int    `placeholder:"N" default:"${seeds}" help:"How many seeds to try the answer with. The default is ${default}."`
	Out     string `short:"o" placeholder:"FILE" help:"Write the preset, with the answer in it, to this file."`
	Replace bool   `help:"Let --out replace a file other than the preset that is being solved."`
	Pin     bool   `help:"Also add the goal to the script's file as an expectation, under the preset at --out."`
	JSON    bool   `help:"Print the result as JSON."`
}

func (s *solveCommand) Run(ctx context.Context, c *console) error {
	problem, err := s.pose(ctx, c)
	if err != nil {
		return err
	}
	if err := problem.Check(); err != nil {
		return err
	}
	c.warnOfSweep(tune.Sweep{Scene: problem.Scene, Axes: []tune.Axis{{Parameter: problem.Dial.Parameter, Values: problem.Dial.Spread(2)}}})
	report, done := c.progress("Solving")
	solution, err := problem.Solve(ctx, func(sofar tune.Solution) { report(sofar.Progress) })
	done()
	if err != nil {
		return err
	}
	if s.JSON {
		err = printJSON(c, reportSolution(solution))
	} else {
		fmt.Fprintf(c.out, "%s, by %s\n%s\n", problem.Goal, problem.Dial.Key, strings.Join(solution.Verdict(), "\n"))
	}
	switch {
	case err != nil:
		return err
	case !solution.Found() && s.Out != "":
		return fmt.Errorf("not solved, so %s was not written", s.Out)
	case !solution.Found():
		return errors.New("not solved")
	case s.Out == "":
		return nil
	}
	preset, err := tune.Apply(problem.Scene.Preset, solution.Setting())
	if err != nil {
		return err
	}
	if err := savefile.Write(s.Out, preset.EncodeFor(s.Out)); err != nil || !s.Pin {
		return err
	}
	return s.pin(c, problem.Expectation())
}

func (s *solveCommand) pose(ctx context.Context, c *console) (problem tune.Problem, err error) {
	problem.Seeds = s.Seeds
	if problem.Goal, err = parseGoal(s.For); err != nil {
		return problem, fmt.Errorf("--for: %w", err)
	}
	problem.Goal.Zone = s.Zone
	if err := s.checkPin(); err != nil {
		return problem, fmt.Errorf("--pin: %w", err)
	}
	if problem.Scene, err = s.load(ctx, c); err != nil {
		return problem, err
	}
	if err := s.checkOut(problem.Scene); err != nil {
		return problem, err
	}
	if problem.Dial, err = parseDial(s.Vary, problem.Scene.Preset, tune.ScanCount); err != nil {
		return problem, fmt.Errorf("--vary: %w", err)
	}
	if s.Tick != nil {
		problem.Goal.Tick, err = playhead(s.Tick, 1, problem.Scene)
	}
	return problem, err
}

// checkOut lets a preset be solved in place. Any other file at --out would lose all its values.
func (s *solveCommand) checkOut(scene replay.Scene) error {
	inputs := s.inputs(scene)
	if err := inputs.Without(overwrite.Preset).Check(s.Out); err != nil {
		return err
	}
	_, inPlace := inputs.Find(s.Out)
	old, err := os.Stat(s.Out)
	if s.Replace || inPlace || err != nil || !old.Mode().IsRegular() || old.Size() == 0 {
		return nil
	}
	return fmt.Errorf("--out: %s already exists, and is not the preset that is being solved: "+
		"add --preset %[1]s to keep its other values, or --replace to lose them", s.Out)
}

type solutionReport struct {
	Parameter string           `json:"parameter"`
	Measure   string           `json:"measure"`
	Solved    bool             `json:"solved"`
	Value     json.Number      `json:"value"`
	Outcome   *float32         `json:"outcome"`
	Ranges    [][2]json.Number `json:"ranges"`
	Seeds     int              `json:"seeds"`
	SeedsHeld int              `json:"seeds_held"`
	Trials    int              `json:"trials"`
}

func reportSolution(s tune.Solution) solutionReport {
	number := func(value float64) json.Number { return json.Number(tune.Decimal(s.Dial.Kind, value)) }
	report := solutionReport{
		Parameter: s.Dial.Key, Measure: s.Goal.Measure.String(), Solved: s.Found(), Value: number(s.Best.Value),
		Ranges: [][2]json.Number{}, Seeds: s.Seeds, SeedsHeld: s.Held, Trials: len(s.Trials),
	}
	if tune.Happened(s.Best.Figure) {
		report.Outcome = &s.Best.Figure
	}
	for _, band := range s.Bands {
		report.Ranges = append(report.Ranges, [2]json.Number{number(band.From), number(band.To)})
	}
	return report
}

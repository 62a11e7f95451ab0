package tune

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"sync"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
)

// Limits on solving.
const (
	DefaultSeeds = 10
	MaxSeeds     = 1000
	// maxTrials ends a search among outcomes that jump about.
	maxTrials = 240
)

// Problem asks for the values of a parameter that give an outcome.
type Problem struct {
	Scene replay.Scene
	Dial  Dial
	Goal  script.Expectation
	// Seeds is how many to try the answer with. The first is the scene's own.
	Seeds int
}

// Solution is what is known about a [Problem]. It never changes.
type Solution struct {
	Problem
	// Trials holds every value tried, in rising order.
	Trials []Trial
	// Progress is the share of the work that is done. It is 1 only at the very end.
	Progress float32

	// Bands holds the stretches that meet the goal, widest first, once the search has ended.
	Bands []Band
	// Best is the middle of the widest band or, if there is none, the nearest miss.
	Best Trial
	// Held is the number of seeds under which Best meets the goal.
	Held int
}

// Found reports whether some value meets the goal.
func (s Solution) Found() bool { return len(s.Bands) > 0 }

// Level reports whether every value gives the same figure.
func (s Solution) Level() bool {
	return !slices.ContainsFunc(s.Trials, func(t Trial) bool { return t.Figure != s.Best.Figure })
}

// Setting returns the value on offer.
func (s Solution) Setting() Setting { return Setting{s.Dial.Parameter, s.Best.Value} }

// Expectation returns the goal as a script can hold it, where "never" is past
// the last hit or tick.
func (p Problem) Expectation() script.Expectation {
	goal := p.Goal
	scene, err := upTo(p.Scene, goal.Tick)
	if err != nil || Happened(goal.Min) {
		return goal
	}
	goal.Min = float32(scene.Script.Ticks)
	if CountsHits(goal.Measure) {
		goal.Min = float32(HitsIn(scene.Script) + 1)
	}
	return goal
}

// Check refuses a problem that makes no sense.
func (p Problem) Check() error {
	switch {
	case !slices.Contains(Measures(), p.Goal.Measure):
		return errors.New("a digest cannot be solved for")
	case p.Goal.Zone != "" && !p.Goal.Measure.OfWounds():
		return fmt.Errorf("%s is no measure of wounds, and so has no zone", p.Goal.Measure)
	case !(p.Goal.Min <= p.Goal.Max):
		return fmt.Errorf("the outcome's range must rise, but goes from %v to %v", p.Goal.Min, p.Goal.Max)
	case p.Seeds < 1 || p.Seeds > MaxSeeds:
		return fmt.Errorf("%d seeds is out of range: it must be from 1 to %d", p.Seeds, MaxSeeds)
	case p.Dial.Affects == presets.Look:
		return fmt.Errorf("%s changes only the look, and no outcome", p.Dial.Key)
	}
	_, err := upTo(p.Scene, p.Goal.Tick)
	return errors.Join(err, p.Scene.CheckZone(p.Goal.Zone), p.Dial.Check(p.Scene.Preset))
}

// Solve scans the dial, refines what it finds, and replays the answer afresh
// under each seed. After every replay it calls report, from one goroutine at a
// time, with what is known so far.
func (p Problem) Solve(ctx context.Context, report func(Solution)) (Solution, error) {
	if err := p.Check(); err != nil {
		return Solution{}, err
	}
	s := solver{Solution: Solution{Problem: p}, search: search{dial: p.Dial, goal: p.Goal}, report: report}
	s.scene, _ = upTo(p.Scene, p.Goal.Tick) // it was checked
	s.runners = newRunners(s.scene, image.Point{}, Setting{p.Dial.Parameter, p.Dial.To})

	values := p.Dial.Spread(ScanCount)
	if own := p.Dial.Number(p.Scene.Preset); own > p.Dial.From && own < p.Dial.To && !slices.Contains(values, own) {
		values = append(values, own)
	}
	for ; len(values) > 0 && len(s.Trials) < maxTrials; values = s.search.next() {
		if err := s.try(ctx, values); err != nil {
			return s.Solution, err
		}
	}
	s.Bands, s.Best = s.search.bands(), s.search.best()
	if s.Found() {
		if err := s.confirm(ctx); err != nil {
			return s.Solution, err
		}
	}
	s.Progress = 1
	return s.Solution, nil
}

// searchShare is the part of the progress bar that the search gets.
const searchShare = 0.85

type solver struct {
	scene   replay.Scene // ends at the goal's tick
	runners runners
	report  func(Solution)

	mu sync.Mutex
	Solution
	search search
}

func (s *solver) try(ctx context.Context, values []float64) error {
	return s.runners.each(ctx, len(values), func(ctx context.Context, r *runner, index int) (err error) {
		scene, setting := s.scene, Setting{s.Dial.Parameter, values[index]}
		scene.Preset, err = Apply(scene.Preset, setting)
		if err != nil {
			return err
		}
		if !OfBlood(s.Goal.Measure) {
			scene.Preset.Flay.Blood = 0 // it only colours a wound, and is most of what one costs
		}
		recording, err := r.run(ctx, scene)
		if err != nil {
			return fmt.Errorf("with %s: %w", setting, err)
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		s.search.add(Trial{setting.Value, recording.InZone(s.Goal.Zone).Measure(s.Goal.Measure, 0)})
		s.Trials = slices.Clone(s.search.trials)
		// How many trials it takes is not known beforehand, so the bar slows as it goes.
		s.Progress = searchShare * float32(len(s.Trials)) / float32(len(s.Trials)+ScanCount)
		s.report(s.Solution)
		return nil
	})
}

// confirm replays the answer as it would be read from a file, and counts the seeds under which it holds.
func (s *solver) confirm(ctx context.Context) error {
	preset, err := Apply(s.scene.Preset, s.Setting())
	if err == nil {
		// No outcome depends on other files, which may have changed meanwhile.
		preset.SetParent(nil)
		preset.Textures = presets.Default().Textures
		preset, err = presets.Parse("the answer", preset.Encode())
	}
	if err != nil {
		return err
	}
	step := (1 - s.Progress) / float32(s.Seeds+1)
	return s.runners.each(ctx, s.Seeds, func(ctx context.Context, _ *runner, index int) error {
		recording, err := replay.Run(ctx, reseeded(replay.Scene{Preset: preset, Script: s.scene.Script, Model: s.scene.Model}, index), nil)
		if err != nil {
			return err
		}
		met, found := recording.Judge(s.Goal)
		s.mu.Lock()
		defer s.mu.Unlock()
		if met {
			s.Held++
		} else if index == 0 {
			return fmt.Errorf("internal error: %s met the goal, but a fresh replay gives %s", s.Setting(), found)
		}
		s.Progress += step
		s.report(s.Solution)
		return nil
	})
}

// reseeded returns the nth variation of a scene, where 0 is the scene as it is.
func reseeded(scene replay.Scene, n int) replay.Scene {
	// Spills take consecutive seeds, so a step of one would repeat most of them.
	const stride = 1_000_003
	offset := uint32(n) * stride
	scene.Preset, scene.Script = scene.Preset.Clone(), scene.Script.Clone()
	scene.Preset.Flay.Seed += offset
	scene.Preset.Viscera.Seed += offset
	for i := range scene.Script.Events {
		if event := &scene.Script.Events[i]; event.HasSeed {
			event.Seed += offset
		}
	}
	return scene
}

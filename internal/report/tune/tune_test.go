package tune_test

import (
	"context"
	"errors"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/internal/report/tune"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// fight has ten hits of 5 mm on one spot, and two strands.
func fight() replay.Scene {
	hits := strings.Repeat(`{"tick": 1, "type": "hit", "uv": [0.5, 0.5], "radius_uv": 0.1, "depth_mm": 5},`, 10)
	text := `{"format": 1, "ticks": 40, "events": [` + hits +
		`{"tick": 2, "type": "spill", "origin": [0, 1.4, 0], "direction": [0.3, 0.2, 1], "count": 2}]}`
	return replay.Scene{Preset: presets.Default(), Script: must(script.Parse("fight", []byte(text)))}
}

func axis(key string, values ...float64) tune.Axis {
	return tune.Axis{Parameter: must(tune.Find(presets.Default(), key)), Values: values}
}

func problem(key string, goal script.Expectation) tune.Problem {
	scene := fight()
	return tune.Problem{Scene: scene, Dial: tune.NewDial(axis(key).Parameter, scene.Preset, tune.ScanCount), Goal: goal, Seeds: 6}
}

func replayWith(t *testing.T, settings ...tune.Setting) *replay.Recording {
	t.Helper()
	scene := fight()
	scene.Preset = must(tune.Apply(scene.Preset, settings...))
	return must(replay.Run(t.Context(), scene, nil))
}

func TestEveryCellIsAStraightRun(t *testing.T) {
	sweep := tune.Sweep{
		Scene: fight(), Tick: 30, Axes: []tune.Axis{axis("limb.fat_mm", 0, 10, 50), axis("tear_strain", 0.1, 2)},
		Size: image.Pt(24, 18), Camera: render.NewCamera(render.FrameSlab),
	}
	var progress []float32
	sheet := must(sweep.Run(t.Context(), func(sofar tune.Sheet) { progress = append(progress, sofar.Progress()) }))
	if len(progress) != 6 || !slices.IsSorted(progress) || progress[5] != 1 {
		t.Errorf("progress went %v", progress)
	}
	if title := sheet.Cells[4].Title(); title != "Fat 10 mm, Link tear strain 2" {
		t.Errorf("the fifth cell is %s", title)
	}
	for _, cell := range sheet.Cells {
		if want := tune.OutcomeAt(replayWith(t, cell.Settings...), 30); cell.Outcome != want || cell.Picture.Rect.Size() != sweep.Size {
			t.Errorf("%s: got %+v, want %+v", cell.Title(), cell.Outcome, want)
		}
	}
	if lines := sheet.Chart(script.BoneHit).Series; len(lines) != 2 || lines[0].Points.Len() != 3 {
		t.Errorf("the chart has %+v", lines)
	}
}

func TestACancelledSweepKeepsWhatIsDone(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	seeds := tune.NewDial(axis("viscera.seed").Parameter, presets.Default(), tune.MaxCells)
	sweep := tune.Sweep{Scene: fight(), Axes: []tune.Axis{{Parameter: seeds.Parameter, Values: seeds.Spread(tune.MaxCells)}}}
	sheet, err := sweep.Run(ctx, func(tune.Sheet) { cancel() })
	if !errors.Is(err, context.Canceled) || sheet.Progress() == 0 || sheet.Progress() == 1 {
		t.Errorf("got %v at %v", err, sheet.Progress())
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("it was swallowed")
		}
	}()
	_, _ = tune.Sweep{Scene: fight(), Axes: []tune.Axis{axis("gravity", 1, 2, 3)}}.Run(t.Context(), func(tune.Sheet) { panic("on purpose") })
}

func TestTheCSVHoldsEveryMeasure(t *testing.T) {
	sheet := must(tune.Sweep{Scene: fight(), Axes: []tune.Axis{axis("limb.fat_mm", 0.1, 50)}}.Run(t.Context(), func(tune.Sheet) {}))
	path := filepath.Join(t.TempDir(), "fat.csv")
	if err := sheet.SaveCSV(path); err != nil {
		t.Fatal(err)
	}
	rows := strings.Split(string(must(os.ReadFile(path))), "\n")
	for i, want := range []string{"layers.limb.fat_mm,bone_hit,bone_tick,", "0.1,5,1,", "50,,,"} {
		if !strings.HasPrefix(rows[i], want) {
			t.Errorf("row %d is %s", i, rows[i])
		}
	}
}

func TestSolveFindsTheEndsOfTheRange(t *testing.T) {
	solution := must(problem("limb.muscle_mm", tune.About(script.BoneHit, 5)).Solve(t.Context(), func(tune.Solution) {}))
	if len(solution.Bands) != 1 || solution.Held != 6 {
		t.Fatalf("got %v", solution.Verdict())
	}
	band, slack := solution.Bands[0], 0.02
	for value, want := range map[float64]float32{band.From - slack: 4, band.From: 5, solution.Best.Value: 5, band.To: 5, band.To + slack: 6} {
		if got := replayWith(t, tune.Setting{Parameter: solution.Dial.Parameter, Value: value}).Measure(script.BoneHit, 0); got != want {
			t.Errorf("%v mm gives bone on hit %v, want %v", value, got, want)
		}
	}
}

func TestSolveIsTheSameOnAnyNumberOfCores(t *testing.T) {
	some := problem("tear_strain", script.Expectation{Measure: script.LinksTornPercent, Tick: 30, Min: 30, Max: 70})
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := must(some.Solve(t.Context(), func(tune.Solution) {}))
	runtime.GOMAXPROCS(5)
	together := must(some.Solve(t.Context(), func(tune.Solution) {}))
	if !slices.Equal(alone.Trials, together.Trials) || !slices.Equal(alone.Verdict(), together.Verdict()) {
		t.Errorf("got %v and %v", alone.Verdict(), together.Verdict())
	}
	if met, found := replayWith(t, alone.Setting()).Judge(some.Goal); !met || alone.Held < 1 {
		t.Errorf("%v gives %s", alone.Verdict(), found)
	}
}

func TestSolveSaysWhyNothingDoes(t *testing.T) {
	for want, p := range map[string]tune.Problem{
		"Hits to bone there: 2.":    problem("limb.muscle_mm", tune.About(script.BoneHit, 1)),
		"Gravity has no bearing on": problem("gravity", tune.About(script.BoneHit, 1)),
	} {
		if solution := must(p.Solve(t.Context(), func(tune.Solution) {})); solution.Found() || !strings.Contains(solution.Verdict()[1], want) {
			t.Errorf("got %q, want %q", solution.Verdict(), want)
		}
	}
}

func TestSolveSaysWhenTheScriptHasTooFewHits(t *testing.T) {
	solution := must(problem("limb.muscle_mm", tune.About(script.BoneHit, 11)).Solve(t.Context(), func(tune.Solution) {}))
	if lines := solution.Verdict(); !slices.Contains(lines, "The script has only 10 hits: add more.") {
		t.Errorf("the verdict is %q", lines)
	}
}

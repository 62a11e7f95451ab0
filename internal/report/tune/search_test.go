package tune

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
)

// searchFor runs a whole search over a made-up outcome.
func searchFor(dial Dial, low, high float32, outcome func(value float64) float32) *search {
	s := &search{dial: dial, goal: script.Expectation{Min: low, Max: high}}
	for values := dial.Spread(ScanCount); len(values) > 0 && len(s.trials) < maxTrials; values = s.next() {
		for _, value := range values {
			s.add(Trial{value, outcome(value)})
		}
	}
	return s
}

var percent = Dial{presets.Parameter{Max: 100}, 0, 100}

func TestAStepIsFoundHoweverItLiesBetweenTheScan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from, width := rapid.Float64Range(1, 60).Draw(t, "from"), rapid.Float64Range(0.1, 30).Draw(t, "width")
		s := searchFor(percent, 0, 0, func(value float64) float32 { return float32(math.Floor((value - from) / width)) })
		bands, slack := s.bands(), 100*resolution
		if len(bands) != 1 || math.Abs(bands[0].From-from) > slack || math.Abs(bands[0].To-from-width) > slack {
			t.Fatalf("got %v", bands)
		}
		if best := s.best(); best.Figure != 0 || math.Abs(best.Value-from-width/2) > width/20+slack {
			t.Fatalf("the middle is %v", best)
		}
	})
}

func TestTheAnswerHasAlwaysBeenSeenToMeetTheGoal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		steps := rapid.SliceOfN(rapid.IntRange(0, 3), 1, 300).Draw(t, "steps")
		outcome := func(value float64) float32 { return float32(steps[int(value/100.001*float64(len(steps)))]) }
		s := searchFor(percent, 2, 2, outcome)
		bands, best := s.bands(), s.best()
		if len(bands) > 0 && (outcome(best.Value) != 2 || best.Value < bands[0].From || best.Value > bands[0].To) {
			t.Fatalf("offered %v from %v", best, bands)
		}
		for _, trial := range s.trials {
			inside := slices.ContainsFunc(bands, func(b Band) bool { return b.From <= trial.Value && trial.Value <= b.To })
			if inside != (trial.Figure == 2) {
				t.Fatalf("%v is at odds with %v", trial, bands)
			}
		}
	})
}

func TestTheWiderOfTwoBandsIsOffered(t *testing.T) {
	s := searchFor(percent, 1, 1, func(value float64) float32 {
		if value >= 10 && value <= 15 || value >= 60 && value <= 80 {
			return 1
		}
		return 0
	})
	if len(s.bands()) != 2 || s.best().Value != 70 {
		t.Errorf("offered %v from %v", s.best(), s.bands())
	}
}

func TestAPeakBetweenTheScanIsClimbed(t *testing.T) {
	peak := func(value float64) float32 { return float32(100 - math.Abs(value-42.3)) }
	if s := searchFor(percent, 99.9, 200, peak); len(s.bands()) != 1 {
		t.Errorf("the nearest is %v", s.best())
	}
	if s := searchFor(percent, 150, 200, peak); len(s.bands()) != 0 || math.Abs(s.best().Value-42.3) > 0.05 {
		t.Errorf("offered %v from %v", s.best(), s.bands())
	}
}

func TestSpreadsAreRoundAndRise(t *testing.T) {
	for _, c := range []struct {
		dial  Dial
		count int
		want  []float32
	}{
		{percent, 6, []float32{0, 20, 40, 60, 80, 100}},
		{Dial{presets.Parameter{}, 0, 1}, 4, []float32{0, 0.33, 0.67, 1}},
		{Dial{presets.Parameter{Logarithmic: true}, 1e-8, 1e-2}, 4, []float32{1e-8, 1e-6, 1e-4, 1e-2}},
		{Dial{presets.Parameter{Kind: presets.Integer}, 1, 3}, 9, []float32{1, 2, 3}},
	} {
		if got := c.dial.Spread(c.count); !slices.EqualFunc(got, c.want, func(a float64, b float32) bool { return float32(a) == b }) {
			t.Errorf("got %v, want %v", got, c.want)
		}
	}
}

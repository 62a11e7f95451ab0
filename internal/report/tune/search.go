package tune

import (
	"cmp"
	"math"
	"slices"

	"github.com/flaybench/flaybench/sim/script"
)

const (
	// ScanCount is how many values a search starts with.
	ScanCount = 33
	// resolution is how closely, as a share of the dial, the end of a band is found.
	resolution = 1.0 / 4096
	// maxLeads is how many bands or crossings are followed up at once.
	maxLeads = 6
	// The widest band is tried at least this many times along its length.
	bandChecks = 8
)

// Trial is one value that was replayed, and the figure that it gave.
type Trial struct {
	Value  float64
	Figure float32
}

// Band is a stretch in which every value that was tried meets the goal.
type Band struct{ From, To float64 }

// search chooses the values to try. Outcomes move in steps and may rise and
// fall, so it assumes nothing but that neighbours tend to be alike.
type search struct {
	dial   Dial
	goal   script.Expectation
	trials []Trial // in order of values
}

func (s *search) find(value float64) (index int, tried bool) {
	return slices.BinarySearchFunc(s.trials, value, func(t Trial, value float64) int { return cmp.Compare(t.Value, value) })
}

func (s *search) add(trial Trial) {
	if index, tried := s.find(trial.Value); !tried {
		s.trials = slices.Insert(s.trials, index, trial)
	}
}

// side is 0 if trial i meets the goal, and otherwise says on which side it falls.
func (s *search) side(i int) int {
	figure := s.trials[i].Figure
	return cmp.Compare(figure, min(max(figure, s.goal.Min), s.goal.Max))
}

// place returns where trial i lies on the dial. Past either end it is that end.
func (s *search) place(i int) float64 {
	return s.dial.place(s.trials[min(max(i, 0), len(s.trials)-1)].Value)
}

// run is a [Band], as the indices of its first and last trial.
type run struct{ first, last int }

// runs returns the bands, widest first. Each is credited with half of the
// unknown on either side.
func (s *search) runs() (runs []run) {
	for i := range s.trials {
		switch {
		case s.side(i) != 0:
		case i > 0 && s.side(i-1) == 0:
			runs[len(runs)-1].last = i
		default:
			runs = append(runs, run{i, i})
		}
	}
	width := func(r run) float64 {
		return s.place(r.last) + s.place(r.last+1) - s.place(r.first) - s.place(r.first-1)
	}
	slices.SortStableFunc(runs, func(a, b run) int { return cmp.Compare(width(b), width(a)) })
	return runs
}

// next returns the values to try now. It has none once the middle of the widest
// band has met the goal, or no lead is left.
func (s *search) next() []float64 {
	runs := s.runs()
	if len(runs) == 0 {
		if values := s.crossings(); len(values) > 0 {
			return values
		}
		nearest := s.nearest()
		return s.halve(nearest-1, nearest)
	}
	var gaps []int
	for _, r := range runs[:min(len(runs), maxLeads/2)] {
		gaps = append(gaps, r.first-1, r.last)
	}
	widest := runs[0]
	for i := widest.first; i < widest.last; i++ {
		if s.place(i+1)-s.place(i) > (s.place(widest.last)-s.place(widest.first))/bandChecks {
			gaps = append(gaps, i)
		}
	}
	if values := s.halve(gaps...); len(values) > 0 {
		return values
	}
	if _, tried := s.find(s.middle(widest)); !tried {
		return []float64{s.middle(widest)}
	}
	return nil
}

// crossings returns values between trials that fall on either side of the goal.
func (s *search) crossings() []float64 {
	var gaps []int
	for i := range len(s.trials) - 1 {
		if s.side(i) != s.side(i+1) {
			gaps = append(gaps, i)
		}
	}
	values := s.halve(gaps...)
	return values[:min(len(values), maxLeads)]
}

// halve returns a value in the gap after each of some trials, where there is room for one.
func (s *search) halve(gaps ...int) (values []float64) {
	for _, i := range gaps {
		if from, to := s.place(i), s.place(i+1); to-from > resolution {
			value := s.dial.roundNear((from+to)/2, (to-from)/4)
			if _, tried := s.find(value); !tried {
				values = append(values, value)
			}
		}
	}
	return values
}

// middle returns a round value about half way along a band.
func (s *search) middle(r run) float64 {
	from, to := s.place(r.first), s.place(r.last)
	return min(max(s.dial.roundNear((from+to)/2, (to-from)/20), s.trials[r.first].Value), s.trials[r.last].Value)
}

// best returns the trial nearest to the middle of the widest band, or else the
// one that misses the goal by least.
func (s *search) best() Trial {
	runs := s.runs()
	if len(runs) == 0 {
		return s.trials[s.nearest()]
	}
	middle := s.middle(runs[0])
	return slices.MinFunc(s.trials[runs[0].first:runs[0].last+1], func(a, b Trial) int {
		return cmp.Compare(math.Abs(a.Value-middle), math.Abs(b.Value-middle))
	})
}

// nearest returns the index of the trial that misses the goal by least. Of a
// level stretch it takes the middle, which is the least touchy.
func (s *search) nearest() int {
	miss := func(i int) float64 {
		// To a goal of "never", later is nearer.
		const never = 2 * script.MaxTicks
		figure, low, high := float64(s.trials[i].Figure), float64(s.goal.Min), float64(s.goal.Max)
		if math.IsInf(low, 1) {
			low = never
		}
		return max(low-figure, figure-high)
	}
	first := 0
	for i := range s.trials {
		if miss(i) < miss(first) {
			first = i
		}
	}
	last := first
	for last+1 < len(s.trials) && s.trials[last+1].Figure == s.trials[first].Figure {
		last++
	}
	nearest, middle := first, (s.place(first)+s.place(last))/2
	for i := first; i <= last; i++ {
		if math.Abs(s.place(i)-middle) < math.Abs(s.place(nearest)-middle) {
			nearest = i
		}
	}
	return nearest
}

func (s *search) bands() (bands []Band) {
	for _, r := range s.runs() {
		bands = append(bands, Band{s.trials[r.first].Value, s.trials[r.last].Value})
	}
	return bands
}

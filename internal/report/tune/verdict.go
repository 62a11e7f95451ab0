package tune

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/flaybench/flaybench/internal/report/chart"
)

// Verdict words a finished solution, a sentence to a line. The first is the answer.
func (s Solution) Verdict() []string {
	value, figure := Format(s.Dial.Parameter, s.Best.Value), Figure(s.Goal.Measure, s.Best.Figure)
	if !s.Found() {
		return s.whyNot(value, figure)
	}
	replayed := fmt.Sprintf("%s when replayed: %s.", s.Goal.Measure.Label(), figure)
	if widest := s.Bands[0]; widest.From < widest.To {
		replayed = "The middle is " + value + ". " + replayed
	}
	lines := []string{
		fmt.Sprintf("%s %s gives it.", s.Dial.Label, s.stretch(s.Bands[0])),
		replayed,
		fmt.Sprintf("It holds for %d of %s.", s.Held, english.Plural(s.Seeds, "seed", "")),
	}
	const mostListed = 3
	var others []string
	for i, band := range s.Bands[1:] {
		if i == mostListed {
			others = append(others, english.Plural(len(s.Bands)-1-i, "narrower range", ""))
			break
		}
		others = append(others, s.stretch(band))
	}
	if len(others) > 0 {
		lines = append(lines, "It is also met by "+english.WordSeries(others, "and")+".")
	}
	return lines
}

func (s Solution) whyNot(value, figure string) []string {
	lines := []string{fmt.Sprintf("No value tried from %s gives it.", s.stretch(Band{s.Dial.From, s.Dial.To}))}
	if hits := HitsIn(s.Scene.Script); CountsHits(s.Goal.Measure) && Happened(s.Goal.Min) && s.Goal.Min > float32(hits) {
		return append(lines, fmt.Sprintf("The script has only %s: add more.", english.Plural(hits, "hit", "")))
	}
	label := s.Goal.Measure.Label()
	if s.Level() {
		return append(lines, fmt.Sprintf("%s is always %s: in this script, %s has no bearing on it.", label, figure, s.Dial.Label))
	}
	lines = append(lines, fmt.Sprintf("The nearest is %s. %s there: %s.", value, label, figure))
	first, last := s.Trials[0], s.Trials[len(s.Trials)-1]
	if first.Figure == s.Best.Figure && first.Value > s.Dial.Min || last.Figure == s.Best.Figure && last.Value < s.Dial.Max {
		lines = append(lines, "That is at the end of the range, so a wider one may do.")
	}
	return lines
}

func (s Solution) stretch(band Band) string {
	from, to := Format(s.Dial.Parameter, band.From), Format(s.Dial.Parameter, band.To)
	if from == to {
		return to
	}
	return strings.TrimSuffix(from, " "+s.Dial.Unit) + " to " + to
}

// Chart plots the figure of every trial, with the goal and the answer marked.
func (s Solution) Chart() *chart.Chart {
	var all, meeting chart.List
	for _, trial := range s.Trials {
		point := chart.Point{X: trial.Value, Y: float64(trial.Figure)}
		all = append(all, point)
		if trial.Figure < s.Goal.Min || trial.Figure > s.Goal.Max {
			point.Y = math.NaN()
		}
		meeting = append(meeting, point)
	}
	tried, met := chart.Nth(0), chart.Nth(1)
	tried.Name, tried.Points, tried.Dotted = "tried", all, true
	met.Name, met.Points, met.Dotted, met.Dash = "gives it", meeting, true, 0
	c := &chart.Chart{X: s.Dial.scale().Axis, Y: measureAxis(s.Goal.Measure), Series: []chart.Series{tried, met}}
	for _, bound := range slices.Compact([]float32{s.Goal.Min, s.Goal.Max}) {
		if Happened(bound) && (bound > 0 || s.Goal.Max == 0) {
			c.Levels = append(c.Levels, chart.Mark{At: float64(bound), Label: "goal", Dash: 1})
		}
	}
	if s.Progress == 1 {
		c.Marks = []chart.Mark{{At: s.Best.Value, Label: Format(s.Dial.Parameter, s.Best.Value)}}
	}
	return c
}

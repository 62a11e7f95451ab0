package chart

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/flaybench/flaybench/sim"
)

// Axis says what a coordinate measures.
type Axis struct {
	Label, Unit string
	// Logarithmic needs values above zero.
	Logarithmic bool
	// Integer keeps the grid on whole numbers.
	Integer bool
	// Hundredths means that nothing finer is worth writing.
	Hundredths bool
	// Time means that values are ticks, to be shown in seconds.
	Time bool
}

// Time is the axis of playheads.
var Time = Axis{Label: "Time", Time: true}

// Span is a stretch of an axis.
type Span struct{ Min, Max float64 }

// Title returns the label with the unit: "Depth, mm".
func (a Axis) Title() string {
	if a.Unit == "" {
		return a.Label
	}
	return a.Label + ", " + a.Unit
}

// Format writes a value to four figures, with its unit.
func (a Axis) Format(value float64) string {
	switch {
	case !finite(value):
		return "never"
	case a.Time:
		return fmt.Sprintf("tick %.0f, %.2f s", value, value/sim.TicksPerSecond)
	case a.Hundredths:
		value = math.Round(value*100) / 100
	}
	return strings.TrimSpace(figures(value, 4) + " " + a.Unit)
}

// figures rounds a number's fraction to so many significant figures.
func figures(value float64, count int) string {
	if math.Abs(value) >= 1000 && value == math.Round(value) || math.Abs(value) >= math.Pow10(count) {
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	return strings.Replace(strconv.FormatFloat(value+0, 'g', count, 64), "e-0", "e-", 1)
}

func finite(value float64) bool { return math.Abs(value) <= math.MaxFloat64 }

func (a Axis) warp(value float64) float64 {
	if a.Logarithmic {
		return math.Log10(value)
	}
	return value
}

func (a Axis) unwarp(warped float64) float64 {
	if a.Logarithmic {
		return math.Pow(10, warped)
	}
	return warped
}

// Scale is an axis cut to a span.
type Scale struct {
	Axis
	Span
}

// Place returns where a value lies: 0 at Min and 1 at Max.
func (s Scale) Place(value float64) float64 {
	return (s.warp(value) - s.warp(s.Min)) / (s.warp(s.Max) - s.warp(s.Min))
}

// Value is the inverse of [Scale.Place].
func (s Scale) Value(place float64) float64 {
	return s.unwarp(s.warp(s.Min) + place*(s.warp(s.Max)-s.warp(s.Min)))
}

// GridLine is a round value on an axis.
type GridLine struct {
	At    float64
	Label string
}

// Grid returns round values within the span, at most about count of them.
func (s Scale) Grid(count int) []GridLine {
	count = max(count, 2)
	least := (s.Max - s.Min) / float64(count)
	label := func(value float64) string { return figures(value, 9) }
	switch {
	case !(least > 0 && finite(least)):
		return nil
	case s.Logarithmic && s.Max >= 10*s.Min:
		return s.decades(count)
	case s.Time && least > 2:
		step := sim.TicksPerSecond * roundStep(max(least/sim.TicksPerSecond, 0.1))
		return s.multiples(math.Round(step), func(tick float64) string { return label(tick/sim.TicksPerSecond) + " s" })
	case s.Time:
		return s.multiples(max(math.Ceil(least), 1), func(tick float64) string { return "tick " + label(tick) })
	case s.Integer:
		least = max(least, 1)
	}
	return s.multiples(roundStep(least), label)
}

// roundStep returns 1, 2 or 5 times a power of ten, and no less than least.
func roundStep(least float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= least*(1-1e-9) {
			return factor * power
		}
	}
	return 10 * power
}

func (s Scale) multiples(step float64, label func(float64) string) (lines []GridLine) {
	const slack = 1e-6
	first, last := math.Ceil(s.Min/step-slack), math.Floor(s.Max/step+slack)
	for i := range int(last-first) + 1 {
		at := (first + float64(i)) * step
		lines = append(lines, GridLine{at, label(at)})
	}
	return lines
}

func (s Scale) decades(count int) []GridLine {
	exponents := Scale{Axis{Integer: true}, Span{s.warp(s.Min), s.warp(s.Max)}}
	lines := exponents.Grid(count)
	for i := range lines {
		at := s.unwarp(lines[i].At)
		lines[i] = GridLine{at, figures(at, 4)}
	}
	return lines
}

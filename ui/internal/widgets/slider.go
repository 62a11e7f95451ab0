package widgets

import (
	"math"
	"strconv"
)

// zeroNotch is the share of a logarithmic slider, at its left end, that means zero.
const zeroNotch = 0.04

// slider maps a quantity's values to places from 0 to 1.
type slider struct {
	low, high   float64
	logarithmic bool
	notch       float64 // zeroNotch where zero is legal but no logarithm reaches it
	integer     bool
}

// slider returns the quantity's slider, widened to hold a value that was typed past its ends.
func (q Quantity) slider(value float64) slider {
	s := slider{low: q.SliderMin, high: q.SliderMax, logarithmic: q.Logarithmic, integer: q.Integer}
	if s.low == s.high {
		s.low, s.high = q.Min, q.Max
	}
	s.high = max(s.high, value)
	if !s.logarithmic {
		s.low = min(s.low, value)
		return s
	}
	if q.Min <= 0 {
		s.notch = zeroNotch
	}
	if s.low <= 0 {
		s.low = s.high * 1e-6
	}
	if value > 0 {
		s.low = min(s.low, value)
	}
	return s
}

func (s slider) place(value float64) float64 {
	switch {
	case s.low >= s.high:
		return 0
	case !s.logarithmic:
		return (value - s.low) / (s.high - s.low)
	case value <= 0:
		return 0
	}
	return s.notch + (1-s.notch)*math.Log(value/s.low)/math.Log(s.high/s.low)
}

// precision is how finely a drag or an arrow key moves a value.
type precision int

// Each precision is ten times as coarse as the next.
const (
	snapped precision = iota + 1
	normal
	fine
)

// value returns the round value nearest to a place.
func (s slider) value(place float64, p precision) float64 {
	if place < s.notch/2 && s.notch > 0 {
		return 0
	}
	value := s.low + place*(s.high-s.low)
	if s.logarithmic {
		value = s.low * math.Pow(s.high/s.low, (place-s.notch)/(1-s.notch))
	}
	if 0 < place && place < 1 {
		value = roundTo(value, s.step(value, p))
	}
	return min(max(value, s.low), s.high)
}

// step returns the power of ten by which values near value move.
func (s slider) step(value float64, p precision) float64 {
	decade := math.Round(math.Log10(s.high - s.low))
	if s.logarithmic {
		decade = math.Floor(math.Log10(max(value, s.low))+1e-6) + 1
	}
	step := math.Pow(10, decade-float64(p))
	if s.integer {
		return max(step, 1)
	}
	return step
}

// nudge returns the value one step up (+1) or down (-1).
func (s slider) nudge(value, direction float64, p precision) float64 {
	switch {
	case s.integer && p != snapped:
		return value + direction
	case s.logarithmic && value <= 0 && direction > 0:
		return s.low
	case s.logarithmic && s.notch > 0 && value <= s.low*(1+1e-6) && direction < 0:
		return 0
	}
	// Going down from a power of ten takes the smaller step of the decade below.
	step := s.step(value*(1+direction*1e-4), p)
	return roundTo(value+direction*step, step)
}

// roundTo rounds to a multiple of step, without the binary dust of the product.
func roundTo(value, step float64) float64 {
	if step <= 0 {
		return value
	}
	clean, _ := strconv.ParseFloat(strconv.FormatFloat(math.Round(value/step)*step, 'g', 12, 64), 64)
	return clean + 0 // no negative zero
}

package widgets

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// Quantity describes the values that a [Number] edits.
type Quantity struct {
	Unit                 string
	Min, Max             float64 // what may be typed
	SliderMin, SliderMax float64 // what dragging covers; both zero for Min to Max
	Logarithmic          bool
	Integer              bool
	Default              float64
	HasDefault           bool
}

// Format returns the shortest text that reads back as the same float32, without the unit.
func (q Quantity) Format(value float64) string {
	if q.Integer {
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	if value != 0 && math.Abs(value) < 1e-3 {
		return strings.Replace(strconv.FormatFloat(value, 'e', -1, 32), "e-0", "e-", 1)
	}
	return strconv.FormatFloat(value+0, 'f', -1, 32)
}

func (q Quantity) withUnit(value float64) string {
	return strings.TrimSpace(q.Format(value) + " " + q.Unit)
}

var (
	numberAndUnit = regexp.MustCompile(`^([-+]?[\d.,]*\d[.,]?(?:[eE][-+]?\d+)?)\s*(.*)$`)
	// A comma before three digits separates thousands in some countries and decimals in others.
	ambiguousComma = regexp.MustCompile(`^[-+]?[1-9]\d{0,2},\d{3}$`)
	plainUnit      = strings.NewReplacer("²", "2", "^", "", " ", "")
	millimetresIn  = map[string]float64{"mm": 1, "cm": 10, "m": 1000}
)

// Parse reads a typed value, with a decimal point or comma, and with or without a unit.
func (q Quantity) Parse(text string) (float64, error) {
	text = strings.TrimSpace(strings.ReplaceAll(text, "−", "-"))
	parts := numberAndUnit.FindStringSubmatch(text)
	if parts == nil {
		return 0, fmt.Errorf("“%s” is not a number", text)
	}
	digits := parts[1]
	if ambiguousComma.MatchString(digits) {
		return 0, fmt.Errorf("“%s” is ambiguous: type %s or %s", digits,
			strings.Replace(digits, ",", "", 1), strings.Replace(digits, ",", ".", 1))
	}
	value, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	if errors.Is(err, strconv.ErrSyntax) {
		return 0, fmt.Errorf("“%s” is not a number: leave out separators between thousands", digits)
	}
	scale, ok := q.scaleOf(parts[2])
	if !ok {
		return 0, fmt.Errorf("“%s” is not understood: type a number such as %s", text, q.withUnit(q.Default))
	}
	return q.check(value * scale)
}

// scaleOf returns what one of a typed unit is worth in the quantity's own.
func (q Quantity) scaleOf(unit string) (float64, bool) {
	if unit == "" || strings.EqualFold(plainUnit.Replace(unit), plainUnit.Replace(q.Unit)) {
		return 1, true
	}
	typed, own := millimetresIn[strings.ToLower(unit)], millimetresIn[q.Unit]
	return typed / own, typed != 0 && own != 0
}

func (q Quantity) check(value float64) (float64, error) {
	inside := q.Min <= value && value <= q.Max
	if !inside && (q.Integer || !q.same(value, q.Min) && !q.same(value, q.Max)) {
		return 0, fmt.Errorf("the value must be from %s to %s", q.Format(q.Min), q.withUnit(q.Max))
	}
	if q.Integer && value != math.Trunc(value) {
		return 0, errors.New("the value must be a whole number")
	}
	return min(max(value, q.Min), q.Max), nil
}

// same reports whether two values are stored alike.
func (q Quantity) same(a, b float64) bool { return a == b || !q.Integer && float32(a) == float32(b) }

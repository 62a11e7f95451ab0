package chart

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// Mark is a labelled line across a chart. It is hidden with its Group.
type Mark struct {
	At           float64
	Label, Group string
	Dash         Dash
}

// Rule is a mark or a level as it is drawn, in places.
type Rule struct {
	Mark
	From, To Point
	// LabelAt is the top left corner of the label, which covers no other.
	LabelAt Point
}

// Rules lays out the marks and levels that show. Measure returns the size of a
// label, margins included, in places.
func (d Drawing) Rules(c *Chart, measure func(label string) Point) []Rule {
	var rules []Rule
	add := func(rule Rule, size Point) {
		for range rules {
			if slices.ContainsFunc(rules, func(other Rule) bool {
				return other.LabelAt.X < rule.LabelAt.X+size.X && rule.LabelAt.X < other.LabelAt.X+measure(other.Label).X &&
					math.Abs(other.LabelAt.Y-rule.LabelAt.Y) < size.Y*0.99
			}) {
				rule.LabelAt.Y -= size.Y
			}
		}
		rules = append(rules, rule)
	}
	for _, mark := range merged(c.Marks) {
		x, size := d.X.Place(mark.At), measure(mark.Label)
		if x >= 0 && x <= 1 {
			rule := Rule{Mark: mark, From: Point{x, 0}, To: Point{x, 1}, LabelAt: Point{x, 1}}
			if x+size.X > 1 {
				rule.LabelAt.X -= size.X
			}
			add(rule, size)
		}
	}
	for _, level := range slices.Backward(merged(c.Levels)) {
		y, size := d.Y.Place(level.At), measure(level.Label)
		if y >= 0 && y <= 1 {
			add(Rule{Mark: level, From: Point{0, y}, To: Point{1, y}, LabelAt: Point{0, max(y, size.Y)}}, size)
		}
	}
	return rules
}

// merged returns marks in rising order, with those at one value made one.
func merged(marks []Mark) (distinct []Mark) {
	sorted := slices.SortedStableFunc(slices.Values(marks), func(a, b Mark) int {
		return cmp.Or(cmp.Compare(a.At, b.At), cmp.Compare(a.Label, b.Label))
	})
	for i, mark := range sorted {
		if last := len(distinct) - 1; last >= 0 && distinct[last].At == mark.At {
			distinct[last].Label += ", " + labelAfter(sorted[i-1].Label, mark.Label)
			continue
		}
		distinct = append(distinct, mark)
	}
	return distinct
}

// labelAfter says a shared start once: after "bone A", "bone B" is "B".
func labelAfter(previous, label string) string {
	if end := strings.LastIndex(label, " ") + 1; strings.HasPrefix(previous, label[:end]) {
		return label[end:]
	}
	return label
}

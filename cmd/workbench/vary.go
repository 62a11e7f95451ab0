package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/flaybench/flaybench/internal/base/suggest"
	"github.com/flaybench/flaybench/internal/report/chart"
	"github.com/flaybench/flaybench/internal/report/tune"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
)

// tuneNames holds the choices and the longer help of compare, sweep and solve.
var tuneNames = kong.Vars{
	"quantities": strings.Join(chart.QuantityNames, ","),
	"measures":   strings.Join(measureNames(), ", "),
	"steps":      strconv.Itoa(tune.DefaultSteps),
	"seeds":      strconv.Itoa(tune.DefaultSeeds),

	"sweep_vary": "A parameter, by its key or the end of it: limb.fat_mm for its slider's range, limb.fat_mm=2..20, " +
		"or limb.fat_mm=2,5,20. Give it twice for a grid.",
	"sweep_steps": "How many values to take from a range; for a grid, one number or two.",
	"solve_vary":  "The parameter, by its key or the end of it, such as limb.muscle_mm. The default range is its slider's.",
	"solve_for": "The outcome: bone_hit=5, muscle_cm2=40 (within 5%), links_torn=4..6, first_tear_tick=120.. or bone_hit=never. " +
		"Measures: " + strings.Join(measureNames(), ", ") + ".",
}

func measureNames() (names []string) {
	for _, measure := range tune.Measures() {
		names = append(names, measure.String())
	}
	return names
}

// parseDial reads KEY or KEY=FROM..TO. A seed without a range gets so many values.
func parseDial(text string, preset *presets.Preset, seeds int) (tune.Dial, error) {
	key, stretch, ranged := strings.Cut(text, "=")
	parameter, err := tune.Find(preset, strings.TrimSpace(key))
	if err != nil {
		return tune.Dial{}, err
	}
	dial := tune.NewDial(parameter, preset, seeds)
	if !ranged {
		return dial, nil
	}
	from, to, found := cutRange(stretch)
	if !found {
		return dial, fmt.Errorf("%q is not a range: write it like %s=2..20", stretch, key)
	}
	var fromErr, toErr error
	dial.From, fromErr = parseValue(parameter, from)
	dial.To, toErr = parseValue(parameter, to)
	if err := errors.Join(fromErr, toErr); err != nil {
		return dial, err
	}
	return dial, dial.Check(preset)
}

// cutRange splits FROM..TO. Three dots could be read in two ways, and are refused.
func cutRange(text string) (from, to string, found bool) {
	from, to, found = strings.Cut(text, "..")
	return strings.TrimSpace(from), strings.TrimSpace(to), found && !strings.HasPrefix(to, ".")
}

// parseAxis reads what [parseDial] does, or KEY=A,B,C.
func parseAxis(text string, preset *presets.Preset, steps int) (tune.Axis, error) {
	key, list, listed := strings.Cut(text, "=")
	if !listed || strings.Contains(list, "..") {
		dial, err := parseDial(text, preset, steps)
		if err != nil {
			return tune.Axis{}, err
		}
		return tune.Axis{Parameter: dial.Parameter, Values: dial.Spread(steps)}, nil
	}
	parameter, err := tune.Find(preset, strings.TrimSpace(key))
	if err != nil {
		return tune.Axis{}, err
	}
	var values []float64
	for item := range strings.SplitSeq(list, ",") {
		value, err := parseValue(parameter, strings.TrimSpace(item))
		if err != nil {
			return tune.Axis{}, err
		}
		values = append(values, value)
	}
	slices.Sort(values)
	return tune.Axis{Parameter: parameter, Values: slices.Compact(values)}, nil
}

func parseValue(parameter presets.Parameter, text string) (float64, error) {
	switch parameter.Kind {
	case presets.Choice:
		if index := slices.Index(parameter.Choices, text); index >= 0 {
			return float64(index), nil
		}
		return 0, errors.New(suggest.Unknown("choice", text, parameter.Choices))
	case presets.Toggle:
		if index := slices.Index([]string{"off", "on", "false", "true"}, text); index >= 0 {
			return float64(index % 2), nil
		}
	case presets.Real:
		value, err := parseNumber(text)
		return float64(float32(value)), err
	}
	return parseNumber(text)
}

func parseNumber(text string) (float64, error) {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || !(math.Abs(value) <= math.MaxFloat32) {
		return 0, fmt.Errorf("%q is not a number: write it like 0.25 or 1e-6, without a unit", text)
	}
	return value, nil
}

// parseGoal reads MEASURE=N, MEASURE=MIN..MAX with either end left out, or MEASURE=never.
func parseGoal(text string) (goal script.Expectation, err error) {
	name, wanted, found := strings.Cut(text, "=")
	name, wanted = strings.TrimSpace(name), strings.TrimSpace(wanted)
	index := slices.Index(measureNames(), name)
	switch {
	case !found:
		return goal, fmt.Errorf("%q is not an outcome: write it like bone_hit=5 or muscle_cm2=35..45", text)
	case index < 0:
		return goal, errors.New(suggest.Unknown("measure", name, measureNames()))
	}
	never := float32(math.Inf(1))
	goal = script.Expectation{Measure: tune.Measures()[index], Max: never}
	low, high, ranged := cutRange(wanted)
	switch {
	case wanted == "never" && tune.CanBeNever(goal.Measure):
		return tune.About(goal.Measure, never), nil
	case !ranged:
		figure, err := parseNumber(wanted)
		return tune.About(goal.Measure, float32(figure)), err
	}
	bound := func(text string, field *float32) error {
		if text == "" {
			return nil
		}
		figure, err := parseNumber(text)
		*field = float32(figure)
		return err
	}
	err = errors.Join(bound(low, &goal.Min), bound(high, &goal.Max))
	return goal, err
}

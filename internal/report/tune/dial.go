// Package tune tunes by outcome. A [Sweep] replays a scene for many values of
// one or two parameters, and a [Problem] is solved for the values that give an
// outcome. Both use every core, and give the same results on any number of them.
package tune

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/flaybench/flaybench/internal/base/suggest"
	"github.com/flaybench/flaybench/internal/report/chart"
	"github.com/flaybench/flaybench/presets"
)

// Dial is a parameter and the stretch over which to turn it.
type Dial struct {
	presets.Parameter
	From, To float64
}

// NewDial returns a dial over a parameter's slider, widened to take in the
// preset's own value. A seed's covers so many seeds, from the preset's on.
func NewDial(parameter presets.Parameter, preset *presets.Preset, seeds int) Dial {
	own := parameter.Number(preset)
	switch parameter.Kind {
	case presets.Seed:
		to := min(own+float64(seeds-1), parameter.Max)
		return Dial{parameter, to - float64(seeds-1), to}
	case presets.Toggle, presets.Choice:
		return Dial{parameter, parameter.Min, parameter.Max}
	}
	if parameter.Logarithmic && own == 0 {
		own = parameter.SliderMin
	}
	return Dial{parameter, min(parameter.SliderMin, own), max(parameter.SliderMax, own)}
}

// Find returns the parameter whose key is name or ends in it, as "limb.fat_mm" does.
// Of several it takes the oldest, so that a new parameter spoils no command that worked.
func Find(preset *presets.Preset, name string) (presets.Parameter, error) {
	var matches []presets.Parameter
	var keys, endings []string
	for _, parameter := range preset.Parameters() {
		if strings.HasSuffix("."+parameter.Key, "."+name) {
			matches = append(matches, parameter)
		}
		for ending, more := parameter.Key, true; more; _, ending, more = strings.Cut(ending, ".") {
			endings = append(endings, ending)
		}
	}
	if len(matches) == 0 {
		return presets.Parameter{}, errors.New(suggest.Unknown("parameter", name, endings))
	}
	oldest := slices.MinFunc(matches, func(a, b presets.Parameter) int { return a.Since - b.Since }).Since
	matches = slices.DeleteFunc(matches, func(match presets.Parameter) bool { return match.Since > oldest })
	for _, match := range matches {
		keys = append(keys, match.Key)
	}
	switch {
	case len(matches) > 1:
		return presets.Parameter{}, fmt.Errorf("%q could be any of %s", name, strings.Join(keys, ", "))
	case matches[0].Kind == presets.Color:
		return presets.Parameter{}, fmt.Errorf("%s is a colour, and only numbers can be varied", keys[0])
	}
	return matches[0], nil
}

// Check refuses a stretch that is empty or that the parameter cannot cover.
func (d Dial) Check(preset *presets.Preset) error {
	for _, value := range []float64{d.From, d.To} {
		if err := d.SetNumber(preset.Clone(), value); err != nil {
			return fmt.Errorf("%s: %w", d.Key, err)
		}
	}
	if d.From >= d.To {
		return fmt.Errorf("%s: the range must rise, but goes from %s to %s", d.Key, Format(d.Parameter, d.From), Format(d.Parameter, d.To))
	}
	return nil
}

// Spread returns so many round values, evenly apart from one end to the other.
// There are fewer if the stretch lacks that many.
func (d Dial) Spread(count int) []float64 {
	values := []float64{d.From}
	for i := 1; i < count-1; i++ {
		steps := float64(count - 1)
		values = append(values, d.roundNear(float64(i)/steps, 0.05/steps))
	}
	return slices.Compact(append(values, d.To))
}

func (d Dial) scale() chart.Scale {
	return chart.Scale{Axis: axisOf(d.Parameter, d.From), Span: chart.Span{Min: d.From, Max: d.To}}
}

// place returns where a value lies, from 0 to 1.
func (d Dial) place(value float64) float64 { return d.scale().Place(value) }

// roundNear returns the value of fewest digits that lies within some slack of a place.
func (d Dial) roundNear(place, slack float64) float64 {
	const float32Digits = 9
	exact := min(max(d.scale().Value(place), d.From), d.To)
	if d.Kind != presets.Real {
		return math.Round(exact)
	}
	for digits := 1; digits < float32Digits; digits++ {
		round, _ := strconv.ParseFloat(strconv.FormatFloat(exact, 'g', digits, 64), 32) // it was just formatted
		if math.Abs(d.place(round)-place) <= slack {
			return min(max(round, d.From), d.To)
		}
	}
	return min(max(float64(float32(exact)), d.From), d.To)
}

// axisOf describes a parameter to a chart that starts at some value.
func axisOf(parameter presets.Parameter, least float64) chart.Axis {
	return chart.Axis{
		Label: parameter.Label, Unit: parameter.Unit,
		Logarithmic: parameter.Logarithmic && least > 0, Integer: parameter.Kind != presets.Real,
	}
}

// Format writes a value of a parameter for people, with its unit.
func Format(parameter presets.Parameter, value float64) string {
	switch parameter.Kind {
	case presets.Choice:
		return parameter.Choices[int(value)]
	case presets.Toggle:
		return []string{"off", "on"}[int(value)]
	}
	return strings.TrimSpace(Decimal(parameter.Kind, value) + " " + parameter.Unit)
}

// Decimal writes a number as briefly as a parameter of some kind can read it back.
func Decimal(kind presets.Kind, value float64) string {
	switch {
	case kind != presets.Real:
		return strconv.FormatFloat(value, 'f', 0, 64)
	case value != 0 && math.Abs(value) < 1e-3:
		return strings.Replace(strconv.FormatFloat(value, 'e', -1, 32), "e-0", "e-", 1)
	}
	return strconv.FormatFloat(value+0, 'f', -1, 32)
}

// Setting is one value of one parameter.
type Setting struct {
	presets.Parameter
	Value float64
}

// String words the setting, as in "Fat 7.2 mm".
func (s Setting) String() string { return s.Label + " " + Format(s.Parameter, s.Value) }

// Apply returns a copy of a preset with some settings changed.
func Apply(preset *presets.Preset, settings ...Setting) (*presets.Preset, error) {
	changed := preset.Clone()
	for _, setting := range settings {
		// The preset may have lost the parameter's weapon.
		parameter, err := changed.Parameter(setting.Key)
		if err == nil {
			err = parameter.SetNumber(changed, setting.Value)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", setting.Key, err)
		}
	}
	return changed, nil
}

package tune

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/report/chart"
	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
)

// Measures lists the outcomes that are numbers.
func Measures() []script.Measure {
	return slices.DeleteFunc(script.Measures(), func(m script.Measure) bool { return m == script.Digest })
}

// OfGuts reports whether a measure is of guts, as opposed to wounds.
func OfGuts(measure script.Measure) bool {
	return measure == script.FirstTearTick || measure >= script.LinksTorn && measure <= script.SegmentsTorn
}

// OfBlood reports whether a measure is of flowing blood.
func OfBlood(measure script.Measure) bool {
	return measure >= script.BloodShedML && measure <= script.PoolWidthCM
}

// CanBeNever reports whether a measure says when something first happened.
func CanBeNever(measure script.Measure) bool {
	return measure <= script.FirstTearTick || measure == script.SeverHit
}

// CountsHits reports whether a measure is the number of a hit.
func CountsHits(measure script.Measure) bool {
	return measure == script.BoneHit || measure == script.SeverHit
}

// HitsIn counts a script's hits and shots.
func HitsIn(s *script.Script) (count int) {
	for _, event := range s.Events {
		if event.Type.Wounds() && event.Type != script.Sever {
			count++
		}
	}
	return count
}

// Outcome is how a replay stands.
type Outcome struct {
	// Figures holds each numeric [script.Measure]. What never happened is +Inf.
	Figures [script.PoolWidthCM + 1]float32
	// Hits and Links count all that there have been.
	Hits, Links int
	Digest      uint64
}

// OutcomeAt returns how things stand at a playhead.
func OutcomeAt(r *replay.Recording, tick int) Outcome {
	sample := r.At(tick)
	outcome := Outcome{Links: sample.Guts.Links, Digest: sample.Digest}
	for _, hit := range r.Hits {
		if hit.Event.Tick < tick {
			outcome.Hits++
		}
	}
	for _, measure := range Measures() {
		if tick > 0 {
			outcome.Figures[measure] = r.Measure(measure, tick)
		} else if CanBeNever(measure) {
			outcome.Figures[measure] = float32(math.Inf(1))
		}
	}
	return outcome
}

// Blows words which hit reached bone, and which took off a part.
func (o Outcome) Blows() string {
	words := "no bone"
	if hit := o.Figures[script.BoneHit]; Happened(hit) {
		words = fmt.Sprintf("bone on hit %.0f", hit)
	}
	if hit := o.Figures[script.SeverHit]; Happened(hit) {
		words += fmt.Sprintf(", off on hit %.0f", hit)
	}
	return words
}

// Lines words the outcome: a line for wounds, and one for guts or else for blood, if there are any.
func (o Outcome) Lines() (lines []string) {
	if o.Hits > 0 {
		lines = append(lines, o.Blows()+", "+Figure(script.WoundedCM2, o.Figures[script.WoundedCM2]))
	}
	if tick := o.Figures[script.FirstTearTick]; o.Links > 0 && Happened(tick) {
		lines = append(lines, fmt.Sprintf("%.0f/%d torn, from tick %.0f", o.Figures[script.LinksTorn], o.Links, tick))
	} else if o.Links > 0 {
		lines = append(lines, fmt.Sprintf("0/%d links torn", o.Links))
	}
	if shed := o.Figures[script.BloodShedML]; shed > 0 && len(lines) < 2 {
		lines = append(lines, Figure(script.BloodShedML, shed)+" shed, pool "+Figure(script.PoolWidthCM, o.Figures[script.PoolWidthCM]))
	}
	return lines
}

// Happened reports whether a figure is anything but "never".
func Happened(figure float32) bool { return figure <= math.MaxFloat32 }

// Figure writes the value of a measure for people: rounded, and with its unit.
func Figure(measure script.Measure, value float32) string {
	return measureAxis(measure).Format(float64(value))
}

func measureAxis(measure script.Measure) chart.Axis {
	return chart.Axis{Label: measure.Label(), Unit: measure.Unit(), Integer: measure.Unit() == "", Hundredths: true}
}

// Telling returns the measure that a parameter most plainly bears on.
func Telling(parameter presets.Parameter) script.Measure {
	switch {
	case parameter.Affects == presets.Guts:
		return script.LinksTornPercent
	case parameter.Affects == presets.Bleeding:
		return script.PoolWidthCM
	case strings.HasPrefix(parameter.Key, "sever."):
		return script.SeverHit
	case tables.Traits(parameter).SetsDepth:
		return script.BoneHit
	}
	return script.WoundedCM2
}

// About returns the goal of a figure. Counts must be exact. Areas, depths and
// shares move in steps that may pass the figure by, so they may be 5% off.
func About(measure script.Measure, figure float32) script.Expectation {
	if measure.Unit() == "" {
		return script.Expectation{Measure: measure, Min: figure, Max: figure}
	}
	return script.Expectation{Measure: measure, Min: float32(float64(figure) * 0.95), Max: float32(float64(figure) * 1.05)}
}

// Pin adds an expectation to a script, in place of any of the same measure, tick and zone.
func Pin(s *script.Script, pinned script.Expectation) {
	others := slices.DeleteFunc(s.Expectations, func(old script.Expectation) bool {
		return old.Measure == pinned.Measure && old.Tick == pinned.Tick && old.Zone == pinned.Zone
	})
	s.Expectations = slices.Concat(others, []script.Expectation{pinned})
}

// upTo returns a scene that ends at a playhead, where 0 means its own end.
func upTo(scene replay.Scene, tick int) (replay.Scene, error) {
	if tick < 0 || tick > scene.Script.Ticks {
		return replay.Scene{}, fmt.Errorf("tick %d is out of range: the script runs from 1 to %d", tick, scene.Script.Ticks)
	}
	if tick > 0 {
		cut := scene.Script.Clone()
		cut.Ticks, cut.Expectations = tick, nil
		cut.Events = slices.DeleteFunc(cut.Events, func(e script.Event) bool { return e.Tick >= tick })
		scene.Script = cut
	}
	return scene, nil
}

package script_test

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

func wantRoundTrip(t rapid.TB, s *script.Script) {
	t.Helper()
	saved := s.Encode()
	loaded, err := script.Parse("saved.json", saved)
	if err != nil || !loaded.Equal(s) || string(loaded.Clone().Encode()) != string(saved) {
		t.Fatalf("this does not read back as it was: %v\n%s", err, saved)
	}
}

// dice draws the parts of a script.
type dice struct{ *rapid.T }

func (d dice) coin() bool                     { return rapid.Bool().Draw(d.T, "coin") }
func (d dice) upTo(high int) int              { return rapid.IntRange(0, high).Draw(d.T, "int") }
func (d dice) real(low, high float32) float32 { return rapid.Float32Range(low, high).Draw(d.T, "real") }
func (d dice) name() string                   { return rapid.StringMatching(`[a-zé "\\/🧟]{1,9}`).Draw(d.T, "name") }
func (d dice) uv() vec.Vec2                   { return vec.Vec2{X: d.real(0, 1), Y: d.real(0, 1)} }
func (d dice) region() tissue.Region          { return tissue.Region(d.upTo(tissue.RegionCount - 1)) }

// vec3 is never zero, so it serves as a direction too.
func (d dice) vec3() vec.Vec3 {
	return vec.Vec3{X: d.real(-100, 100), Y: d.real(-100, 100), Z: d.real(1e-9, 100)}
}

func (d dice) event(s *script.Script) script.Event {
	e := script.Event{Tick: d.upTo(s.Ticks - 1), Type: script.Type(d.upTo(int(script.Release)))}
	onSlab := s.Target.Model == ""
	switch {
	case e.Type == script.Hit && onSlab:
		if e.UV, e.Dragged = d.uv(), d.coin(); e.Dragged {
			e.EndUV = d.uv()
		}
	case e.Type.Wounds():
		if e.Type, e.Origin, e.Direction, e.Dragged = script.Shot, d.vec3(), d.vec3(), d.coin(); e.Dragged {
			e.EndDirection = d.vec3()
		}
	case e.Type == script.Spill:
		d.spill(&e)
	case e.Type == script.Grab:
		e.Strand, e.Index, e.To = d.upTo(999), d.upTo(99), d.vec3()
	case e.Type == script.CutStrand, e.Type == script.CutLink:
		e.Strand, e.Index = d.upTo(999), d.upTo(99)
	}
	if e.Type.Wounds() && d.coin() {
		e.Weapon = d.name()
	} else if e.Type.Wounds() {
		e.Radius, e.RadiusInUV, e.DepthMM = d.real(0, 4), onSlab && d.coin(), d.real(0, 1000)
	}
	return e
}

func (d dice) spill(e *script.Event) {
	if e.Count, e.AtWound = d.upTo(5), d.coin(); !e.AtWound {
		e.Origin, e.Direction = d.vec3(), d.vec3()
	}
	if e.HasSeed = d.coin(); e.HasSeed {
		e.Seed = rapid.Uint32().Draw(d.T, "seed")
	}
	for range []int{0, 1, e.Count}[d.upTo(2)] {
		e.AnchorEvery = append(e.AnchorEvery, d.upTo(64))
	}
}

func (d dice) expectation(s *script.Script) script.Expectation {
	e := script.Expectation{Measure: rapid.SampledFrom(script.Measures()).Draw(d.T, "measure"), Tick: d.upTo(s.Ticks)}
	if e.Measure == script.Digest {
		e.Digest = rapid.Uint64().Draw(d.T, "digest")
	} else {
		e.Min = d.real(0, 100)
		e.Max = d.real(e.Min, float32(math.Inf(1)))
	}
	return e
}

func TestAnyScriptReadsBackAsItWasSaved(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := dice{t}
		s := &script.Script{Schema: d.name(), Preset: d.name(), Ticks: 1 + d.upTo(script.MaxTicks-1), Target: script.Target{Region: d.region()}}
		if d.coin() {
			s.Target = script.Target{
				Model: d.name(), Clip: d.name(), Scale: d.real(0.001, 100), Velocity: d.vec3(),
				Regions: map[string]tissue.Region{d.name(): d.region(), d.name(): d.region()},
			}
		}
		for range d.upTo(12) {
			s.Events = append(s.Events, d.event(s))
		}
		for range d.upTo(3) {
			s.Expectations = append(s.Expectations, d.expectation(s))
		}
		wantRoundTrip(t, s)
	})
}

func TestValidateNamesWhatAFileCouldNotHold(t *testing.T) {
	s := &script.Script{Ticks: 10, Events: []script.Event{
		{Tick: 10, Type: script.Clear},
		{Type: script.Hit, DepthMM: float32(math.NaN())},
		{Type: script.Grab, To: vec.Vec3{X: float32(math.Inf(1))}},
	}}
	err := s.Validate()
	for _, key := range []string{"events[0].tick", "events[1].depth_mm", "events[2].to[0]"} {
		if err == nil || !strings.Contains(err.Error(), key) {
			t.Errorf("%s is not named in: %v", key, err)
		}
	}
}

package bind_test

import (
	"math"
	"slices"
	"testing"

	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

func TestAScriptGivesItsDigestAndEventsAtAnyFrameRate(t *testing.T) {
	preset := must(presets.Load("zombie"))
	want := workbenchDigest(t, preset, "assault")
	var first []sim.Event
	for _, rate := range []float64{60, 7, 144} {
		s := newPlayer(preset, "assault")
		var events []sim.Event
		s.Draw(new(bind.Update))
		s.play(int(12*rate), 1/rate, func() { events = append(events, s.Events()...) })
		if first == nil {
			first = events
		}
		if s.Digest() != want || len(events) == 0 || !slices.Equal(events, first) {
			t.Errorf("at %g frames a second: tick %d, and %d events of %d", rate, s.Tick(), len(events), len(first))
		}
	}
}

func TestTicksKeepUpWithTime(t *testing.T) {
	s := subjectOf(newSlab(t))
	for frame := range 1000 {
		if s.advance(float64(float32(1.0 / 60))); s.Tick() != frame+1 {
			t.Fatalf("frame %d ends at tick %d", frame, s.Tick())
		}
	}
	s.play(144, 1.0/144, func() {})
	s.advance(0)
	if s.advance(1e9); s.Tick() != 1000+60+15 {
		t.Errorf("after a second and a stall the tick is %d", s.Tick())
	}
	for _, seconds := range []float64{-1, math.NaN(), math.Inf(1)} {
		wantStatus(t, bind.BadArgument, "seconds", func() { s.advance(seconds) })
	}
}

// A tick's worth of lag, or of stutter, would be 33 mm here.
func TestGutsStayOnAMovingBodyAtAnyFrameRate(t *testing.T) {
	const metresPerSecond = 2
	for _, rate := range []float64{23, 50, 144} {
		s := newCharacter(t, "human", "mannequin")
		s.Spill(must(spotOf(s, "belly")).Spill(1, 1))
		var engine engine
		var low, high float32 = math.MaxFloat32, -math.MaxFloat32
		for frame := 1.0; frame < 2*rate; frame++ {
			root := vec.Identity()
			root.Origin.X = float32(metresPerSecond * frame / rate)
			s.Animate("", 0, root)
			given := slices.Clone(s.Pose().Joints)
			s.advance(1 / rate)
			engine.draw(t, s)
			if !slices.Equal(s.Pose().Joints, given) {
				t.Fatal("the game's pose was not put back")
			}
			if frame > rate {
				gap := engine.meshes[0].values["POSITION"][0] - root.Origin.X
				low, high = min(low, gap), max(high, gap)
			}
		}
		if high-low > 0.012 {
			t.Errorf("at %g frames a second the root of the guts wanders by %g m", rate, high-low)
		}
	}
}

func spotOf(s subject, landmark string) (sim.Spot, error) {
	spot, _, err := s.Locate(mesh.Aim{At: landmark, Along: 0.5})
	return spot, err
}

package bleeding_test

import (
	"math"
	"testing"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/internal/liquid"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera"
)

func TestLandingsAccountForTheGroundAndLieOnIt(t *testing.T) {
	actor := newSlab("rifle", func(p *presets.Preset) { p.Blood.MaxStains = 0 })
	ground := viscera.Ground{Point: vec.Vec3{Y: 0.5}, Normal: vec.Vec3{Y: 0.96, Z: 0.28}}
	must(0, actor.SetGround(ground))
	var landedML float64
	for range 6 * second {
		actor.Step()
		for _, l := range actor.BloodLandings() {
			landedML += float64(l.ML)
			sine := -l.Velocity.Dot(ground.Normal) / l.Velocity.Len()
			off := l.Position.Sub(ground.Point).Dot(ground.Normal)
			if math.Abs(float64(off)) > 1e-4 || l.Normal.Dot(ground.Normal) < 0.999 || math.Abs(float64(l.WidthMM/l.LengthMM-sine)) > 0.01 {
				t.Fatalf("%+v is %g m off the ground, at an angle whose sine is %g", l, off, sine)
			}
		}
	}
	view, _ := shown(actor)
	onGround := actor.BloodStats().OnGroundML
	if onGround < 1 || math.Abs(onGround-landedML) > 1e-3 || len(view.Stains)+len(view.Pools) > 0 {
		t.Errorf("%g ml are on the ground, %g have landed, and there are %d stains", onGround, landedML, len(view.Stains))
	}
}

func TestPoolHoldsItsVolumeAtItsDepth(t *testing.T) {
	for _, depthMM := range [...]float32{1.5, 4} {
		actor := newSlab("rifle", func(p *presets.Preset) {
			p.Blood.MLPerSecond, p.Blood.ClottingSeconds, p.Blood.ThicknessMM = 30, 4, depthMM
		})
		run(actor, 70*second)
		s := actor.BloodStats()
		heldML, circleMM2 := float64(s.PoolMM2*depthMM/1000), s.PoolWidthMM*s.PoolWidthMM*math.Pi/4
		if heldML < 0.85*s.OnGroundML || heldML > 1.05*s.OnGroundML || circleMM2 < 0.9*s.PoolMM2 {
			t.Errorf("%g mm deep, pools hold %g ml: %+v", depthMM, heldML, s)
		}
	}
}

func TestWalkerLeavesATrailWithinTheCaps(t *testing.T) {
	const mostDrops, mostStains = 8, 64
	actor := newBody(func(p *presets.Preset) { p.Blood.MaxDrops, p.Blood.MaxStains = mostDrops, mostStains })
	shoot(actor, "belly", "rifle")
	var (
		pose   mesh.Pose
		before []liquid.Stain
		metres [20]bool
	)
	for range len(metres) * second {
		walk(actor, &pose)
		view, _ := shown(actor)
		inAir := 0
		for _, d := range view.Drops {
			if !d.OnSkin {
				inAir++
			}
		}
		if inAir > mostDrops || len(view.Stains) > mostStains {
			t.Fatalf("tick %d has %d drops and %d stains", actor.Tick(), inAir, len(view.Stains))
		}
		for i, old := range before {
			if old.Volume > 0 && view.Stains[i].Center != old.Center && old.Size(actor.Tick()) > 0 {
				t.Fatalf("on tick %d a stain pops", actor.Tick())
			}
		}
		before = append(before[:0], view.Stains...)
		for _, stain := range view.Stains {
			metres[min(max(int(stain.Center.Z), 0), len(metres)-1)] = true
		}
	}
	for metre, stained := range metres[3:] {
		if !stained {
			t.Errorf("metre %d of the way was never stained", 3+metre)
		}
	}
}

func TestAnHourOfBleedingTakesBoundedMemory(t *testing.T) {
	actor := newSlab("rifle", func(p *presets.Preset) { p.Blood.ClottingSeconds, p.Blood.MLPerSecond = 3600, 0.5 })
	run(actor, 3600*second)
	state := must(actor.MarshalBinary())
	if _, bytes := shown(actor); bytes > 100_000 || actor.BloodStats().MLPerSecond < 0.1 || actor.UnmarshalBinary(state) != nil {
		t.Errorf("it holds %d bytes, or has stopped, or cannot be restored: %+v", bytes, actor.BloodStats())
	}
}

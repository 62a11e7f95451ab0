package bleeding_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

func TestVolumeIsConservedAndASaveGoesOnAlike(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		settings := realistic(nil).Blood
		settings.MLPerSecond, settings.SprayML = rapid.Float32Range(0, 200).Draw(t, "amount"), rapid.Float32Range(0, 200).Draw(t, "spray")
		settings.ThicknessMM = rapid.Float32Range(0.5, 10).Draw(t, "thickness")
		settings.ClottingSeconds = rapid.Float32Range(0.5, 60).Draw(t, "clotting")
		settings.MaxDrops, settings.MaxStains = rapid.IntRange(0, 40).Draw(t, "drops"), rapid.IntRange(0, 40).Draw(t, "stains")
		change := func(p *presets.Preset) { p.Blood = settings }
		actor, twin := newSlab(rapid.SampledFrom([]string{"pistol", "shotgun", "axe"}).Draw(t, "weapon"), change), newSlab("knife", change)
		for range rapid.IntRange(0, 300).Draw(t, "ticks") {
			actor.Step()
			if s := actor.BloodStats(); math.Abs(s.ShedML-s.OnBodyML-s.InAirML-s.OnGroundML) > 1e-9 {
				t.Fatalf("on tick %d the books don't balance: %+v", actor.Tick(), s)
			}
		}
		must(0, twin.UnmarshalBinary(must(actor.MarshalBinary())))
		for _, each := range [...]*sim.Actor{actor, twin} {
			each.Hit(vec.Vec2{X: 0.2, Y: 0.3}, must(each.Preset().Weapon("pistol")))
			run(each, 2*second)
		}
		if !bytes.Equal(must(actor.MarshalBinary()), must(twin.MarshalBinary())) {
			t.Fatalf("they part: %+v and %+v", actor.BloodStats(), twin.BloodStats())
		}
	})
}

// bloodied returns a walker with more wounds than there are sources.
func bloodied(ticks int) *sim.Actor {
	actor := newBody(nil)
	var pose mesh.Pose
	for i := range ticks {
		if names := mesh.LandmarkNames(); i < 2*len(names) {
			shoot(actor, names[i/2], []string{"rifle", "knife"}[i%2])
		}
		walk(actor, &pose)
	}
	return actor
}

func TestWalkerIsConservedRestoredAndReset(t *testing.T) {
	actor, twin, painted := bloodied(5*second), newBody(nil), newBody(func(p *presets.Preset) { p.Blood.Flow = false })
	state := must(actor.MarshalBinary())
	must(0, twin.UnmarshalBinary(state))
	var pose mesh.Pose
	for range 3 * second {
		walk(actor, &pose)
		walk(twin, &pose)
	}
	if s := actor.BloodStats(); math.Abs(s.ShedML-s.OnBodyML-s.InAirML-s.OnGroundML) > 1e-9 {
		t.Errorf("the books don't balance: %+v", s)
	}
	if !bytes.Equal(must(actor.MarshalBinary()), must(twin.MarshalBinary())) {
		t.Error("the restored actor has parted from the first")
	}
	if err := painted.UnmarshalBinary(state); err != nil || painted.Internal(bridge.Key{}).Blood() != nil {
		t.Errorf("an actor without flowing blood can't load one with: %v", err)
	}
	actor.Reset()
	if !bytes.Equal(must(actor.MarshalBinary()), must(newBody(nil).MarshalBinary())) || len(wetPoints(actor)) > 0 {
		t.Error("blood outlasts a reset")
	}
}

func TestDamagedBloodIsRefusedOrHarmless(t *testing.T) {
	actor := bloodied(second)
	good := actor.Internal(bridge.Key{}).Blood().Save(nil)
	random, refused := rand.New(rand.NewPCG(1, 2)), 0
	for i := range 100 {
		damaged := slices.Clone(good)
		damaged[random.IntN(len(damaged))] ^= 1 << random.IntN(8)
		if i%4 == 0 {
			damaged = good[:1+random.IntN(len(good)-1)]
		}
		before := actor.BloodStats()
		if actor.Internal(bridge.Key{}).Blood().Restore(damaged) == nil {
			run(actor, 8)
			must(0, actor.Internal(bridge.Key{}).Blood().Restore(good))
		} else if refused++; actor.BloodStats() != before {
			t.Fatal("a refused state has changed the blood")
		}
	}
	if refused < 90 {
		t.Errorf("only %d of 100 were refused", refused)
	}
}

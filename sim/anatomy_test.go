package sim_test

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/kernel/anatomy"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

func fittedMannequin(t *testing.T) *sim.Actor {
	t.Helper()
	if testing.Short() {
		t.Skip("fitting a whole character takes a while")
	}
	body := must(model.Load(t.Context(), model.Mannequin, model.Options{})).Mesh
	preset := must(presets.Load("realistic"))
	preset.Sever.MaxPieces = 0
	return must(sim.NewCharacter(preset, body, nil))
}

var wideBlast = presets.Weapon{Wound: flay.Wound{RadiusMM: 60, DepthMM: 14}}

func strikeMiddle(actor *sim.Actor, at string, weapon presets.Weapon) sim.Impact {
	return must(actor.Strike(must(actor.Aim(mesh.Aim{At: at, Along: 0.5})), weapon))
}

func TestAWoundDigsPastALongBoneAndThenIntoIt(t *testing.T) {
	preset := must(presets.Load("realistic"))
	preset.Flay.CanvasSize, preset.Flay.Unevenness = 140, 0
	slab := must(sim.NewZoneSlab(preset, "thigh"))
	across := func() (layers [3]tissue.Layer, depthsMM [3]float32) {
		for i, x := range []int{51, 70, 89} {
			depthsMM[i], layers[i], _ = slab.Canvas().At(x, 70)
		}
		return layers, depthsMM
	}
	hit := func() sim.Impact { return slab.Hit(vec.Vec2{X: 0.5, Y: 0.5}, wideBlast) }
	for hits := 1; !hit().BoneReached; hits++ {
		if hits > 8 {
			t.Fatal("no bone")
		}
	}
	hit()
	layers, depthsMM := across()
	if layers != [...]tissue.Layer{tissue.Muscle, tissue.Cortex, tissue.Muscle} || min(depthsMM[0], depthsMM[2]) < depthsMM[1]+5 {
		t.Errorf("across the bone lie %v, at %v mm", layers, depthsMM)
	}
	for range 3 {
		hit()
	}
	if layers, _ := across(); layers[1] != tissue.Marrow {
		t.Errorf("more blows leave %v", layers[1])
	}
}

func TestGutsComeFromTheBowelThatShows(t *testing.T) {
	actor := fittedMannequin(t)
	var spills []sim.Impact
	for _, at := range []string{"chest", "belly"} {
		var impact sim.Impact
		for range 8 {
			if impact = strikeMiddle(actor, at, wideBlast); impact.Spilled {
				spills = append(spills, impact)
			}
		}
		if impact.DeepestLayer != tissue.Cavity || impact.Zone != at || impact.DepthMM > 90 {
			t.Errorf("the %s shows %s at %v mm, in the zone %q", at, impact.DeepestLayer, impact.DepthMM, impact.Zone)
		}
	}
	if len(spills) != 1 || spills[0].Zone != "belly" || actor.Guts().Len() == 0 {
		t.Fatalf("spills: %+v", spills)
	}
	s := actor.Internal(bridge.Key{}).Anatomy().At(spills[0].SpilledAt.Position, 29)
	if s.CavityMM > 0 || s.Organ != anatomy.Bowel {
		t.Errorf("the guts start at %+v", s)
	}
}

func TestALimbDugToItsMiddleShowsNoCavity(t *testing.T) {
	actor := fittedMannequin(t)
	for blow := range 20 {
		aim := mesh.Aim{At: "thigh_l", Along: 0.4 + 0.05*float32(blow%5), AroundDegrees: float32(blow%3*25 - 25)}
		if impact := must(actor.Strike(must(actor.Aim(aim)), wideBlast)); impact.DeepestLayer == tissue.Cavity {
			t.Fatalf("blow %d opens a cavity, at %v mm", blow, impact.DepthMM)
		}
	}
}

// Its areas add up, it saves and restores whole, and it goes on to the same state.
func TestFittedWoundsSurviveSaving(t *testing.T) {
	actor, restored := fittedMannequin(t), fittedMannequin(t)
	random, places := rand.New(rand.NewPCG(5, 6)), []string{"head", "chest", "belly", "shin_l", "forearm_r"}
	for round := range 3 {
		saved := must(actor.MarshalBinary())
		strikeMiddle(restored, places[round%len(places)], wideBlast)
		must(0, restored.UnmarshalBinary(saved))
		for range 5 {
			names := actor.Preset().WeaponNames()
			at, weapon := places[random.IntN(len(places))], must(actor.Preset().Weapon(names[random.IntN(len(names))]))
			if got, want := strikeMiddle(restored, at, weapon), strikeMiddle(actor, at, weapon); got != want {
				t.Fatalf("after restoring: %+v, want %+v", got, want)
			}
		}
		if restored.Digest() != actor.Digest() || !bytes.Equal(must(restored.MarshalBinary()), must(actor.MarshalBinary())) {
			t.Fatalf("round %d: the restored actor has parted", round)
		}
	}
	var sumMM2 float64
	for zone := range actor.Internal(bridge.Key{}).Anatomy().Zones() {
		wounds := actor.Canvas().Internal(bridge.Key{}).ZoneWounds(zone)
		if got := restored.Canvas().Internal(bridge.Key{}).ZoneWounds(zone); got != wounds {
			t.Errorf("zone %d: %+v, want %+v", zone, got, wounds)
		}
		for _, areaMM2 := range wounds.ExposedMM2 {
			sumMM2 += float64(areaMM2)
		}
	}
	if wholeMM2 := actor.Canvas().WoundedMM2(); sumMM2 < wholeMM2-1 || sumMM2 > wholeMM2+1 {
		t.Errorf("the zones hold %v mm² of %v", sumMM2, wholeMM2)
	}
	actor.Reset()
	if actor.Canvas().WoundedMM2() != 0 || actor.Canvas().BoneTexels() != 0 || actor.Digest() != fittedMannequin(t).Digest() {
		t.Error("a reset leaves wounds")
	}
}

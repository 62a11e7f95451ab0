package sim_test

import (
	"math"
	"testing"

	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

func fanRay(x float32) vec.Ray {
	return vec.Ray{Origin: vec.Vec3{Y: 1.2, Z: 1}, Direction: vec.Vec3{X: x, Z: -0.94}}
}

// heightOfCut measures the cut within a band of x.
func heightOfCut(points []vec.Vec3, from, to float32) float32 {
	low, high := float32(2), float32(0)
	for _, point := range points {
		if point.X >= from && point.X <= to {
			low, high = min(low, point.Y), max(high, point.Y)
		}
	}
	return max(high-low, 0)
}

func TestASlashCutsEveryLimbInItsWayOnce(t *testing.T) {
	for name, rays := range map[string][2]vec.Ray{
		"ends in the air": {fanRay(-0.4), fanRay(0.4)},
		"backhand":        {fanRay(0.4), fanRay(-0.4)},
		"parallel rays":   {fromFront(-0.5, 1.2), fromFront(0.5, 1.2)},
	} {
		t.Run(name, func(t *testing.T) {
			preset := withParts()
			preset.Flay.Unevenness = 0
			actor := must(sim.NewCharacter(preset, loadCase("two-limbs").Mesh, nil))
			knife := must(actor.Preset().Weapon("knife"))
			knife.RadiusMM = 8
			impact := actor.Slash(rays[0], rays[1], knife)
			once := must(sim.NewCharacter(preset, actor.Mesh(), nil)).Shoot(fromFront(0.1, 1.2), knife).DepthMM
			if !impact.Landed || math.Abs(float64(impact.DepthMM/once)-1) > 0.1 {
				t.Errorf("one cut is %g mm deep, and the slash gives %+v", once, impact)
			}
			for limb, axis := range []float32{-0.1, 0.1} {
				cut := woundedTexels(actor, limb)
				middle, left, right := heightOfCut(cut, axis-0.01, axis+0.01), heightOfCut(cut, -1, axis-0.055), heightOfCut(cut, axis+0.055, 1)
				if middle < 0.01 || min(left, right) == 0 || max(left, right) > 0.8*middle {
					t.Errorf("on limb %d the cut is %g, %g and %g m wide", limb, left, middle, right)
				}
				for _, point := range cut {
					if point.Z < -0.015 {
						t.Fatalf("limb %d is cut from behind, at %v", limb, point)
					}
				}
			}
		})
	}
}

func TestASlashEndsWhereItsRaysDo(t *testing.T) {
	actor := caseActor("two-limbs", nil)
	actor.Slash(fromFront(-0.1, 1.2), fromFront(0.1, 1.2), must(actor.Preset().Weapon("knife")))
	for limb := range 2 {
		cut := woundedTexels(actor, limb)
		if heightOfCut(cut, -0.08, 0.08) == 0 || heightOfCut(cut, -1, -0.11) > 0 || heightOfCut(cut, 0.11, 1) > 0 {
			t.Errorf("limb %d is not cut on its inner half alone", limb)
		}
	}
}

func TestASlashReportsItsDeepestCut(t *testing.T) {
	for _, x := range []float32{-0.1, 0.1} {
		actor := caseActor("two-limbs", nil)
		actor.Shoot(fromFront(x, 1.2), caseWeapon)
		impact := actor.Slash(fanRay(-0.4), fanRay(0.4), must(actor.Preset().Weapon("knife")))
		wound, _ := actor.LatestWound()
		if math.Abs(float64(impact.Position.X-x)) > 0.01 || wound.Position.Sub(impact.Position).Len() > 1e-4 {
			t.Errorf("with an old wound at x = %g, it reports %v and remembers %v", x, impact.Position, wound.Position)
		}
	}
}

func TestASlashCrossesAGapInOneCut(t *testing.T) {
	var areas [2]float64
	for i, name := range []string{"whole", "gap"} {
		actor := caseActor(name, nil)
		impact := actor.Slash(fromFront(-0.1, 1.2), fromFront(0.14, 1.2), must(actor.Preset().Weapon("knife")))
		areas[i] = actor.Canvas().WoundedMM2()
		if math.Abs(float64(impact.Position.X-0.02)) > 0.001 {
			t.Errorf("on %s its middle is at %v", name, impact.Position)
		}
	}
	if math.Abs(areas[1]/areas[0]-1) > 0.08 {
		t.Errorf("the areas are %.0f", areas)
	}
}

func TestGutsSpillFromTheMiddleOfTheCutThatOpensTheTorso(t *testing.T) {
	preset := withParts()
	preset.Viscera.AutoSpillDepthMM = 3
	regions := map[string]tissue.Region{"Limb0": tissue.Limb, "Limb2": tissue.Torso}
	actor := must(sim.NewCharacter(preset, loadCase("two-limbs").Mesh, regions))
	actor.Shoot(fromFront(-0.1, 1.2), caseWeapon)
	impact := actor.Slash(fromFront(-0.3, 1.2), fromFront(0.3, 1.2), must(preset.Weapon("knife")))
	middle := vec.Vec3{X: 0.1, Y: 1.2, Z: 0.06}
	if !impact.Spilled || impact.Region != tissue.Limb || impact.SpilledAt.Position.Sub(middle).Len() > 0.005 || actor.Guts().Len() == 0 {
		t.Errorf("the impact is %+v", impact)
	}
}

func TestASlashWithoutAPlaneOrANumberDoesNoHarm(t *testing.T) {
	actor := caseActor("two-limbs", map[string]mesh.Kind{"Limb0": mesh.Prop})
	nan := float32(math.NaN())
	away := vec.Ray{Origin: vec.Vec3{Y: 5}, Direction: vec.Vec3{Y: 1}}
	for _, other := range []vec.Ray{
		away, {Origin: away.Origin, Direction: away.Direction.Neg()}, {}, {Direction: vec.Vec3{X: nan}},
		{Origin: vec.Vec3{X: 3e38, Y: 3e38}, Direction: vec.Vec3{X: 1e-40}},
	} {
		if impact := actor.Slash(away, other, caseWeapon); impact.Landed {
			t.Errorf("towards %v: %+v", other, impact)
		}
	}
}

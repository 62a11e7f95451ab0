package sim_test

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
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
	const texel = 0.002
	return max(high-low+texel, 0)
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
				middle := heightOfCut(cut, axis-0.01, axis+0.01)
				left, right := heightOfCut(cut, -1, axis-0.055), heightOfCut(cut, axis+0.055, 1)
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

// However long a slash is, and whatever it runs over, the cut is where the blade went.
func TestALongSlashFollowsItsRays(t *testing.T) {
	preset := must(presets.Load("realistic"))
	knife := must(preset.Weapon("knife"))
	eye := vec.Vec3{Y: 1.2, Z: 2}
	for name, ends := range map[string][2]vec.Vec3{
		"head to foot":    {{Y: 1.9}, {X: 0.15}},
		"shoulder to hip": {{X: -0.4, Y: 1.6}, {X: 0.4, Y: 0.8}},
		"arm to arm":      {{X: -1.2, Y: 1.25}, {X: 1.2, Y: 1.25}},
	} {
		actor := must(sim.NewCharacter(preset, mannequin().Mesh, nil))
		from, to := ends[0].Sub(eye), ends[1].Sub(eye)
		actor.Slash(vec.Ray{Origin: eye, Direction: from}, vec.Ray{Origin: eye, Direction: to}, knife)
		cut, across := woundedTexels(actor, 0), from.Cross(to).UnitOr(vec.Vec3{})
		var stray float32
		for _, point := range cut {
			stray = max(stray, point.Sub(eye).Dot(across), -point.Sub(eye).Dot(across))
		}
		if stray*1000 > 2*knife.RadiusMM+4 {
			t.Errorf("%s: a cut of %g mm strays %.0f mm from the blade", name, knife.RadiusMM, stray*1000)
		}
		for i := range 100 {
			spot, landed := actor.Pick(vec.Ray{Origin: eye, Direction: from.Lerp(to, float32(i)/99)})
			if landed && !slices.ContainsFunc(cut, func(point vec.Vec3) bool { return point.Sub(spot.Position).Len() < 0.004 }) {
				t.Errorf("%s: there is no cut at %v", name, spot.Position)
			}
		}
	}
}

func TestSlashesOnRealCharactersCutWhatTheirRaysMeet(t *testing.T) {
	for _, file := range [][2]string{
		{"FLAYBENCH_MODELS", "kenney-character/character.glb"}, {"FLAYBENCH_MODELS", "Knight.glb"}, {"FLAYBENCH_MODELS", "robot.glb"},
		{"FLAYBENCH_MODELS", "lumberjack.glb"}, {"FLAYBENCH_CHARACTERS", "human-male.glb"},
	} {
		t.Run(file[1], func(t *testing.T) {
			if os.Getenv(file[0]) == "" || testing.Short() {
				t.Skip("needs " + file[0])
			}
			path := filepath.Join(os.Getenv(file[0]), file[1])
			_, high := must(model.Load(t.Context(), path, model.Options{})).Mesh.Bounds()
			body := must(model.Load(t.Context(), path, model.Options{Scale: 1.8 / high.Y})).Mesh
			random, met, uncut := rand.New(rand.NewPCG(1, 2)), 0, 0
			for range 20 {
				from, to := fromFront(-1, 1.8*random.Float32()), fromFront(1, 1.8*random.Float32())
				preset := withParts()
				preset.Flay.Garments.Layered = false // or the Knight's helmet would turn the knife
				actor := must(sim.NewCharacter(preset, body, nil))
				actor.Slash(from, to, must(actor.Preset().Weapon("knife")))
				depths, size := actor.Canvas().Depths(), float32(actor.Atlas().Size())
				for i := range 200 {
					ray := vec.Ray{Origin: from.Origin.Lerp(to.Origin, float32(i)/199), Direction: from.Direction}
					if probe := actor.Shoot(ray, presets.Weapon{}); probe.Landed && probe.Kind.Woundable() {
						met++
						if depths[int(probe.UV.Y*size)*int(size)+int(probe.UV.X*size)] == 0 {
							uncut++
						}
					}
				}
			}
			t.Logf("%d of %d rays land on no cut", uncut, met)
			if uncut*20 > met {
				t.Error("that is over 5%")
			}
		})
	}
}

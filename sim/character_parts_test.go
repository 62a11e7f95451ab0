package sim_test

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

var (
	caseShot   = vec.Ray{Origin: vec.Vec3{X: 0.005, Y: 1.21, Z: 2}, Direction: vec.Vec3{Z: -1}}
	caseWeapon = presets.Weapon{Wound: flay.Wound{RadiusMM: 30, DepthMM: 10}, MaskRadiusMM: 30}
)

func loadCase(name string) *model.Model {
	return must(model.Load(context.Background(), "model/testdata/cases/"+name+".gltf", model.Options{}))
}

// withParts is realistic, with an atlas that is quick to lay out.
func withParts() *presets.Preset {
	preset := must(presets.Load("realistic"))
	preset.Character.AtlasSize = 512
	return preset
}

func caseActor(name string, kinds map[string]mesh.Kind) *sim.Actor {
	return must(sim.NewCharacter(withParts(), must(loadCase(name).Mesh.WithKinds(kinds)), nil))
}

// woundedTexels returns where a part's wounded texels lie in the rest pose.
func woundedTexels(actor *sim.Actor, part int) (points []vec.Vec3) {
	atlas, depths := actor.Atlas(), actor.Canvas().Depths()
	for texel := range atlas.Size() * atlas.Size() {
		if atlas.AreaMM2(texel) == 0 || actor.Mesh().TrianglePart(atlas.Triangle(texel)) != part {
			continue
		}
		if depths[texel] > 0 {
			point, _ := atlas.Locate(texel)
			points = append(points, point)
		}
	}
	return points
}

func TestAwkwardModelsTakeTheWoundOfAPlainOne(t *testing.T) {
	control := caseActor("whole", nil)
	control.Shoot(caseShot, caseWeapon)
	want := control.Canvas().WoundedMM2()
	if math.Abs(want/(math.Pi*30*30)-1) > 0.08 {
		t.Errorf("the control's wound is %.0f mm²", want)
	}
	for _, name := range []string{"gap", "scaled-away", "cut-out", "glass", "outline-hull", "stacked-lods"} {
		t.Run(name, func(t *testing.T) {
			m := loadCase(name)
			actor := must(sim.NewCharacter(withParts(), m.Mesh, nil))
			if len(m.Clips) > 0 {
				if impact := actor.Shoot(caseShot, caseWeapon); impact.Landed {
					t.Errorf("the part is hit before it is shown: %+v", impact)
				}
				var pose mesh.Pose
				actor.Mesh().Animate(&m.Clips[0], 0, vec.Identity(), &pose)
				must(0, actor.SetPose(pose))
			}
			impact := actor.Shoot(caseShot, caseWeapon)
			if !impact.Landed || impact.Kind != mesh.Flesh || math.Abs(float64(impact.Position.Z)-0.15) > 0.001 {
				t.Errorf("the impact is %+v", impact)
			}
			if got := actor.Canvas().WoundedMM2(); math.Abs(got/want-1) > 0.08 {
				t.Errorf("the wound is %.0f mm², want %.0f", got, want)
			}
		})
	}
}

func TestACutOutStopsShotsWhereItIsSolid(t *testing.T) {
	actor, onCard := caseActor("cut-out", nil), 0
	for i := range 400 {
		spot, ok := actor.Pick(fromFront(float32(i%20)/50-0.19, float32(i/20)/50+1.01))
		if ok && spot.Position.Z > 0.2 {
			onCard++
		}
	}
	if onCard == 0 || onCard == 400 {
		t.Errorf("%d of 400 rays land on the card", onCard)
	}
}

func TestAWoundOnAShirtStaysOffTheBodyUnderItUnlessGarmentsAreLayered(t *testing.T) {
	preset := withParts()
	preset.Flay.Garments.Layered = false
	actor := must(sim.NewCharacter(preset, loadCase("sleeve").Mesh, nil))
	impact := actor.Shoot(fromFront(0, 1.49), caseWeapon)
	if impact.Kind != mesh.Cloth || impact.Part != 1 || len(woundedTexels(actor, 1)) == 0 || len(woundedTexels(actor, 0)) > 0 {
		t.Errorf("the impact is %+v, and %d texels of the body are wounded", impact, len(woundedTexels(actor, 0)))
	}
}

func TestAPropStopsABlowAndComesToNoHarm(t *testing.T) {
	actor := caseActor("sleeve", map[string]mesh.Kind{"Shirt": mesh.Prop})
	intact := actor.Digest()
	for _, impact := range []sim.Impact{
		actor.Shoot(caseShot, must(actor.Preset().Weapon("rifle"))),
		actor.Slash(fromFront(-0.1, 1.2), fromFront(0.1, 1.2), caseWeapon),
	} {
		if !impact.Landed || impact.Kind != mesh.Prop || impact.DepthMM != 0 || impact.Position.Z < 0.155 {
			t.Errorf("the impact is %+v", impact)
		}
	}
	if _, wounded := actor.LatestWound(); wounded || actor.Digest() != intact {
		t.Error("the blows left a mark")
	}
	atlas := actor.Atlas()
	for texel := range atlas.Size() * atlas.Size() {
		if triangle := atlas.Triangle(texel); triangle >= 0 && actor.Mesh().TriangleKind(triangle) == mesh.Prop {
			t.Fatalf("the prop has texel %d", texel)
		}
	}
}

func TestAtlasVersion1KnowsNoKinds(t *testing.T) {
	preset := withParts()
	preset.Character.AtlasVersion = 1
	actor := must(sim.NewCharacter(preset, loadCase("glass").Mesh, nil))
	if impact := actor.Shoot(caseShot, caseWeapon); impact.Kind != mesh.Flesh || impact.Position.Z < 0.199 || impact.DepthMM == 0 {
		t.Errorf("the impact is %+v", impact)
	}
	if err := actor.SetPartKind(1, mesh.Hidden); err == nil || !strings.Contains(err.Error(), "atlas_version") {
		t.Errorf("hiding a part gives %v", err)
	}
}

func TestPartsAreHiddenOnALivingActorAndSavedWithIt(t *testing.T) {
	actor := caseActor("sleeve", nil)
	dressed := must(actor.MarshalBinary())
	must(0, actor.SetPartKind(1, mesh.Hidden))
	if impact := actor.Shoot(caseShot, caseWeapon); impact.Kind != mesh.Flesh || impact.Part != 0 {
		t.Errorf("with the shirt off the impact is %+v", impact)
	}

	restored := caseActor("sleeve", nil)
	must(0, restored.UnmarshalBinary(must(actor.MarshalBinary())))
	if restored.PartKind(1) != mesh.Hidden || restored.Digest() != actor.Digest() {
		t.Errorf("the restored shirt is %s", restored.PartKind(1))
	}
	must(0, restored.UnmarshalBinary(dressed))
	if restored.PartKind(1) != mesh.Cloth {
		t.Errorf("after a rollback the shirt is %s", restored.PartKind(1))
	}
	must(0, restored.SetPartKind(1, mesh.Prop))
	must(0, restored.SetPartKind(1, mesh.Cloth))
	if !slices.Equal(must(restored.MarshalBinary()), dressed) {
		t.Error("a kind that is changed back leaves a trace")
	}
	if caseActor("sleeve", map[string]mesh.Kind{"Shirt": mesh.Passable}).UnmarshalBinary(dressed) == nil {
		t.Error("an actor with another atlas takes the save")
	}
}

func TestKindsThatAnActorCannotTakeAreRefused(t *testing.T) {
	actor := caseActor("glass", nil)
	for cause, err := range map[string]error{
		"no room in the atlas": actor.SetPartKind(1, mesh.Armor),
		"no part 2":            actor.SetPartKind(2, mesh.Hidden),
		"no kind 6":            actor.SetPartKind(0, mesh.KindCount),
	} {
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

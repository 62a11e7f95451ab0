package sim_test

import (
	"context"
	"image"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var mannequin = sync.OnceValue(func() *model.Model {
	return must(model.Load(context.Background(), model.Mannequin, model.Options{}))
})

// small is the human preset with textures that are quick to make.
func small() *presets.Preset {
	preset := must(presets.Load("human"))
	preset.Flay.CanvasSize, preset.Character.AtlasSize = 48, 192
	return preset
}

func newSlab() *sim.Actor      { return must(sim.NewSlab(small(), tissue.Torso)) }
func newCharacter() *sim.Actor { return must(sim.NewCharacter(small(), mannequin().Mesh, nil)) }

// fromFront is a ray that meets both the slab and the mannequin's chest at (0, 1.4).
func fromFront(x, y float32) vec.Ray {
	return vec.Ray{Origin: vec.Vec3{X: x, Y: y, Z: 3}, Direction: vec.Vec3{Z: -1}}
}

// fight drives an actor through ticks of walking, shots and one spill.
type fight struct{ pose mesh.Pose }

func (f *fight) before(actor *sim.Actor) {
	tick := actor.Tick()
	if tick%10 == 0 {
		weapon := must(actor.Preset().Weapon([...]string{"rifle", "shotgun", "club", "knife"}[tick/10%4]))
		impact := actor.Shoot(fromFront(float32(tick%7)/128, 1.4), weapon)
		if tick == 10 {
			actor.Spill(impact.Spill(2, 7))
		}
	}
	if actor.Mesh() != nil {
		actor.Mesh().Animate(must(mannequin().Clip("walk")), float32(tick+1)/sim.TicksPerSecond, vec.Identity(), &f.pose)
		must(0, actor.SetPose(f.pose))
	}
}

func (f *fight) run(actor *sim.Actor, ticks int) *sim.Actor {
	for range ticks {
		f.before(actor)
		actor.Step()
	}
	return actor
}

func TestBoneIsAnnouncedOncePerRegion(t *testing.T) {
	actor := newCharacter()
	deep := presets.Weapon{}
	deep.RadiusMM, deep.DepthMM = 25, 200
	var regions []tissue.Region
	for _, ray := range []vec.Ray{fromFront(0, 1.3), fromFront(0, 1.1), fromFront(0, 1.72), fromFront(0.1, 0.7), fromFront(-0.1, 0.7)} {
		impact := actor.Shoot(ray, deep)
		actor.Step()
		for _, event := range actor.Events() {
			regions = append(regions, event.Region)
			if event.Kind != sim.BoneExposed || event.Position.Sub(impact.Position).Len() > 0.04 || event.Normal.Z <= 0 ||
				actor.JointRegions()[event.Joint] != event.Region {
				t.Errorf("%+v announced %+v", impact, event)
			}
		}
	}
	if !slices.Equal(regions, []tissue.Region{tissue.Torso, tissue.Head, tissue.Limb}) {
		t.Errorf("bone was announced in %v", regions)
	}
}

func TestDeepTorsoWoundSpillsOnce(t *testing.T) {
	preset := small()
	preset.Viscera.AutoSpillDepthMM, preset.Viscera.AutoSpillCount = 20, 3
	for region, want := range map[tissue.Region]int{tissue.Torso: 3, tissue.Limb: 0} {
		actor := must(sim.NewSlab(preset, region))
		for range 5 {
			impact := actor.Dig(vec.Vec2{X: 0.5, Y: 0.5}, 0.2, 8)
			if impact.DepthMM < 20 && actor.Guts().Len() > 0 {
				t.Errorf("it spilled at %g mm", impact.DepthMM)
			}
		}
		if actor.Guts().Len() != want {
			t.Errorf("the %s let out %d strands", region, actor.Guts().Len())
		}
	}
}

func TestRifleLeavesAnExitWound(t *testing.T) {
	actor := newCharacter()
	actor.Shoot(fromFront(0, 1.3), must(actor.Preset().Weapon("rifle")))
	masks := actor.Masks().Masks()
	if len(masks) != 2 || masks[0].Center.Z <= masks[1].Center.Z || masks[0].Radius >= masks[1].Radius {
		t.Errorf("the masks are %+v", masks)
	}
}

func TestCharacterWithoutAnAtlasTakesMasks(t *testing.T) {
	preset := small()
	preset.Character.AtlasSize = 0
	actor := must(sim.NewCharacter(preset, mannequin().Mesh, nil))
	intact := actor.Digest()
	new(fight).run(actor, 5)
	if actor.Canvas() != nil || len(actor.Masks().Masks()) == 0 || actor.Digest() == intact {
		t.Error("the shot should leave masks and nothing else")
	}
	if dirty := actor.Canvas().Upload(nil); len(dirty) > 0 {
		t.Errorf("a game's loop would upload %v", dirty)
	}
}

func TestNonsenseChangesNothing(t *testing.T) {
	nan := float32(math.NaN())
	for _, actor := range []*sim.Actor{newSlab(), newCharacter()} {
		intact, pistol := actor.Digest(), must(actor.Preset().Weapon("pistol"))
		for _, ray := range []vec.Ray{{}, fromFront(nan, 1.4), fromFront(50, 1.4), {Origin: vec.Vec3{Y: 1.4, Z: 3}, Direction: vec.Vec3{Z: 1}}} {
			if actor.Shoot(ray, pistol).Landed || actor.Slash(ray, ray, pistol).Landed {
				t.Errorf("%v landed", ray)
			}
		}
		broken, invalid := mannequin().Mesh.RestPose(), small()
		broken.Joints[1].Origin.X, invalid.Viscera.Gravity = nan, nan
		if actor.SetPose(broken) == nil || actor.SetPose(mesh.Pose{}) == nil || actor.Retune(invalid) == nil {
			t.Error("nonsense was accepted")
		}
		if actor.Hit(vec.Vec2{X: nan}, pistol).Landed || actor.Digest() != intact {
			t.Error("the actor changed")
		}
	}
}

func TestRetuneKeepsWhatWoundsWereMeasuredBy(t *testing.T) {
	actor, tuned := newSlab(), small()
	tuned.Layers[tissue.Torso][tissue.Fat], tuned.Viscera.Gravity, tuned.Flay.SkinRoughness = 1, 2, 0.125
	must(0, actor.Retune(tuned))
	if actor.Preset().Layers != small().Layers || actor.Guts().Settings().Gravity != 2 || actor.Canvas().Settings().SkinRoughness != 0.125 {
		t.Errorf("the preset in force is %+v", actor.Preset())
	}
}

func TestCrowdGivesTheResultOfSteppingAlone(t *testing.T) {
	actors := []*sim.Actor{newSlab(), newCharacter(), must(sim.NewSlab(presets.Default(), tissue.Limb))}
	alone := []*sim.Actor{newSlab(), newCharacter(), must(sim.NewSlab(presets.Default(), tissue.Limb))}
	var crowd sim.Crowd
	var f fight
	for range 70 {
		for i := range actors {
			f.before(actors[i])
			f.run(alone[i], 1)
		}
		crowd.Step(actors...)
		for i, actor := range actors {
			if actor.Digest() != alone[i].Digest() || !slices.Equal(actor.Events(), alone[i].Events()) {
				t.Fatalf("actor %d differs after %d ticks", i, actor.Tick())
			}
		}
	}
}

func TestWarmTickAllocatesNothing(t *testing.T) {
	for name, actor := range map[string]*sim.Actor{"slab": newSlab(), "character": newCharacter()} {
		var f fight
		var dirty []image.Rectangle
		fourBlows := func() {
			for range 40 {
				dirty = f.run(actor, 1).Canvas().Upload(dirty[:0])
				actor.Digest()
			}
		}
		for range 7 {
			fourBlows()
		}
		allocations := testing.AllocsPerRun(2, fourBlows)
		if allocations > 0 {
			t.Errorf("the %s makes %g allocations", name, allocations)
		}
	}
}

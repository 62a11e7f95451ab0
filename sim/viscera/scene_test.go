package viscera

import (
	"runtime"
	"testing"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

func TestDampingPerSecondIgnoresSubsteps(t *testing.T) {
	fall := func(substeps int) float32 {
		settings := DefaultSettings()
		settings.Substeps, settings.DampingPerSecond, settings.FloorY = substeps, 4, -100
		scene := NewScene(settings)
		scene.AddStrand(vec.Vec3{}, vec.Vec3{X: 1}, 2, 0.04, 0.01)
		return -run(scene, 30).Strand(0).Nodes()[0].Y
	}
	if few, many := fall(2), fall(12); exact.Abs(few/many-1) > 0.03 {
		t.Errorf("it fell %g m with 2 substeps, and %g m with 12", few, many)
	}
}

func TestJointDragsStrandsUntilTheyTearLoose(t *testing.T) {
	settings := wet()
	settings.HangSeconds = 2
	scene, joint := NewScene(settings), vec.Identity()
	scene.Spill(Spill{Origin: wound, Direction: vec.Vec3{Z: 1}, Count: 2, Attached: true, JointTransform: joint})
	walk := func(ticks int) (behind float32) {
		for range ticks {
			joint.Origin.X += 0.02
			scene.SetBody([]vec.Affine{joint}, nil)
			scene.Step()
		}
		return joint.Origin.X - scene.Strand(0).Nodes()[0].X
	}
	if behind := walk(100); behind > 0.1 {
		t.Errorf("the root is %g m behind the wound", behind)
	}
	if behind, stats := walk(140), scene.Stats(); behind < 1 || stats.LinksTorn != stats.Links {
		t.Errorf("the root is %g m behind the wound, with %+v", behind, stats)
	}
}

func TestCutsAreAnnouncedOnce(t *testing.T) {
	settings := DefaultSettings()
	settings.TearStrain = 100
	scene := spilled(settings, 2)
	scene.CutSegment(1, 5)
	scene.CutLink(0, 2)
	tears := run(scene, 1).Tears()
	if len(tears) != 2 || !tears[0].Link || tears[0].Index != 2 || tears[1].Strand != 1 || tears[1].Index != 5 {
		t.Errorf("the tears are %+v", tears)
	}
	if tears := run(scene, 1).Tears(); len(tears) != 0 {
		t.Errorf("%+v were announced again", tears)
	}
}

func TestGrabLiftsANodeOffASleepingPile(t *testing.T) {
	scene := run(spilled(wet(), 1), 480)
	if !scene.Asleep() {
		t.Fatal("the pile is awake")
	}
	hand := vec.Vec3{X: 0.3, Y: 1}
	scene.Grab(0, 10, hand)
	if node := run(scene, 90).Strand(0).Nodes()[10]; node.Sub(hand).Len() > 0.02 {
		t.Errorf("the node is at %v", node)
	}
	scene.Release()
	if top := highest(run(scene, 120)); top > 0.2 {
		t.Errorf("let go, it stays %g m up", top)
	}
}

func TestStepAllocatesNothing(t *testing.T) {
	var batch Batch
	for name, settings := range map[string]Settings{"reference": DefaultSettings(), "everything": wet()} {
		settings.HangSeconds, settings.RestSpeed = 0, 0
		scene := spilled(settings, 3)
		scene.SetBody(nil, standingBody())
		run(scene, 150)
		if allocations := testing.AllocsPerRun(10, func() { scene.Step(); batch.Step(scene) }); allocations > 0 {
			t.Errorf("%s: %g allocations", name, allocations)
		}
	}
}

func TestCoresChangeNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var states []string
	for _, cores := range []int{1, 5} {
		runtime.GOMAXPROCS(cores)
		scenes := []*Scene{spilled(DefaultSettings(), 200), spilled(wet(), 8), spilled(wet(), 8)}
		var batch Batch
		for range 10 {
			batch.Step(scenes...)
		}
		states = append(states, string(saved(scenes[0]))+string(saved(scenes[1]))+string(saved(scenes[2])))
	}
	if states[0] != states[1] {
		t.Error("five cores gave another result than one")
	}
}

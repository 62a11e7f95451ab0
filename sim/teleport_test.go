package sim_test

import (
	"bytes"
	"math"
	"testing"

	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera"
)

// gutted returns a character with strands that hang for good.
func gutted() *sim.Actor {
	preset := small()
	preset.Viscera.HangSeconds = 0
	actor := must(sim.NewCharacter(preset, mannequin().Mesh, nil))
	belly, _ := actor.Pick(fromFront(0, 1.1))
	actor.Spill(belly.Spill(2, 3))
	return stepped(actor, 120)
}

func stepped(actor *sim.Actor, ticks int) *sim.Actor {
	for range ticks {
		actor.Step()
	}
	return actor
}

func placedBy(root vec.Affine) (pose mesh.Pose) {
	mannequin().Mesh.Animate(nil, 0, root, &pose)
	return pose
}

// travelled returns a character that has jumped to a far, sloping patch of ground.
func travelled() *sim.Actor {
	actor, far := gutted(), vec.Vec3{X: 5000, Y: -9}
	must(0, actor.Teleport(placedBy(mesh.Placement{Position: far, YawDegrees: 170}.Transform())))
	corner := far.Sub(vec.Vec3{X: 1, Z: 1})
	must(0, actor.SetGround(viscera.Ground{Point: corner, Heights: []float32{0, 0.2, 0, 0.2}, Columns: 2, Spacing: 2}))
	return stepped(actor, 5)
}

func TestRespawnInAnotherPostureTearsNothing(t *testing.T) {
	onItsBack := vec.Affine{X: vec.Vec3{X: 1}, Y: vec.Vec3{Z: -1}, Z: vec.Vec3{Y: 1}, Origin: vec.Vec3{X: 30, Y: 0.12}}
	onItsSide := vec.Affine{X: vec.Vec3{Y: 1}, Y: vec.Vec3{X: -1}, Z: vec.Vec3{Z: 1}, Origin: vec.Vec3{Z: -70, Y: 0.2}}
	actor, unannounced := gutted(), gutted()
	before := actor.Guts().Stats()
	for _, root := range []vec.Affine{onItsBack, onItsSide} {
		must(0, actor.Teleport(placedBy(root)))
		must(0, unannounced.SetPose(placedBy(root)))
		after := stepped(actor, 10).Guts().Stats()
		if after.LinksTorn > before.LinksTorn || after.SegmentsTorn > 0 {
			t.Errorf("%+v became %+v", before, after)
		}
	}
	if dragged := stepped(unannounced, 10).Guts().Stats(); dragged.LinksTorn == before.LinksTorn {
		t.Error("a jump that is no teleport should tear")
	}
}

func TestGroundAndOriginAreSavedAndForgotten(t *testing.T) {
	original, restored := travelled(), gutted()
	atHome := must(restored.MarshalBinary())
	must(0, restored.UnmarshalBinary(must(original.MarshalBinary())))
	if stepped(original, 60).Digest() != stepped(restored, 60).Digest() {
		t.Error("the restored actor went another way")
	}
	must(0, restored.UnmarshalBinary(atHome))
	if !bytes.Equal(must(restored.MarshalBinary()), atHome) || atHome[len("FLAYACTR")] != 1 {
		t.Error("an actor that never left is not saved as version 1, or keeps something of the journey")
	}
}

func TestWarmTickOnGroundAllocatesNothing(t *testing.T) {
	actor := stepped(travelled(), 20)
	ground := viscera.Ground{Point: vec.Vec3{X: 4999, Y: -9, Z: -1}, Heights: make([]float32, 4), Columns: 2, Spacing: 2}
	tick := func() {
		ground.Point.Y += 0.001
		must(0, actor.SetGround(ground))
		actor.Step()
	}
	if allocations := testing.AllocsPerRun(20, tick); allocations > 0 {
		t.Errorf("a tick makes %g allocations", allocations)
	}
}

func TestSpillFromNowhereDoesNothing(t *testing.T) {
	for _, actor := range []*sim.Actor{newSlab(), newCharacter()} {
		before := must(actor.MarshalBinary())
		for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
			actor.Spill(viscera.Spill{Origin: vec.Vec3{Y: float32(bad)}, Count: 1})
		}
		if !bytes.Equal(must(actor.MarshalBinary()), before) {
			t.Error("the actor changed")
		}
		actor.Spill(viscera.Spill{Origin: vec.Vec3{Y: math.MaxFloat32}, Count: 1}) // too far to measure, but a number
		if actor.Guts().Len() != 1 {
			t.Error("a finite spill was dropped")
		}
	}
}

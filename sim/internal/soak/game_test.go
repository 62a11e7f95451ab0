package soak

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera"
)

// meddle now and then makes one of the calls that a game can, and a script can't.
// They follow from the tick, so that a restored actor gets them again. A refusal changes nothing.
func meddle(actor *sim.Actor, seed uint64) {
	d := dice{rand.New(rand.NewPCG(seed, uint64(actor.Tick())))}
	near := d.vector(0.5)
	if joints := actor.Pose().Joints; len(joints) > 0 {
		near = near.Add(pick(d, joints...).Origin)
	}
	switch d.IntN(30) {
	case 0:
		_ = actor.SetGround(viscera.Ground{Point: near, Normal: d.vector(1).Add(vec.Vec3{Y: 1})})
	case 1:
		heights := []float32{d.Float32(), d.Float32(), d.Float32(), d.Float32(), d.Float32(), d.Float32()}
		_ = actor.SetGround(viscera.Ground{Point: near.Sub(vec.Vec3{X: 1, Y: 1, Z: 1}), Heights: heights, Columns: 3, Spacing: 1})
	case 2:
		actor.SetColliders([]vec.Capsule{{A: near, B: near.Add(d.vector(0.3)), Radius: 0.3 * d.Float32()}})
	case 3, 4:
		transform := vec.Identity()
		transform.Origin = near
		_ = actor.PlacePiece(d.IntN(2), transform)
	case 5:
		if body := actor.Mesh(); body != nil {
			_ = actor.SetPartKind(d.IntN(len(body.Parts())), mesh.Kind(d.IntN(int(mesh.KindCount))))
		}
	case 6, 7:
		// This is the one way to strike a piece where it lies.
		if pieces := actor.Pieces(); len(pieces) > 0 {
			piece, direction := pick(d, pieces...), d.vector(1)
			ray := vec.Ray{Origin: piece.Transform.Point(piece.Center).Sub(direction), Direction: direction}
			actor.Shoot(ray, must(actor.Preset().Weapon(pick(d, actor.Preset().WeaponNames()...))))
		}
	}
}

// retuneLive changes the preset of a living actor, whose draw list must keep up, and then changes it back.
func (f *fight) retuneLive() error {
	preset := f.scene.Preset.Clone()
	changes := []string{f.slide(preset), f.slide(preset), f.slide(preset)}
	must(0, f.actor.Retune(preset))
	f.actor.Step()
	if err := checkNumbers(f.actor); err != nil {
		return fmt.Errorf("after changes of %v: %w", changes, err)
	}
	if f.eye != nil {
		if err := f.eye.see(f.actor).compare(new(eye).see(f.actor)); err != nil {
			return fmt.Errorf("after changes of %v: %w", changes, err)
		}
	}
	saved := must(f.actor.MarshalBinary())
	if err := errors.Join(f.actor.UnmarshalBinary(saved), f.actor.Retune(f.scene.Preset)); err != nil {
		return fmt.Errorf("after changes of %v: %w", changes, err)
	}
	return nil
}

func TestFacesFollowAChangeOfKindUnderAnyPreset(t *testing.T) {
	preset := lightPreset().Clone()
	preset.Flay.Garments.Layered = false
	actor, e := must(sim.NewCharacter(preset, dummy().Mesh, nil)), new(eye)
	must(0, actor.Sever(must(actor.Aim(mesh.Aim{At: "Spine", Along: 0.5})), false))
	before := e.see(actor)
	must(0, actor.SetPartKind(0, mesh.Passable))
	fresh := new(eye).see(actor)
	if fresh.compare(before) == nil {
		t.Fatal("the kind makes no difference to the faces")
	}
	if err := e.see(actor).compare(fresh); err != nil {
		t.Error(err)
	}
}

func TestBakedTexturesFollowAChangeOfKindAndItsUndoing(t *testing.T) {
	const shirt = 1
	preset := lightPreset().Clone()
	preset.Flay.PerPixel, preset.Character.AtlasSize = false, 128
	actor, loaded := must(sim.NewCharacter(preset, dummy().Mesh, nil)), must(sim.NewCharacter(preset, dummy().Mesh, nil))
	use(actor, "shotgun")
	saved, asCloth := must(actor.MarshalBinary()), slices.Clone(actor.Canvas().Albedo().Pix)
	must(0, actor.SetPartKind(shirt, mesh.Flesh))
	must(0, loaded.UnmarshalBinary(must(actor.MarshalBinary())))
	if asFlesh := loaded.Canvas().Albedo().Pix; slices.Equal(asFlesh, asCloth) || !slices.Equal(actor.Canvas().Albedo().Pix, asFlesh) {
		t.Error("the shirt is not shaded as flesh")
	}
	must(0, actor.UnmarshalBinary(saved))
	if !slices.Equal(actor.Canvas().Albedo().Pix, asCloth) {
		t.Error("the shirt is not shaded as cloth again")
	}
}

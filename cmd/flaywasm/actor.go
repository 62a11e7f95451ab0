package main

import (
	"fmt"
	"unsafe"

	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera"
)

// pose reads the request's floats: the root's transform, those of the bones, and the weights of the morphs.
func pose(a *bind.Actor, r struct {
	Skeleton bind.Handle
	Bones    int
	Jump     bool
}) any {
	const floatsPerTransform = 12
	count := 1 + bind.InRange("bones", r.Bones, 0, len(floats)/floatsPerTransform-1)
	transforms := unsafe.Slice((*vec.Affine)(unsafe.Pointer(&floats[0])), count)
	if r.Jump {
		a.ExpectJump()
	}
	a.PoseBones(bind.Find[bind.Skeleton](r.Skeleton, "skeleton"), transforms[0], transforms[1:], floats[floatsPerTransform*count:])
	return nil
}

type event struct {
	Type string `json:"type"`
	spot
	Region string `json:"region"`
	Piece  *int   `json:"piece,omitzero"`
}

// advance returns the events of each actor.
func advance(r struct {
	Actors  []bind.Handle
	Seconds float64
}) any {
	bind.Advance(r.Actors, r.Seconds)
	events := make([][]event, len(r.Actors))
	for i, handle := range r.Actors {
		a := bind.Borrow(handle)
		for _, e := range a.Events() {
			told := event{Type: e.Kind.String(), spot: spotOf(e.Spot), Region: e.Region.String()}
			if e.Kind == sim.Severed {
				told.Piece = &e.Index
			}
			events[i] = append(events[i], told)
		}
		a.Return()
	}
	return events
}

func spill(a *bind.Actor, r struct {
	Count int
	Seed  uint32
}) any {
	a.SpillAtWound(viscera.Spill{Count: r.Count, Seed: a.Preset().Viscera.Seed + r.Seed})
	return nil
}

func tune(a *bind.Actor, r struct{ Preset bind.Handle }) any { return a.Tune(presetOf(r.Preset)) }

func reset(a *bind.Actor, _ struct{}) any {
	a.Reset()
	return nil
}

func status(a *bind.Actor, _ struct{}) any {
	var s struct {
		Tick   int      `json:"tick"`
		Digest string   `json:"digest"`
		Kinds  []string `json:"kinds"`
	}
	s.Tick, s.Digest = a.Tick(), fmt.Sprintf("%016x", a.Digest())
	if a.Mesh() != nil {
		for part := range a.Mesh().Parts() {
			s.Kinds = append(s.Kinds, a.PartKind(part).String())
		}
	}
	return s
}

func setGround(a *bind.Actor, ground viscera.Ground) any {
	bind.Check(bind.BadArgument, a.SetGround(ground))
	return nil
}

// setParts changes the kind of the parts that match a pattern, or whether their wounds are holes.
func setParts(a *bind.Actor, r struct {
	Pattern string
	Kind    *string
	Holes   *bool
}) any {
	parts := bind.FindParts(a.Character(), r.Pattern)
	if len(parts) == 0 {
		bind.Fail(bind.BadArgument, "%q matches the node, mesh or material of no part", r.Pattern)
	}
	for _, part := range parts {
		if r.Holes != nil {
			a.SetHoles(int(part), *r.Holes)
		}
		if r.Kind != nil {
			kind, err := mesh.ParseKind(*r.Kind)
			bind.Check(bind.BadArgument, err)
			bind.Check(bind.BadArgument, a.SetPartKind(int(part), kind))
		}
	}
	return nil
}

type spot struct {
	Point  [3]float32 `json:"point"`
	Normal [3]float32 `json:"normal"`
}

func spotOf(s sim.Spot) spot { return spot{triple(s.Position), triple(s.Normal)} }

func triple(v vec.Vec3) [3]float32 { return [3]float32{v.X, v.Y, v.Z} }

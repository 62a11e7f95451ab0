package main

import (
	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// weapon is one of the preset's or, without a name, a round crater.
type weapon struct {
	Name              string
	RadiusMM, DepthMM float32
}

func (w weapon) of(a *bind.Actor) bind.Weapon { return a.Weapon(w.Name, w.RadiusMM, w.DepthMM) }

// impactOf returns nil for a miss.
func impactOf(i sim.Impact) any {
	if !i.Landed {
		return nil
	}
	var piece *int
	var push *[3]float32
	if i.OnPiece {
		piece, push = new(i.Piece), new(triple(i.Push))
	}
	return struct {
		spot
		Kind         string      `json:"kind"`
		Region       string      `json:"region"`
		DeepestLayer string      `json:"deepestLayer"`
		DepthMM      float32     `json:"depthMM"`
		BoneReached  bool        `json:"boneReached"`
		Spilled      bool        `json:"spilled"`
		Piece        *int        `json:"piece,omitzero"`
		Push         *[3]float32 `json:"push,omitzero"`
	}{spotOf(i.Spot), i.Kind.String(), i.Region.String(), i.DeepestLayer.String(), i.DepthMM, i.BoneReached, i.Spilled, piece, push}
}

func shoot(a *bind.Actor, r struct {
	Ray    vec.Ray
	Weapon weapon
}) any {
	return impactOf(a.Shoot(r.Ray, r.Weapon.of(a)))
}

func slash(a *bind.Actor, r struct {
	From, To vec.Ray
	Weapon   weapon
}) any {
	return impactOf(a.Slash(r.From, r.To, r.Weapon.of(a)))
}

func strike(a *bind.Actor, r struct {
	Aim    mesh.Aim
	Weapon weapon
}) any {
	blow, lands := a.AimOrMiss(r.Aim)
	if !lands {
		return nil
	}
	return impactOf(a.Strike(blow, r.Weapon.of(a)))
}

func pick(a *bind.Actor, ray vec.Ray) any {
	found, lands := a.Pick(ray)
	if !lands {
		return nil
	}
	return spotOf(found)
}

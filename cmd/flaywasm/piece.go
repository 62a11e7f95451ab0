package main

import (
	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

func sever(a *bind.Actor, r struct {
	Aim  mesh.Aim
	Torn bool
}) any {
	blow, err := a.Aim(r.Aim)
	bind.Check(bind.BadArgument, err)
	return a.Sever(blow, r.Torn)
}

func piece(a *bind.Actor, r struct{ Index int }) any {
	p := a.Piece(r.Index)
	reply := struct {
		MassKG    float32       `json:"massKG"`
		Joints    []string      `json:"joints"`
		Hull      [][3]float32  `json:"hull"`
		Center    [3]float32    `json:"center"`
		Transform [4][3]float32 `json:"transform"`
		Velocity  [3]float32    `json:"velocity"`
		Spin      [3]float32    `json:"spin"`
		AtRest    bool          `json:"atRest"`
	}{MassKG: p.MassKG, Center: triple(p.Center), Velocity: triple(p.Velocity), Spin: triple(p.Spin), AtRest: p.AtRest}
	reply.Transform = [4][3]float32{triple(p.Transform.X), triple(p.Transform.Y), triple(p.Transform.Z), triple(p.Transform.Origin)}
	for _, joint := range p.Joints {
		reply.Joints = append(reply.Joints, a.Mesh().Geometry().Joints[joint].Name)
	}
	for _, corner := range p.Hull {
		reply.Hull = append(reply.Hull, triple(corner))
	}
	return reply
}

func placePiece(a *bind.Actor, r struct {
	Index     int
	Transform vec.Affine
}) any {
	bind.Check(bind.BadArgument, a.PlacePiece(r.Index, r.Transform))
	return nil
}

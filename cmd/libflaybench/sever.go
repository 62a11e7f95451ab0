package main

// #include "bridge.h"
import "C"

import (
	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/sim/vec"
)

//export flay_actor_sever
func flay_actor_sever(actor C.flay_actor, blow C.const_void_array, size C.size_t, torn C.bool, piece *C.int32_t) C.flay_status {
	return withActor(actor, func(a *bind.Actor) {
		index := a.SeverBytes(list[byte](blow, size, "blow"), bool(torn))
		if piece != nil {
			*piece = C.int32_t(index)
		}
	})
}

//export flay_actor_pieces
func flay_actor_pieces(actor C.flay_actor, pieces C.flay_piece_array, capacity C.size_t, count *C.size_t) C.flay_status {
	return withActor(actor, func(a *bind.Actor) {
		var items []C.flay_piece
		for _, p := range a.Pieces() {
			items = append(items, C.flay_piece{
				parent: C.int32_t(p.Parent), joint: C.int32_t(p.Joint), tick: C.int64_t(p.Tick),
				mass_kg: C.float(p.MassKG), center: as[C.flay_vec3](p.Center), transform: as[C.flay_transform](p.Transform),
				velocity: as[C.flay_vec3](p.Velocity), spin: as[C.flay_vec3](p.Spin),
				torn: C.bool(p.Torn), at_rest: C.bool(p.AtRest), placed: C.bool(p.Placed),
			})
		}
		giveSized(items, pieces, capacity, count)
	})
}

//export flay_actor_piece_hull
func flay_actor_piece_hull(
	actor C.flay_actor, piece C.int32_t, points C.flay_vec3_array, capacity C.size_t, count *C.size_t,
) C.flay_status {
	return withActor(actor, func(a *bind.Actor) { give(a.Piece(int(piece)).Hull, points, capacity, count) })
}

//export flay_actor_piece_joints
func flay_actor_piece_joints(
	actor C.flay_actor, piece C.int32_t, joints C.int32_t_array, capacity C.size_t, count *C.size_t,
) C.flay_status {
	return withActor(actor, func(a *bind.Actor) {
		own := a.Piece(int(piece)).Joints
		out := room[int32](len(own), joints, capacity, count)
		for i := range out {
			out[i] = int32(own[i])
		}
	})
}

//export flay_actor_piece_blow
func flay_actor_piece_blow(actor C.flay_actor, piece C.int32_t, bytes C.void_array, capacity C.size_t, count *C.size_t) C.flay_status {
	return withActor(actor, func(a *bind.Actor) { give(a.BlowBytes(a.Piece(int(piece)).Blow, true), bytes, capacity, count) })
}

//export flay_actor_struck_piece
func flay_actor_struck_piece(actor C.flay_actor, piece *C.int32_t, push *C.flay_vec3) C.flay_status {
	return withActor(actor, func(a *bind.Actor) {
		piece, push = need(piece, "piece"), need(push, "push")
		*piece, *push = -1, as[C.flay_vec3](a.LatestImpact.Push)
		if a.LatestImpact.OnPiece {
			*piece = C.int32_t(a.LatestImpact.Piece)
		}
	})
}

//export flay_actor_place_piece
func flay_actor_place_piece(actor C.flay_actor, piece C.int32_t, transform *C.const_transform) C.flay_status {
	return withActor(actor, func(a *bind.Actor) {
		bind.Check(bind.BadArgument, a.PlacePiece(int(piece), as[vec.Affine](*need(transform, "transform"))))
	})
}

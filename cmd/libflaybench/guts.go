package main

// #include "bridge.h"
import "C"

import (
	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera"
)

//export flay_actor_spill
func flay_actor_spill(actor C.flay_actor, given *C.const_spill) C.flay_status {
	return withActor(actor, func(a *bind.Actor) {
		need(given, "spill")
		spill := viscera.Spill{
			Origin: as[vec.Vec3](given.origin), Direction: as[vec.Vec3](given.direction),
			Count: bind.InRange("count", given.count, 0, viscera.MaxSceneStrands), Seed: uint32(given.seed),
		}
		for _, spacing := range list[int32](arrayIn(&given.anchor_every), given.anchor_count, "anchor_every") {
			spill.AnchorEvery = append(spill.AnchorEvery, int(spacing))
		}
		if given.at_wound {
			a.SpillAtWound(spill)
		} else {
			a.Spill(spill)
		}
	})
}

//export flay_actor_cut_strand
func flay_actor_cut_strand(actor C.flay_actor, strand, segment C.int32_t) C.flay_status {
	return withActor(actor, func(a *bind.Actor) { a.Guts().CutSegment(int(strand), int(segment)) })
}

//export flay_actor_cut_link
func flay_actor_cut_link(actor C.flay_actor, strand, link C.int32_t) C.flay_status {
	return withActor(actor, func(a *bind.Actor) { a.Guts().CutLink(int(strand), int(link)) })
}

//export flay_actor_grab
func flay_actor_grab(actor C.flay_actor, strand, node C.int32_t, to *C.const_vec3) C.flay_status {
	return withActor(actor, func(a *bind.Actor) { a.Guts().Grab(int(strand), int(node), as[vec.Vec3](*need(to, "pull_to"))) })
}

//export flay_actor_let_go
func flay_actor_let_go(actor C.flay_actor) C.flay_status {
	return withActor(actor, func(a *bind.Actor) { a.Guts().Release() })
}

//export flay_actor_clear_guts
func flay_actor_clear_guts(actor C.flay_actor) C.flay_status {
	return withActor(actor, func(a *bind.Actor) { a.Guts().Clear() })
}

//export flay_actor_set_colliders
func flay_actor_set_colliders(actor C.flay_actor, capsules C.const_capsule_array, count C.size_t) C.flay_status {
	return withActor(actor, func(a *bind.Actor) { a.SetColliders(list[vec.Capsule](capsules, count, "capsules")) })
}

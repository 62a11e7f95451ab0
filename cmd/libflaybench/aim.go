package main

// #include "bridge.h"
import "C"

import (
	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

func aimOf(given *C.flay_aim) mesh.Aim {
	aim := readSized(given, "aim")
	return mesh.Aim{
		At: text(need(aim.at, "aim.at")), Along: float32(aim.along),
		AroundDegrees: float32(aim.around_degrees), SlashDegrees: float32(aim.slash_degrees),
		Offset: as[vec.Vec3](aim.offset), Heading: as[vec.Vec3](aim.heading),
	}
}

//export flay_model_facing
func flay_model_facing(handle C.flay_model, facing *C.flay_vec3) C.flay_status {
	return call(func() { *need(facing, "facing") = as[C.flay_vec3](modelOf(handle).Mesh.Facing()) })
}

//export flay_model_find_landmark
func flay_model_find_landmark(handle C.flay_model, name *C.const_char, joint *C.int32_t) C.flay_status {
	return call(func() {
		*need(joint, "joint") = C.int32_t(bind.LandmarkJoint(modelOf(handle), text(need(name, "name"))))
	})
}

//export flay_model_with_landmark
func flay_model_with_landmark(handle C.flay_model, name, joint *C.const_char, out *C.flay_model) C.flay_status {
	return create(out, func() bind.Handle {
		return bind.Register(bind.WithLandmark(modelOf(handle), text(need(name, "name")), text(need(joint, "joint"))))
	})
}

//export flay_actor_locate
func flay_actor_locate(actor C.flay_actor, aim *C.const_aim, out *C.flay_spot) C.flay_status {
	return withActor(actor, func(a *bind.Actor) {
		spot, _, err := a.Locate(aimOf(aim))
		bind.Check(bind.BadArgument, err)
		*need(out, "spot") = spotFor(spot, a.JointRegions()[spot.Joint])
	})
}

//export flay_actor_aim
func flay_actor_aim(actor C.flay_actor, aim *C.const_aim, bytes C.void_array, capacity C.size_t, count *C.size_t) C.flay_status {
	return withActor(actor, func(a *bind.Actor) {
		give(a.BlowBytes(a.AimOrMiss(aimOf(aim))), bytes, capacity, count)
	})
}

//export flay_actor_rest_shot
func flay_actor_rest_shot(actor C.flay_actor, ray *C.const_ray, bytes C.void_array, capacity C.size_t, count *C.size_t) C.flay_status {
	return withActor(actor, func(a *bind.Actor) { give(a.BlowBytes(a.RestShot(rayOf(ray))), bytes, capacity, count) })
}

//export flay_actor_rest_slash
func flay_actor_rest_slash(actor C.flay_actor, from, to *C.const_ray, bytes C.void_array, room C.size_t, count *C.size_t) C.flay_status {
	return withActor(actor, func(a *bind.Actor) { give(a.BlowBytes(a.RestSlash(rayOf(from), rayOf(to))), bytes, room, count) })
}

//export flay_actor_strike
func flay_actor_strike(actor C.flay_actor, blow C.const_void_array, size C.size_t, weapon *C.const_weapon,
	out *C.flay_impact,
) C.flay_status {
	return strike(actor, out, func(a *bind.Actor) sim.Impact {
		return a.StrikeBytes(list[byte](blow, size, "blow"), weaponOf(a, weapon))
	})
}

//export flay_actor_wound_digest
func flay_actor_wound_digest(actor C.flay_actor, digest *C.uint64_t) C.flay_status {
	return withActor(actor, func(a *bind.Actor) { *need(digest, "digest") = C.uint64_t(a.WoundDigest()) })
}

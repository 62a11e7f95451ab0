package main

// #include "bridge.h"
import "C"

import (
	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

func regionOf(region C.int32_t) tissue.Region {
	return tissue.Region(bind.InRange("region", region, 0, tissue.RegionCount-1))
}

//export flay_character_create
func flay_character_create(
	preset C.flay_preset, model C.flay_model, overrides C.const_joint_region_array, count C.size_t, out *C.flay_actor,
) C.flay_status {
	return create(out, func() bind.Handle {
		of, regions := modelOf(model), map[string]tissue.Region{}
		for _, override := range list[C.flay_joint_region](overrides, count, "overrides") {
			regions[C.GoString(need(override.joint, "an override's joint"))] = regionOf(override.region)
		}
		return bind.NewCharacter(presetOf(preset), of, regions)
	})
}

//export flay_slab_create
func flay_slab_create(preset C.flay_preset, region C.int32_t, out *C.flay_actor) C.flay_status {
	return create(out, func() bind.Handle { return bind.NewSlab(presetOf(preset), regionOf(region)) })
}

//export flay_actor_retune
func flay_actor_retune(actor C.flay_actor, preset C.flay_preset) C.flay_status {
	return withActor(actor, func(a *bind.Actor) { a.Retune(presetOf(preset)) })
}

//export flay_actor_animate
func flay_actor_animate(actor C.flay_actor, clip *C.const_char, seconds C.float, root *C.const_transform) C.flay_status {
	return withActor(actor, func(a *bind.Actor) {
		placement := vec.Identity()
		if root != nil {
			placement = as[vec.Affine](*root)
		}
		a.Animate(text(clip), float32(seconds), placement)
	})
}

//export flay_actor_pose
func flay_actor_pose(
	actor C.flay_actor, joints C.const_transform_array, jointCount C.size_t, weights C.const_float_array, morphCount C.size_t,
) C.flay_status {
	return withActor(actor, func(a *bind.Actor) {
		a.PoseAs(list[vec.Affine](joints, jointCount, "joints"), list[float32](weights, morphCount, "morph_weights"))
	})
}

//export flay_step
func flay_step(actors C.const_actor_array, count C.size_t) C.flay_status {
	return call(func() { bind.Step(list[bind.Handle](actors, count, "actors")) })
}

//export flay_actor_events
func flay_actor_events(actor C.flay_actor, events C.flay_event_array, capacity C.size_t, count *C.size_t) C.flay_status {
	return withActor(actor, func(a *bind.Actor) {
		out := room[C.flay_event](len(a.Events()), events, capacity, count)
		for i, e := range a.Events()[:len(out)] {
			out[i] = C.flay_event{kind: C.int32_t(e.Kind), spot: spotFor(e.Spot, e.Region), strand: C.int32_t(e.Strand), index: C.int32_t(e.Index)}
		}
	})
}

//export flay_actor_digest
func flay_actor_digest(actor C.flay_actor, digest *C.uint64_t) C.flay_status {
	return withActor(actor, func(a *bind.Actor) { *need(digest, "digest") = C.uint64_t(a.Digest()) })
}

//export flay_actor_save
func flay_actor_save(actor C.flay_actor, bytes C.void_array, capacity C.size_t, count *C.size_t) C.flay_status {
	return withActor(actor, func(a *bind.Actor) { give(a.Save(), bytes, capacity, count) })
}

//export flay_actor_restore
func flay_actor_restore(actor C.flay_actor, bytes C.const_void_array, count C.size_t) C.flay_status {
	return withActor(actor, func(a *bind.Actor) { a.Restore(list[byte](bytes, count, "bytes")) })
}

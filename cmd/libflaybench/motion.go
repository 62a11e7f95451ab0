package main

// #include "bridge.h"
import "C"

import (
	"context"
	"math"

	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera"
)

//export flay_actor_teleport
func flay_actor_teleport(actor C.flay_actor) C.flay_status {
	return withActor(actor, (*bind.Actor).ExpectJump)
}

//export flay_actor_set_ground
func flay_actor_set_ground(actor C.flay_actor, given *C.const_ground) C.flay_status {
	return withActor(actor, func(a *bind.Actor) {
		var ground viscera.Ground
		if given != nil {
			g := readSized(given, "ground")
			ground = viscera.Ground{
				Point: as[vec.Vec3](g.point), Normal: as[vec.Vec3](g.normal), Columns: int(g.columns), Spacing: float32(g.spacing),
				Heights: list[float32](arrayIn(&g.heights), g.height_count, "heights"),
			}
		}
		bind.Check(bind.BadArgument, a.SetGround(ground))
	})
}

//export flay_model_with_clips
func flay_model_with_clips(handle C.flay_model, path *C.const_char, scale C.float, out *C.flay_model) C.flay_status {
	return create(out, func() bind.Handle {
		return register(modelOf(handle).WithClipsFrom(context.Background(), float32(scale), pathOf(path)))
	})
}

//export flay_model_with_kind_mask
func flay_model_with_kind_mask(handle C.flay_model, pattern, path *C.const_char, out *C.flay_model) C.flay_status {
	return create(out, func() bind.Handle {
		paths := map[string]string{C.GoString(need(pattern, "the pattern")): pathOf(path)}
		return register(modelOf(handle).WithKindMasks(context.Background(), paths))
	})
}

func motionOf(handle C.flay_motion) *bind.Motion {
	return bind.Find[bind.Motion](bind.Handle(handle), "motion")
}

// ticksOf leaves room for a tick and a fade to be added in 32 bits.
func ticksOf(name string, ticks C.int32_t) int {
	return bind.InRange(name, ticks, 0, math.MaxInt32/2)
}

//export flay_motion_create
func flay_motion_create(handle C.flay_model, given *C.const_motion_start, out *C.flay_motion) C.flay_status {
	return create(out, func() bind.Handle {
		s := readSized(given, "start")
		start := mesh.MotionStart{
			Stand: bool(s.stand), RootMotion: bool(s.root_motion), Once: bool(s.once), Velocity: as[vec.Vec3](s.velocity),
			Placement: mesh.Placement{Position: as[vec.Vec3](s.position), YawDegrees: float32(s.yaw_degrees)},
		}
		return bind.Register(bind.NewMotion(modelOf(handle), start, text(s.clip)))
	})
}

//export flay_motion_play
func flay_motion_play(motion C.flay_motion, tick C.int32_t, clip *C.const_char, loop C.bool, fadeTicks C.int32_t) C.flay_status {
	return call(func() {
		motionOf(motion).Play(ticksOf("tick", tick), text(clip), bool(loop), ticksOf("fade_ticks", fadeTicks))
	})
}

//export flay_motion_move
func flay_motion_move(motion C.flay_motion, tick C.int32_t, position *C.const_vec3, yawDegrees C.float) C.flay_status {
	return call(func() {
		to := mesh.Placement{Position: as[vec.Vec3](*need(position, "position")), YawDegrees: float32(yawDegrees)}
		motionOf(motion).Move(ticksOf("tick", tick), to)
	})
}

//export flay_motion_placement
func flay_motion_placement(motion C.flay_motion, tick C.int32_t, position *C.flay_vec3, yawDegrees *C.float) C.flay_status {
	return call(func() {
		position, yawDegrees := need(position, "position"), need(yawDegrees, "yaw_degrees")
		place := motionOf(motion).Placement(ticksOf("tick", tick))
		*position, *yawDegrees = as[C.flay_vec3](place.Position), C.float(place.YawDegrees)
	})
}

//export flay_actor_follow
func flay_actor_follow(actor C.flay_actor, motion C.flay_motion, tick C.int32_t) C.flay_status {
	return withActor(actor, func(a *bind.Actor) { a.Follow(motionOf(motion), ticksOf("tick", tick)) })
}

package main

// #include "bridge.h"
import "C"

import "github.com/flaybench/flaybench/internal/bind"

//export flay_actor_blood
func flay_actor_blood(actor C.flay_actor, blood *C.flay_blood) C.flay_status {
	return withActor(actor, func(a *bind.Actor) {
		s := a.BloodStats()
		fillSized(blood, C.flay_blood{
			shed_ml: C.float(s.ShedML), on_body_ml: C.float(s.OnBodyML), in_air_ml: C.float(s.InAirML), on_ground_ml: C.float(s.OnGroundML),
			ml_per_second: C.float(s.MLPerSecond), longest_run_mm: C.float(s.LongestRunMM),
			pool_mm2: C.float(s.PoolMM2), pool_width_mm: C.float(s.PoolWidthMM),
		}, "blood")
	})
}

//export flay_actor_landings
func flay_actor_landings(actor C.flay_actor, landings C.flay_landing_array, capacity C.size_t, count *C.size_t) C.flay_status {
	return withActor(actor, func(a *bind.Actor) {
		items := make([]C.flay_landing, 0, 32)
		for _, l := range a.Landings() {
			items = append(items, C.flay_landing{
				position: as[C.flay_vec3](l.Position), normal: as[C.flay_vec3](l.Normal), velocity: as[C.flay_vec3](l.Velocity),
				ml: C.float(l.ML), width_mm: C.float(l.WidthMM), length_mm: C.float(l.LengthMM),
			})
		}
		giveSized(items, landings, capacity, count)
	})
}

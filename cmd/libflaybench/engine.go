package main

// #include "bridge.h"
import "C"

import (
	"math"

	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/sim"
)

//export flay_model_prepare
func flay_model_prepare(model C.flay_model, preset C.flay_preset) C.flay_status {
	return call(func() { bind.Prepare(presetOf(preset), modelOf(model)) })
}

//export flay_actor_reset
func flay_actor_reset(actor C.flay_actor) C.flay_status { return withActor(actor, (*bind.Actor).Reset) }

//export flay_actor_tune
func flay_actor_tune(actor C.flay_actor, preset C.flay_preset, out *C.bool) C.flay_status {
	return withActor(actor, func(a *bind.Actor) {
		remade := a.Tune(presetOf(preset))
		if out != nil {
			*out = C.bool(remade)
		}
	})
}

//export flay_advance
func flay_advance(actors C.const_actor_array, count C.size_t, seconds C.double) C.flay_status {
	return call(func() { bind.Advance(list[bind.Handle](actors, count, "actors"), float64(seconds)) })
}

//export flay_actor_tick
func flay_actor_tick(actor C.flay_actor, tick *C.int64_t) C.flay_status {
	return withActor(actor, func(a *bind.Actor) { *need(tick, "tick") = C.int64_t(a.Tick()) })
}

//export flay_event_name
func flay_event_name(kind C.int32_t, name **C.const_char) C.flay_status {
	return call(func() { putName(name, sim.EventKind(bind.InRange("kind", kind, 0, math.MaxUint8)).String()) })
}

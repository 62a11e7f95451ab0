package main

// #include "bridge.h"
import "C"

import (
	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/sim/mesh"
)

func kindOf(kind C.int32_t) mesh.Kind {
	return mesh.Kind(bind.InRange("kind", kind, 0, mesh.KindCount-1))
}

//export flay_model_parts
func flay_model_parts(handle C.flay_model, parts C.flay_part_array, capacity C.size_t, count *C.size_t) C.flay_status {
	return call(func() {
		var items []C.flay_part
		for _, part := range modelOf(handle).Mesh.Parts() {
			items = append(items, C.flay_part{
				first_triangle: C.int32_t(part.FirstTriangle), triangle_count: C.int32_t(part.Triangles), kind: C.int32_t(part.Kind),
			})
		}
		giveSized(items, parts, capacity, count)
	})
}

//export flay_model_find_parts
func flay_model_find_parts(
	handle C.flay_model, pattern *C.const_char, parts C.int32_t_array, capacity C.size_t, count *C.size_t,
) C.flay_status {
	return call(func() { give(bind.FindParts(modelOf(handle), text(need(pattern, "pattern"))), parts, capacity, count) })
}

//export flay_model_with_parts
func flay_model_with_parts(handle C.flay_model, given C.const_part_array, count C.size_t, out *C.flay_model) C.flay_status {
	return create(out, func() bind.Handle {
		if count < 1 || count > mesh.MaxTriangles {
			bind.Fail(bind.BadArgument, "a model cannot have %d parts", count)
		}
		var parts []mesh.Part
		eachSized(given, count, "parts", func(part *C.flay_part) {
			parts = append(parts, mesh.Part{FirstTriangle: int(part.first_triangle), Triangles: int(part.triangle_count), Kind: kindOf(part.kind)})
		})
		return register(bind.WithParts(modelOf(handle), parts), nil)
	})
}

//export flay_actor_set_part_kind
func flay_actor_set_part_kind(actor C.flay_actor, part, kind C.int32_t) C.flay_status {
	return withActor(actor, func(a *bind.Actor) { bind.Check(bind.BadArgument, a.SetPartKind(int(part), kindOf(kind))) })
}

//export flay_actor_part_kinds
func flay_actor_part_kinds(actor C.flay_actor, kinds C.int32_t_array, capacity C.size_t, count *C.size_t) C.flay_status {
	return withActor(actor, func(a *bind.Actor) {
		out := room[int32](len(a.Character().Mesh.Parts()), kinds, capacity, count)
		for part := range out {
			out[part] = int32(a.PartKind(part))
		}
	})
}

//export flay_actor_struck_part
func flay_actor_struck_part(actor C.flay_actor, part, kind *C.int32_t) C.flay_status {
	return withActor(actor, func(a *bind.Actor) {
		part, kind = need(part, "part"), need(kind, "kind")
		*part, *kind = -1, -1
		if a.LatestImpact.Landed {
			*part, *kind = C.int32_t(a.LatestImpact.Part), C.int32_t(a.LatestImpact.Kind)
		}
	})
}

package main

// #include "bridge.h"
import "C"

import (
	"image"

	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/sim/vec"
)

//export flay_actor_vertices
func flay_actor_vertices(actor C.flay_actor, positions, normals C.flay_vec3_array, capacity C.size_t, count *C.size_t) C.flay_status {
	return withActor(actor, func(a *bind.Actor) {
		body := a.Character().Mesh
		out := room[vec.Vec3](len(body.RestPositions()), positions, capacity, count)
		switch {
		case out != nil && normals != 0:
			body.Deform(a.Pose(), out, list[vec.Vec3](normals, *count, "normals"))
		case out != nil:
			body.Deform(a.Pose(), out, nil)
		}
	})
}

//export flay_actor_canvas
func flay_actor_canvas(actor C.flay_actor, info *C.flay_canvas_info) C.flay_status {
	return withActor(actor, func(a *bind.Actor) {
		*need(info, "info") = C.flay_canvas_info{}
		if canvas := a.Canvas(); canvas != nil {
			*info = C.flay_canvas_info{
				size: C.int32_t(canvas.Size()), mm_per_texel: C.float(canvas.MMPerTexel()),
				span_mm: C.float(canvas.SpanMM()), has_normal: C.bool(canvas.Settings().NormalMap),
			}
		}
	})
}

//export flay_due
func flay_due(actors C.const_actor_array, actorCount C.size_t, due C.flay_actor_array, limit C.size_t, count *C.size_t) C.flay_status {
	return call(func() {
		*need(count, "count") = C.size_t(bind.Due(list[bind.Handle](actors, actorCount, "actors"), list[bind.Handle](due, limit, "due")))
	})
}

func rectFor(r image.Rectangle) C.flay_rect {
	return C.flay_rect{x: C.int32_t(r.Min.X), y: C.int32_t(r.Min.Y), width: C.int32_t(r.Dx()), height: C.int32_t(r.Dy())}
}

//export flay_actor_take_dirty
func flay_actor_take_dirty(actor C.flay_actor, rects C.flay_rect_array, capacity C.size_t, count *C.size_t) C.flay_status {
	return withActor(actor, func(a *bind.Actor) {
		out := list[C.flay_rect](rects, capacity, "rects")
		*need(count, "count") = 0
		for i, r := range a.TakeDirty(len(out)) {
			out[i] = rectFor(r)
			*count++
		}
	})
}

//export flay_actor_texture
func flay_actor_texture(
	actor C.flay_actor, which C.int32_t, part *C.const_rect, pixels C.void_array, capacity C.size_t, count *C.size_t,
) C.flay_status {
	return withActor(actor, func(a *bind.Actor) {
		texture := a.Texture(int32(which))
		rect := texture.Rect
		if part != nil {
			rect = bind.Rectangle(texture, int32(part.x), int32(part.y), int32(part.width), int32(part.height))
		}
		out := room[byte](4*rect.Dx()*rect.Dy(), pixels, capacity, count)
		if out != nil {
			bind.CopyRows(out, texture, rect)
		}
	})
}

//export flay_actor_guts
func flay_actor_guts(
	actor C.flay_actor, part, sides C.int32_t,
	vertices C.flay_vertex_array, vertexCapacity C.size_t, vertexCount *C.size_t,
	indices C.uint32_t_array, indexCapacity C.size_t, indexCount *C.size_t,
) C.flay_status {
	return withActor(actor, func(a *bind.Actor) {
		allVertices, allIndices := a.GutsMesh(int32(part), int32(sides))
		*need(indexCount, "index_count") = C.size_t(len(allIndices)) // also if the vertices don't fit
		vertexRoom := room[bind.Vertex](len(allVertices), vertices, vertexCapacity, vertexCount)
		give(allIndices, indices, indexCapacity, indexCount)
		copy(vertexRoom, allVertices)
	})
}

func masksOf(handle C.flay_masks) *bind.Masks {
	return bind.Find[bind.Masks](bind.Handle(handle), "mask buffer")
}

//export flay_masks_create
func flay_masks_create(slots, perSlot C.int32_t, out *C.flay_masks) C.flay_status {
	return create(out, func() bind.Handle { return bind.Register(bind.NewMasks(int(slots), int(perSlot))) })
}

//export flay_masks_add
func flay_masks_add(masks C.flay_masks, character C.flay_actor, slot *C.int32_t) C.flay_status {
	return withActor(character, func(a *bind.Actor) {
		need(slot, "slot")
		*slot = C.int32_t(masksOf(masks).Add(a))
	})
}

//export flay_masks_read
func flay_masks_read(masks C.flay_masks, floats C.float_array, capacity C.size_t, count *C.size_t) C.flay_status {
	return call(func() { masksOf(masks).Read(func(all []float32) { give(all, floats, capacity, count) }) })
}

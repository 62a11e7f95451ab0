package main

// #include "bridge.h"
import "C"

import (
	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/sim/draw"
)

//export flay_actor_set_draw_options
func flay_actor_set_draw_options(actor C.flay_actor, given *C.const_draw_options) C.flay_status {
	return withActor(actor, func(a *bind.Actor) {
		o := readSized(given, "options")
		tier := draw.Tier(bind.InRange("tier", o.tier, 0, int(draw.TierCarved)))
		options := draw.Options{Tier: tier, GutTriangles: int(o.gut_triangles), GutTextureWidth: int(o.gut_texture_width)}
		options.NoBlood = bool(o.no_blood)
		a.SetDrawOptions(bind.DrawOptions{Options: options, TileArray: bool(o.tile_array)})
	})
}

//export flay_actor_set_holes
func flay_actor_set_holes(actor C.flay_actor, part C.int32_t, holes C.bool) C.flay_status {
	return withActor(actor, func(a *bind.Actor) { a.SetHoles(int(part), bool(holes)) })
}

//export flay_ration
func flay_ration(actors C.const_actor_array, count C.size_t, limit C.int32_t) C.flay_status {
	return call(func() { bind.Ration(list[bind.Handle](actors, count, "actors"), int(limit)) })
}

//export flay_actor_cost
func flay_actor_cost(actor C.flay_actor, out *C.flay_cost) C.flay_status {
	return withActor(actor, func(a *bind.Actor) {
		c := a.Cost()
		fillSized(out, C.flay_cost{state_bytes: C.size_t(c.State), mesh_bytes: C.size_t(c.Meshes), texture_bytes: C.size_t(c.Textures)}, "cost")
	})
}

//export flay_update_create
func flay_update_create(out *C.flay_update) C.flay_status {
	return create(out, func() bind.Handle { return bind.Register(new(update)) })
}

//export flay_actor_draw
func flay_actor_draw(actor C.flay_actor, handle C.flay_update, out *C.flay_changes) C.flay_status {
	return withActor(actor, func(a *bind.Actor) {
		sizeIn(need(out, "changes"), "changes") // before they are taken
		u := borrowUpdate(handle)
		defer u.inUse.Unlock()
		u.takeBack()
		a.Draw(&u.Update)
		fillSized(out, u.changes(), "changes")
	})
}

//export flay_update_mesh
func flay_update_mesh(handle C.flay_update, index C.size_t, out *C.flay_draw_mesh) C.flay_status {
	return call(func() {
		u := borrowUpdate(handle)
		defer u.inUse.Unlock()
		fillSized(out, u.mesh(&u.Meshes[bind.InRange("index", int(index), 0, len(u.Meshes)-1)]), "mesh")
	})
}

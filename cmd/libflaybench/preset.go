package main

// #include "bridge.h"
import "C"

import (
	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/presets/live"
)

func presetOf(handle C.flay_preset) *presets.Preset {
	return bind.Find[presets.Preset](bind.Handle(handle), "preset")
}

// register gives a handle to what was read, unless it could not be.
func register[T any](object *T, err error) bind.Handle {
	bind.Check(bind.BadData, err)
	return bind.Register(object)
}

func pathOf(path *C.char) string { return C.GoString(need(path, "the path")) }

//export flay_preset_load
func flay_preset_load(path *C.const_char, out *C.flay_preset) C.flay_status {
	return create(out, func() bind.Handle { return register(presets.Load(pathOf(path))) })
}

//export flay_preset_parse
func flay_preset_parse(name *C.const_char, json C.const_void_array, size C.size_t, out *C.flay_preset) C.flay_status {
	return create(out, func() bind.Handle {
		return register(presets.Parse(C.GoString(need(name, "the name")), list[byte](json, size, "json")))
	})
}

//export flay_preset_get
func flay_preset_get(preset C.flay_preset, key *C.const_char, values C.double_array, capacity C.size_t, count *C.size_t) C.flay_status {
	return call(func() { give(bind.Values(presetOf(preset), text(need(key, "key"))), values, capacity, count) })
}

//export flay_preset_guts_texture
func flay_preset_guts_texture(
	preset C.flay_preset, part, texture, width C.int32_t, pixels C.void_array, capacity C.size_t, count *C.size_t,
) C.flay_status {
	return call(func() {
		look, edge := presetOf(preset).Viscera.Look, bind.InRange("width", width, 8, 2048)
		out := room[byte](4*edge*2*edge, pixels, capacity, count)
		if out != nil {
			copy(out, bind.GutsTexture(look, int32(part), int32(texture), edge).Pix)
		}
	})
}

//export flay_watch
func flay_watch(path *C.const_char, out *C.flay_watcher) C.flay_status {
	return create(out, func() bind.Handle {
		watcher, err := live.Watch(pathOf(path))
		return register(&bind.Watcher{Watcher: watcher}, err)
	})
}

//export flay_watcher_poll
func flay_watcher_poll(watcher C.flay_watcher, out *C.flay_preset) C.flay_status {
	return create(out, func() bind.Handle { return bind.Find[bind.Watcher](bind.Handle(watcher), "watcher").Poll() })
}

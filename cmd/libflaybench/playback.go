package main

// #include "bridge.h"
import "C"

import (
	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/sim/model"
)

func playbackOf(handle C.flay_playback) *bind.Playback {
	return bind.Find[bind.Playback](bind.Handle(handle), "playback")
}

//export flay_playback_open
func flay_playback_open(path *C.const_char, preset C.flay_preset, out *C.flay_playback) C.flay_status {
	return create(out, func() bind.Handle { return bind.OpenPlayback(presetOf(preset), pathOf(path)) })
}

//export flay_playback_parse
func flay_playback_parse(
	name *C.const_char, json C.const_void_array, size C.size_t, preset C.flay_preset, target C.flay_model, out *C.flay_playback,
) C.flay_status {
	return create(out, func() bind.Handle {
		var of *model.Model
		if target != 0 {
			of = modelOf(target)
		}
		return bind.ParsePlayback(presetOf(preset), C.GoString(need(name, "the name")), list[byte](json, size, "json"), of)
	})
}

//export flay_playback_describe
func flay_playback_describe(playback C.flay_playback, info *C.flay_playback_info) C.flay_status {
	return call(func() {
		s := playbackOf(playback).Scene().Script
		fillSized(info, C.flay_playback_info{ticks: C.int32_t(s.Ticks), event_count: C.int32_t(len(s.Events))}, "info")
	})
}

//export flay_playback_model
func flay_playback_model(playback C.flay_playback, out *C.flay_model) C.flay_status {
	return create(out, func() bind.Handle { return playbackOf(playback).Model() })
}

//export flay_playback_create_actor
func flay_playback_create_actor(playback C.flay_playback, out *C.flay_actor) C.flay_status {
	return create(out, func() bind.Handle { return playbackOf(playback).NewActor() })
}

//export flay_playback_apply
func flay_playback_apply(playback C.flay_playback, actor C.flay_actor) C.flay_status {
	return withActor(actor, func(a *bind.Actor) { playbackOf(playback).Apply(a) })
}

func scriptValue(playback C.flay_playback, event C.int32_t, key *C.char) bind.KeyValue {
	return bind.ScriptValue(playbackOf(playback).Scene().Script, int32(event), text(need(key, "key")))
}

//export flay_playback_numbers
func flay_playback_numbers(
	playback C.flay_playback, event C.int32_t, key *C.const_char, values C.double_array, capacity C.size_t, count *C.size_t,
) C.flay_status {
	return call(func() { give(scriptValue(playback, event, key).Numbers, values, capacity, count) })
}

//export flay_playback_text
func flay_playback_text(
	playback C.flay_playback, event C.int32_t, key *C.const_char, letters C.char_array, capacity C.size_t, count *C.size_t,
) C.flay_status {
	return call(func() { give([]byte(scriptValue(playback, event, key).Text+"\x00"), letters, capacity, count) })
}

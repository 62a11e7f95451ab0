package main

// #include "bridge.h"
import "C"

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

//export flay_script_load
func flay_script_load(path *C.const_char, presetHandle C.flay_preset, data *C.flay_script_data, out *C.flay_script) C.flay_status {
	return create(out, func() bind.Handle {
		need(data, "data")
		preset := presetOf(presetHandle)
		s, err := script.Load(pathOf(path))
		bind.Check(bind.BadData, err)
		bind.RequireFirstFormat(s, pathOf(path))
		bind.Check(bind.BadData, s.CheckWeapons(preset))

		l, target := new(loan), s.Target
		lent := C.flay_script_data{
			ticks: C.int32_t(s.Ticks), slab_region: C.int32_t(target.Region), model: l.text(s.ModelPath()), clip: l.text(target.Clip),
			scale: C.float(cmp.Or(target.Scale, 1)), velocity: as[C.flay_vec3](target.Velocity),
		}
		var regions []C.flay_joint_region
		for joint, region := range target.Regions {
			regions = append(regions, C.flay_joint_region{joint: l.text(joint), region: C.int32_t(region)})
		}
		lent.regions, lent.region_count = lend(l, regions)
		lent.cues, lent.cue_count = lend(l, l.cues(s.Events, preset))
		// As bytes, since the collector would take the garbage in data for old pointers.
		type raw = [C.sizeof_flay_script_data]byte
		*(*raw)(unsafe.Pointer(data)) = as[raw](lent)
		return bind.Register(l)
	})
}

func (l *loan) cues(events []script.Event, preset *presets.Preset) (cues []C.flay_cue) {
	slices.SortStableFunc(events, func(a, b script.Event) int { return cmp.Compare(a.Tick, b.Tick) })
	nextSeed := preset.Viscera.Seed
	for _, e := range events {
		cue := C.flay_cue{
			tick: C.int32_t(e.Tick), _type: C.int32_t(e.Type), is_slash: C.bool(e.Dragged),
			uv: as[C.flay_uv](e.UV), end_uv: as[C.flay_uv](e.EndUV),
			ray:     as[C.flay_ray](vec.Ray{Origin: e.Origin, Direction: e.Direction}),
			end_ray: as[C.flay_ray](vec.Ray{Origin: e.Origin, Direction: e.EndDirection}),
			weapon:  C.flay_weapon{name: l.text(e.Weapon), radius_mm: C.float(e.Radius), depth_mm: C.float(e.DepthMM)},
			strand:  C.int32_t(e.Strand), index: C.int32_t(e.Index), pull_to: as[C.flay_vec3](e.To),
		}
		if e.RadiusInUV {
			cue.is_dig, cue.radius_uv = !cue.is_slash, C.float(e.Radius)
			cue.weapon.radius_mm = C.float(e.Radius * preset.Flay.MMPerUnit)
		}
		if e.Type == script.Spill {
			cue.spill = l.spill(e, nextSeed)
			nextSeed++
		}
		cues = append(cues, cue)
	}
	return cues
}

func (l *loan) spill(e script.Event, seed uint32) C.flay_spill {
	if e.HasSeed {
		seed = e.Seed
	}
	spill := C.flay_spill{
		origin: as[C.flay_vec3](e.Origin), direction: as[C.flay_vec3](e.Direction), at_wound: C.bool(e.AtWound),
		count: C.int32_t(e.Count), seed: C.uint32_t(seed),
	}
	var spacings []C.int32_t
	for _, spacing := range e.AnchorEvery {
		spacings = append(spacings, C.int32_t(spacing))
	}
	spill.anchor_every, spill.anchor_count = lend(l, spacings)
	return spill
}

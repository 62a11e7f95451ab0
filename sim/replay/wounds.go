package replay

import (
	"slices"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/base/keytable"
	"github.com/flaybench/flaybench/internal/kernel/anatomy"
	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/internal/fnv"
	"github.com/flaybench/flaybench/sim/internal/liquid"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/tissue"
)

// woundAspect runs a script's blows on an actor that keeps no guts, and logs
// what the guts and the blood must do.
type woundAspect struct {
	actions []action // the script's

	samples      []woundSample // by playhead
	hits         []Hit
	gutsActions  []action
	refusals     []Refusal
	bloodActions []action
	opened       []liquid.Wound // by the event in hand

	zones       zoneLog
	zonesBefore []anatomy.ZoneWounds // scratch
}

type woundSample struct {
	exposedMM2 [tissue.LayerCount]float32
	woundedMM2 float32
	depthMM    float32
	digest     uint64 // of the actor without its guts
}

func (*woundAspect) narrow(preset *presets.Preset) *presets.Preset { return preset }

func (*woundAspect) redo(c change) (newActor, rerun bool) { return c.target || c.canvas, c.blows }

func (w *woundAspect) follow(script []action, _ *track) (tick int, changed bool) {
	tick, changed = firstChange(w.actions, script, actionTick, action.equal)
	w.actions = script
	return tick, changed
}

func (w *woundAspect) apply(scene *Scene, actor *sim.Actor, log bool) effort {
	spent := idleEffort
	w.divertBlood(actor)
	for _, next := range during(w.actions, actionTick, actor.Tick()) {
		subject := tables.Event(next.Type).ActsOn
		if subject == keytable.Wounds {
			spent += blowEffort
			w.zonesBefore = appendZoneWounds(w.zonesBefore[:0], actor)
			w.wound(scene, actor, next, log)
			continue
		}
		if log && next.locate(actor) {
			w.gutsActions = append(w.gutsActions, next)
		}
		if subject == keytable.Body {
			scene.perform(actor, next)
			w.passBlood(next, log)
		}
	}
	actor.Guts().Clear()
	return spent
}

// divertBlood keeps an actor's wounds from bleeding on this track.
func (w *woundAspect) divertBlood(actor *sim.Actor) {
	if flow := actor.Internal(bridge.Key{}).Blood(); flow != nil {
		flow.Divert(&w.opened)
	}
}

// passBlood logs what an event that has just happened means to the blood.
func (w *woundAspect) passBlood(done action, log bool) {
	if log && moves(done.Event) {
		w.bloodActions = append(w.bloodActions, done)
	}
	for i := 0; log && i < len(w.opened); i++ {
		w.bloodActions = append(w.bloodActions, action{Event: done.Event, opened: new(w.opened[i])})
	}
	w.opened = w.opened[:0]
}

func (w *woundAspect) wound(scene *Scene, actor *sim.Actor, next action, log bool) {
	var impact sim.Impact
	pieces := len(actor.Pieces())
	switch {
	case !log:
		scene.perform(actor, next)
	case next.Type != script.Sever:
		impact = scene.perform(actor, next)
		w.logBlow(next, impact, actor)
	default:
		if err := cutOff(actor, next.Event); err != nil {
			w.refusals = append(w.refusals, Refusal{next.Tick, err.Error()})
		}
	}
	// The blood's track makes each cut itself, and so opens its faces.
	w.opened = slices.DeleteFunc(w.opened, func(wound liquid.Wound) bool { return wound.Face })
	w.passBlood(next, log)
	if log {
		w.logPieces(next.Event, &impact, actor.Pieces()[pieces:])
	}
}

func (w *woundAspect) logBlow(blow action, impact sim.Impact, actor *sim.Actor) {
	w.zones.note(len(w.hits), actor, w.zonesBefore)
	w.hits = append(w.hits, Hit{Event: blow.Event, Impact: impact, ExposedMM2: exposedMM2(actor)})
	if impact.Spilled {
		w.gutsActions = append(w.gutsActions, action{Event: blow.Event, automatic: true, wound: impact.SpilledAt})
	}
}

func (w *woundAspect) sample(actor *sim.Actor) {
	sample := woundSample{exposedMM2: exposedMM2(actor), digest: actor.Digest()}
	if canvas := actor.Canvas(); canvas != nil {
		sample.woundedMM2, sample.depthMM = float32(canvas.WoundedMM2()), canvas.GreatestDepthMM()
	}
	w.samples = append(w.samples, sample)
}

func exposedMM2(actor *sim.Actor) (areas [tissue.LayerCount]float32) {
	if canvas := actor.Canvas(); canvas != nil {
		for layer, area := range canvas.ExposedMM2() {
			areas[layer] = float32(area)
		}
	}
	return areas
}

func (w *woundAspect) forgetAfter(tick int) {
	w.samples = w.samples[:tick+1]
	w.hits, _ = split(w.hits, hitTick, tick)
	w.zones.keep(len(w.hits))
	w.refusals, _ = split(w.refusals, refusalTick, tick)
	w.gutsActions, _ = split(w.gutsActions, actionTick, tick)
	w.bloodActions, _ = split(w.bloodActions, actionTick, tick)
}

// show has nothing to copy: the first track's actor is the one that is shown.
func (w *woundAspect) show(own, _ *sim.Actor) error {
	w.divertBlood(own)
	return nil
}

func (w *woundAspect) record(r *Recording, last *sim.Actor) {
	r.Hits, r.zones = slices.Clone(w.hits), slices.Clone(w.zones)
	r.CanvasDigest = uint64(fnv.Empty)
	if canvas := last.Canvas(); canvas != nil {
		r.CanvasDigest = canvas.Digest()
		r.canvas = canvasSummary{canvas.Areas(), canvas.WoundedMM2(), canvas.BoneTexels()}
	}
	for tick, sample := range w.samples {
		r.Samples[tick] = Sample{ExposedMM2: sample.exposedMM2, WoundedMM2: sample.woundedMM2, DepthMM: sample.depthMM, Digest: sample.digest}
	}
	w.recordPieces(r, last)
	for _, hit := range r.Hits {
		if hit.BoneReached {
			r.Marks = append(r.Marks, Mark{hitTick(hit), sim.BoneExposed, 1})
		}
		if hit.Spilled {
			r.Marks = append(r.Marks, Mark{hitTick(hit), sim.Spilled, 1})
		}
	}
}

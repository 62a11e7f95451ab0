package replay

import (
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/tissue"
)

// woundHalf runs a script's blows on an actor that keeps no guts, and notes
// what the other half must do.
type woundHalf struct {
	events []*script.Event // in order

	samples []woundSample // by playhead
	hits    []Hit
	orders  []order
	spills  []int // the tick of each of the script's
}

type woundSample struct {
	exposedMM2 [tissue.LayerCount]float32
	woundedMM2 float32
	depthMM    float32
	digest     uint64 // of the actor without its guts
}

func (w *woundHalf) apply(actor *sim.Actor, log bool) effort {
	spent := idleEffort
	for _, event := range during(w.events, eventTick, actor.Tick()) {
		switch {
		case event.Type.Wounds():
			spent += blowEffort
			if impact := strike(actor, event); log {
				w.logBlow(event, impact, actor)
			}
		case log:
			w.logOrder(event, actor)
		}
	}
	actor.Guts().Clear()
	return spent
}

func (w *woundHalf) logBlow(event *script.Event, impact sim.Impact, actor *sim.Actor) {
	w.hits = append(w.hits, Hit{event, impact, exposedMM2(actor)})
	if impact.Spilled {
		w.orders = append(w.orders, order{Event: event, automatic: true, wound: impact.Spot})
	}
}

func (w *woundHalf) logOrder(event *script.Event, actor *sim.Actor) {
	next, possible := order{Event: event}, true
	if event.Type == script.Spill {
		next.earlierSpills, w.spills = uint32(len(w.spills)), append(w.spills, event.Tick)
		if event.AtWound {
			next.wound, possible = actor.LatestWound()
		}
	}
	if possible {
		w.orders = append(w.orders, next)
	}
}

func (w *woundHalf) sample(actor *sim.Actor) {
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

func (w *woundHalf) forgetAfter(tick int) {
	w.samples = w.samples[:tick+1]
	w.hits, _ = split(w.hits, hitTick, tick)
	w.orders, _ = split(w.orders, orderTick, tick)
	w.spills, _ = split(w.spills, func(tick int) int { return tick }, tick)
}

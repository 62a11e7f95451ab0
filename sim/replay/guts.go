package replay

import (
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/viscera"
)

// gutsHalf runs the orders of a [woundHalf] on an actor that takes no wounds.
type gutsHalf struct {
	orders []order

	samples []gutsSample // by playhead
	tears   []Mark
}

type gutsSample struct {
	viscera.Stats
	digest  uint64
	present bool
}

// StateDigest lets the sample stand in for the scene that it was taken of.
func (s *gutsSample) StateDigest() (uint64, bool) { return s.digest, s.present }

// gutsOnly returns a preset with the same guts and the least canvas.
func gutsOnly(preset *presets.Preset) *presets.Preset {
	lean := presets.Default()
	lean.Viscera, lean.Flay.CanvasSize, lean.Character.AtlasSize = preset.Viscera, 1, 0
	return lean
}

func (g *gutsHalf) apply(actor *sim.Actor, _ bool) effort {
	for _, next := range during(g.orders, orderTick, actor.Tick()) {
		next.apply(actor)
	}
	if actor.Guts().Len() == 0 {
		return idleEffort
	}
	return strandEffort
}

func (g *gutsHalf) sample(actor *sim.Actor) {
	sample := gutsSample{Stats: actor.Guts().Stats()}
	sample.digest, sample.present = actor.Guts().StateDigest()
	g.samples = append(g.samples, sample)

	for _, kind := range [...]sim.EventKind{sim.LinkTorn, sim.StrandTorn} {
		mark := Mark{Tick: actor.Tick() - 1, Kind: kind}
		for _, event := range actor.Events() {
			if event.Kind == kind {
				mark.Count++
			}
		}
		if mark.Count > 0 {
			g.tears = append(g.tears, mark)
		}
	}
}

func (g *gutsHalf) forgetAfter(tick int) {
	g.samples = g.samples[:tick+1]
	g.tears, _ = split(g.tears, markTick, tick)
}

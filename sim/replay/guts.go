package replay

import (
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/internal/fnv"
	"github.com/flaybench/flaybench/sim/internal/sever"
	"github.com/flaybench/flaybench/sim/viscera"
)

// gutsAspect runs the strands.
type gutsAspect struct {
	follower
	samples []gutsSample // by playhead
	tears   []Mark
	state   []byte // scratch
}

type gutsSample struct {
	viscera.Stats
	digest  uint64
	present bool
}

// StateDigest lets the sample stand in for the scene that it was taken of.
func (s *gutsSample) StateDigest() (uint64, bool) { return s.digest, s.present }

// narrow returns a preset with the same guts and the least canvas.
func (*gutsAspect) narrow(preset *presets.Preset) *presets.Preset {
	lean := presets.Default()
	lean.Viscera, lean.Zones = preset.Viscera, preset.Zones // a slab may be of one of them
	lean.Flay.CanvasSize, lean.Character.AtlasSize = 1, 0
	lean.Character.AtlasVersion = preset.Character.AtlasVersion // it decides which parts the guts meet
	lean.Sever = preset.Sever
	lean.Sever.MaxPieces = sever.MaxPieces // the wound track decides which cuts are made
	return lean
}

func (*gutsAspect) redo(c change) (newActor, rerun bool) { return c.target || c.atlasVersion, c.guts }

func (g *gutsAspect) follow(_ []action, wounds *track) (tick int, changed bool) {
	return g.catchUp(wounds.aspect.(*woundAspect).gutsActions, wounds.known)
}

func (g *gutsAspect) apply(scene *Scene, actor *sim.Actor, _ bool) effort {
	g.perform(scene, actor)
	if actor.Guts().Len() == 0 {
		return idleEffort
	}
	return strandEffort
}

func (g *gutsAspect) sample(actor *sim.Actor) {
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

func (g *gutsAspect) forgetAfter(tick int) {
	g.samples = g.samples[:tick+1]
	g.tears, _ = split(g.tears, markTick, tick)
}

func (g *gutsAspect) show(own, shown *sim.Actor) error {
	g.state, _ = own.Guts().AppendBinary(g.state[:0]) // it never fails
	return shown.Guts().UnmarshalBinary(g.state)
}

func (g *gutsAspect) record(r *Recording, last *sim.Actor) {
	r.GutsDigest = last.Guts().Digest()
	for tick := range r.Samples {
		sample, guts := &r.Samples[tick], &g.samples[tick]
		sample.Guts = guts.Stats
		sample.Digest = uint64(fnv.Hash(sample.Digest).Component(fnv.Guts, guts))
	}
	r.Marks = append(r.Marks, g.tears...)
}

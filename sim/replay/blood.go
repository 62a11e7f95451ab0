package replay

import (
	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/blood"
)

// bloodAspect runs the blood that flows.
type bloodAspect struct {
	follower
	samples []blood.Stats // by playhead
}

// narrow keeps the canvas, on which runs lie, and leaves out what is under it.
func (*bloodAspect) narrow(preset *presets.Preset) *presets.Preset {
	lean := preset.Clone()
	lean.Anatomy.Fitted, lean.Sever.SpillCount = false, 0
	return lean
}

func (*bloodAspect) redo(c change) (newActor, rerun bool) { return c.target || c.canvas, c.blood }

func (b *bloodAspect) follow(_ []action, wounds *track) (tick int, changed bool) {
	return b.catchUp(wounds.aspect.(*woundAspect).bloodActions, wounds.known)
}

func (b *bloodAspect) apply(scene *Scene, actor *sim.Actor, _ bool) effort {
	b.perform(scene, actor)
	if b.samples[min(actor.Tick(), len(b.samples)-1)].MLPerSecond > 0 {
		return bleedingEffort
	}
	return idleEffort
}

func (b *bloodAspect) sample(actor *sim.Actor) { b.samples = append(b.samples, actor.BloodStats()) }

func (b *bloodAspect) forgetAfter(tick int) { b.samples = b.samples[:tick+1] }

func (*bloodAspect) show(own, shown *sim.Actor) error {
	if flow := shown.Internal(bridge.Key{}).Blood(); flow != nil {
		flow.CopyFrom(own.Internal(bridge.Key{}).Blood())
	}
	return nil
}

func (b *bloodAspect) record(r *Recording, _ *sim.Actor) {
	for tick := range r.Samples {
		r.Samples[tick].Blood = b.samples[tick]
	}
}

package replay

import (
	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/blood"
	"github.com/flaybench/flaybench/sim/internal/liquid"
)

// bloodAspect bleeds from the wounds that a [woundAspect] logs, on an actor that takes none.
type bloodAspect struct {
	actions []bloodAction
	samples []blood.Stats // by playhead
}

// bloodAction is a wound that an event has opened, or else an event that moves the body.
type bloodAction struct {
	action
	wound liquid.Wound
}

func bloodActionTick(a bloodAction) int { return a.Tick }

func (a bloodAction) opens() bool { return a.wound != liquid.Wound{} }

func (a bloodAction) equal(other bloodAction) bool {
	return a.Tick == other.Tick && a.wound == other.wound && (a.opens() || a.action.equal(other.action))
}

// narrow keeps the canvas, on which runs lie, and leaves out what is under it.
func (*bloodAspect) narrow(preset *presets.Preset) *presets.Preset {
	lean := preset.Clone()
	lean.Anatomy.Fitted, lean.Sever.SpillCount = false, 0
	return lean
}

func (*bloodAspect) redo(c change) (newActor, rerun bool) { return c.target || c.canvas, c.blood }

// follow is as for the guts.
func (b *bloodAspect) follow(_ []action, earlier []*track) (tick int, changed bool) {
	wounds := earlier[woundTrack]
	fresh := wounds.aspect.(*woundAspect).bloodActions
	judged, _ := split(b.actions, bloodActionTick, wounds.known)
	tick, changed = firstChange(judged, fresh, bloodActionTick, bloodAction.equal)
	if changed {
		b.actions = append(b.actions[:0], fresh...)
	}
	return tick, changed
}

func (b *bloodAspect) apply(scene *Scene, actor *sim.Actor, _ bool) effort {
	for _, next := range during(b.actions, bloodActionTick, actor.Tick()) {
		if next.opens() {
			actor.Internal(bridge.Key{}).Blood().Open(next.wound)
		} else {
			scene.perform(actor, next.action)
		}
	}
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

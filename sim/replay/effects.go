package replay

import (
	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera"
)

// perform holds the effect of every type of event. Only a blow has an impact.
func (s *Scene) perform(actor *sim.Actor, a action) sim.Impact {
	guts, settings := actor.Guts(), &actor.Preset().Viscera
	if a.automatic {
		actor.Spill(a.wound.Spill(settings.AutoSpillCount, settings.Seed))
		return sim.Impact{}
	}
	if a.opened != nil {
		actor.Internal(bridge.Key{}).Blood().Open(*a.opened)
		return sim.Impact{}
	}
	if a.pieces != (pieceChange{}) {
		a.pieces.apply(actor)
		return sim.Impact{}
	}
	switch a.Type {
	case script.Sever:
		_ = cutOff(actor, a.Event) // a refusal changes nothing, and the wound track logs it
	case script.Hit, script.Shot:
		return strike(actor, a.Event)
	case script.Spill:
		actor.Spill(a.spill(settings.Seed))
	case script.Clear:
		guts.Clear()
	case script.CutStrand:
		guts.CutSegment(a.Strand, a.Index)
	case script.CutLink:
		guts.CutLink(a.Strand, a.Index)
	case script.Grab:
		guts.Grab(a.Strand, a.Index, a.To)
	case script.Release:
		guts.Release()
	case script.Play, script.Move:
		followMotion(actor, a)
	}
	return sim.Impact{}
}

func weaponOf(e *script.Event, preset *presets.Preset) presets.Weapon {
	if e.Weapon != "" {
		weapon, _ := preset.Weapon(e.Weapon) // an unknown one was refused with the scene
		return weapon
	}
	radiusMM := e.Radius
	if e.RadiusInUV {
		radiusMM *= preset.Flay.MMPerUnit
	}
	return presets.Weapon{Wound: flay.Wound{RadiusMM: radiusMM, DepthMM: e.DepthMM}}
}

// strike applies a hit or a shot.
func strike(actor *sim.Actor, e *script.Event) sim.Impact {
	weapon := weaponOf(e, actor.Preset())
	ray := vec.Ray{Origin: e.Origin, Direction: e.Direction}
	// A radius in UV units would not survive the way through millimetres to the bit.
	inUV := e.Weapon == "" && e.RadiusInUV
	switch {
	case e.Type == script.Hit && e.Dragged:
		return actor.HitAlong(e.UV, e.EndUV, weapon)
	case e.Type == script.Hit && inUV:
		return actor.Dig(e.UV, e.Radius, e.DepthMM)
	case e.Type == script.Hit:
		return actor.Hit(e.UV, weapon)
	case e.Aim.At != "":
		return strikeAimed(actor, e, weapon)
	case e.Dragged:
		return actor.Slash(ray, vec.Ray{Origin: e.Origin, Direction: e.EndDirection}, weapon)
	case inUV:
		if spot, ok := actor.Pick(ray); ok {
			return actor.Dig(spot.UV, e.Radius, e.DepthMM)
		}
		return sim.Impact{}
	default:
		return actor.Shoot(ray, weapon)
	}
}

func (a action) spill(presetSeed uint32) viscera.Spill {
	seed := presetSeed + a.earlierSpills
	if a.HasSeed {
		seed = a.Seed
	}
	spill := viscera.Spill{Origin: a.Origin, Direction: a.Direction, Count: a.Count, Seed: seed}
	if a.AtWound || a.Aim.At != "" {
		spill = a.wound.Spill(a.Count, seed)
	}
	spill.AnchorEvery = a.AnchorEvery
	return spill
}

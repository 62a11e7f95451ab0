package bind

import (
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// maker makes one body under any preset.
type maker func(*presets.Preset) (*sim.Actor, error)

func (m maker) under(preset *presets.Preset) *sim.Actor {
	actor, err := m(preset)
	Check(BadArgument, err)
	return actor
}

// NewCharacter gives a handle to a new character. Regions may be nil.
func NewCharacter(preset *presets.Preset, of *model.Model, regions map[string]tissue.Region) Handle {
	create := maker(func(p *presets.Preset) (*sim.Actor, error) { return sim.NewCharacter(p, of.Mesh, regions) })
	return Register(&Actor{Actor: create.under(preset), create: create, model: of})
}

// NewSlab gives a handle to a new slab.
func NewSlab(preset *presets.Preset, region tissue.Region) Handle {
	create := maker(func(p *presets.Preset) (*sim.Actor, error) { return sim.NewSlab(p, region) })
	return Register(&Actor{Actor: create.under(preset), create: create})
}

// Prepare works out what the characters of a model and a preset share, so that
// the first of them is as quick to make, shoot and draw as the rest.
func Prepare(preset *presets.Preset, of *model.Model) {
	actor, err := sim.NewCharacter(perPixel(preset), of.Mesh, nil)
	Check(BadArgument, err)
	low, high := actor.Mesh().Bounds()
	actor.Pick(vec.Ray{Origin: high, Direction: low.Sub(high)})
	actor.Spill(sim.Spot{Position: high, Normal: vec.Vec3{Z: 1}}.Spill(1, 0))
	actor.Step()
	draw.NewList(actor).Update(new(draw.Update))
}

// perPixel returns a preset with the look that a draw list needs, which changes no digest.
func perPixel(preset *presets.Preset) *presets.Preset {
	changed := preset.Clone()
	changed.Flay.PerPixel = true
	return changed
}

// Reset makes the actor as it was when new, under its present preset.
func (a *Actor) Reset() {
	if a.script == nil {
		a.Actor.Reset()
	} else {
		a.replace(a.create.under(a.Preset()))
	}
	a.history, a.obstacles = a.history[:0], a.obstacles[:0]
	a.forgetEvents()
	a.LatestImpact, a.jumps, a.boned = sim.Impact{}, false, false
	a.clock.restart()
}

// Restore takes a saved state. That holds no blows, so the history starts anew.
func (a *Actor) Restore(data []byte) {
	Check(BadData, a.UnmarshalBinary(data))
	a.history = a.history[:0]
	a.forgetEvents()
	a.clock.restart()
}

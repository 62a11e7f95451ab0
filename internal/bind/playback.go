package bind

import (
	"context"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
)

// Playback is a [replay.Playback] for C.
type Playback struct{ *replay.Playback }

// OpenPlayback gives a handle to a script of any format.
func OpenPlayback(preset *presets.Preset, scriptPath string) Handle {
	playback, err := replay.LoadPlayback(context.Background(), preset, scriptPath)
	Check(BadData, err)
	return Register(&Playback{playback})
}

// ParsePlayback is [OpenPlayback] for a script's text. A model, which may be nil, takes the place of the one that it names.
func ParsePlayback(preset *presets.Preset, name string, text []byte, target *model.Model) Handle {
	s, err := script.Parse(name, text)
	Check(BadData, err)
	playback, err := replay.NewPlayback(context.Background(), replay.Scene{Preset: preset, Script: s, Model: target})
	if err != nil {
		Fail(BadData, "%s: %v", name, err)
	}
	return Register(&Playback{playback})
}

// NewActor gives a handle to the script's target at tick 0.
func (p *Playback) NewActor() Handle {
	actor, err := p.Playback.NewActor()
	Check(BadData, err)
	return Register(&Actor{Actor: actor, create: p.newActorUnder, model: p.Scene().Model, script: p.Playback})
}

func (p *Playback) newActorUnder(preset *presets.Preset) (*sim.Actor, error) {
	scene := p.Scene()
	scene.Preset = preset
	retuned, err := replay.NewPlayback(context.Background(), scene)
	if err != nil {
		return nil, err
	}
	return retuned.NewActor()
}

// Model gives a further handle to the script's model, or 0 for the slab.
func (p *Playback) Model() Handle {
	if p.Scene().Model == nil {
		return 0
	}
	return Register(p.Scene().Model)
}

// Apply plays the actor's tick.
func (p *Playback) Apply(actor *Actor) {
	if actor.model != p.Scene().Model {
		Fail(BadArgument, "the actor is not the script's target: make it with flay_playback_create_actor")
	}
	Check(BadArgument, p.Playback.Apply(actor.Actor))
}

package bind

import (
	"context"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/replay"
)

// Playback is a [replay.Playback] for C.
type Playback struct{ *replay.Playback }

// OpenPlayback gives a handle to a script of any format.
func OpenPlayback(preset *presets.Preset, scriptPath string) Handle {
	playback, err := replay.LoadPlayback(context.Background(), preset, scriptPath)
	Check(BadData, err)
	return Register(&Playback{playback})
}

// NewActor gives a handle to the script's target at tick 0.
func (p *Playback) NewActor() Handle {
	actor, err := p.Playback.NewActor()
	Check(BadData, err)
	return RegisterActor(actor, p.Scene().Model)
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

package replay

import (
	"context"
	"fmt"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/script"
)

// Playback plays a script on actors that the caller steps and draws, as a game
// does. Any number of goroutines may use one, each with its own actors.
type Playback struct {
	scene   Scene
	actions []action
	motion  motionPlan
}

func newPlayback(scene Scene) *Playback {
	actions := actionsOf(scene.Script)
	return &Playback{scene, actions, scene.planMotion(actions)}
}

// LoadPlayback reads a script, from a file or a built-in, with its model.
func LoadPlayback(ctx context.Context, preset *presets.Preset, scriptPath string) (*Playback, error) {
	s, err := script.Load(scriptPath)
	if err != nil {
		return nil, err
	}
	if err := s.CheckWeapons(preset); err != nil {
		return nil, err
	}
	scene := Scene{Preset: preset, Script: s}
	if err := scene.complete(ctx); err != nil {
		return nil, inFile(scriptPath, err)
	}
	return newPlayback(scene), nil
}

// NewPlayback plays a scene that the caller has put together. If that lacks the
// script's model, it is loaded.
func NewPlayback(ctx context.Context, scene Scene) (*Playback, error) {
	err := scene.check()
	if scene.Script != nil && scene.Model == nil {
		err = scene.complete(ctx)
	}
	if err != nil {
		return nil, err
	}
	return newPlayback(scene), nil
}

// Scene returns what is played.
func (p *Playback) Scene() Scene { return p.scene }

// NewActor returns the script's target at tick 0.
func (p *Playback) NewActor() (*sim.Actor, error) {
	actor, err := p.scene.newActor(p.scene.Preset)
	if err != nil {
		return nil, err
	}
	return actor, p.scene.placeActor(actor, &p.motion)
}

// Apply makes the events of the actor's tick happen, and poses it for the next.
// Call it once before each step. The actor's own preset supplies the weapons.
func (p *Playback) Apply(actor *sim.Actor) error {
	due := during(p.actions, actionTick, actor.Tick())
	for _, next := range due {
		if next.Weapon == "" {
			continue
		}
		if _, err := actor.Preset().Weapon(next.Weapon); err != nil {
			return fmt.Errorf("tick %d: %w", next.Tick, err)
		}
	}
	for _, next := range due {
		if next.locate(actor) {
			p.scene.perform(actor, next)
		}
	}
	return p.scene.poseActor(actor, &p.motion, actor.Tick()+1)
}

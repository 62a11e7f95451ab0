package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/flaybench/flaybench/internal/app/retarget"
	"github.com/flaybench/flaybench/sim/replay"
)

// subjects lists what differs between the runs: models or presets.
func (k *compareCommand) subjects() []string {
	if len(k.LineUp) > 0 {
		return k.LineUp
	}
	return k.Presets
}

// loadLineUp puts the script on each model, and reports the faults of all.
func (k *compareCommand) loadLineUp(ctx context.Context, c *console) ([]replay.Scene, error) {
	switch {
	case len(k.Presets) > 1:
		return nil, errors.New("--line-up shows one preset on several models, so name only one")
	case k.Model != "" || k.Scale != nil:
		return nil, errors.New("--line-up names the models, so leave out --model and --scale")
	case len(k.LineUp) > maxCompared:
		return nil, fmt.Errorf("--line-up: %d models are too many: at most %d can be compared", len(k.LineUp), maxCompared)
	}
	own, err := replay.Load(ctx, k.Presets[0], k.Script)
	if err != nil {
		return nil, err
	}
	if own.Model == nil {
		return nil, fmt.Errorf("--line-up needs a script on a character, and %s is on the slab", k.Script)
	}
	var scenes []replay.Scene
	var faults []error
	for _, path := range k.LineUp {
		scene, err := retarget.Scene(ctx, own, path)
		if err != nil {
			faults = append(faults, fmt.Errorf("--line-up: %s: %w", path, err))
			continue
		}
		c.warnOf(scene.Model)
		c.warnOfScene(scene, k.Script+" on "+path)
		scenes = append(scenes, scene)
	}
	return scenes, errors.Join(faults...)
}

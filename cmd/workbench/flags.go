package main

import (
	"context"

	"github.com/flaybench/flaybench/internal/overwrite"
	"github.com/flaybench/flaybench/sim/replay"
)

// sceneFlags choose what a command replays.
type sceneFlags struct {
	Preset string `short:"p" placeholder:"P" help:"A preset file, or one of: ${presets}. The default is the script's own, or else reference."`
	Script string `short:"s" placeholder:"S" required:"" help:"A script file, or one of: ${scripts}."`
}

func (f *sceneFlags) load(ctx context.Context, c *console) (replay.Scene, error) {
	scene, err := replay.Load(ctx, f.Preset, f.Script)
	c.warnOf(scene.Model)
	return scene, err
}

// loadFor is load for a command that will write files, of which some may be unnamed.
func (f *sceneFlags) loadFor(ctx context.Context, c *console, outputs ...string) (replay.Scene, error) {
	scene, err := f.load(ctx, c)
	if err != nil {
		return scene, err
	}
	return scene, f.inputs(scene).Check(outputs...)
}

func (f *sceneFlags) inputs(scene replay.Scene) overwrite.Inputs {
	return overwrite.InputsOf(scene, f.Script)
}

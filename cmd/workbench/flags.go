package main

import (
	"context"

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

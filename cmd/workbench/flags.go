package main

import (
	"context"
	"fmt"

	"github.com/flaybench/flaybench/internal/overwrite"
	"github.com/flaybench/flaybench/sim/replay"
)

// sceneFlags choose what a command replays.
type sceneFlags struct {
	Preset string `short:"p" placeholder:"P" help:"A preset file, or one of: ${presets}. The default is the script's own, or else reference."`
	Script string `short:"s" placeholder:"S" required:"" help:"A script file, or one of: ${scripts}."`
	targetFlags
}

// targetFlags replace the script's target.
type targetFlags struct {
	Model string   `placeholder:"M" help:"Run the script on this glTF file or built-in model, in place of its own."`
	Scale *float32 `placeholder:"S" help:"Metres per unit of the model's file, in place of the script's scale."`
}

func (f *sceneFlags) load(ctx context.Context, c *console) (replay.Scene, error) {
	var scale float32
	if f.Scale != nil {
		scale = *f.Scale
		if !(scale >= 1e-6 && scale <= 1e6) {
			return replay.Scene{}, fmt.Errorf("--scale must be from 0.000001 to 1000000, not %g", scale)
		}
	}
	scene, err := replay.LoadOnto(ctx, f.Preset, f.Script, f.Model, scale)
	c.warnOf(scene.Model)
	c.warnOfScene(scene, f.Script)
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

package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/flaybench/flaybench/internal/export"
)

type exportCommand struct {
	sceneFlags
	Out       string        `short:"o" placeholder:"DIR" required:"" help:"The folder for the files. It is created if need be."`
	Tick      *int          `placeholder:"N" help:"Export the state after this many ticks. The default is the end."`
	Engine    export.Engine `placeholder:"NAME" help:"Pack the textures for gltf (the default), godot, unity or unreal."`
	BakeSpill bool          `help:"Add a clip in which the guts move as they did up to that tick."`
	Replace   bool          `aliases:"force" help:"Replace an earlier export in that folder."`
}

func (e *exportCommand) Run(ctx context.Context, c *console) error {
	if e.Out == "" {
		return errors.New("--out: the folder's name is empty")
	}
	scene, err := e.load(ctx, c)
	if err != nil {
		return err
	}
	options := export.Options{Engine: e.Engine, BakeSpill: e.BakeSpill, Replace: e.Replace, Inputs: e.inputs(scene)}
	if options.Tick, err = playhead(e.Tick, 0, scene); err != nil {
		return err
	}
	report, done := c.progress("Exporting")
	options.Progress = report
	manifest, err := export.Write(ctx, scene, e.Out, options)
	done()
	switch {
	case errors.Is(err, export.ErrExists):
		return fmt.Errorf("%w: choose another folder, or add --replace", err)
	case err != nil:
		return err
	case e.BakeSpill && manifest.SpillFromTick == nil:
		fmt.Fprintf(c.log, "warning: there are no guts at tick %d, so no spill was baked\n", options.Tick)
	}
	fmt.Fprintf(c.out, "Wrote %d files and their manifest to %s: tick %d, digest %s\n",
		len(manifest.Files), e.Out, manifest.Tick, manifest.Digest)
	return nil
}

package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/flaybench/flaybench/internal/render/film"
	"github.com/flaybench/flaybench/sim/replay"
)

type renderCommand struct {
	sceneFlags
	Out string `short:"o" placeholder:"FILE" required:"" help:"A .png for one moment, or a .gif or .mp4 for the replay up to it."`
	momentFlags
	viewFlags
}

// momentFlags choose the time that a picture or a film shows.
type momentFlags struct {
	Tick      *int `placeholder:"N" help:"Show the state after this many ticks. The default is the end."`
	Turntable bool `help:"Make the film go once round that moment, in place of the replay."`
}

func (r *renderCommand) Run(ctx context.Context, c *console) error {
	format, err := r.formatOf(r.Out, &r.viewFlags)
	if err != nil {
		return err
	}
	scene, err := r.loadFor(ctx, c, r.Out)
	if err != nil {
		return err
	}
	take := film.Take{Panes: []film.Pane{{Scene: scene}}, Size: r.size(format == film.GIF), Options: r.options(), Turntable: r.Turntable}
	take.Last, err = playhead(r.Tick, 0, scene)
	if err != nil {
		return err
	}
	take.Camera, err = r.camera(scene.Script)
	if err != nil {
		return err
	}
	report, done := c.progress("Rendering")
	defer done()
	return take.Save(ctx, r.Out, report)
}

// formatOf refuses a file that cannot be written as the flags ask.
func (m *momentFlags) formatOf(path string, view *viewFlags) (film.Format, error) {
	format, err := film.FormatOf(path)
	switch size := view.size(true); {
	case err != nil:
		err = fmt.Errorf("--out: %w", err)
	case format == film.GIF && max(size.X, size.Y) > film.MaxGIFSide:
		err = fmt.Errorf("--size: %dx%d is too large for a GIF: each side must be at most %d", size.X, size.Y, film.MaxGIFSide)
	case m.Turntable && format == film.PNG:
		err = errors.New("--turntable makes a film, so --out must end in .gif or .mp4")
	case m.Turntable && (view.Eye != nil || view.Texture != "lit"):
		err = errors.New("--turntable moves the camera round the body, so leave out --eye and --texture")
	}
	return format, err
}

// playhead returns the value of --tick, or the script's end if it was not given.
func playhead(flag *int, least int, scene replay.Scene) (int, error) {
	end := scene.Script.Ticks
	switch {
	case flag == nil:
		return end, nil
	case *flag < least || *flag > end:
		return 0, fmt.Errorf("--tick: %d is out of range: the script runs from %d to %d", *flag, least, end)
	}
	return *flag, nil
}

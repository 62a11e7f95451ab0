package main

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	"github.com/flaybench/flaybench/internal/base/savefile"
	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/internal/render/sheet"
	"github.com/flaybench/flaybench/sim/replay"
)

// maxGIFSide bounds the memory of a GIF, whose frames are all held until it is written.
const maxGIFSide = 1920

type renderCommand struct {
	sceneFlags
	Out  string `short:"o" placeholder:"FILE" required:"" help:"A .png for one moment, or a .gif for the replay up to it."`
	Tick *int   `placeholder:"N" help:"Show the state after this many ticks. The default is the end."`
	viewFlags
}

func (r *renderCommand) Run(ctx context.Context, c *console) error {
	animated, err := isAnimation(r.Out, r.size(true))
	if err != nil {
		return err
	}
	scene, err := r.loadFor(ctx, c, r.Out)
	if err != nil {
		return err
	}
	tick, err := playhead(r.Tick, 0, scene)
	if err != nil {
		return err
	}
	player, err := replay.NewPlayer(scene)
	if err != nil {
		return err
	}
	film := film{player: player, camera: r.camera(scene.Script), size: r.size(animated), options: r.options()}
	write := film.writePNG
	if animated {
		write = film.writeGIF
	}
	var file bytes.Buffer
	report, done := c.progress("Rendering")
	defer done()
	if err := write(ctx, &file, tick, report); err != nil {
		return err
	}
	return savefile.Write(r.Out, file.Bytes())
}

// isAnimation tells the path of a GIF from that of a PNG, and refuses any other.
func isAnimation(path string, gifSize image.Point) (bool, error) {
	extension := strings.ToLower(filepath.Ext(path))
	switch {
	case extension == ".png":
		return false, nil
	case extension != ".gif":
		return false, fmt.Errorf("--out: %s must end in .png or .gif", path)
	case max(gifSize.X, gifSize.Y) > maxGIFSide:
		return false, fmt.Errorf("--size: %dx%d is too large for a GIF: each side must be at most %d", gifSize.X, gifSize.Y, maxGIFSide)
	}
	return true, nil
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

// film takes pictures of one replay from one point of view.
type film struct {
	renderer render.Renderer
	player   *replay.Player
	camera   render.Camera
	size     image.Point
	options  render.Options
}

func (f *film) frame(ctx context.Context, tick int) (*image.RGBA, error) {
	if err := f.player.Seek(ctx, tick); err != nil {
		return nil, err
	}
	picture, err := f.renderer.Draw(ctx, render.SubjectOf(f.player), f.camera, f.size, f.options)
	if err != nil {
		return nil, err
	}
	return picture.Image, nil
}

func (f *film) writePNG(ctx context.Context, w io.Writer, tick int, report func(fraction float32)) error {
	f.player.SetProgress(report)
	frame, err := f.frame(ctx, tick)
	if err != nil {
		return err
	}
	return png.Encode(w, frame)
}

func (f *film) writeGIF(ctx context.Context, w io.Writer, lastTick int, report func(fraction float32)) error {
	return writeAnimation(w, lastTick, report, func(tick int) (*image.RGBA, error) { return f.frame(ctx, tick) })
}

func writeAnimation(w io.Writer, lastTick int, report func(fraction float32), frameAt func(tick int) (*image.RGBA, error)) error {
	var animation sheet.GIF
	ticks := sheet.FrameTicks(0, lastTick)
	for i, tick := range ticks {
		frame, err := frameAt(tick)
		if err != nil {
			return err
		}
		animation.Add(frame)
		report(float32(i+1) / float32(len(ticks)))
	}
	return animation.Encode(w)
}

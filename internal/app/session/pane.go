package session

import (
	"context"
	"errors"
	"image"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/replay"
)

// idle is the progress of a pane that has nothing to do.
const idle = -1

const bytesPerTexel = 4

// pane is the worker's side of one pane.
type pane struct {
	// scene and style, a view without its camera and size, are the last asked for.
	scene replay.Scene
	style View

	player    *replay.Player
	memoryCap int
	progress  sharedFraction

	renderer render.Renderer
	drawn    shot // what result.Picture shows
	result   Result
}

// shot is all that a picture depends on.
type shot struct {
	scenes [2]replay.Scene
	ticks  [2]int
	view   View
}

// covers reports whether a picture of one shot will do for another.
func (s shot) covers(other shot) bool {
	other.view.Options.Quality = max(other.view.Options.Quality, s.view.Options.Quality)
	return s == other
}

// ready reports whether the player has the scene that was asked for.
func (p *pane) ready() bool {
	return p.player != nil && p.player.Scene() == p.scene && p.result.Err == nil
}

func (p *pane) needsRecording() bool {
	return p.ready() && (p.result.Recording == nil || p.result.Recording.Scene != p.scene)
}

func (p *pane) setMemoryCap(bytes int) {
	p.memoryCap = bytes
	if p.player != nil {
		p.player.SetMemoryCap(bytes)
	}
}

// attempt runs a job. A failure stands until the scene or the way of drawing
// changes, so that a bug is not run into sixty times a second.
func (p *pane) attempt(ctx context.Context, job func() error) {
	err := guard(job)
	if _, panicked := errors.AsType[*PanicError](err); panicked {
		p.player, p.renderer = nil, render.Renderer{}
	}
	if err != nil && !errors.Is(err, ctx.Err()) {
		p.result.Err = err
	}
}

func (p *pane) seek(ctx context.Context, scene replay.Scene, tick int, view View) {
	view.Camera, view.Size = (render.Camera{}), (image.Point{})
	if scene != p.scene || view != p.style {
		p.scene, p.style, p.result.Err = scene, view, nil
		if scene != (replay.Scene{}) {
			p.attempt(ctx, p.adoptScene)
		}
	}
	if p.ready() {
		p.attempt(ctx, func() error { return p.player.Seek(ctx, tick) })
	}
}

func (p *pane) adoptScene() error {
	if p.player != nil {
		return p.player.Update(p.scene)
	}
	player, err := replay.NewPlayer(p.scene)
	if err != nil {
		return err
	}
	player.SetMemoryCap(p.memoryCap)
	player.SetProgress(func(fraction float32) { p.progress.swap(fraction) })
	p.player = player
	return nil
}

func (p *pane) record(ctx context.Context) {
	if !p.needsRecording() {
		return
	}
	p.attempt(ctx, func() error {
		recording, err := p.player.Record(ctx)
		if err == nil {
			p.result.Recording = recording
		}
		return err
	})
}

func (p *pane) draw(ctx context.Context, view View) {
	// After a cancelled seek the player has no actor to show.
	if !p.ready() || ctx.Err() != nil {
		return
	}
	wanted := shot{[2]replay.Scene{p.scene}, [2]int{p.player.Tick()}, view}
	p.attempt(ctx, func() error {
		return p.take(ctx, wanted, func() (*render.Picture, error) {
			return p.renderer.Draw(ctx, render.SubjectOf(p.player), view.Camera, view.Size, view.Options)
		})
	})
}

// drawDifference makes the pane's picture one of how two others differ. The first of them reports a failure.
func (p *pane) drawDifference(ctx context.Context, a, b *pane, view View) {
	if !a.ready() || !b.ready() || ctx.Err() != nil {
		return
	}
	wanted := shot{[2]replay.Scene{a.scene, b.scene}, [2]int{a.player.Tick(), b.player.Tick()}, view}
	a.attempt(ctx, func() error {
		return p.take(ctx, wanted, func() (*render.Picture, error) {
			return p.renderer.Difference(ctx, render.SubjectOf(a.player), render.SubjectOf(b.player), view.Camera, view.Size, view.Options)
		})
	})
	if !a.ready() {
		*p = pane{}
	}
}

// take keeps the picture that it has, if that will do.
func (p *pane) take(ctx context.Context, wanted shot, draw func() (*render.Picture, error)) error {
	if p.drawn.covers(wanted) || wanted.view.Size.X <= 0 || wanted.view.Size.Y <= 0 || ctx.Err() != nil {
		return nil
	}
	picture, err := draw()
	if err == nil {
		p.drawn, p.result.Picture, p.result.Quality = wanted, picture, wanted.view.Options.Quality
	}
	return err
}

// describe notes the facts of the moment at the player's playhead.
func (p *pane) describe() {
	if !p.ready() {
		return
	}
	actor, frame := p.player.Actor(), &p.result.Frame
	*frame = Frame{
		Picture: frame.Picture, Quality: frame.Quality,
		Tick: p.player.Tick(), Digest: actor.Digest(), Guts: actor.Guts().Stats(),
	}
	if canvas := actor.Canvas(); canvas != nil {
		textures := 2 // colour and material
		if canvas.Settings().NormalMap {
			textures++
		}
		frame.CanvasSize, frame.MMPerTexel = canvas.Size(), canvas.MMPerTexel()
		if !canvas.Settings().PerPixel {
			frame.UploadBytes = textures * bytesPerTexel * canvas.Size() * canvas.Size()
		}
	}
}

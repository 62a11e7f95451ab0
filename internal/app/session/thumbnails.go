package session

import (
	"context"
	"errors"
	"image"
	"maps"
	"path/filepath"

	"github.com/flaybench/flaybench/internal/base/watch"
	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/internal/render/film"
	"github.com/flaybench/flaybench/sim/replay"
)

// thumbnailTicks bounds the replay behind a thumbnail.
const thumbnailTicks = 600

// Thumbnail says what a small picture shows: a script under a preset, each by path or built-in name.
type Thumbnail struct {
	Preset, Script string
	Size           image.Point
	// CloseUp frames the latest wound, in place of the script's own view.
	CloseUp bool
}

type thumbnails struct {
	made map[Thumbnail]madeThumbnail
	task *Task
}

type madeThumbnail struct {
	picture *image.RGBA // nil if it cannot be drawn
	stamps  watch.Stamps
}

// Thumbnail returns a picture if it is ready, and otherwise starts on it unless
// another is being made. So ask in every frame for all that are in sight.
func (s *Session) Thumbnail(wanted Thumbnail) *image.RGBA {
	t := &s.thumbnails
	made, known := t.made[wanted]
	if known || t.task != nil {
		return made.picture
	}
	draw := func(ctx context.Context, _ func(float32)) error { return made.draw(ctx, wanted) }
	t.task = s.Start("Drawing a thumbnail", draw, func(err error) {
		t.task = nil
		if !errors.Is(err, context.Canceled) {
			t.made[wanted] = made
		}
	})
	return nil
}

// StopThumbnails gives up the one that is being made.
func (s *Session) StopThumbnails() {
	if task := s.thumbnails.task; task != nil {
		task.Cancel()
	}
}

// RefreshThumbnails forgets those whose files have changed, and those that could not be drawn.
func (s *Session) RefreshThumbnails() {
	maps.DeleteFunc(s.thumbnails.made, func(_ Thumbnail, made madeThumbnail) bool { return made.picture == nil || made.stamps.Stale() })
}

func (m *madeThumbnail) draw(ctx context.Context, wanted Thumbnail) error {
	scene, err := replay.Load(ctx, wanted.Preset, wanted.Script)
	if err != nil {
		return err
	}
	files := scene.Preset.Files()
	if filepath.IsAbs(wanted.Script) {
		files = append(files, wanted.Script)
	}
	if scene.Model != nil {
		files = append(files, scene.Model.Files...)
	}
	m.stamps = watch.Stamp(files...)
	take := film.Take{
		Panes: []film.Pane{{Scene: scene}}, Last: min(scene.Script.Ticks, thumbnailTicks),
		Camera: render.HomeCamera(scene.Script), Size: wanted.Size, Options: render.Options{Quality: render.Refined},
	}
	if wanted.CloseUp {
		take.Camera = render.NewCamera(render.FrameWounds)
	}
	m.picture, err = take.Picture(ctx)
	return err
}

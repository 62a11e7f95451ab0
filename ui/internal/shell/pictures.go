package shell

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/base/savefile"
	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/internal/render/film"
	"github.com/flaybench/flaybench/internal/render/sheet"
	"github.com/flaybench/flaybench/ui/internal/dialogs"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// PictureItems lists the ways to save what the viewport shows.
func (s *Shell) PictureItems() []widgets.MenuItem {
	films, hint := []string{".gif"}, "GIF; MP4 needs ffmpeg"
	if sheet.HasFFmpeg() {
		films, hint = []string{".mp4", ".gif"}, "MP4 or GIF"
	}
	flat := s.viewport.View().Options.Texture != render.Lit
	return []widgets.MenuItem{
		{Label: "Save a picture…", Detail: "PNG", Do: func() { s.askToFilm("picture", []string{".png"}, false) }},
		{Label: "Save a film…", Detail: hint, Do: func() { s.askToFilm("film", films, false) }},
		{Label: "Save a turntable…", Detail: hint, Disabled: flat, Do: func() { s.askToFilm("turntable", films, true) }},
	}
}

// take returns the panes as the viewport shows them at the playhead.
func (s *Shell) take() (take film.Take, loaded bool) {
	view := s.viewport.View()
	take = film.Take{Camera: view.Camera, Size: view.Size, Options: view.Options, Last: s.session.Clock.Tick()}
	take.Options.Quality = render.Refined
	for i := range s.doc.PaneCount() {
		scene, loaded := s.session.Scene(i)
		if !loaded {
			return take, false
		}
		pane := film.Pane{Scene: scene}
		if s.doc.PaneCount() > 1 {
			pane.Title = s.doc.Pane(i).Title()
		}
		take.Panes = append(take.Panes, pane)
	}
	pair, share := s.viewport.Wipe()
	take.Wipe, take.Difference = share, view.Difference != [2]int{}
	if take.Difference {
		pair = view.Difference
	}
	if take.Difference || take.Wipe > 0 {
		take.Panes = []film.Pane{take.Panes[pair[0]], take.Panes[pair[1]]}
	}
	return take, true
}

func (s *Shell) askToFilm(what string, extensions []string, turntable bool) {
	s.session.Clock.Pause()
	take, loaded := s.take()
	if !loaded {
		s.kit.Warn("There is nothing to draw until the script's model has loaded.")
		return
	}
	take.Turntable = turntable
	name := s.doc.File(document.Preset).Name + "-" + s.doc.File(document.Script).Name + extensions[0]
	request := dialogs.Request{Purpose: dialogs.SaveFile, Title: "Save a " + what, Name: name, Extensions: extensions}
	request.Folder = s.pictureFolder
	if script := s.doc.File(document.Script).Path; request.Folder == "" && script != "" {
		request.Folder = filepath.Dir(script)
	}
	request.Accept = func(path string) error {
		format, err := film.FormatOf(path)
		if err = cmp.Or(err, s.session.Inputs().Check(path), savefile.Check(path)); err == nil {
			s.saveTake(s.suit(take, format), path)
		}
		return err
	}
	s.browse(request)
}

// suit gives a take the size and the stretch of time that go with a format.
func (s *Shell) suit(take film.Take, format film.Format) film.Take {
	const pictureSide, gifSide = 1920, 640
	side := max(take.Size.X, take.Size.Y, 1)
	wanted := [...]int{film.PNG: min(2*side, max(side, pictureSide)), film.GIF: min(side, gifSide), film.MP4: side}[format]
	take.Size = take.Size.Mul(wanted).Div(side)
	take.Options.Scale *= float32(wanted) / float32(side)
	if format != film.PNG && !take.Turntable {
		span := s.session.Clock.Range()
		take.First, take.Last = span.From, span.To
	}
	return take
}

func (s *Shell) saveTake(take film.Take, path string) {
	var waiting dialogs.Dialog
	work := func(ctx context.Context, progress func(float32)) error { return take.Save(ctx, path, progress) }
	task := s.session.Start("Drawing "+filepath.Base(path), work, func(err error) {
		s.dialogs.Close(waiting)
		switch {
		case errors.Is(err, context.Canceled):
		case err != nil:
			s.dialogs.Fail("Could not save "+filepath.Base(path), err)
		default:
			s.pictureFolder = filepath.Dir(path)
			s.kit.Inform("Saved " + path)
		}
	})
	waiting = s.dialogs.Wait(task.Label, task.Progress, task.Cancel)
}

package shell

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"gioui.org/layout"
	"gioui.org/widget"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/export"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/ui/internal/dialogs"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// exportDialog exports the active pane. It keeps its choices for the next time.
type exportDialog struct {
	shell     *Shell
	scene     replay.Scene
	playhead  int
	atEnd     bool
	engine    export.Engine
	bakeSpill bool
	suggested string // the folder, until the artist chooses another

	folder                        widgets.TextField
	moments, engines              widgets.Tabs
	browse, bake, cancel, confirm widget.Clickable
}

func (s *Shell) askToExport() {
	scene, loaded := s.session.Scene(s.doc.Active())
	if !loaded {
		s.kit.Warn("There is nothing to export until the script's model has loaded.")
		return
	}
	s.session.Clock.Pause()
	e := &s.exporting
	e.shell, e.scene, e.playhead = s, scene, min(s.session.Clock.Tick(), scene.Script.Ticks)
	if e.folder.Text() == e.suggested {
		e.suggested = filepath.Join(s.folder, s.doc.File(document.Preset).Name+"-"+s.doc.File(document.Script).Name)
		e.folder.SetText(e.suggested)
	}
	s.dialogs.Push(e)
}

func (e *exportDialog) tick() int {
	if e.atEnd {
		return e.scene.Script.Ticks
	}
	return e.playhead
}

func (e *exportDialog) hasGuts() bool {
	run := e.shell.session.Result(e.shell.doc.Active()).Recording
	return run == nil || run.At(e.tick()).Guts.Strands > 0
}

func (e *exportDialog) update(gtx layout.Context) {
	s := e.shell
	if chosen, clicked := e.moments.Update(gtx); clicked {
		e.atEnd = chosen == 1
	}
	if chosen, clicked := e.engines.Update(gtx); clicked {
		e.engine = export.Engines()[chosen]
	}
	if e.bake.Clicked(gtx) {
		e.bakeSpill = !e.bakeSpill
	}
	if e.browse.Clicked(gtx) {
		s.browse(dialogs.Request{Purpose: dialogs.ChooseFolder, Title: "Export into", Accept: func(path string) error {
			e.folder.SetText(path)
			return nil
		}})
	}
	switch typed := e.folder.Update(gtx); {
	case e.cancel.Clicked(gtx) || typed == widgets.Escaped || widgets.Pressed(gtx, widgets.Escape):
		e.close()
	case (e.confirm.Clicked(gtx) || typed == widgets.Submitted || dialogs.Entered(gtx)) && e.hasFolder():
		e.start(false)
	}
}

func (e *exportDialog) close() {
	e.shell.dialogs.Close(e)
	e.scene.Model = nil // which may be large
}

func (e *exportDialog) hasFolder() bool { return strings.TrimSpace(e.folder.Text()) != "" }

func (e *exportDialog) Layout(gtx layout.Context) {
	e.update(gtx)
	kit := e.shell.kit
	moments := kit.Tabs(&e.moments, 0,
		widgets.Tab{Text: fmt.Sprint("Playhead, tick ", e.playhead)}, widgets.Tab{Text: fmt.Sprint("End, tick ", e.scene.Script.Ticks)})
	if e.atEnd {
		moments.Chosen = 1
	}
	engines := kit.Tabs(&e.engines, int(e.engine))
	for _, engine := range export.Engines() {
		engines.Tabs = append(engines.Tabs, widgets.Tab{Text: engine.Label(), Tip: "Pack channels and normals for " + engine.Label()})
	}
	moments.Stretch, engines.Stretch = true, true
	row := func(label string, controls ...layout.FlexChild) layout.Widget {
		return func(gtx layout.Context) layout.Dimensions {
			return widgets.Row(gtx, append([]layout.FlexChild{widgets.Fixed(72, kit.Label(label).Layout)}, controls...)...)
		}
	}
	contents := "Writes the wound textures, scene.glb and a manifest."
	if e.scene.Model != nil {
		contents = "For a game: model.glb, with your scale and corrections, and preset.json. This moment: scene.glb and textures."
	}
	dialog := kit.Dialog("Export", func(gtx layout.Context) layout.Dimensions {
		return widgets.Column(gtx, theme.Medium, kit.Paragraph(contents).In(theme.Dim).Layout,
			row("Moment", layout.Flexed(1, moments.Layout)),
			row("Engine", layout.Flexed(1, engines.Layout)),
			row("Guts", layout.Rigid(kit.Checkbox(&e.bake, "Bake the spill as an animation", e.bakeSpill && e.hasGuts()).
				Enabled(e.hasGuts()).Layout)),
			row("Folder", layout.Flexed(1, kit.TextField(&e.folder, "Folder to export into").Layout),
				layout.Rigid(kit.IconButton(&e.browse, icons.FileFolderOpen, "Choose a folder").Layout)))
	}, kit.Button(&e.cancel, "Cancel"), kit.Button(&e.confirm, "Export").Lit(true).Enabled(e.hasFolder()))
	dialog.Width = 520
	dialog.Layout(gtx)
}

// start writes in the background. Unless that succeeds, the dialog stays open under it.
func (e *exportDialog) start(replace bool) {
	s, scene, folder := e.shell, e.scene, dialogs.Resolve(e.shell.folder, e.folder.Text())
	options := export.Options{Tick: e.tick(), Engine: e.engine, BakeSpill: e.bakeSpill && e.hasGuts(), Replace: replace}
	options.Inputs = s.session.Inputs()
	var waiting dialogs.Dialog
	task := s.session.Start("Exporting", func(ctx context.Context, progress func(float32)) error {
		options.Progress = progress
		_, err := export.Write(ctx, scene, folder, options)
		return err
	}, func(err error) {
		s.dialogs.Close(waiting)
		switch {
		case errors.Is(err, context.Canceled):
		case errors.Is(err, export.ErrExists):
			s.dialogs.Ask("Replace the earlier export?", err.Error()+".\nFiles of other names are left alone, unless the earlier export wrote them.",
				dialogs.Cancel, dialogs.Answer{Label: "Replace", Do: func() { e.start(true) }})
		case err != nil:
			s.dialogs.Fail("Could not export", err)
		default:
			e.close()
			s.kit.Inform("Exported to " + folder)
		}
	})
	waiting = s.dialogs.Wait(task.Label, task.Progress, task.Cancel)
}

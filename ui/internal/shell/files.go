package shell

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/internal/base/modelfile"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/dialogs"
)

var jsonFiles = []string{".json"}

func (s *Shell) browse(request dialogs.Request) {
	if request.Folder == "" {
		request.Folder = s.folder
	}
	request.Recent = s.Settings.Recent
	s.dialogs.Browse(request)
}

func (s *Shell) browseToOpen(title string, extensions []string, open func(path string)) {
	s.browse(dialogs.Request{Title: title, Extensions: extensions, Accept: func(path string) error {
		open(path)
		return nil
	}})
}

// browseToUse asks for a file that the preset will name, starting where the last one was, or beside the preset.
func (s *Shell) browseToUse(title string, extensions []string, accept func(path string) error) {
	request := dialogs.Request{Title: title, Extensions: extensions, Folder: s.linkedFolder}
	if request.Folder == "" {
		request.Folder, _ = filepath.Split(s.doc.File(document.Preset).Path)
	}
	request.Accept = func(path string) error {
		s.linkedFolder = filepath.Dir(path)
		return accept(path)
	}
	s.browse(request)
}

func (s *Shell) browseForAny() {
	s.browseToOpen("Open a preset, a script or a model", slices.Concat(jsonFiles, modelfile.Extensions), s.openAny)
}

func (s *Shell) browseFor(kind document.Kind) {
	s.browseToOpen("Open a "+kind.String(), jsonFiles, func(path string) { s.open(kind, path) })
}

func kindOf(pathOrName string) document.Kind {
	if slices.Contains(document.Script.Builtins(), pathOrName) || jsonfile.KindOf(pathOrName) == jsonfile.Script {
		return document.Script
	}
	return document.Preset
}

// openAny opens a file as whatever it is.
func (s *Shell) openAny(path string) {
	if modelfile.Is(path) {
		s.openModel(path)
	} else {
		s.open(kindOf(path), path)
	}
}

// open replaces the active pane's preset or script.
func (s *Shell) open(kind document.Kind, pathOrName string) {
	why, replace := "“"+filepath.Base(pathOrName)+"” is about to be opened.", func() { s.replace(kind, pathOrName) }
	if kind == document.Script {
		if next, err := script.Load(pathOrName); err == nil {
			s.beforeLeavingFor(next.ModelPath(), why, replace)
			return
		}
	}
	s.beforeReplacing(kind, why, replace)
}

// replace opens a file with no question.
func (s *Shell) replace(kind document.Kind, pathOrName string) {
	if err := s.doc.Open(kind, pathOrName); err != nil {
		s.dialogs.Fail("Could not open "+filepath.Base(pathOrName), err)
		return
	}
	s.noteRecent(pathOrName)
	if kind == document.Script {
		s.startScript()
	}
}

// startScript plays a newly opened script from its beginning.
func (s *Shell) startScript() {
	s.viewport.FrameScript()
	s.session.SyncClock()
	s.session.Clock.SetRange(0, 0)
	s.session.Clock.Restart()
	s.session.Clock.Play()
}

func (s *Shell) newScript() {
	s.beforeReplacing(document.Script, "A new script is about to be started.", func() {
		s.doc.NewScript()
		s.startScript()
		s.session.Clock.Pause()
	})
}

// newVariation saves first, since a variation extends the preset as it is on disk.
func (s *Shell) newVariation() {
	s.beforeReplacing(document.Preset, "A variation of this preset is about to be started.", func() { s.kit.Complain(s.doc.NewVariation()) })
}

func (s *Shell) beforeReplacing(kind document.Kind, why string, then func()) {
	var unsaved []document.File
	if file := s.doc.File(kind); file.Dirty {
		unsaved = append(unsaved, file)
	}
	s.askToSave(unsaved, why, then)
}

// askToSave calls then once the files are saved or given up.
func (s *Shell) askToSave(unsaved []document.File, why string, then func()) {
	if len(unsaved) == 0 {
		then()
		return
	}
	s.dialogs.Ask("Save your changes?", why+" There are unsaved changes to:\n"+listOf(unsaved), dialogs.Cancel,
		dialogs.Answer{Label: "Don't save", Do: then},
		dialogs.Answer{Label: "Save", Do: func() { s.saveEach(unsaved, then) }})
}

func listOf(files []document.File) string {
	lines := make([]string, len(files))
	for i, file := range files {
		lines[i] = fmt.Sprintf("•  the %s “%s”", file.Kind, file.Name)
	}
	return strings.Join(lines, "\n")
}

// saveAll saves whatever has changed or, failing that, a preset that has no file yet.
func (s *Shell) saveAll() {
	files := s.doc.Unsaved()
	if preset := s.doc.File(document.Preset); len(files) == 0 && preset.Path == "" {
		files = append(files, preset)
	}
	if len(files) == 0 {
		s.kit.Inform("Everything is saved.")
	}
	s.saveEach(files, func() {})
}

// saveEach saves files in turn, and calls then unless one fails or is cancelled.
func (s *Shell) saveEach(files []document.File, then func()) {
	if len(files) == 0 {
		then()
		return
	}
	file, next := files[0], func() { s.saveEach(files[1:], then) }
	switch err := s.doc.Save(file); {
	case errors.Is(err, document.ErrNoPath):
		s.saveAs(file, next)
	case errors.Is(err, document.ErrConflict):
		s.kit.Warn(file.Name + " was not saved, because it has changed on disk.")
	case err != nil:
		s.dialogs.Ask("Could not save "+file.Name, err.Error()+"\nThe old file and your changes are both kept.", dialogs.Cancel,
			dialogs.Answer{Label: "Save elsewhere…", Do: func() { s.saveAs(file, next) }})
	default:
		s.kit.Inform("Saved " + file.Path)
		next()
	}
}

func (s *Shell) saveAs(file document.File, then func()) {
	request := dialogs.Request{
		Purpose: dialogs.SaveFile, Title: "Save the " + file.Kind.String() + " as", Name: file.Name + ".json", Extensions: jsonFiles,
	}
	if file.Path != "" {
		request.Folder, request.Name = filepath.Split(file.Path)
	}
	request.Accept = func(path string) error {
		if err := s.session.CheckSaveAs(file, path); err != nil {
			return err
		}
		if err := s.doc.SaveAs(file, path); err != nil {
			return err
		}
		s.noteRecent(path)
		s.kit.Inform("Saved " + path)
		s.followPreset(file)
		then()
		return nil
	}
	s.browse(request)
}

// followPreset points a script that was pinned under a built-in preset at the
// file which that preset has just become.
func (s *Shell) followPreset(before document.File) {
	if before.Kind != document.Preset || before.Path != "" || before.Pane != s.doc.Active() ||
		!s.doc.File(document.Script).Dirty || s.doc.Script().Preset != before.Name {
		return
	}
	path := s.doc.File(document.Preset).Path
	s.kit.Complain(s.doc.EditScript("Name the saved preset", func(edited *script.Script) { edited.Preset = path }))
}

// saveOther asks where to put a plot or a sheet, and has write put it there in the background.
func (s *Shell) saveOther(title, suggestedName string, write func(path string) error) {
	s.browse(dialogs.Request{
		Purpose: dialogs.SaveFile, Title: title, Name: suggestedName, Extensions: []string{filepath.Ext(suggestedName)},
		Accept: func(path string) error {
			if err := s.session.Inputs().Check(path); err != nil {
				return err
			}
			s.session.Start("Saving", func(context.Context, func(float32)) error { return write(path) }, func(err error) {
				if err != nil {
					s.dialogs.Fail("Could not save "+filepath.Base(path), err)
					return
				}
				s.folder = filepath.Dir(path)
				s.kit.Inform("Saved " + path)
			})
			return nil
		},
	})
}

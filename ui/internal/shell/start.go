package shell

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/base/modelfile"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/script"
)

// What the window opens on, unless told otherwise.
const (
	firstPreset = "realistic"
	firstScript = "fight"
	// firstTick is far enough into it for there to be wounds.
	firstTick = 200
	// slabScript is also the one for a preset that is named without any.
	slabScript = "peel"
)

// start is what a window's arguments come to.
type start struct {
	preset, script string
	others         []string // presets to compare with
	model          string
	lineUp         []string
	tick           int
	paused         bool
	weapon         string
	// view holds the last window's target and camera.
	view *script.Script
	// blank asks for a new script on that target.
	blank bool
}

// sortOut checks the arguments, and reports those that cannot be opened.
func (s *Shell) sortOut(files []string) start {
	s.folder, _ = os.Getwd() // The file browser copes without.
	if len(files) == 0 {
		return s.lastStart()
	}
	chosen := start{script: slabScript}
	var presetFiles []string
	var faults []error
	var named string
	for _, file := range files {
		var err error
		switch {
		case modelfile.Is(file) || slices.Contains(model.Builtins(), file):
			chosen.model = file
		case kindOf(file) == document.Script:
			var loaded *script.Script
			loaded, err = script.Load(file)
			if err == nil {
				chosen.script, named = file, loaded.PresetPath()
			}
		default:
			if _, err = presets.Load(file); err == nil {
				presetFiles = append(presetFiles, file)
			}
		}
		faults = append(faults, err)
	}
	if len(presetFiles) == 0 && named != "" {
		if _, err := presets.Load(named); err == nil {
			presetFiles = []string{named}
		} else {
			faults = append(faults, err)
		}
	}
	if err := errors.Join(faults...); err != nil {
		s.dialogs.Fail("Not everything could be opened", err)
	}
	if len(presetFiles) == 0 {
		presetFiles = []string{firstPreset}
	}
	chosen.preset, chosen.others = presetFiles[0], presetFiles[1:]
	return chosen
}

func (s *Shell) openTheRest(chosen start) {
	s.noteOpenFiles()
	s.restoreView(chosen)
	for _, preset := range chosen.others {
		s.kit.Complain(s.compareWith(preset))
	}
	s.lineUp(chosen.lineUp...)
	if chosen.model != "" {
		s.loadModel(chosen.model)
	}
}

// noteOpenFiles puts the active pane's files at the head of the recent ones.
func (s *Shell) noteOpenFiles() {
	s.noteRecent(s.doc.File(document.Script).Path)
	s.noteRecent(s.doc.File(document.Preset).Path)
}

func (s *Shell) noteRecent(pathOrName string) {
	builtins := slices.Concat(presets.Builtins(), script.Builtins(), model.Builtins(), []string{""})
	if path, err := filepath.Abs(pathOrName); err == nil && !slices.Contains(builtins, pathOrName) {
		s.Settings.AddRecent(path)
		s.folder = filepath.Dir(path)
	}
}

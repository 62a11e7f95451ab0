package shell

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/flaybench/flaybench/internal/app/settings"
	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
)

// rememberLast notes what the first pane shows, for the next window that is given no files.
func (s *Shell) rememberLast() {
	pane := s.doc.Pane(0)
	view := script.Script{Target: pane.Script.Target, Ticks: 1, Cameras: []script.Camera{s.viewport.Camera().Named("last")}}
	s.Settings.Last = settings.Last{
		Preset: pane.PresetFile.Reference(), Script: pane.ScriptFile.Reference(), View: view.Encode(), Tick: s.session.Clock.Tick(),
	}
}

// lastStart returns as much of the last window as can still be opened, or else what a first window shows.
func (s *Shell) lastStart() start {
	last, chosen := s.Settings.Last, start{preset: firstPreset, script: firstScript, tick: firstTick}
	opens := func(err error) bool {
		if err != nil {
			s.kit.Warn("Not all that was open last time could be opened again: " + err.Error())
		}
		return err == nil
	}
	if last.Preset != "" {
		if _, err := presets.Load(last.Preset); opens(err) {
			chosen.preset = last.Preset
		}
	}
	view, err := script.Parse("", last.View)
	if err != nil || len(view.Cameras) == 0 {
		return chosen
	}
	if last.Script != "" {
		_, err = script.Load(last.Script)
	} else if filepath.IsAbs(view.Target.Model) {
		_, err = os.Stat(view.Target.Model)
	}
	if opens(err) {
		chosen.script, chosen.blank = cmp.Or(last.Script, slabScript), last.Script == ""
		chosen.view, chosen.tick = view, last.Tick
	}
	return chosen
}

func (s *Shell) restoreView(chosen start) {
	if chosen.blank {
		s.doc.NewScriptOn(chosen.view.Target)
	}
	if chosen.view != nil {
		s.viewport.SetCamera(render.CameraOf(chosen.view.Cameras[0]))
	}
	s.session.SyncClock()
	s.session.Clock.Seek(chosen.tick)
}

package shell

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/flaybench/flaybench/internal/app/settings"
	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
)

// rememberLast notes what the panes show, for the next window that is given no files.
func (s *Shell) rememberLast() {
	pane := s.doc.Pane(0)
	view := script.Script{Target: pane.Script.Target, Ticks: 1, Cameras: []script.Camera{s.viewport.Camera().Named("last")}}
	last := settings.Last{
		Preset: pane.PresetFile.Reference(), Script: pane.ScriptFile.Reference(), View: view.Encode(), Tick: s.session.Clock.Tick(),
		Paused: !s.session.Clock.Playing(), Weapon: s.weapon,
	}
	for i := 1; i < s.doc.PaneCount(); i++ {
		other := s.doc.Pane(i)
		if preset := other.PresetFile.Reference(); other.StandIn != "" {
			last.LineUp = append(last.LineUp, other.Script.Target.Model)
		} else if preset != "" && preset != last.Preset {
			last.Compared = append(last.Compared, preset)
		}
	}
	s.Settings.Last = last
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
	for _, preset := range last.Compared {
		if _, err := presets.Load(preset); opens(err) {
			chosen.others = append(chosen.others, preset)
		}
	}
	view, err := script.Parse("", last.View)
	if err != nil || len(view.Cameras) == 0 {
		return chosen
	}
	if last.Script != "" {
		_, err = script.Load(last.Script)
	} else {
		err = findModel(view.Target.Model)
	}
	if !opens(err) {
		return chosen
	}
	chosen.script, chosen.blank = cmp.Or(last.Script, slabScript), last.Script == ""
	chosen.view, chosen.tick, chosen.paused, chosen.weapon = view, last.Tick, last.Paused, last.Weapon
	for _, path := range last.LineUp {
		if opens(findModel(path)) {
			chosen.lineUp = append(chosen.lineUp, path)
		}
	}
	return chosen
}

// findModel fails for a model's file that is gone.
func findModel(pathOrName string) (err error) {
	if filepath.IsAbs(pathOrName) {
		_, err = os.Stat(pathOrName)
	}
	return err
}

func (s *Shell) restoreView(chosen start) {
	if chosen.blank {
		s.doc.NewScriptOn(chosen.view.Target)
	}
	if chosen.view != nil {
		s.viewport.SetCamera(render.CameraOf(chosen.view.Cameras[0]))
	}
	if slices.Contains(s.doc.Preset().WeaponNames(), chosen.weapon) {
		s.weapon = chosen.weapon
	}
	if chosen.paused {
		s.session.Clock.Pause()
	}
	s.session.SyncClock()
	s.session.Clock.Seek(chosen.tick)
}

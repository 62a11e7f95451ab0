package shell

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/app/retarget"
	"github.com/flaybench/flaybench/internal/base/modelfile"
	"github.com/flaybench/flaybench/internal/base/subject"
	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/ui/internal/dialogs"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

func (s *Shell) onCharacter() bool { return s.doc.Script().Target.Model != "" }

// showBody frames the slab or a character. Each target keeps its own script, so
// going from one to the other brings back the one that was last on it.
func (s *Shell) showBody(character bool) {
	s.params.FocusOn(subject.Blows)
	shelf := s.doc.Shelf()
	at := slices.IndexFunc(shelf, func(waiting document.Shelved) bool { return (waiting.Model != "") == character })
	switch {
	case character == s.onCharacter():
		s.viewport.FrameBody()
	case at >= 0:
		s.resume(shelf[at])
	case character:
		s.open(document.Script, firstScript)
	default:
		s.open(document.Script, slabScript)
	}
}

func (s *Shell) showGuts() {
	s.viewport.ShowGuts()
	s.params.FocusOn(subject.Guts)
}

func (s *Shell) resume(waiting document.Shelved) {
	s.doc.Resume(waiting)
	s.startScript()
}

// beforeLeavingFor asks about the script's changes, unless it will wait on the shelf while that model or the slab is on show.
func (s *Shell) beforeLeavingFor(modelPath, why string, then func()) {
	if s.doc.WouldShelve(modelPath) {
		then()
	} else {
		s.beforeReplacing(document.Script, why, then)
	}
}

// absoluteModel leaves a built-in's name as it is.
func absoluteModel(path string) string {
	if absolute, err := filepath.Abs(path); err == nil && !slices.Contains(model.Builtins(), path) {
		return absolute
	}
	return path
}

// BrowseForModel lets the artist choose a model, and starts a script on it.
func (s *Shell) BrowseForModel() {
	// Other formats are listed too: choosing one says how to convert it.
	s.browseToOpen("Open a model", slices.Concat(modelfile.Extensions, modelfile.Foreign), s.openModel)
}

func (s *Shell) openModel(path string) {
	s.beforeLeavingFor(absoluteModel(path), "A model starts a new script.", func() { s.loadModel(path) })
}

// loadModel leaves the document alone until the model has loaded.
func (s *Shell) loadModel(path string) {
	target := script.Target{Model: absoluteModel(path), Stand: true}
	var waiting dialogs.Dialog
	task := s.session.LoadModel(target, func(loaded *model.Model, err error) {
		s.dialogs.Close(waiting)
		switch {
		case errors.Is(err, context.Canceled):
		case err != nil:
			s.dialogs.Fail("Could not open "+filepath.Base(path), err)
		default:
			retarget.ChooseClip(&target, loaded, retarget.FirstClip(loaded.Clips))
			s.startScriptOn(target)
		}
	})
	waiting = s.dialogs.Wait(task.Label, task.Progress, task.Cancel)
}

func (s *Shell) startScriptOn(target script.Target) {
	s.doc.NewScriptOn(target)
	s.noteRecent(target.Model)
	s.startScript()
	s.viewport.Frame(render.FrameCharacter)
	s.showSidebar(true)
}

// TuneWeapon brings the sliders of the chosen weapon into sight.
func (s *Shell) TuneWeapon() { s.params.ShowWeapons() }

// rigged trusts that the active pane's model has a skeleton until a picture says otherwise.
func (s *Shell) rigged() bool {
	result := s.session.Result(s.doc.Active())
	return result.Stale || result.Picture == nil || result.Picture.HasAnatomy()
}

// TuneRegion turns the sliders of the layers to a region.
func (s *Shell) TuneRegion(region tissue.Region) { s.params.ShowRegion(region) }

// TuneZone turns the sliders of the zones to one.
func (s *Shell) TuneZone(name string) { s.params.ShowZone(name) }

// TuneSubjects brings the sliders of a tool or a selection to the top.
func (s *Shell) TuneSubjects(subjects subject.Set) { s.params.FocusOn(subjects) }

// Prompt asks for a line of text.
func (s *Shell) Prompt(title, hint string, accept func(text string)) {
	s.dialogs.Prompt(title, hint, accept)
}

// ShowParts switches the overlay of the kinds of a character's parts on or off.
func (s *Shell) ShowParts(on bool) { s.viewport.ShowOverlay(render.Parts, on) }

// ShowLandmarks switches the names of a character's landmarks in the viewport on or off.
func (s *Shell) ShowLandmarks(on bool) { s.viewport.ShowLandmarks(on) }

// HighlightPart lights up a part in the viewport, for a frame.
func (s *Shell) HighlightPart(part int) { s.viewport.HighlightPart(part) }

// PartMenu lists the kinds that a part can be given.
func (s *Shell) PartMenu(part int) []widgets.MenuItem { return s.sidebar.PartMenu(part) }

// ShowRegions switches the overlay of a character's regions on or off.
func (s *Shell) ShowRegions(on bool) { s.viewport.ShowOverlay(render.Regions, on) }

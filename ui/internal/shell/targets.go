package shell

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/base/modelfile"
	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/ui/internal/dialogs"
	"github.com/flaybench/flaybench/ui/internal/edits"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

const firstCharacterScript = "assault"

func (s *Shell) onCharacter() bool { return s.doc.Script().Target.Model != "" }

// showBody frames the slab or a character. A script has one target, so going
// from one to the other opens the script that was last used on it.
func (s *Shell) showBody(character bool) {
	if character == s.onCharacter() {
		s.viewport.FrameBody()
		return
	}
	fallback, body := firstScript, "slab"
	if character {
		fallback, body = firstCharacterScript, "character"
	}
	s.beforeReplacing(document.Script, "A script has one target, so the "+body+" takes another script.", func() {
		if s.replace(document.Script, cmp.Or(s.lastScripts[character], fallback)) {
			s.viewport.FrameBody()
		}
	})
}

func (s *Shell) rememberScript() {
	file := s.doc.File(document.Script)
	if file.Path != "" || slices.Contains(script.Builtins(), file.Name) {
		s.lastScripts[s.onCharacter()] = cmp.Or(file.Path, file.Name)
	}
}

// BrowseForModel lets the artist choose a model, and starts a script on it.
func (s *Shell) BrowseForModel() {
	// Other formats are listed too: choosing one says how to convert it.
	s.browseToOpen("Open a model", slices.Concat(modelfile.Extensions, modelfile.Foreign), s.openModel)
}

func (s *Shell) openModel(path string) {
	s.beforeReplacing(document.Script, "A model starts a new script.", func() { s.loadModel(path) })
}

// loadModel leaves the document alone until the model has loaded.
func (s *Shell) loadModel(path string) {
	if absolute, err := filepath.Abs(path); err == nil && !slices.Contains(model.Builtins(), path) {
		path = absolute
	}
	target := script.Target{Model: path, Stand: true}
	var waiting dialogs.Dialog
	task := s.session.LoadModel(target, func(loaded *model.Model, err error) {
		s.dialogs.Close(waiting)
		switch {
		case errors.Is(err, context.Canceled):
		case err != nil:
			s.dialogs.Fail("Could not open "+filepath.Base(path), err)
		default:
			edits.ChooseClip(&target, loaded, firstClip(loaded.Clips))
			s.startScriptOn(target)
		}
	})
	waiting = s.dialogs.Wait(task.Label, task.Progress, task.Cancel)
}

func (s *Shell) startScriptOn(target script.Target) {
	s.rememberScript()
	s.doc.NewScriptOn(target)
	s.noteRecent(target.Model)
	s.startScript()
	s.viewport.Frame(render.FrameCharacter)
	s.showSidebar(true)
}

// firstClip prefers a walk, and then an idle, to whatever comes first in the file.
func firstClip(clips []mesh.Clip) string {
	for _, word := range []string{"walk", "idle", ""} {
		if at := slices.IndexFunc(clips, func(c mesh.Clip) bool { return strings.Contains(strings.ToLower(c.Name), word) }); at >= 0 {
			return clips[at].Name
		}
	}
	return ""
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

// ShowParts switches the overlay of the kinds of a character's parts on or off.
func (s *Shell) ShowParts(on bool) { s.viewport.ShowOverlay(render.Parts, on) }

// HighlightPart lights up a part in the viewport, for a frame.
func (s *Shell) HighlightPart(part int) { s.viewport.HighlightPart(part) }

// PartMenu lists the kinds that a part can be given.
func (s *Shell) PartMenu(part int) []widgets.MenuItem { return s.sidebar.PartMenu(part) }

// ShowRegions switches the overlay of a character's regions on or off.
func (s *Shell) ShowRegions(on bool) { s.viewport.ShowOverlay(render.Regions, on) }

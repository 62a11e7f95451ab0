package shell

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/flaybench/flaybench/internal/app/retarget"
	"github.com/flaybench/flaybench/internal/base/modelfile"
	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/dialogs"
)

// BrowseToSwapModel lets the artist choose another model for the script as it stands.
func (s *Shell) BrowseToSwapModel() {
	s.browseToOpen("Try the script on another model", modelfile.Extensions, s.swapModel)
}

func (s *Shell) swapModel(path string) {
	s.withModel(path, func(loaded *model.Model) error {
		err := s.doc.EditScript("Swap the model", func(edited *script.Script) {
			*edited = *retarget.For(edited.Target, path, loaded).Script(edited)
		})
		s.viewport.Frame(render.FrameCharacter)
		return err
	})
}

// withModel loads a model at its own scale, behind a dialog that can cancel it.
func (s *Shell) withModel(path string, use func(*model.Model) error) {
	var waiting dialogs.Dialog
	task := s.session.LoadModel(script.Target{Model: path}, func(loaded *model.Model, err error) {
		s.dialogs.Close(waiting)
		if err == nil {
			err = use(loaded)
		}
		switch {
		case errors.Is(err, context.Canceled):
		case err != nil:
			s.dialogs.Fail("Could not open "+filepath.Base(path), err)
		default:
			s.noteRecent(path)
		}
	})
	waiting = s.dialogs.Wait(task.Label, task.Progress, task.Cancel)
}

package shell

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/flaybench/flaybench/internal/app/retarget"
	"github.com/flaybench/flaybench/internal/base/modelfile"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/dialogs"
)

// BrowseForClips lets the artist choose a file whose clips the model takes.
func (s *Shell) BrowseForClips() {
	s.browseToOpen("Add clips from a file", slices.Concat(modelfile.Extensions, modelfile.Foreign), s.addClips)
}

// addClips leaves the script alone until the clips are known to fit.
func (s *Shell) addClips(path string) {
	target := s.doc.Script().Target
	if slices.Contains(target.ClipsFrom, path) {
		s.kit.Inform("The model has the clips of " + filepath.Base(path) + " already.")
		return
	}
	target.ClipsFrom = append(slices.Clip(target.ClipsFrom), path)
	var waiting dialogs.Dialog
	task := s.session.LoadModel(target, func(loaded *model.Model, err error) {
		s.dialogs.Close(waiting)
		if err == nil {
			err = s.doc.EditScript("Add clips", func(edited *script.Script) {
				edited.Target.ClipsFrom = target.ClipsFrom
				if edited.Target.Clip == "" {
					retarget.ChooseClip(&edited.Target, loaded, retarget.FirstClip(loaded.Clips))
				}
			})
		}
		if err != nil && !errors.Is(err, context.Canceled) {
			s.dialogs.Fail("Could not add the clips of "+filepath.Base(path), err)
		}
	})
	waiting = s.dialogs.Wait(task.Label, task.Progress, task.Cancel)
}

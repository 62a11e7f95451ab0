package shell

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/flaybench/flaybench/internal/base/modelfile"
	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/internal/report/inspect"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/dialogs"
	"github.com/flaybench/flaybench/ui/internal/edits"
)

// BrowseToSwapModel lets the artist choose another model for the script as it stands.
func (s *Shell) BrowseToSwapModel() {
	s.browseToOpen("Try the script on another model", modelfile.Extensions, s.swapModel)
}

func (s *Shell) swapModel(path string) {
	var waiting dialogs.Dialog
	task := s.session.LoadModel(script.Target{Model: path}, func(loaded *model.Model, err error) {
		s.dialogs.Close(waiting)
		if err == nil {
			err = s.doc.EditScript("Swap the model", func(edited *script.Script) { retarget(&edited.Target, path, loaded) })
		}
		switch {
		case errors.Is(err, context.Canceled):
		case err != nil:
			s.dialogs.Fail("Could not open "+filepath.Base(path), err)
		default:
			s.noteRecent(path)
			s.viewport.Frame(render.FrameCharacter)
		}
	})
	waiting = s.dialogs.Wait(task.Label, task.Progress, task.Cancel)
}

// retarget drops all that names something in the former model.
func retarget(target *script.Target, path string, loaded *model.Model) {
	former := *target
	*target = script.Target{Model: path, Velocity: former.Velocity, Stand: true, Position: former.Position, YawDegrees: former.YawDegrees}
	clip := former.Clip
	if _, err := loaded.Clip(clip); err != nil {
		clip = firstClip(loaded.Clips)
	}
	edits.ChooseClip(target, loaded, clip)
	low, high := loaded.Mesh.Bounds()
	if factor := inspect.Rescaling(max(high.X-low.X, high.Y-low.Y, high.Z-low.Z)); factor != 1 {
		target.Scale = float32(factor)
	}
}

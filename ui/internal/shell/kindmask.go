package shell

import (
	"context"
	"errors"
	"maps"
	"path/filepath"

	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/dialogs"
)

// BrowseForKindMask lets the artist choose an image that paints kinds on the parts that match a pattern.
func (s *Shell) BrowseForKindMask(pattern string) {
	const title = "Choose a mask: black is flesh, white cloth, blue armor"
	s.browseToOpen(title, []string{".png", ".jpg", ".jpeg", ".webp"}, func(path string) { s.setKindMask(pattern, path) })
}

// setKindMask leaves the script alone until the image is known to fit.
func (s *Shell) setKindMask(pattern, path string) {
	target, masks := s.doc.Script().Target, map[string]string{}
	maps.Copy(masks, target.KindMasks)
	masks[pattern], target.KindMasks = path, masks
	var waiting dialogs.Dialog
	task := s.session.LoadModel(target, func(_ *model.Model, err error) {
		s.dialogs.Close(waiting)
		if err == nil {
			err = s.doc.EditScript("Set a mask", func(edited *script.Script) { edited.Target.KindMasks = masks })
		}
		if err != nil && !errors.Is(err, context.Canceled) {
			s.dialogs.Fail("Could not use "+filepath.Base(path)+" as a mask", err)
		}
	})
	waiting = s.dialogs.Wait(task.Label, task.Progress, task.Cancel)
}

package viewport

import (
	"slices"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// cameraItems is the menu of the script's cameras.
func (v *Viewport) cameraItems() []widgets.MenuItem {
	items := []widgets.MenuItem{{Label: "Reset the camera", Detail: "Shift+F", Do: v.resetCamera}, {}}
	var removals []widgets.MenuItem
	for _, named := range v.doc.Script().Cameras {
		camera := render.CameraOf(named)
		items = append(items, widgets.MenuItem{
			Label: named.Name, Detail: named.View, Checked: camera == v.Camera(), Do: func() { v.SetCamera(camera) },
		})
		removals = append(removals, widgets.MenuItem{Label: named.Name, Do: func() { v.removeCamera(named) }})
	}
	return slices.Concat(items, []widgets.MenuItem{
		{Label: "Keep this camera…", Disabled: v.flat(), Do: func() { v.host.Prompt("Keep this camera", "Camera name", v.keepCamera) }},
		{Label: "Remove a camera", Detail: "›", Disabled: len(removals) == 0, Do: func() { v.kit.OpenMenu(v.kit.AtPointer(), removals) }},
		{},
	}, v.host.PictureItems())
}

// keepCamera adds the view to the script, in place of any camera of that name.
func (v *Viewport) keepCamera(name string) {
	kept := v.Camera().Named(name)
	v.kit.Complain(v.doc.EditScript("Keep a camera", func(s *script.Script) {
		if at := slices.IndexFunc(s.Cameras, func(old script.Camera) bool { return old.Name == name }); at >= 0 {
			s.Cameras[at] = kept
		} else {
			s.Cameras = append(s.Cameras, kept)
		}
	}))
	v.SetCamera(render.CameraOf(kept))
}

func (v *Viewport) removeCamera(named script.Camera) {
	v.kit.Complain(v.doc.EditScript("Remove a camera", func(s *script.Script) {
		s.Cameras = slices.DeleteFunc(s.Cameras, func(old script.Camera) bool { return old == named })
	}))
}

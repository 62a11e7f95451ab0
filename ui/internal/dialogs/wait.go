package dialogs

import (
	"gioui.org/layout"
	"gioui.org/widget"

	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// Wait shows a job's progress, with a button to cancel it. Close the dialog
// when the job has ended.
func (s *Stack) Wait(title string, progress func() float32, cancel func()) Dialog {
	w := &wait{kit: s.kit, title: title, progress: progress, cancel: cancel}
	s.Push(w)
	return w
}

type wait struct {
	kit      *widgets.Kit
	title    string
	progress func() float32
	cancel   func()
	button   widget.Clickable
}

func (w *wait) Layout(gtx layout.Context) {
	if w.button.Clicked(gtx) || widgets.Pressed(gtx, widgets.Escape) {
		w.cancel()
	}
	bar := func(gtx layout.Context) layout.Dimensions { return widgets.Progress(gtx, w.progress()) }
	w.kit.Dialog(w.title, bar, w.kit.Button(&w.button, "Cancel")).Layout(gtx)
}

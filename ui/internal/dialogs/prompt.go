package dialogs

import (
	"strings"

	"gioui.org/layout"
	"gioui.org/widget"

	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// Prompt asks for one line of text, and calls accept unless it is cancelled.
func (s *Stack) Prompt(title, hint string, accept func(text string)) {
	s.Push(&prompt{stack: s, title: title, hint: hint, accept: accept})
}

// prompt asks for one line of text.
type prompt struct {
	stack       *Stack
	title, hint string
	accept      func(text string)

	field           widgets.TextField
	focused         bool
	cancel, confirm widget.Clickable
}

func (p *prompt) Layout(gtx layout.Context) {
	event := p.field.Update(gtx)
	if !p.focused {
		p.focused = true
		p.field.Focus(gtx)
	}
	text := strings.TrimSpace(p.field.Text())
	switch {
	case p.cancel.Clicked(gtx) || event == widgets.Escaped || widgets.Pressed(gtx, widgets.Escape):
		p.stack.Close(p)
	case (p.confirm.Clicked(gtx) || event == widgets.Submitted) && text != "":
		p.stack.Close(p)
		p.accept(text)
	}
	kit := p.stack.kit
	kit.Dialog(p.title, kit.TextField(&p.field, p.hint).Layout,
		kit.Button(&p.cancel, "Cancel"), kit.Button(&p.confirm, "OK").Lit(true).Enabled(text != "")).Layout(gtx)
}

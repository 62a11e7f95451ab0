package widgets

import (
	"cmp"
	"image"

	"gioui.org/gesture"
	"gioui.org/io/key"
	"gioui.org/io/semantic"
	"gioui.org/layout"
	"gioui.org/op/clip"
	"gioui.org/widget"

	"github.com/flaybench/flaybench/ui/internal/theme"
)

// TextField is the state of a one-line text field.
type TextField struct {
	widget.Editor
	hover gesture.Hover
}

// TextEvent is what happened to a [TextField] in a frame.
type TextEvent uint8

// The events. When several come in one frame, the later in this list is reported.
const (
	NoText    TextEvent = iota
	Typed               // the text changed
	Submitted           // Enter
	Escaped
)

// Update handles the field's input.
func (t *TextField) Update(gtx layout.Context) TextEvent {
	t.SingleLine, t.Submit, t.MaxLen = true, true, 4096
	result := NoText
	for {
		e, ok := t.Editor.Update(gtx)
		if !ok {
			break
		}
		switch e.(type) {
		case widget.ChangeEvent:
			result = max(result, Typed)
		case widget.SubmitEvent:
			result = Submitted
		}
		Redraw(gtx)
	}
	if Pressed(gtx, key.Filter{Focus: &t.Editor, Name: key.NameEscape}) {
		result = Escaped
	}
	return result
}

// Focus gives the field the keyboard, with all its text selected.
func (t *TextField) Focus(gtx layout.Context) {
	t.SetCaret(t.Len(), 0)
	gtx.Execute(key.FocusCmd{Tag: &t.Editor})
}

// Focused reports whether the field has the keyboard.
func (t *TextField) Focused(gtx layout.Context) bool { return gtx.Focused(&t.Editor) }

// Blur takes the keyboard from whichever control has it.
func Blur(gtx layout.Context) { gtx.Execute(key.FocusCmd{}) }

// TextFieldStyle draws a [TextField] across the available width.
type TextFieldStyle struct {
	Hint    string // shown while it is empty
	Name    string // for screen readers; by default the hint
	Icon    []byte
	Invalid bool

	state *TextField
	kit   *Kit
}

// TextField returns a one-line text field.
func (k *Kit) TextField(state *TextField, hint string) TextFieldStyle {
	return TextFieldStyle{Hint: hint, state: state, kit: k}
}

// Layout draws the field.
func (t TextFieldStyle) Layout(gtx layout.Context) layout.Dimensions {
	t.state.SingleLine = true
	bounds := image.Rect(0, 0, gtx.Constraints.Max.X, gtx.Dp(theme.Row))
	defer clip.Rect(bounds).Push(gtx.Ops).Pop()
	semantic.DescriptionOp(cmp.Or(t.Name, t.Hint)).Add(gtx.Ops)
	// Gio drops the description of an area that takes events but no clicks.
	defer clip.Rect(bounds).Push(gtx.Ops).Pop()
	t.state.hover.Add(gtx.Ops)
	hovered := t.state.hover.Update(gtx.Source)

	border := theme.Control
	if t.state.Focused(gtx) {
		t.kit.nextTyping = typingState{active: true, hovered: hovered}
		border = theme.AccentText
	}
	if t.Invalid {
		border = theme.Error
	}
	FillRounded(gtx, bounds, theme.Well)
	Outline(gtx, bounds, border)

	gtx.Constraints = layout.Exact(bounds.Max)
	if t.Icon == nil {
		return t.layoutText(gtx)
	}
	margin := gtx.Dp(theme.Row-theme.IconSize) / 2
	icon, size := Measure(gtx, t.kit.Icon(t.Icon, theme.Dim))
	DrawAt(gtx, image.Pt(margin, margin), icon)
	Within(gtx, image.Rect(size.X, 0, bounds.Max.X, bounds.Max.Y), t.layoutText)
	return layout.Dimensions{Size: bounds.Max}
}

func (t TextFieldStyle) layoutText(gtx layout.Context) layout.Dimensions {
	if t.state.Len() == 0 {
		onLine(gtx, theme.Medium, t.kit.Label(t.Hint).In(theme.Faint).Layout)
	}
	return onLine(gtx, theme.Medium, func(gtx layout.Context) layout.Dimensions {
		return t.state.Layout(gtx, t.kit.Shaper, theme.Regular, theme.TextSize, ink(gtx, theme.Bright), ink(gtx, theme.Accent))
	})
}

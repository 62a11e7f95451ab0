// Package widgets holds the window's controls. As in Gio, a control's lasting
// state and its Update method are apart from its throw-away style, which a
// [Kit] makes afresh in every frame.
package widgets

import (
	"image"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/op/paint"
	"gioui.org/text"

	"github.com/flaybench/flaybench/ui/internal/theme"
)

// Kit makes styled controls for one window, and draws what floats above them:
// a popup, a tooltip and toasts.
type Kit struct {
	Shaper *text.Shaper

	icons   map[iconKey]paint.ImageOp
	pointer pointerState
	// Text fields report their state as they are laid out; it holds for the next frame.
	typing, nextTyping typingState

	popup  popup
	tip    tooltip
	toasts []*toast
}

type pointerState struct {
	at, pressedAt image.Point // in the window's pixels
	down          bool
	moved         bool // since the last press or release
}

type typingState struct{ active, hovered bool }

// NewKit returns a kit with the theme's fonts.
func NewKit() *Kit {
	return &Kit{Shaper: theme.NewShaper(), icons: map[iconKey]paint.ImageOp{}}
}

// Typing reports whether a text field has the keyboard, so that plain keys are not shortcuts.
func (k *Kit) Typing() bool { return k.typing.active }

// PointerDown reports whether a mouse button is held.
func (k *Kit) PointerDown() bool { return k.pointer.down }

// Layout draws a whole window. Every control of the kit must be inside content.
func (k *Kit) Layout(gtx layout.Context, content layout.Widget) layout.Dimensions {
	size := gtx.Constraints.Max
	defer clip.Rect{Max: size}.Push(gtx.Ops).Pop()
	event.Op(gtx.Ops, k)
	k.followPointer(gtx)
	paint.Fill(gtx.Ops, theme.Window)

	// The popup goes first, to have the first pick of the keys.
	above := op.Record(gtx.Ops)
	k.layoutPopup(gtx)
	popup := above.Stop()

	content(gtx)
	k.layoutToasts(gtx)
	popup.Add(gtx.Ops)
	k.layoutTooltip(gtx)
	k.typing, k.nextTyping = k.nextTyping, typingState{}
	return layout.Dimensions{Size: size}
}

func (k *Kit) followPointer(gtx layout.Context) {
	for e := range PointerEvents(gtx, pointer.Filter{Target: k, Kinds: pointer.Move | pointer.Press | pointer.Release}) {
		if e.Kind == pointer.Cancel {
			continue
		}
		k.pointer.down = e.Buttons != 0
		k.pointer.moved = e.Kind == pointer.Move && !k.pointer.down
		k.pointer.at = e.Position.Round()
		if e.Kind == pointer.Press {
			k.pointer.pressedAt = k.pointer.at
			k.tip.dismissed = true
			if !k.typing.hovered {
				gtx.Execute(key.FocusCmd{})
			}
		}
		if e.Kind != pointer.Move {
			// A click may change what this frame has already drawn.
			Redraw(gtx)
		}
	}
}

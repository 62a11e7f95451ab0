package widgets

import (
	"image"
	"image/color"

	"gioui.org/io/event"
	"gioui.org/io/pointer"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/unit"
	"gioui.org/widget"

	"github.com/flaybench/flaybench/ui/internal/theme"
)

// popup floats beside its anchor until a click outside it, or Escape.
type popup struct {
	anchor  image.Rectangle // in the window's pixels
	content layout.Widget   // nil while closed
}

// OpenPopup shows content beside an anchor, in place of any other popup.
func (k *Kit) OpenPopup(anchor image.Rectangle, content layout.Widget) {
	k.popup = popup{anchor: anchor, content: content}
}

// ClosePopup closes the popup or menu.
func (k *Kit) ClosePopup() { k.popup.content = nil }

// PopupOpen reports whether a popup or menu is showing.
func (k *Kit) PopupOpen() bool { return k.popup.content != nil }

// AtPointer returns an anchor at the pointer.
func (k *Kit) AtPointer() image.Rectangle {
	return image.Rectangle{Min: k.pointer.at, Max: k.pointer.at}
}

// AtButton returns the bounds of a button that was just clicked. Gio doesn't
// tell a widget where it is, but a press is seen by both button and window.
// After a click by key, the anchor is at the pointer.
func (k *Kit) AtButton(gtx layout.Context, button *widget.Clickable, size image.Point) image.Rectangle {
	presses := button.History()
	if len(presses) == 0 || gtx.Focused(button) {
		return k.AtPointer()
	}
	return image.Rectangle{Max: size}.Add(k.pointer.pressedAt.Sub(presses[len(presses)-1].Position))
}

func (k *Kit) layoutPopup(gtx layout.Context) {
	if !k.PopupOpen() {
		return
	}
	call, size := Measure(gtx, func(gtx layout.Context) layout.Dimensions {
		return card(gtx, theme.Well, theme.Small, k.popup.content)
	})
	for e := range PointerEvents(gtx, pointer.Filter{Target: &k.popup, Kinds: pointer.Press}) {
		if e.Kind == pointer.Press {
			k.ClosePopup()
		}
	}
	if Pressed(gtx, Escape) {
		k.ClosePopup()
	}
	if !k.PopupOpen() {
		return
	}
	block(gtx, gtx.Constraints.Max, &k.popup)
	defer op.Offset(beside(gtx, k.popup.anchor, size)).Push(gtx.Ops).Pop()
	block(gtx, size, &k.popup.content)
	call.Add(gtx.Ops)
}

// block keeps the pointer from whatever lies beneath an area.
func block(gtx layout.Context, size image.Point, tag event.Tag) {
	defer clip.Rect{Max: size}.Push(gtx.Ops).Pop()
	event.Op(gtx.Ops, tag)
}

// beside places a box under an anchor, or over it if there is no room, inside the window.
func beside(gtx layout.Context, anchor image.Rectangle, size image.Point) image.Point {
	gap, window := gtx.Dp(theme.Tiny), gtx.Constraints.Max
	at := image.Pt(min(anchor.Min.X, window.X-size.X-gap), anchor.Max.Y+gap)
	if at.Y+size.Y > window.Y {
		at.Y = anchor.Min.Y - gap - size.Y
	}
	return image.Pt(max(at.X, 0), max(at.Y, 0))
}

// card draws a widget on a floating surface, with a border and a shadow.
func card(gtx layout.Context, background color.NRGBA, inset unit.Dp, w layout.Widget) layout.Dimensions {
	call, size := Measure(gtx, func(gtx layout.Context) layout.Dimensions {
		return Box(gtx, background, layout.UniformInset(inset), w)
	})
	bounds := image.Rectangle{Max: size}
	for spread := unit.Dp(1); spread <= 3; spread++ {
		FillRounded(gtx, bounds.Inset(-gtx.Dp(spread)).Add(image.Pt(0, gtx.Dp(1))), color.NRGBA{A: 0x38})
	}
	call.Add(gtx.Ops)
	Outline(gtx, bounds, theme.Control)
	return layout.Dimensions{Size: size}
}

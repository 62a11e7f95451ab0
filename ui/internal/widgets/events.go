package widgets

import (
	"iter"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/layout"
	"gioui.org/op"
)

// Edit says how a control changed its value in a frame.
type Edit uint8

// A drag is any number of Changing edits, ended by Done or Cancelled.
const (
	Unchanged Edit = iota
	Changing       // a drag goes on
	Done           // a drag ended, or a value was typed or reset
	Cancelled      // a drag was abandoned, and the value is back where it began
)

// Redraw asks for another frame.
func Redraw(gtx layout.Context) { gtx.Execute(op.InvalidateCmd{}) }

// PointerEvents yields the frame's pointer events that match the filter.
func PointerEvents(gtx layout.Context, filter pointer.Filter) iter.Seq[pointer.Event] {
	return events[pointer.Event](gtx, filter)
}

// KeyPresses yields the frame's key presses that match any of the filters.
func KeyPresses(gtx layout.Context, filters ...event.Filter) iter.Seq[key.Event] {
	return func(yield func(key.Event) bool) {
		for e := range events[key.Event](gtx, filters...) {
			if e.State != key.Press {
				continue
			}
			Redraw(gtx)
			if !yield(e) {
				return
			}
		}
	}
}

// Pressed reports whether a key that matches any of the filters went down.
func Pressed(gtx layout.Context, filters ...event.Filter) bool {
	pressed := false
	for range KeyPresses(gtx, filters...) {
		pressed = true
	}
	return pressed
}

// Escape matches the Escape key, whatever is held with it in the middle of a drag.
var Escape = key.Filter{Name: key.NameEscape, Optional: key.ModShift | key.ModShortcut | key.ModAlt}

func events[E event.Event](gtx layout.Context, filters ...event.Filter) iter.Seq[E] {
	return func(yield func(E) bool) {
		for {
			next, ok := gtx.Event(filters...)
			if !ok {
				return
			}
			if e, ok := next.(E); ok && !yield(e) {
				return
			}
		}
	}
}

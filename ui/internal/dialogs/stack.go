// Package dialogs holds the window's modal dialogs: questions, faults, the file
// browser and the sheet of shortcuts.
package dialogs

import (
	"slices"

	"gioui.org/layout"
	"gioui.org/op"

	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// Dialog is something that covers the window until it is dealt with.
type Dialog interface {
	// Layout handles input and draws the dialog over the whole window.
	Layout(gtx layout.Context)
}

// Stack holds the open dialogs, of which only the newest shows.
type Stack struct {
	kit   *widgets.Kit
	open  []Dialog
	shown Dialog
	// frames counts those drawn since there was no dialog, up to framesToCover.
	frames int
}

// One frame puts a dialog under the pointer, and in the next the controls beneath hear that the pointer has left them.
const framesToCover = 2

// NewStack returns an empty stack.
func NewStack(kit *widgets.Kit) *Stack { return &Stack{kit: kit} }

// Busy reports whether a dialog is open.
func (s *Stack) Busy() bool { return len(s.open) > 0 }

// Covering reports whether what lies beneath the dialogs should now be laid out disabled. Any sooner,
// and a control there would take itself to be hovered for good.
func (s *Stack) Covering() bool { return s.Busy() && s.frames == framesToCover }

// Push opens a dialog above the others.
func (s *Stack) Push(d Dialog) {
	s.kit.ClosePopup()
	s.open = append(s.open, d)
}

// Close closes a dialog, wherever it is in the stack.
func (s *Stack) Close(d Dialog) {
	s.open = slices.DeleteFunc(s.open, func(other Dialog) bool { return other == d })
}

// CloseAll closes every dialog unanswered.
func (s *Stack) CloseAll() { s.open = nil }

func (s *Stack) top() Dialog {
	if !s.Busy() {
		return nil
	}
	return s.open[len(s.open)-1]
}

// Layout draws the newest dialog, if there is one.
func (s *Stack) Layout(gtx layout.Context) {
	if !s.Busy() {
		s.frames = 0
	} else if s.frames < framesToCover {
		s.frames++
		widgets.Redraw(gtx)
	}
	// One that follows another opens in the same frame, so that no typing falls between them.
	for {
		top := s.top()
		if top != s.shown {
			s.shown = top
			widgets.Blur(gtx)
			widgets.Redraw(gtx)
		}
		if top == nil {
			return
		}
		drawing := op.Record(gtx.Ops)
		top.Layout(gtx)
		if call := drawing.Stop(); s.top() == top {
			call.Add(gtx.Ops)
			return
		}
	}
}

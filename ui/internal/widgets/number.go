package widgets

import (
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/layout"
)

// dragSlopDp is how far the pointer moves before a click becomes a drag.
const dragSlopDp = 3

// Number is the state of a number field. A drag slides it, finely with Shift
// and in round steps with Ctrl. A click or Tab starts typing, where the up and
// down arrows step it. Escape cancels either. Backspace over it, or its
// context menu, resets it.
type Number struct {
	text   TextField
	typing bool
	// Gio may move the focus a frame after it is asked to.
	entering, leaving bool
	shown             string // the text as typing began, or after a step
	problem           error  // with what was last typed
	told              bool   // whether the problem has been shown

	hovered   bool
	wantsMenu bool
	wantReset bool
	width     int
	drag      numberDrag
}

type numberDrag struct {
	pressed, moving bool
	lastX           float32
	from            float64
	slider          slider
	place           float64
}

// Dragging reports whether the field is being dragged.
func (n *Number) Dragging() bool { return n.drag.moving }

// Update handles the field's input, and returns the value that it should now have.
func (n *Number) Update(gtx layout.Context, q Quantity, value float64) (float64, Edit) {
	value, edit := n.updatePointer(gtx, q, value)
	if edit != Unchanged {
		return value, edit
	}
	if n.hovered && !n.typing && q.HasDefault && Pressed(gtx, key.Filter{Name: key.NameDeleteBackward}) {
		n.wantReset = true
	}
	if n.wantReset {
		n.wantReset = false
		return q.Default, Done
	}
	return n.updateTyping(gtx, q, value)
}

func (n *Number) updatePointer(gtx layout.Context, q Quantity, value float64) (float64, Edit) {
	edit, d := Unchanged, &n.drag
	const kinds = pointer.Enter | pointer.Leave | pointer.Press | pointer.Drag | pointer.Release
	for e := range PointerEvents(gtx, pointer.Filter{Target: n, Kinds: kinds}) {
		switch e.Kind {
		case pointer.Enter, pointer.Leave:
			n.hovered = e.Kind == pointer.Enter
		case pointer.Press:
			if d.moving {
				return d.cancel()
			}
			n.wantsMenu = e.Buttons == pointer.ButtonSecondary && q.HasDefault
			s := q.slider(value)
			*d = numberDrag{pressed: e.Buttons == pointer.ButtonPrimary, lastX: e.Position.X, from: value, slider: s, place: s.place(value)}
		case pointer.Drag:
			if d.pressed && (d.moving || max(e.Position.X-d.lastX, d.lastX-e.Position.X) >= float32(gtx.Dp(dragSlopDp))) {
				value, edit = d.move(e, max(n.width, gtx.Dp(160))), Changing
			}
		case pointer.Release:
			if d.moving {
				edit = Done
			} else if d.pressed {
				n.startTyping(gtx, q, value)
			}
			*d = numberDrag{}
		case pointer.Cancel:
			n.hovered = false
			if d.moving {
				return d.cancel()
			}
			*d = numberDrag{}
		}
	}
	if d.moving && Pressed(gtx, Escape) {
		return d.cancel()
	}
	return value, edit
}

func (d *numberDrag) move(e pointer.Event, travel int) float64 {
	distance := float64(e.Position.X-d.lastX) / float64(travel)
	p := precisionOf(e.Modifiers)
	if e.Modifiers.Contain(key.ModShift) {
		distance /= 10
	}
	d.moving, d.lastX = true, e.Position.X
	d.place = min(max(d.place+distance, 0), 1)
	return d.slider.value(d.place, p)
}

func (d *numberDrag) cancel() (float64, Edit) {
	from := d.from
	*d = numberDrag{}
	return from, Cancelled
}

func precisionOf(held key.Modifiers) precision {
	switch shift, snap := held.Contain(key.ModShift), held.Contain(key.ModShortcut); {
	case shift == snap:
		return normal
	case snap:
		return snapped
	}
	return fine
}

func (n *Number) startTyping(gtx layout.Context, q Quantity, value float64) {
	n.typing, n.problem, n.shown = true, nil, q.Format(value)
	n.entering = !n.text.Focused(gtx)
	n.text.SetText(n.shown)
	n.text.Focus(gtx)
}

func (n *Number) updateTyping(gtx layout.Context, q Quantity, value float64) (float64, Edit) {
	if !n.typing {
		// The idle field stands in the Tab order under its editor's name.
		for range events[key.FocusEvent](gtx, key.FocusFilter{Target: &n.text.Editor}) {
			Redraw(gtx)
		}
		leaving := n.leaving
		n.leaving = false
		if leaving || !n.text.Focused(gtx) {
			return value, Unchanged
		}
		n.startTyping(gtx, q, value)
	}
	if stepped, ok := n.updateArrows(gtx, q, value); ok {
		n.startTyping(gtx, q, stepped)
		return stepped, Done
	}
	return n.updateText(gtx, q, value)
}

func (n *Number) updateArrows(gtx layout.Context, q Quantity, value float64) (float64, bool) {
	arrow := func(name key.Name) key.Filter {
		return key.Filter{Focus: &n.text.Editor, Name: name, Optional: key.ModShift | key.ModShortcut}
	}
	stepped := false
	for e := range KeyPresses(gtx, arrow(key.NameUpArrow), arrow(key.NameDownArrow)) {
		if typed, err := q.Parse(n.text.Text()); err == nil && !stepped {
			value = typed
		}
		direction := 1.0
		if e.Name == key.NameDownArrow {
			direction = -1
		}
		value = min(max(q.slider(value).nudge(value, direction, precisionOf(e.Modifiers)), q.Min), q.Max)
		stepped = true
	}
	return value, stepped
}

func (n *Number) updateText(gtx layout.Context, q Quantity, value float64) (float64, Edit) {
	event := n.text.Update(gtx)
	focused := n.text.Focused(gtx)
	if n.entering {
		n.entering = !focused
		focused = true
	}
	if focused && event < Submitted {
		if event == Typed {
			n.problem = nil
		}
		return value, Unchanged
	}
	typed, edit := value, Unchanged
	n.problem = nil
	if event != Escaped && n.text.Text() != n.shown {
		typed, n.problem = q.Parse(n.text.Text())
		if n.problem == nil {
			edit = Done
		} else {
			typed, n.told = value, false
		}
	}
	// A mistake that was entered stays open to be put right.
	n.typing = focused && n.problem != nil
	if focused && !n.typing {
		Blur(gtx)
		n.leaving = true
	}
	return typed, edit
}

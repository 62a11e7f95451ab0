// Package uitest drives widgets through an [input.Router], as a user would, with no window.
package uitest

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"gioui.org/f32"
	"gioui.org/io/event"
	"gioui.org/io/input"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/unit"
)

// Driver lays a widget out after every gesture. It finds controls by their
// semantic description, and text by its label.
type Driver struct {
	Size  image.Point
	Scale float32
	Now   time.Time     // advances with every frame
	Held  key.Modifiers // applied to pointer events

	t       testing.TB
	root    layout.Widget
	router  input.Router
	ops     op.Ops
	began   time.Time
	at      f32.Point
	buttons pointer.Buttons
	wanted  bool
}

// New returns a driver that has drawn its first frame.
func New(tb testing.TB, size image.Point, root layout.Widget) *Driver {
	tb.Helper()
	now := time.Now()
	d := &Driver{Size: size, Scale: 1, Now: now, began: now, t: tb, root: root}
	d.Frame()
	return d
}

// Frame draws one frame, and reports whether the widget wants another at once.
func (d *Driver) Frame() (again bool) {
	d.Now = d.Now.Add(time.Second / 60)
	d.ops.Reset()
	d.root(layout.Context{
		Ops: &d.ops, Now: d.Now, Source: d.router.Source(),
		Metric: unit.Metric{PxPerDp: d.Scale, PxPerSp: d.Scale}, Constraints: layout.Exact(d.Size),
	})
	d.router.Frame(&d.ops)
	var at time.Time
	at, d.wanted = d.router.WakeupTime()
	return d.wanted && !at.After(d.Now)
}

// FrameScheduled reports whether the last frame asked for another, however far ahead.
func (d *Driver) FrameScheduled() bool { return d.wanted }

// Send delivers events, and draws the few frames that they ask for.
func (d *Driver) Send(events ...event.Event) {
	d.router.Queue(events...)
	for i := 0; d.Frame() && i < 3; i++ {
		continue
	}
}

// Lookup returns the bounds of the topmost control or text with that name.
func (d *Driver) Lookup(name string) (image.Rectangle, bool) {
	nodes := d.router.AppendSemantics(nil)
	for _, described := range []bool{true, false} {
		for _, node := range slices.Backward(nodes) {
			if described && node.Desc.Description == name || !described && node.Desc.Label == name {
				return node.Desc.Bounds, true
			}
		}
	}
	return image.Rectangle{}, false
}

// Find is like Lookup, and fails the test if there is no such thing.
func (d *Driver) Find(name string) image.Rectangle {
	d.t.Helper()
	bounds, ok := d.Lookup(name)
	if !ok {
		d.t.Fatalf("nothing is called %q among:\n%s", name, d.Text())
	}
	return bounds
}

// Center returns the middle of the named control.
func (d *Driver) Center(name string) image.Point {
	d.t.Helper()
	bounds := d.Find(name)
	return bounds.Min.Add(bounds.Size().Div(2))
}

// Controls returns the bounds of all that has a description, from the bottom up.
func (d *Driver) Controls() []image.Rectangle {
	var controls []image.Rectangle
	for _, node := range d.router.AppendSemantics(nil) {
		if node.Desc.Description != "" {
			controls = append(controls, node.Desc.Bounds)
		}
	}
	return controls
}

// Focused reports whether the caret is in the named field.
func (d *Driver) Focused(name string) bool {
	bounds, ok := d.Lookup(name)
	selection := d.router.EditorState().Selection
	return ok && selection.Transform.Transform(selection.Pos).Round().In(bounds)
}

// Text returns all the text on the screen, a line for each label.
func (d *Driver) Text() string {
	var lines []string
	for _, node := range d.router.AppendSemantics(nil) {
		if node.Desc.Label != "" {
			lines = append(lines, node.Desc.Label)
		}
	}
	return strings.Join(lines, "\n")
}

// Shows reports whether any label contains the text.
func (d *Driver) Shows(text string) bool { return strings.Contains(d.Text(), text) }

func (d *Driver) pointer(kind pointer.Kind, scroll f32.Point) {
	d.Send(pointer.Event{
		Kind: kind, Source: pointer.Mouse, Position: d.at, Buttons: d.buttons,
		Modifiers: d.Held, Scroll: scroll, Time: d.Now.Sub(d.began),
	})
}

// Move moves the pointer, which drags while a button is down.
func (d *Driver) Move(to image.Point) {
	d.at = layout.FPt(to)
	d.pointer(pointer.Move, f32.Point{})
}

// Press presses a button where the pointer is.
func (d *Driver) Press(button pointer.Buttons) {
	d.buttons |= button
	d.pointer(pointer.Press, f32.Point{})
}

// Release lets go of all buttons.
func (d *Driver) Release() {
	d.buttons = 0
	d.pointer(pointer.Release, f32.Point{})
}

// Scroll turns the wheel where the pointer is.
func (d *Driver) Scroll(pixels float32) { d.pointer(pointer.Scroll, f32.Pt(0, pixels)) }

// ClickAt clicks the primary button, too late to make a double click.
func (d *Driver) ClickAt(at image.Point) {
	d.Now = d.Now.Add(time.Second / 2)
	d.Move(at)
	d.Press(pointer.ButtonPrimary)
	d.Release()
}

// Click clicks the middle of the named control.
func (d *Driver) Click(name string) {
	d.t.Helper()
	d.ClickAt(d.Center(name))
}

// Drag drags with a button, in a few steps.
func (d *Driver) Drag(button pointer.Buttons, from, to image.Point) {
	const steps = 4
	d.Move(from)
	d.Press(button)
	for i := 1; i <= steps; i++ {
		d.Move(from.Add(to.Sub(from).Mul(i).Div(steps)))
	}
	d.Release()
}

// Key presses and releases a key. Tab moves the focus, as it does in a window.
func (d *Driver) Key(name key.Name, held key.Modifiers) {
	if name == key.NameTab {
		direction := key.FocusForward
		if held.Contain(key.ModShift) {
			direction = key.FocusBackward
		}
		d.router.MoveFocus(direction)
		d.router.RevealFocus(image.Rectangle{Max: d.Size})
		d.Send()
		return
	}
	d.Send(key.Event{Name: name, Modifiers: held, State: key.Press})
	d.Send(key.Event{Name: name, Modifiers: held, State: key.Release})
}

// Type replaces the selection of the focused text field.
func (d *Driver) Type(text string) {
	selection := d.router.EditorState().Selection.Range
	caret := min(selection.Start, selection.End) + len([]rune(text))
	d.Send(key.EditEvent{Range: selection, Text: text}, key.SelectionEvent{Start: caret, End: caret})
}

// Enter clicks the named field, replaces its text and presses Enter.
func (d *Driver) Enter(name, text string) {
	d.t.Helper()
	d.Click(name)
	d.Key("A", key.ModShortcut)
	d.Type(text)
	d.Key(key.NameReturn, 0)
}

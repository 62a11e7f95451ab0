package document

import "slices"

// The history forgets its oldest steps past either limit. Each step may hold a
// whole script, hence the limit on events.
const (
	maxSteps         = 1000
	maxHistoryEvents = 1 << 20
)

// step is a state to go back or forward to.
type step struct {
	label  string
	state  state
	events int // in the scripts that only this step keeps alive
}

type history struct {
	undo, redo []step
	// gesture is the state before the drag in progress, if there is one.
	gesture *step
}

// record notes that before gave way to after.
func (h *history) record(before step, after *state) {
	for _, at := range before.state.places() {
		old := before.state.file(at.pane, at.kind).script
		if old != nil && (at.pane >= after.count || old != after.file(at.pane, Script).script) {
			before.events += len(old.Events)
		}
	}
	h.undo, h.redo = append(h.undo, before), nil

	kept, events := 1, before.events
	for ; kept < min(len(h.undo), maxSteps); kept++ {
		events += h.undo[len(h.undo)-1-kept].events
		if events > maxHistoryEvents {
			break
		}
	}
	h.undo = slices.Delete(h.undo, 0, len(h.undo)-kept)
}

// commit makes next the current state, as one undo step or as part of the
// gesture in progress.
func (d *Document) commit(label string, next state) {
	if next.file(0, Script).script.Target.Model == "" {
		next.endLineUp()
	}
	if next.equivalent(&d.state) {
		return
	}
	if gesture := d.history.gesture; gesture == nil {
		d.history.record(step{label: label, state: d.state}, &next)
	} else if gesture.label == "" {
		gesture.label = label
	}
	d.state = next
	d.changed()
}

// BeginGesture starts a drag: all edits until [Document.EndGesture] make one
// undo step. It does nothing during a gesture.
func (d *Document) BeginGesture() {
	if !d.InGesture() {
		d.history.gesture = &step{state: d.state}
	}
}

// EndGesture ends the drag, if there is one. A drag that ends where it began
// leaves no step.
func (d *Document) EndGesture() {
	gesture := d.history.gesture
	d.history.gesture = nil
	if gesture != nil && !gesture.state.equivalent(&d.state) {
		d.history.record(*gesture, &d.state)
	}
}

// CancelGesture ends the drag, if there is one, and takes back its edits.
func (d *Document) CancelGesture() {
	if gesture := d.history.gesture; gesture != nil {
		d.history.gesture = nil
		d.state = gesture.state
		d.changed()
	}
}

// InGesture reports whether a drag is in progress.
func (d *Document) InGesture() bool { return d.history.gesture != nil }

// UndoLabel names the step that [Document.Undo] would take back, or is empty.
func (d *Document) UndoLabel() string { return lastLabel(d.history.undo) }

// RedoLabel names the step that [Document.Redo] would repeat, or is empty.
func (d *Document) RedoLabel() string { return lastLabel(d.history.redo) }

func lastLabel(steps []step) string {
	if len(steps) == 0 {
		return ""
	}
	return steps[len(steps)-1].label
}

// Undo takes back the last step, and reports whether there was one.
func (d *Document) Undo() bool { return d.travel(&d.history.undo, &d.history.redo) }

// Redo repeats the step last undone, and reports whether there was one.
func (d *Document) Redo() bool { return d.travel(&d.history.redo, &d.history.undo) }

func (d *Document) travel(from, to *[]step) bool {
	d.EndGesture()
	last := len(*from) - 1
	if last < 0 {
		return false
	}
	taken := (*from)[last]
	*from = slices.Delete(*from, last, last+1)
	d.state, taken.state = taken.state, d.state
	*to = append(*to, taken)
	d.checkLinks() // the step holds the parents and images of its day
	d.changed()
	return true
}

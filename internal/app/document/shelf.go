package document

import "slices"

// shelfSize is how many scripts wait while another target is on show.
const shelfSize = 8

// shelf holds the scripts of the targets that are not on show, the latest first
// and then zeros. They are open files like any other: watched, autosaved and asked about.
type shelf [shelfSize]file

// onShelf gives a shelved script a number that no pane has. It is its own inverse.
func onShelf(index int) int { return -1 - index }

func (s *shelf) files() []file {
	if end := slices.Index(s[:], file{}); end >= 0 {
		return s[:end]
	}
	return s[:]
}

func (s *shelf) remove(unwanted func(file) bool) { _ = slices.DeleteFunc(s.files(), unwanted) }

// put makes room by dropping scripts without unsaved changes, and reports whether there was any.
func (s *shelf) put(f file) bool {
	s.remove(func(old file) bool { return !old.dirty() && old.script.Target.Model == f.script.Target.Model })
	for _, old := range slices.Backward(slices.Clone(s.files())) {
		if len(s.files()) == shelfSize && !old.dirty() {
			s.remove(func(other file) bool { return other == old })
		}
	}
	if len(s.files()) == shelfSize {
		return false
	}
	copy(s[1:], s[:])
	s[0] = f
	return true
}

// replaceScript gives the active pane another script, and shelves one that was on another target.
// A file that is on the shelf comes back with its changes.
func (s *state) replaceScript(opened file) {
	for _, waiting := range s.shelf.files() {
		if reference := opened.origin.reference(); reference != "" && reference == waiting.origin.reference() {
			opened = waiting
		}
	}
	s.shelf.remove(func(waiting file) bool { return waiting == opened })
	slot := s.file(s.active, Script)
	if slot.script.Target.Model != opened.script.Target.Model {
		s.shelf.put(*slot)
	}
	*slot = opened
}

// WouldShelve reports whether the active script is kept when one on this model, or with "" on the slab, takes its place.
func (d *Document) WouldShelve(model string) bool {
	trial := d.state.shelf
	return model != d.Script().Target.Model && trial.put(*d.state.file(d.state.active, Script))
}

// Shelved is a script that waits while another target is on show.
type Shelved struct {
	File
	// Model is empty for the slab.
	Model string
}

// Shelf lists the scripts that wait, the latest first.
func (d *Document) Shelf() (waiting []Shelved) {
	for i, f := range d.state.shelf.files() {
		waiting = append(waiting, Shelved{d.describe(place{onShelf(i), Script}), f.script.Target.Model})
	}
	return waiting
}

// Resume swaps the active pane's script for one from [Document.Shelf], as an undo step.
func (d *Document) Resume(waiting Shelved) {
	next := d.state
	resumed, slot := *next.file(waiting.Pane, Script), next.file(next.active, Script)
	next.shelf.remove(func(f file) bool { return f == resumed })
	next.shelf.put(*slot) // there is room now
	*slot = resumed
	d.commit("Go back to "+resumed.origin.name, next)
}

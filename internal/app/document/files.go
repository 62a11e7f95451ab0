package document

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/flaybench/flaybench/internal/base/savefile"
	"github.com/flaybench/flaybench/sim/script"
)

// Errors from [Document.Save].
var (
	// ErrNoPath means that the file has never been saved: ask for a path and
	// call [Document.SaveAs].
	ErrNoPath = errors.New("it has no file yet")
	// ErrConflict means that saving would overwrite someone else's change:
	// [Document.Conflict] now has the question to ask.
	ErrConflict = errors.New("it was changed on disk meanwhile")
)

// File describes an open preset or script.
type File struct {
	Kind Kind
	// Pane is a pane that shows it, or below zero for a script on the shelf.
	Pane int
	// Name is what to call it: the file's name without its extension, or a built-in's.
	Name string
	// Path is absolute, or empty for a built-in and for what was never saved.
	Path string
	// Dirty means that closing it would lose work.
	Dirty bool
}

// Reference returns the path or built-in name that opens the file, or "" if it has neither.
func (f File) Reference() string {
	if f.Path == "" && slices.Contains(f.Kind.Builtins(), f.Name) {
		return f.Name
	}
	return f.Path
}

// Label returns the name, with an asterisk if there are unsaved changes.
func (f File) Label() string {
	if f.Dirty {
		return f.Name + "*"
	}
	return f.Name
}

func (d *Document) describe(at place) File {
	f := d.state.file(at.pane, at.kind)
	return File{Kind: at.kind, Pane: at.pane, Name: f.origin.name, Path: f.origin.path, Dirty: f.dirty()}
}

// File returns the active pane's preset or script file.
func (d *Document) File(kind Kind) File { return d.describe(place{d.state.active, kind}) }

// Unsaved lists the files with unsaved changes, presets first.
func (d *Document) Unsaved() []File {
	var unsaved []File
	for _, at := range d.state.places() {
		if f := d.describe(at); f.Dirty {
			unsaved = append(unsaved, f)
		}
	}
	return unsaved
}

// UnsavedIn lists the files with unsaved changes that only this pane shows.
func (d *Document) UnsavedIn(pane int) []File {
	if d.state.ownPanes() == 1 {
		return nil // closing a pane can only shorten the line-up
	}
	return slices.DeleteFunc(d.Unsaved(), func(f File) bool {
		shared := f.Kind == Script && !d.state.panes[pane].hasOwnScript() && d.state.followers() > 1
		return f.Pane != pane || shared
	})
}

// Open replaces the active pane's preset or script with a file or a built-in,
// as an undo step. A script that names its preset brings it along, unless that
// would displace unsaved changes or upset a comparison. After an error the
// document is as it was.
func (d *Document) Open(kind Kind, pathOrName string) error {
	opened, err := load(kind, pathOrName)
	if err != nil {
		return err
	}
	next := d.state
	if kind == Script {
		next.replaceScript(opened)
		d.openNamedPreset(&next, opened.script.Preset)
	} else {
		*next.file(next.active, Preset) = opened
	}
	d.commit("Open "+opened.origin.name, next)
	return nil
}

func (d *Document) openNamedPreset(next *state, pathOrName string) {
	current := next.file(next.active, Preset)
	if pathOrName == "" || pathOrName == current.origin.reference() || current.dirty() || next.ownPanes() > 1 {
		return
	}
	named, err := load(Preset, pathOrName)
	if err != nil {
		d.notices.problem("The script's preset could not be opened: %v", err)
		return
	}
	*current = named
}

// NewScript replaces the active pane's script with one that has no events, on
// the same target.
func (d *Document) NewScript() { d.NewScriptOn(d.Script().Target) }

// NewScriptOn is [Document.NewScript] on another target. A model's path must be absolute, and names the script.
func (d *Document) NewScriptOn(target script.Target) {
	next := d.state
	blank := content{script: blankScript(target)}
	name := "untitled"
	if filepath.IsAbs(target.Model) {
		name = fileName(target.Model) + "-hits"
	}
	next.replaceScript(file{origin: &origin{name: name, saved: blank}, content: blank})
	d.commit("New script", next)
}

// Revert takes a file back to its last saved state, as an undo step.
func (d *Document) Revert(target File) {
	next := d.state
	f := next.file(target.Pane, target.Kind)
	f.content = f.origin.saved
	d.commit("Revert "+f.origin.name, next)
}

// Save writes a file back where it came from. A failed save leaves both the
// old file and the edits as they were.
func (d *Document) Save(target File) error {
	f := d.state.file(target.Pane, target.Kind)
	if f.origin.path == "" {
		return fmt.Errorf("%s: %w", f.origin.name, ErrNoPath)
	}
	// The watcher may be late.
	d.checkDisk()
	if f.origin.theirs != nil {
		return fmt.Errorf("%s: %w", f.origin.path, ErrConflict)
	}
	return d.SaveAs(target, f.origin.path)
}

// SaveAs writes a file to path, replacing what is there, and from then on the
// file lives there. Its relative paths still lead where they did.
func (d *Document) SaveAs(target File, path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	f := d.state.file(target.Pane, target.Kind)
	data := f.encode(path, f.origin.absolute)
	if err := savefile.Write(path, data); err != nil {
		return err
	}
	former := f.origin.reference()
	*f.origin = origin{
		name: fileName(path), path: path, saved: f.content, text: data,
		disk: fingerprintOf(data), absolute: f.origin.absolute,
	}
	if target.Kind == Preset {
		// Saved over an ancestor, it now extends what that one did.
		_, _ = f.relink() // the next look at the disk reports a fault
		d.followPreset(target.Pane, former, path)
	}
	d.changed()
	return nil
}

// followPreset keeps freshly pinned expectations with the preset that they were
// pinned under, when that preset moves to another file.
func (d *Document) followPreset(pane int, former, path string) {
	next := d.state
	f := next.file(pane, Script)
	if len(f.script.Expectations) > 0 && f.script.Preset == former && f.dirty() {
		f.script = f.script.Clone()
		f.script.Preset = path
		d.commit("Name the script's preset", next)
	}
}

package document

import (
	"errors"
	"io/fs"
	"time"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
)

// settleTime lets another program finish writing before its file is read.
const settleTime = 120 * time.Millisecond

// checkDisk compares every open file with what is on disk now.
func (d *Document) checkDisk() {
	for _, at := range d.state.places() {
		if d.state.file(at.pane, at.kind).origin.path != "" {
			d.checkFile(at)
		}
	}
	for _, name := range d.checkLinks() {
		d.notices.post(Notice{Text: name + " was updated: a preset or image that it uses changed on disk."})
	}
}

func (d *Document) checkFile(at place) {
	f := d.state.file(at.pane, at.kind)
	o := f.origin
	data, err := jsonfile.ReadFile(o.path)
	seen := unreadable
	if err == nil {
		seen = fingerprintOf(data)
	}
	// A preset that could not be read may have lacked only a parent or an image.
	retrying := seen == o.disk
	if retrying && (!o.lost || len(o.wanted) == 0) {
		return
	}
	defer d.changed()
	o.disk, o.theirs, o.wanted = seen, nil, nil

	var theirs file
	if err == nil {
		theirs, err = parse(at.kind, o.path, data, o.readLinked)
	}
	o.lost = err != nil
	switch {
	case err != nil && retrying:
	case errors.Is(err, fs.ErrNotExist):
		d.notices.problem("%s is no longer on disk. Save to keep it.", o.path)
	case err != nil:
		d.notices.problem("%s changed on disk and cannot be read, so the open version stays: %v", o.name, err)
	case theirs.equal(o.saved) || theirs.equal(f.content):
		o.saved, o.text = theirs.content, data
	case f.edited():
		o.theirs = &theirs
	default:
		d.adopt(at, theirs)
		d.notices.post(Notice{Text: o.name + " changed on disk and was reloaded."})
	}
}

// adopt makes the version on disk the open one, as an undo step.
func (d *Document) adopt(at place, theirs file) {
	next := d.state
	f := next.file(at.pane, at.kind)
	f.origin.saved, f.origin.text, f.origin.absolute = theirs.content, theirs.origin.text, theirs.origin.absolute
	f.content = theirs.content
	d.commit("Reload "+f.origin.name, next)
}

// Conflict returns a file that has both unsaved edits and a newer version on
// disk. Ask the artist, then call [Document.Reload] or [Document.KeepEdits].
func (d *Document) Conflict() (File, bool) {
	for _, at := range d.state.places() {
		if d.state.file(at.pane, at.kind).origin.theirs != nil {
			return d.describe(at), true
		}
	}
	return File{}, false
}

// Reload settles a conflict for the version on disk. Undo brings the edits back.
func (d *Document) Reload(target File) {
	if theirs := d.settle(target); theirs != nil {
		d.adopt(place{target.Pane, target.Kind}, *theirs)
	}
}

// KeepEdits settles a conflict for the open version, which the next save writes
// over the one on disk.
func (d *Document) KeepEdits(target File) { d.settle(target) }

// settle ends a conflict and returns the version on disk, if there was one.
func (d *Document) settle(target File) *file {
	o := d.state.file(target.Pane, target.Kind).origin
	theirs := o.theirs
	if theirs != nil {
		o.theirs, o.saved, o.text = nil, theirs.content, theirs.origin.text
		d.changed()
	}
	return theirs
}

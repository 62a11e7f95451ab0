package document

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/internal/overwrite"
	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/presets"
)

// readFunc fetches the files that a preset links to: its parents and images.
type readFunc func(path string) ([]byte, error)

// readLinked notes what it is asked for, so that a missing file is watched too.
func (o *origin) readLinked(path string) ([]byte, error) {
	o.wanted = append(o.wanted, filepath.FromSlash(path))
	return jsonfile.ReadLinked(path)
}

// anchor returns the file from which the preset's paths lead. For one that was
// never saved any will do, if it is the same in every window.
func (o *origin) anchor() string {
	nowhere, _ := filepath.Abs("/(unsaved)") // only Windows needs the working folder for it
	return cmp.Or(o.path, nowhere)
}

func linkedFiles(p *presets.Preset) (paths []string) {
	if p.Parent() != nil {
		paths = p.Parent().Files()
	}
	for _, slot := range tables.ImageSlots() {
		if image := slot.Image(p); image != nil {
			paths = append(paths, image.Path)
		}
	}
	return paths
}

// checkLinks brings the parents and images of the open presets up to date.
// That is no edit of theirs, and so no undo step. It returns the names of those that changed.
func (d *Document) checkLinks() (names []string) {
	for i := range d.state.ownPanes() {
		f := d.state.file(i, Preset)
		o := f.origin
		if !o.lost {
			o.wanted = nil
		}
		if len(linkedFiles(f.preset))+len(linkedFiles(o.saved.preset)) == 0 {
			continue
		}
		changed, err := f.relink()
		if err != nil && err.Error() != o.linkFault {
			d.notices.problem("A file that %s needs cannot be read, so the open version stays: %v", o.name, err)
		}
		o.linkFault = ""
		if err != nil {
			o.linkFault = err.Error()
		}
		if changed {
			names = append(names, o.name)
			d.changed()
		}
	}
	d.watcher.Follow(d.state.paths())
	return names
}

// relink reads the saved preset and the edited one again, each over its parents as they are now.
func (f *file) relink() (changed bool, err error) {
	o := f.origin
	reread := func(text []byte) (*presets.Preset, error) { return presets.ParseWith(o.anchor(), text, o.readLinked) }
	text := o.text
	if text == nil {
		text = o.saved.preset.EncodeFor(o.anchor())
	}
	saved, err := reread(text)
	current := saved
	if f.edited() {
		// The edits may have done away with the file that the saved version lacks.
		saved = cmp.Or(saved, o.saved.preset)
		current, err = reread(f.preset.EncodeFor(o.anchor()))
		if err == nil {
			keepSavedValues(current, f.preset, saved)
		}
	}
	if err != nil {
		return false, withoutPlacesIn(o.anchor(), err)
	}
	if !saved.Equal(o.saved.preset) {
		o.saved.preset, changed = saved, true
	}
	if !current.Equal(f.preset) || o.path != "" && f.preset.Source() != o.path {
		f.preset, changed = current, true
	}
	return changed, nil
}

// withoutPlacesIn drops the places in a text that may not be the one on disk, and keeps those in its parents.
func withoutPlacesIn(file string, err error) error {
	if faults, ok := errors.AsType[*jsonfile.Faults](err); ok && faults.List[0].File == file {
		return jsonfile.WithoutPlaces(err)
	}
	return err
}

// keepSavedValues holds on to what the file spells out although its former parent
// said the same. Encoding has left that out, and so made it follow the parent.
func keepSavedValues(current, before, saved *presets.Preset) {
	for _, parameter := range current.Parameters() {
		if parameter.Differs(current, before) && !parameter.Differs(before, saved) {
			parameter.Copy(current, before)
		}
	}
}

// Extend makes the active preset an extension of a file or a built-in, or with
// "" makes it stand alone. Its values stay as they are.
func (d *Document) Extend(pathOrName string) error {
	if pathOrName == "" {
		return d.EditPreset("Extend nothing", func(p *presets.Preset) { p.SetParent(nil) })
	}
	parent, err := presets.Load(pathOrName)
	if err != nil {
		return err
	}
	own := d.File(Preset)
	if slices.ContainsFunc(parent.Files(), func(path string) bool { return overwrite.SameFile(path, own.Path) }) {
		return fmt.Errorf("%s cannot extend %s: it would inherit from itself", own.Name, fileName(pathOrName))
	}
	return d.EditPreset("Extend "+fileName(pathOrName), func(p *presets.Preset) { p.SetParent(parent) })
}

// NewVariation replaces the active preset with a new one that extends its file
// or built-in.
func (d *Document) NewVariation() error {
	next := d.state
	f := next.file(next.active, Preset)
	if f.origin.reference() == "" {
		return fmt.Errorf("%s: %w", f.origin.name, ErrNoPath)
	}
	parent, err := presets.Load(f.origin.reference())
	if err != nil {
		return err
	}
	child := content{preset: parent.Clone()}
	child.preset.Name = ""
	child.preset.SetParent(parent)
	*f = file{origin: &origin{name: f.origin.name + " variation", saved: child}, content: child}
	d.commit("New variation", next)
	return nil
}

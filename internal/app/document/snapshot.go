package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"time"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/presets"
)

// recoveryFormat is the version of the recovery files that are written. Every
// later release must go on reading it.
const recoveryFormat = 1

// snapshot is a document's work at one moment, safe to read on any goroutine.
type snapshot struct {
	state    state
	playhead int
	savedAt  time.Time
}

func (d *Document) snapshot() *snapshot {
	s := &snapshot{state: d.state, playhead: d.playhead, savedAt: time.Now()}
	for _, at := range s.state.places() {
		f := s.state.file(at.pane, at.kind)
		f.origin = new(*f.origin)
	}
	return s
}

// recoveryFile is a snapshot on disk. It holds whole presets and scripts in
// their own formats, so that work can be rescued with a text editor too.
type recoveryFile struct {
	Format   int             `json:"format"`
	SavedAt  time.Time       `json:"saved_at"`
	Playhead int             `json:"playhead"`
	Active   int             `json:"active_pane"`
	Panes    []recoveryPane  `json:"panes"`
	Script   recoveryEntry   `json:"script"`
	Shelf    []recoveryEntry `json:"shelved_scripts,omitempty"`
}

type recoveryPane struct {
	Preset recoveryEntry  `json:"preset"`
	Script *recoveryEntry `json:"own_script,omitempty"`
}

type recoveryEntry struct {
	Name     string          `json:"name"`
	Path     string          `json:"path,omitempty"`
	Builtin  string          `json:"builtin,omitempty"`
	Absolute absolutePaths   `json:"absolute_paths,omitzero"`
	Lost     bool            `json:"lost,omitempty"`
	Content  json.RawMessage `json:"content"`
	// Saved is what the edits started from, if there are any. It tells whether
	// the file has been changed on disk since.
	Saved json.RawMessage `json:"saved,omitempty"`
	// Parents holds the files that a preset extends, by path, in case they are gone.
	Parents map[string]json.RawMessage `json:"parents,omitempty"`
}

func (s *snapshot) encode() ([]byte, error) {
	out := recoveryFile{
		Format: recoveryFormat, SavedAt: s.savedAt, Playhead: s.playhead,
		Active: s.state.active, Script: entryOf(s.state.shared),
	}
	for _, p := range s.state.panes[:s.state.ownPanes()] {
		entry := recoveryPane{Preset: entryOf(p.preset)}
		if p.hasOwnScript() {
			entry.Script = new(entryOf(p.script))
		}
		out.Panes = append(out.Panes, entry)
	}
	for _, f := range s.state.shelf.files() {
		out.Shelf = append(out.Shelf, entryOf(f))
	}
	return json.Marshal(out)
}

func entryOf(f file) recoveryEntry {
	o, asHeld := f.origin, absolutePaths{Model: true, Preset: true, Clips: true}
	entry := recoveryEntry{
		Name: o.name, Path: o.path, Builtin: o.builtin, Absolute: o.absolute, Lost: o.lost,
		Content: f.encode(o.anchor(), asHeld),
	}
	if f.edited() {
		entry.Saved = o.saved.encode(o.anchor(), asHeld)
	}
	if f.preset != nil {
		entry.Parents = parentFiles(o.saved.preset, f.preset)
	}
	return entry
}

func readSnapshot(path string) (*snapshot, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	s, err := decodeSnapshot(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

func decodeSnapshot(data []byte) (*snapshot, error) {
	var in recoveryFile
	switch err := json.Unmarshal(data, &in); {
	case in.Format > recoveryFormat:
		return nil, fmt.Errorf("it has format %d, and this release reads up to %d", in.Format, recoveryFormat)
	case err != nil:
		return nil, err
	case len(in.Panes) > MaxPanes || in.Active < 0 || in.Active >= len(in.Panes):
		return nil, fmt.Errorf("it has %d panes, with number %d active", len(in.Panes), in.Active)
	case len(in.Shelf) > shelfSize:
		return nil, fmt.Errorf("it has %d shelved scripts, and the limit is %d", len(in.Shelf), shelfSize)
	}
	var faults []error
	open := func(kind Kind, entry recoveryEntry) file {
		f, err := entry.file(kind)
		faults = append(faults, err)
		return f
	}
	s := &snapshot{playhead: in.Playhead, savedAt: in.SavedAt}
	s.state = state{active: in.Active, shared: open(Script, in.Script)}
	for _, entry := range in.Panes {
		p := pane{preset: open(Preset, entry.Preset)}
		if entry.Script != nil {
			p.script = open(Script, *entry.Script)
		}
		s.state.add(p)
	}
	for i, entry := range in.Shelf {
		s.state.shelf[i] = open(Script, entry)
	}
	return s, errors.Join(faults...)
}

func parentFiles(children ...*presets.Preset) map[string]json.RawMessage {
	files := map[string]json.RawMessage{}
	for _, child := range children {
		for parent := child.Parent(); parent != nil && filepath.IsAbs(parent.Source()); parent = parent.Parent() {
			files[filepath.ToSlash(parent.Source())] = parent.Encode()
		}
	}
	return files
}

func (e recoveryEntry) file(kind Kind) (file, error) {
	o := &origin{name: e.Name, path: e.Path, builtin: e.Builtin, absolute: e.Absolute, lost: e.Lost}
	name := e.Name
	if kind == Preset {
		name = o.anchor()
	}
	c, err := decode(kind, name, e.Content, e.readLinked)
	o.saved = c
	if err == nil && e.Saved != nil {
		o.saved, err = decode(kind, name, e.Saved, e.readLinked)
	}
	return file{origin: o, content: c}, err
}

// readLinked never fails, so that no missing file can cost the work. An image
// that cannot be read is one grey pixel until the look at the disk that follows.
func (e recoveryEntry) readLinked(path string) ([]byte, error) {
	if parent, kept := e.Parents[path]; kept {
		return parent, nil
	}
	if _, err := presets.LoadImage(path); err == nil {
		return jsonfile.ReadLinked(path)
	}
	var grey bytes.Buffer
	err := png.Encode(&grey, &image.Gray{Pix: []byte{128}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)})
	return grey.Bytes(), err
}

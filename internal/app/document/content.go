package document

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
)

// Kind tells presets from scripts.
type Kind uint8

// The kinds of file.
const (
	Preset Kind = iota
	Script
)

func (k Kind) String() string { return [...]string{"preset", "script"}[k] }

// Builtins lists the names that stand in for a path.
func (k Kind) Builtins() []string {
	if k == Preset {
		return presets.Builtins()
	}
	return script.Builtins()
}

// content is either a preset or a script.
type content struct {
	preset *presets.Preset
	script *script.Script
}

func (c content) equal(other content) bool {
	switch {
	case c == other:
		return true
	case c.preset != nil:
		return c.preset.Equal(other.preset)
	}
	return c.script.Equal(other.script)
}

// encode returns the content as a file that will lie at path.
func (c content) encode(path string, absolute absolutePaths) []byte {
	if c.preset != nil {
		return c.preset.EncodeFor(path)
	}
	return relativeTo(filepath.Dir(path), c.script, absolute).Encode()
}

// file is an open preset or script. Undo restores the content but not what the
// origin points to, because it cannot take back a save.
type file struct {
	origin *origin
	content
}

// origin is where a file came from, and what is known of it on disk.
type origin struct {
	name     string
	path     string // absolute, or empty
	builtin  string
	saved    content
	text     []byte // that saved was read from, if known
	absolute absolutePaths

	disk   fingerprint // of the bytes last seen there
	lost   bool        // they are gone or unreadable
	theirs *file       // a version there that conflicts with the edits

	wanted    []string // the parents and images that the last look at the disk tried to read
	linkFault string   // what was wrong with them
}

// reference returns what a script would call the file, or "" if it has no name.
func (o *origin) reference() string { return o.builtin + o.path }

func (f *file) edited() bool { return !f.equal(f.origin.saved) }

func (f *file) dirty() bool { return f.origin.lost || f.edited() }

// fingerprint identifies a file's bytes. The zero value matches no file, present or not.
type fingerprint string

const unreadable fingerprint = "unreadable"

func fingerprintOf(data []byte) fingerprint {
	sum := sha256.Sum256(data)
	return fingerprint(sum[:])
}

func fileName(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}

// load opens a built-in or a file.
func load(kind Kind, pathOrName string) (file, error) {
	if slices.Contains(kind.Builtins(), pathOrName) {
		return loadBuiltin(kind, pathOrName)
	}
	path, err := filepath.Abs(pathOrName)
	if err != nil {
		return file{}, err
	}
	data, err := jsonfile.ReadFile(path)
	if err != nil && !strings.ContainsAny(pathOrName, `./\`) {
		err = fmt.Errorf("%w, and no built-in of that name (there are %s)", err, strings.Join(kind.Builtins(), ", "))
	}
	if err != nil {
		return file{}, err
	}
	return parse(kind, path, data, jsonfile.ReadLinked)
}

func loadBuiltin(kind Kind, name string) (f file, err error) {
	if kind == Preset {
		f.preset, err = loadBuiltinPreset(name)
	} else {
		f.script, err = script.Load(name)
	}
	f.origin = &origin{name: name, builtin: name, saved: f.content}
	return f, err
}

// loadBuiltinPreset opens a built-in of format 2 as an extension of itself, so
// that what is saved from it holds the artist's changes alone, and not the built-in's name.
func loadBuiltinPreset(name string) (*presets.Preset, error) {
	builtin, err := presets.Load(name)
	if err != nil || builtin.Parent() == nil {
		return builtin, err
	}
	preset := builtin.Clone()
	preset.Name = ""
	preset.SetParent(builtin)
	return preset, nil
}

// parse makes a file of the bytes found at an absolute path.
func parse(kind Kind, path string, data []byte, read readFunc) (file, error) {
	c, err := decode(kind, path, data, read)
	if err != nil {
		return file{}, err
	}
	o := &origin{name: fileName(path), path: path, saved: c, text: data, disk: fingerprintOf(data)}
	if kind == Script {
		o.absolute = anchor(c.script, filepath.Dir(path))
	}
	return file{origin: o, content: c}, nil
}

func decode(kind Kind, name string, data []byte, read readFunc) (c content, err error) {
	if kind == Preset {
		c.preset, err = presets.ParseWith(name, data, read)
	} else {
		c.script, err = script.Parse(name, data)
	}
	return c, err
}

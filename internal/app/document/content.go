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

// encode returns the content as a file that will lie in folder.
func (c content) encode(folder string, absolute absolutePaths) []byte {
	if c.preset != nil {
		return c.preset.Encode()
	}
	return relativeTo(folder, c.script, absolute).Encode()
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
	absolute absolutePaths

	disk   fingerprint // of the bytes last seen there
	lost   bool        // they are gone or unreadable
	theirs *file       // a version there that conflicts with the edits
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
	return parse(kind, path, data)
}

func loadBuiltin(kind Kind, name string) (f file, err error) {
	if kind == Preset {
		f.preset, err = presets.Load(name)
	} else {
		f.script, err = script.Load(name)
	}
	f.origin = &origin{name: name, builtin: name, saved: f.content}
	return f, err
}

// parse makes a file of the bytes found at an absolute path.
func parse(kind Kind, path string, data []byte) (file, error) {
	c, err := decode(kind, path, data)
	if err != nil {
		return file{}, err
	}
	o := &origin{name: fileName(path), path: path, saved: c, disk: fingerprintOf(data)}
	if kind == Script {
		o.absolute = anchor(c.script, filepath.Dir(path))
	}
	return file{origin: o, content: c}, nil
}

func decode(kind Kind, name string, data []byte) (c content, err error) {
	if kind == Preset {
		c.preset, err = presets.Parse(name, data)
	} else {
		c.script, err = script.Parse(name, data)
	}
	return c, err
}

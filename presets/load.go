package presets

import (
	"embed"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
)

// maxChain is the most presets that may extend one another in a row.
const maxChain = 32

//go:embed builtin/*.json
var builtinFiles embed.FS

var library = jsonfile.Library{Files: builtinFiles}

// Builtins lists the names that [Load] takes in place of a path.
func Builtins() []string { return library.Names() }

// Load reads the built-in preset of that name, or else the file at that path.
func Load(nameOrPath string) (*Preset, error) {
	data, builtin, err := library.Read(nameOrPath)
	switch {
	case err != nil:
		return nil, err
	case builtin:
		return fromDisk().parse(nameOrPath, link{target: nameOrPath, fixed: true}, data)
	}
	return Parse(nameOrPath, data)
}

// Parse reads a preset from JSON. Its error has one line per fault, each with
// the given file name, the place, the key and the cause. The files that the
// preset names are read from disk, by their paths from fileName.
func Parse(fileName string, data []byte) (*Preset, error) {
	return fromDisk().parse(fileName, link{target: absolute(fileName)}, data)
}

// ParseWith is [Parse] for a game that keeps its files elsewhere. It asks read
// for each parent and image, by a path with slashes that is joined to the folder
// of fileName. The ReadFile method of an [embed.FS] will do.
func ParseWith(fileName string, data []byte, read func(path string) ([]byte, error)) (*Preset, error) {
	// Joining paths would spoil an engine's prefix, such as "res://".
	prefix, path := "", fileName
	if scheme, rest, found := strings.Cut(fileName, "://"); found {
		prefix, path = scheme+"://", rest
	}
	l := loader{read: func(path string) ([]byte, error) { return read(prefix + filepath.ToSlash(path)) }}
	return l.parse(fileName, link{target: filepath.Clean(path)}, data)
}

type readFunc func(path string) ([]byte, error)

// loader reads a preset and the files that it names.
type loader struct {
	read readFunc
	// chain leads from the preset that was asked for to the one being read.
	chain []chainStep
}

type chainStep struct {
	name   string
	source link
}

func fromDisk() *loader { return &loader{read: jsonfile.ReadLinked} }

// parent reads the preset that a file's "extends" names.
func (l *loader) parent(child string, extends *jsonfile.Value) (*Preset, error) {
	written := extends.Path()
	if extends.OK() && strings.TrimSpace(written) == "" {
		extends.Failf("expected a built-in's name or a path, found empty text")
	}
	if !extends.OK() {
		return nil, extends.Err()
	}
	to, name := link{target: written, fixed: true}, written
	if !slices.Contains(Builtins(), written) {
		to = linkFrom(child, written)
		name = to.target
	}
	data, err := l.readParent(to, written)
	if err != nil {
		extends.Failf("%v, in the chain %s", err, l.chainTo(written))
		return nil, extends.Err()
	}
	l.chain = append(l.chain, chainStep{written, to})
	return l.parse(name, to, data)
}

func (l *loader) readParent(to link, written string) ([]byte, error) {
	met := func(step chainStep) bool {
		return step.source.target == to.target && step.source.builtin() == to.builtin()
	}
	switch {
	case slices.ContainsFunc(l.chain, met):
		return nil, errors.New("the presets extend each other in a cycle")
	case len(l.chain) == maxChain:
		return nil, fmt.Errorf("more than %d presets extend one another, perhaps in a cycle of links", maxChain)
	case to.builtin():
		data, _, err := library.Read(to.target)
		return data, err
	}
	data, err := l.read(to.target)
	if err != nil && !strings.ContainsAny(written, `./\`) {
		err = fmt.Errorf("%w, and no built-in of that name (there are %s)", err, strings.Join(Builtins(), ", "))
	}
	return data, err
}

func (l *loader) chainTo(last string) string {
	var names []string
	for _, step := range l.chain {
		names = append(names, step.name)
	}
	return strings.Join(append(names, last), " → ")
}

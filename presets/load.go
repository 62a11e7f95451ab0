package presets

import (
	"embed"
	"errors"
	"fmt"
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
		return new(loader).parse(nameOrPath, link{target: nameOrPath, fixed: true}, data)
	}
	return Parse(nameOrPath, data)
}

// Parse reads a preset from JSON. Its error has one line per fault, each with
// the given file name, the place, the key and the cause. The files that the
// preset names are read from disk, by their paths from fileName.
func Parse(fileName string, data []byte) (*Preset, error) {
	return new(loader).parse(fileName, link{target: absolute(fileName)}, data)
}

// loader reads a preset and the files that it names.
type loader struct {
	// chain leads from the preset that was asked for to the one being read.
	chain []chainStep
}

type chainStep struct{ name, target string }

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
	data, err := l.readParent(to.target, written)
	if err != nil {
		extends.Failf("%v, in the chain %s", err, l.chainTo(written))
		return nil, extends.Err()
	}
	l.chain = append(l.chain, chainStep{written, to.target})
	return l.parse(name, to, data)
}

func (l *loader) readParent(target, written string) ([]byte, error) {
	switch {
	case slices.ContainsFunc(l.chain, func(step chainStep) bool { return step.target == target }):
		return nil, errors.New("the presets extend each other in a cycle")
	case len(l.chain) == maxChain:
		return nil, fmt.Errorf("more than %d presets extend one another, perhaps in a cycle of links", maxChain)
	}
	data, _, err := library.Read(target)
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

package script

import (
	"embed"
	"fmt"
	"math"
	"path/filepath"
	"strconv"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/sim/tissue"
)

// newestFormat is the format that Encode writes and the newest that Parse reads.
const newestFormat = 1

const (
	minScale        = 1e-6
	maxScale        = 1e6
	maxSpeed        = 100 // m/s
	maxExpectations = 1000
)

//go:embed builtin/*.json
var builtinFiles embed.FS

var library = jsonfile.Library{Files: builtinFiles}

// Builtins lists the names that [Load] takes in place of a path.
func Builtins() []string { return library.Names() }

// Load reads the built-in script of that name, or else the file at that path.
func Load(nameOrPath string) (*Script, error) {
	data, builtin, err := library.Read(nameOrPath)
	if err != nil {
		return nil, err
	}
	s, err := Parse(nameOrPath, data)
	if err != nil || builtin {
		return s, err
	}
	s.Folder, err = filepath.Abs(filepath.Dir(nameOrPath))
	return s, err
}

// Parse reads a script from JSON. Its error has one line per fault, each with
// the given file name, the place, the key and the cause.
func Parse(fileName string, data []byte) (*Script, error) {
	top, root, err := jsonfile.Open(fileName, data, jsonfile.Script, newestFormat)
	if err != nil {
		return nil, err
	}
	s := &Script{
		Schema: top.Optional("$schema").Text(),
		Preset: top.Optional("preset").Path(),
		Target: readTarget(top.Optional("target")),
	}
	ticks := top.Required("ticks")
	if s.Ticks = int(ticks.Int(1, MaxTicks)); !ticks.OK() {
		s.Ticks = MaxTicks // so that one fault does not fault every event
	}
	s.Events = readList(top.Optional("events"), MaxEvents, s.readEvent)
	s.Expectations = readList(top.Optional("expect"), maxExpectations, s.readExpectation)
	top.Close()
	if err := root.Err(); err != nil {
		return nil, err
	}
	return s, nil
}

func readList[T any](list *jsonfile.Value, limit int, read func(*jsonfile.Value) T) (items []T) {
	values := list.List()
	if len(values) > limit {
		list.Failf("there are %d, and the limit is %d", len(values), limit)
		return nil
	}
	for _, value := range values {
		items = append(items, read(value))
	}
	return items
}

func names[T fmt.Stringer](values ...T) (names []string) {
	for _, value := range values {
		names = append(names, value.String())
	}
	return names
}

func readRegion(value *jsonfile.Value) tissue.Region {
	return tissue.Region(value.Choice(names(tissue.Limb, tissue.Torso, tissue.Head)))
}

func readTarget(value *jsonfile.Value) (t Target) {
	object := value.Object()
	defer object.Close()
	model := object.Optional("model")
	if model == nil {
		object.Forbid(`this belongs to a "model"; without one the target is the slab`, "clip", "scale", "regions", "velocity")
		return Target{Region: readRegion(object.Optional("region"))}
	}
	object.Forbid(`this belongs to the slab; on a model, "regions" sets them by joint`, "region")
	if t.Model = model.Path(); t.Model == "" && model.OK() {
		model.Failf("expected %q or the path of a glTF file", mannequin)
	}
	t.Clip = object.Optional("clip").Text()
	if scale := object.Optional("scale"); scale != nil {
		t.Scale = scale.Float(minScale, maxScale)
	}
	t.Velocity = readVec3(object.Optional("velocity"), maxSpeed)
	for _, joint := range object.Optional("regions").Members() {
		if t.Regions == nil {
			t.Regions = map[string]tissue.Region{}
		}
		t.Regions[joint.Key()] = readRegion(joint)
	}
	return t
}

func (s *Script) readExpectation(value *jsonfile.Value) Expectation {
	object := value.Object()
	measure := object.Required("measure")
	e := Expectation{Measure: Measure(measure.Choice(names(Measures()...)))}
	if !measure.OK() {
		return e
	}
	defer object.Close()
	if tick := object.Optional("tick"); tick != nil {
		e.Tick = int(tick.Int(1, int64(s.Ticks)))
	}
	if e.Measure == Digest {
		e.Digest = readDigest(object.Required("equals"))
		return e
	}
	low, high := object.Optional("min"), object.Optional("max")
	e.Min, e.Max = low.Float(0, math.MaxFloat32), float32(math.Inf(1))
	if high != nil {
		if e.Max = high.Float(0, math.MaxFloat32); e.Max < e.Min && high.OK() {
			high.Failf(`%s is below "min"`, jsonfile.Float(e.Max))
		}
	} else if low == nil {
		value.Failf(`give "min", "max" or both`)
	}
	return e
}

func readDigest(value *jsonfile.Value) uint64 {
	text := value.Text()
	digest, err := strconv.ParseUint(text, 16, 64)
	if (err != nil || len(text) != 16) && value.OK() {
		value.Failf("expected a digest of 16 hexadecimal digits")
	}
	return digest
}

package script

import (
	"embed"
	"fmt"
	"math"
	"path/filepath"
	"strconv"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/internal/base/keytable"
)

// newestFormat is the newest that Parse reads.
const newestFormat = 2

const maxExpectations = 1000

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
	s.Ticks = int(ticks.Int(1, MaxTicks))
	if !ticks.OK() {
		s.Ticks = MaxTicks // so that one fault does not fault every event
	}
	s.Events = readList(top.Optional("events"), MaxEvents, s.readEvent)
	s.Expectations = readList(top.Optional("expect"), maxExpectations, s.readExpectation)
	s.Cameras = readCameras(top.Optional("cameras"))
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

func readTarget(value *jsonfile.Value) (t Target) {
	reader := keytable.Reader[Target]{Value: value, Object: value.Object()}
	reader.Read(targetKeys, &t)
	reader.Object.Close()
	return t
}

var typeNames = func() (all []string) {
	for _, entry := range eventTypes {
		all = append(all, entry.Name)
	}
	return all
}()

func (s *Script) readEvent(value *jsonfile.Value) Event {
	object := value.Object()
	tick, kind := object.Required("tick"), object.Required("type")
	e := Event{Tick: int(tick.Int(0, MaxTicks)), Type: Type(kind.Choice(typeNames))}
	if e.Tick >= s.Ticks {
		tick.Failf(`tick %d is past the end: with "ticks": %d the last is %d`, e.Tick, s.Ticks, s.Ticks-1)
	}
	if !kind.OK() {
		return e // the other keys cannot be judged
	}
	entry := e.Type.entry()
	reader := keytable.Reader[Event]{Value: value, Object: object, OnModel: s.Target.Model != ""}
	if refusal := entry.Only.Refusal(reader.OnModel); refusal != "" {
		kind.Failf("%s", refusal)
	}
	reader.Read(entry.Keys, &e)
	object.Close()
	return e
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
	if zone := object.Optional("zone"); zone != nil {
		e.Zone = zone.Text()
		if zone.OK() && e.Zone == "" {
			zone.Failf("expected the name of a zone")
		} else if zone.OK() && !e.Measure.OfWounds() {
			zone.Failf("%s is no measure of wounds, and so has no zone", e.Measure)
		}
	}
	if e.Measure == Digest {
		e.Digest = readDigest(object.Required("equals"))
		return e
	}
	low, high := object.Optional("min"), object.Optional("max")
	e.Min, e.Max = low.Float(0, math.MaxFloat32), float32(math.Inf(1))
	if high != nil {
		e.Max = high.Float(0, math.MaxFloat32)
		if e.Max < e.Min && high.OK() {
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

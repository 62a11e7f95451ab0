package schema_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/flaybench/flaybench/internal/report/schema"
	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
)

// judge changes valid files in every small way, and holds the schema's verdict
// on each to the reader's.
type judge struct {
	*testing.T
	schema *jsonschema.Schema
	read   func(data []byte) error
	// keys are tried in every object, and values in every place.
	keys     []string
	values   []any
	document any
}

// comparisons are the faults that no schema can express.
var comparisons = regexp.MustCompile(
	`past the end|in the chain|no such file|cannot find the file|one for each strand|below "min"|expect\[0\]\.tick`)

// oneOfEachKind is enough to learn whether a key is known.
var oneOfEachKind = []any{1, "limb", true, []any{1, 1}, []any{1, 1, 1}, map[string]any{}}

func newJudge(t *testing.T, text []byte, read func([]byte) error) *judge {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("schema.json", decode(t, text)); err != nil {
		t.Fatal(err)
	}
	j := &judge{T: t, schema: compiler.MustCompile("schema.json"), read: read}
	j.values = append([]any{nil, false, "", "?", 0.5, []any{}, []any{0, 0, 0}}, oneOfEachKind...)
	for _, bound := range submatches(`"(?:minimum|maximum)": ([^,}\s]+)`, text) {
		number, _ := strconv.ParseFloat(bound, 64)
		j.values = append(j.values, number-1, number, number+1, number/2)
	}
	return j
}

func decode(t *testing.T, text []byte) any {
	t.Helper()
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return document
}

func submatches(pattern string, text []byte) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(text, -1) {
		found = append(found, string(match[1]))
	}
	return slices.Compact(slices.Sorted(slices.Values(found)))
}

func (j *judge) verdict() (valid bool) {
	data, _ := json.Marshal(j.document)
	schemaErr, readerErr := j.schema.Validate(j.document), j.read(data)
	if (schemaErr == nil) != (readerErr == nil) && (readerErr == nil || !comparisons.MatchString(readerErr.Error())) {
		j.Fatalf("%s\nschema: %v\nreader: %v", data, schemaErr, readerErr)
	}
	return readerErr == nil
}

func (j *judge) accept(text []byte) {
	j.document = decode(j.T, text)
	if !j.verdict() {
		j.Fatalf("%s is not valid", text)
	}
}

func (j *judge) acceptAndVary(text string) {
	j.accept([]byte(text))
	j.vary(j.document)
}

func (j *judge) try(values []any, set func(any)) {
	for _, value := range values {
		set(value)
		j.verdict()
	}
}

func (j *judge) vary(value any) {
	switch container := value.(type) {
	case []any:
		for i, item := range container {
			j.try(j.values, func(other any) { container[i] = other })
			container[i] = item
			j.vary(item)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(container)) {
			member := container[key]
			delete(container, key)
			j.verdict()
			j.try(j.values, func(other any) { container[key] = other })
			container[key] = member
			j.vary(member)
		}
		for _, key := range j.keys {
			if _, present := container[key]; !present {
				j.try(oneOfEachKind, func(other any) { container[key] = other })
				delete(container, key)
			}
		}
	}
}

func TestPresetSchemaAgreesWithTheReader(t *testing.T) {
	t.Parallel()
	j := newJudge(t, schema.Preset(), func(data []byte) error {
		_, err := presets.Parse("", data)
		return err
	})
	j.keys = []string{"unknown", " ", strings.Repeat("w", 64), strings.Repeat("w", 65)}
	j.acceptAndVary(`{"format": 1, "$schema": "", "name": "", "weapons": {"sabre": {}}}`)
	j.acceptAndVary(`{"format": 2, "extends": "human", "weapons": {"sabre": null, "axe": {}}, "textures": {"fat": {"color": null}}}`)
	for _, name := range presets.Builtins() {
		p, _ := presets.Load(name)
		j.accept(p.Encode())
	}
	for _, parameter := range presets.Default().Parameters() {
		j.values = append([]any{nil, 0.5, parameter.Min - 1, parameter.Min, parameter.Max, parameter.Max + 1}, oneOfEachKind...)
		for _, choice := range parameter.Choices {
			j.values = append(j.values, choice)
		}
		value, path := parameter.Format(presets.Default()), strings.Split(parameter.Key, ".")
		if parameter.Kind == presets.Choice {
			value = strconv.Quote(value)
		}
		j.keys = []string{"unknown"}
		j.acceptAndVary(`{"format": 1, "` + strings.Join(path, `": {"`) + `": ` + value + strings.Repeat("}", len(path)))
	}
}

func TestScriptSchemaAgreesWithTheReader(t *testing.T) {
	t.Parallel()
	j := newJudge(t, schema.Script(), func(data []byte) error {
		_, err := script.Parse("", data)
		return err
	})
	// Any word that the reader quotes may be a key or a type that the schema has missed.
	sources, _ := filepath.Glob("../../../sim/script/*.go")
	for _, path := range slices.DeleteFunc(sources, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
		source, _ := os.ReadFile(path)
		j.keys = append(j.keys, submatches(`"(\$?[a-z0-9_]+)"`, source)...)
	}
	j.keys = slices.Compact(slices.Sorted(slices.Values(j.keys)))
	if !slices.Contains(j.keys, "radius_mm") {
		t.Fatalf("the reader's keys were not found among %v", j.keys)
	}
	for _, word := range j.keys {
		j.document = decode(t, fmt.Appendf(nil, `{"format": 1, "ticks": 9, "events": [{"tick": 0, "type": %q}]}`, word))
		j.verdict()
	}
	const shot = `"events": [{"tick": 0, "type": "shot", "from": [0, 0, 0], "direction": [0, 0, 1], `
	for _, keys := range []string{
		`"$schema": "", "preset": "human", "target": {"region": "head"}`,
		`"target": {"model": "m", "clip": "c", "scale": 1, "velocity": [0, 0, 1], "regions": {"neck": "head"}}`,
		`"events": [{"tick": 0, "type": "hit", "uv": [0, 0], "end_uv": [1, 1], "radius_uv": 1, "depth_mm": 1}], "target": {}`,
		shot + `"end_direction": [0, 1, 0], "weapon": "pistol"}]`,
		shot + `"radius_mm": 1, "depth_mm": 1}]`,
		`"events": [{"tick": 0, "type": "spill", "origin": [0, 0, 0], "direction": [0, 0, 1], "count": 1, "seed": 1, "anchor_every": [4]}]`,
		`"events": [{"tick": 0, "type": "spill", "at_wound": true, "count": 1, "anchor_every": 4}]`,
		`"events": [{"tick": 0, "type": "cut_strand", "strand": 0, "segment": 0}]`,
		`"events": [{"tick": 0, "type": "cut_link", "strand": 0, "link": 0}]`,
		`"events": [{"tick": 0, "type": "grab", "strand": 0, "node": 0, "to": [0, 0, 0]}]`,
		`"events": [{"tick": 0, "type": "clear"}, {"tick": 0, "type": "release"}]`,
		`"expect": [{"measure": "bone_hit", "tick": 1, "min": 0, "max": 9}]`,
		`"expect": [{"measure": "digest", "equals": "0123456789abcdef"}]`,
	} {
		j.acceptAndVary(`{"format": 1, "ticks": 216000, ` + keys + `}`)
	}
	for _, kind := range tables.EventTypes() {
		example := tables.Event(kind).Example
		example.Type = kind
		s := script.Script{Ticks: script.MaxTicks, Events: []script.Event{example}}
		if tables.Event(kind).Only.OnSlab == "" {
			s.Target.Model = "m"
		}
		j.acceptAndVary(string(s.Encode()))
	}
	for _, name := range script.Builtins() {
		s, _ := script.Load(name)
		j.accept(s.Encode())
	}
}

package schema

import (
	"slices"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/internal/base/keytable"
	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
)

// Script returns the JSON Schema of a hit script. A schema cannot compare one
// value with another, so only the reader finds, say, an event past the end.
func Script() []byte {
	onModel := node{}.has(property{"target", node{}.requires("model")}).requires("target")
	preset := suggesting(presets.Builtins()...)
	return file("Flaybench hit script", 2,
		property{"preset", preset.help("The preset that the script is meant for: a built-in, or a path from this file.")},
		property{"target", objectOf(tables.TargetKeys()).help("What gets wounded: the slab or, with a model, a character.")},
		property{"ticks", integer(1, script.MaxTicks).help("Length, in sixtieths of a second.")},
		property{"events", list(event(), script.MaxEvents).help("What happens. Events of one tick apply in this order.")},
		property{"expect", list(expectation(), 1000).help("What a replay should give; workbench check tests it.")},
		property{"cameras", list(camera(), script.MaxCameras).help("Named points of view. The window opens on the first.")},
	).requires("format", "ticks").withSchemas("allOf", when(onModel, eventsFor(true)).withSchema("else", eventsFor(false))).bytes()
}

func camera() node {
	keys := tables.CameraKeys()
	view := slices.IndexFunc(keys, func(key keytable.Key[script.Camera]) bool { return key.Name == "view" })
	return objectOf(keys).withSchema("if", node{}.requires("view")).withSchema("then", keyIs("view", keys[view].Choices...))
}

// suggesting is any text, with these names on offer.
func suggesting(names ...string) node {
	return ofType("string").with("examples", jsonfile.List(names, jsonfile.Text))
}

func event() node {
	var names []string
	var cases []node
	for _, t := range tables.EventTypes() {
		keys := objectOf(tables.Event(t).Keys, property{key: "tick"}, property{key: "type"})
		names = append(names, t.String())
		cases = append(cases, when(keyIs("type", t.String()), keys.help(tables.Event(t).Help)))
	}
	return ofType("object").has(
		property{"tick", integer(0, script.MaxTicks-1).help(`When it happens: from 0, and before "ticks".`)},
		property{"type", enum(names...).help("What happens.")},
	).requires("tick", "type").withSchemas("allOf", cases...)
}

// eventsFor allows only the events and keys that suit a model, or the slab.
func eventsFor(onModel bool) node {
	var names []string
	var cases []node
	for _, t := range tables.EventTypes() {
		if tables.Event(t).Only.Refusal(onModel) != "" {
			continue
		}
		names = append(names, t.String())
		var refused []string
		for _, key := range keytable.All(tables.Event(t).Keys) {
			if key.Only.Refusal(onModel) != "" {
				refused = append(refused, key.Name)
			}
		}
		if refused != nil {
			cases = append(cases, when(keyIs("type", t.String()), node{}.forbids(refused...)))
		}
	}
	return node{}.has(property{"events", node{}.withSchema("items", keyIs("type", names...).allOf(cases))})
}

func expectation() node {
	var measures, ofWounds []string
	for _, measure := range script.Measures() {
		measures = append(measures, measure.String())
		if measure.OfWounds() {
			ofWounds = append(ofWounds, measure.String())
		}
	}
	bound := ofType("number").with("minimum", jsonfile.Int(0))
	return object(
		property{"measure", enum(measures...).help("The outcome to test.")},
		property{"zone", nonEmpty(ofType("string")).help("Holds a measure of wounds to one of the preset's zones.")},
		property{"tick", integer(1, script.MaxTicks).help("The playhead at which to measure. The default is the end.")},
		property{"min", bound.help("The least value that passes.")},
		property{"max", bound.help("The greatest value that passes.")},
		property{"equals", ofType("string").with("pattern", jsonfile.Text("^[0-9a-fA-F]{16}$")).help("The digest that passes.")},
	).requires("measure").withSchema("if", keyIs("measure", script.Digest.String())).
		withSchema("dependencies", node{}.withSchema("zone", node{}.has(property{"measure", enum(ofWounds...)}))).
		withSchema("then", node{}.requires("equals").forbids("min", "max")).
		withSchema("else", node{}.forbids("equals").withSchemas("anyOf", node{}.requires("min"), node{}.requires("max")))
}

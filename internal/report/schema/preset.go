package schema

import (
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/presets"
)

const (
	weaponsPrefix = "weapons."
	// pistolPrefix starts the keys of the weapon that stands for all of them.
	pistolPrefix = weaponsPrefix + "pistol."
)

// Preset returns the JSON Schema of a preset file.
func Preset() []byte {
	body, pistol := splitParameters()
	weapon := node{}.with("$ref", jsonfile.Text("#/definitions/weapon"))
	var standard []property
	for _, name := range presets.Default().WeaponNames() {
		standard = append(standard, property{name, weapon})
	}
	weapons := ofType("object").
		help("Changes to standard weapons, and further weapons, which start as a pistol.").
		with("maxProperties", jsonfile.Int(256)).
		withSchema("propertyNames", node{}.with("maxLength", jsonfile.Int(64)).with("pattern", jsonfile.Text(`\S`))).
		has(standard...).withSchema("additionalProperties", when(node{}.withSchema("not", ofType("null")), weapon))
	// Only an inherited weapon can be removed.
	noRemovals := node{}.has(property{"weapons", node{}.withSchema("additionalProperties", ofType("object"))})
	extends := nonEmpty(suggesting(presets.Builtins()...)).
		help("The preset that supplies every value left out: a built-in, or a path from this file.")

	return file("Flaybench preset", 2, slices.Concat(
		[]property{{"name", ofType("string").help("What people call this preset.")}, {"extends", extends}},
		block("", body),
		[]property{{"weapons", weapons}},
	)...).requires("format").
		withSchema("if", node{}.requires("extends")).withSchema("else", noRemovals).
		withSchema("definitions", node{}.withSchema("weapon", object(block(pistolPrefix, pistol)...))).bytes()
}

func splitParameters() (body, pistol []presets.Parameter) {
	for _, parameter := range presets.Default().Parameters() {
		if strings.HasPrefix(parameter.Key, pistolPrefix) {
			pistol = append(pistol, parameter)
		} else if !strings.HasPrefix(parameter.Key, weaponsPrefix) {
			body = append(body, parameter)
		}
	}
	return body, pistol
}

// block nests parameters by the parts of their keys that follow prefix.
func block(prefix string, parameters []presets.Parameter) (properties []property) {
	var keys []string
	members := map[string][]presets.Parameter{}
	for _, parameter := range parameters {
		key, _, _ := strings.Cut(strings.TrimPrefix(parameter.Key, prefix), ".")
		if members[key] == nil {
			keys = append(keys, key)
		}
		members[key] = append(members[key], parameter)
	}
	for _, key := range keys {
		schema := describe(members[key][0])
		if members[key][0].Key != prefix+key {
			schema = object(block(prefix+key+".", members[key])...)
		}
		properties = append(properties, property{key, schema})
	}
	return properties
}

func describe(parameter presets.Parameter) node {
	var schema node
	initial := jsonfile.JSON(parameter.Format(presets.Default()))
	switch parameter.Kind {
	case presets.Real:
		schema = number(float32(parameter.Min), float32(parameter.Max))
	case presets.Integer, presets.Seed:
		schema = integer(int64(parameter.Min), int64(parameter.Max))
	case presets.Toggle:
		schema = ofType("boolean")
	case presets.Choice:
		schema, initial = enum(parameter.Choices...), jsonfile.Text(string(initial))
	case presets.Color:
		schema = tuple(number(float32(parameter.Min), float32(parameter.Max)), 3)
	}
	title := parameter.Label
	if parameter.Unit != "" {
		title += ", " + parameter.Unit
	}
	schema = schema.with("title", jsonfile.Text(title)).help(parameter.Help)
	if strings.HasPrefix(parameter.Key, weaponsPrefix) {
		return schema // each standard weapon has its own default
	}
	return schema.with("default", initial)
}

package schema

import (
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/internal/base/subject"
	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/presets"
)

// pistol is the weapon that stands for all of them.
const pistol = "pistol"

// Preset returns the JSON Schema of a preset file.
func Preset() []byte {
	bodyParameters, weaponParameters := splitParameters()
	var body, weaponKeys []jsonfile.Entry[node]
	for _, parameter := range bodyParameters {
		if tables.Traits(parameter).Topic != subject.OfZone {
			body = append(body, jsonfile.At(parameter.Key, describe(parameter)))
		}
	}
	for _, slot := range tables.ImageSlots() {
		path := node{}.with("type", jsonfile.List([]string{"string", "null"}, jsonfile.Text))
		body = append(body, jsonfile.At(slot.Key, path.help("A PNG or JPEG image, by its path from this file. "+slot.Help)))
	}
	for _, parameter := range weaponParameters {
		weaponKeys = append(weaponKeys, jsonfile.At(ownKey(parameter.Key, pistol), describe(parameter)))
	}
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
		nested(body),
		[]property{{"zones", zones(bodyParameters)}, {"weapons", weapons}},
	)...).requires("format").
		withSchema("if", node{}.requires("extends")).withSchema("else", noRemovals).
		withSchema("definitions", node{}.withSchema("weapon", object(nested(weaponKeys)...))).bytes()
}

// zones takes null wherever it undoes what a parent has set.
func zones(parameters []presets.Parameter) node {
	orNull := func(schema node) node { return when(node{}.withSchema("not", ofType("null")), schema) }
	names := presets.Default().ZoneNames()
	joints := ofType("array").withSchema("items", ofType("string")).with("maxItems", jsonfile.Int(presets.MaxZoneJoints)).
		help("Joints whose skin is in the zone, with their children's. A * stands for any text.")
	keys := []property{{"joints", joints}}
	for _, parameter := range parameters {
		if tables.Traits(parameter).Topic == subject.OfZone && parameter.Owner == names[0] {
			keys = append(keys, property{ownKey(parameter.Key, parameter.Owner), orNull(describe(parameter))})
		}
	}
	inherits := enum("limb", "torso", "head").help("The region that supplies the layers left out. The default is limb.")
	return ofType("object").help("Layers of the standard zones, and further zones. They count under fitted anatomy.").
		withSchema("propertyNames", node{}.with("pattern", jsonfile.Text(`^[a-z][a-z0-9_]{0,31}$`))).
		withSchema("patternProperties", node{}.withSchema("^("+strings.Join(names, "|")+")$", orNull(object(keys...)))).
		withSchema("additionalProperties", orNull(object(append(keys, property{"inherits", inherits})...)))
}

// splitParameters returns the parameters of the body, and those of one weapon.
func splitParameters() (body, weapon []presets.Parameter) {
	for _, parameter := range presets.Default().Parameters() {
		if tables.Traits(parameter).Topic != subject.OfWeapon {
			body = append(body, parameter)
		} else if parameter.Owner == pistol {
			weapon = append(weapon, parameter)
		}
	}
	return body, weapon
}

// ownKey returns the part of a key that follows its owner's name.
func ownKey(key, owner string) string {
	_, own, _ := strings.Cut(key, "."+owner+".")
	return own
}

// nested makes objects of the keys that dotted paths share.
func nested(entries []jsonfile.Entry[node]) (properties []property) {
	for _, member := range jsonfile.Nest(entries) {
		if member.Block != nil {
			member.Leaf = object(nested(member.Block)...)
		}
		properties = append(properties, property{member.Key, member.Leaf})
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
	if tables.Traits(parameter).Topic == subject.OfWeapon || tables.Traits(parameter).Topic == subject.OfZone {
		return schema // each standard weapon and zone has its own default
	}
	return schema.with("default", initial)
}

package schema

import (
	"reflect"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/internal/base/keytable"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/vec"
)

// objectOf is an object with the keys of a table, after some others.
func objectOf[T any](keys []keytable.Key[T], properties ...property) node {
	for _, key := range keytable.All(keys) {
		help := key.Help
		if key.Unit != "" {
			help += " Unit: " + key.Unit + "."
		}
		properties = append(properties, property{key.Name, valueOf(key, key.Field(new(T)).Type()).help(help)})
	}
	return append(object(properties...), presence(keys)...)
}

// presence says which keys must be there, and which go together.
func presence[T any](keys []keytable.Key[T]) (rules node) {
	var required []string
	var branches []node
	for i := range keys {
		key := &keys[i]
		if key.Required {
			required = append(required, key.Name)
		}
		if key.With == nil && key.Without == nil {
			continue
		}
		given := node{}.requires(key.Name)
		if key.Field(new(T)).Kind() == reflect.Bool {
			given = given.has(property{key.Name, node{}.with("const", jsonfile.Bool(true))})
		}
		branches = append(branches, when(given, branch(key.With, key.Without)).withSchema("else", branch(key.Without, key.With)))
	}
	if required != nil {
		rules = rules.requires(required...)
	}
	return rules.allOf(branches)
}

func branch[T any](counting, others []keytable.Key[T]) node {
	var forbidden []string
	for _, key := range keytable.All(others) {
		forbidden = append(forbidden, key.Name)
	}
	if forbidden == nil {
		return presence(counting)
	}
	return presence(counting).forbids(forbidden...)
}

func (n node) allOf(schemas []node) node {
	if schemas == nil {
		return n
	}
	return n.withSchemas("allOf", schemas...)
}

func valueOf[T any](key *keytable.Key[T], field reflect.Type) node {
	whole, decimal := integer(int64(key.Min), int64(key.Max)), number(float32(key.Min), float32(key.Max))
	switch reflect.Zero(field).Interface().(type) {
	case bool:
		return ofType("boolean")
	case int, uint32:
		return whole
	case float32:
		return decimal
	case vec.Vec2:
		return tuple(decimal, 2)
	case vec.Vec3:
		if key.IfZero != "" {
			return tuple(decimal, 3).withSchema("not", node{}.with("const", jsonfile.Floats(0, 0, 0)))
		}
		return tuple(decimal, 3)
	case string:
		if key.IfZero != "" {
			return nonEmpty(textOf(key))
		}
		return textOf(key)
	case []int:
		return node{}.withSchemas("anyOf", whole, list(whole, key.MaxItems))
	case []string:
		return list(ofType("string"), key.MaxItems)
	}
	if field.Kind() == reflect.Map {
		return ofType("object").withSchema("additionalProperties", valueOf(key, field.Elem()))
	}
	return enum(key.Choices...)
}

func textOf[T any](key *keytable.Key[T]) node {
	switch {
	case key.Choices != nil:
		return suggesting(key.Choices...)
	case key.Names == keytable.Weapon:
		return suggesting(presets.Default().WeaponNames()...)
	}
	return ofType("string")
}

func nonEmpty(text node) node { return text.with("minLength", jsonfile.Int(1)) }

package keytable

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/sim/vec"
)

// Write adds the keys that t has.
func Write[T any](fields *jsonfile.Fields, keys []Key[T], t *T) {
	for i := range keys {
		key := &keys[i]
		if key.Given(t) {
			fields.Add(key.Name, key.Encode(key.Field(t)))
		}
		Write(fields, key.Branch(t), t)
	}
}

// Encode returns a value of the key as a file holds it.
func (k *Key[T]) Encode(field reflect.Value) jsonfile.JSON {
	switch value := field.Interface().(type) {
	case bool:
		return jsonfile.Bool(value)
	case int:
		return jsonfile.Int(value)
	case uint32:
		return jsonfile.Int(value)
	case float32:
		return jsonfile.Float(value)
	case vec.Vec2:
		return jsonfile.Floats(value.X, value.Y)
	case vec.Vec3:
		return jsonfile.Floats(value.X, value.Y, value.Z)
	case string:
		return jsonfile.Text(value)
	case []int:
		if len(value) == 1 {
			return jsonfile.Int(value[0])
		}
		return jsonfile.List(value, jsonfile.Int)
	case []string:
		return jsonfile.List(value, jsonfile.Text)
	}
	if field.Kind() == reflect.Map {
		return k.encodeMap(field)
	}
	choice := int(field.Uint())
	if choice >= len(k.Choices) {
		return jsonfile.Int(choice) // which a reader refuses by its key
	}
	return jsonfile.Text(k.Choices[choice])
}

func (k *Key[T]) encodeMap(table reflect.Value) jsonfile.JSON {
	var members jsonfile.Fields
	for name, item := range table.Seq2() {
		members.Add(name.String(), k.Encode(item))
	}
	slices.SortFunc(members, func(a, b jsonfile.Field) int { return cmp.Compare(a.Key, b.Key) })
	return members.Inline()
}

package keytable

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/sim/vec"
)

// Reader reads the keys of one object.
type Reader[T any] struct {
	// Value is the object, and Object the same opened.
	Value   *jsonfile.Value
	Object  *jsonfile.Object
	OnModel bool

	lastMissing string
}

// Read fills in t, and records every fault in the file's values.
func (r *Reader[T]) Read(keys []Key[T], t *T) {
	for i := range keys {
		key := &keys[i]
		if r.readKey(key, t) {
			r.forbid(key.Without, key.IfClash, "give %q or this, not both", key.Name)
			r.Read(key.With, t)
		} else {
			r.forbid(key.With, key.IfStray, "this belongs with %q", key.Name)
			r.Read(key.Without, t)
		}
	}
}

func (r *Reader[T]) forbid(keys []Key[T], cause, usual, owner string) {
	for _, key := range All(keys) {
		if value := r.Object.Optional(key.Name); value != nil {
			value.Failf("%s", cmp.Or(cause, fmt.Sprintf(usual, owner)))
		}
	}
}

func (r *Reader[T]) readKey(key *Key[T], t *T) (given bool) {
	value, field := r.find(key), key.Field(t)
	if value == nil {
		field.Set(key.defaultOf(field))
		return false
	}
	if key.Flag != nil {
		*key.Flag(t) = true
	}
	if refusal := key.Only.Refusal(r.OnModel); refusal != "" {
		value.Failf("%s", refusal)
		return true
	}
	key.decode(value, field)
	if key.IfZero != "" && value.OK() && field.Equal(reflect.Zero(field.Type())) {
		value.Failf("%s", key.IfZero)
	}
	if key.AfterRead != nil && value.OK() {
		key.AfterRead(t, value)
	}
	return field.Kind() != reflect.Bool || field.Bool()
}

func (r *Reader[T]) find(key *Key[T]) *jsonfile.Value {
	if key.Required && key.IfMissing == "" {
		return r.Object.Required(key.Name)
	}
	value := r.Object.Optional(key.Name)
	if value == nil && key.Required && key.IfMissing != r.lastMissing {
		r.Value.Failf("%s", key.IfMissing)
		r.lastMissing = key.IfMissing
	}
	return value
}

func (k *Key[T]) decode(value *jsonfile.Value, field reflect.Value) {
	low, high := float32(k.Min), float32(k.Max)
	switch to := field.Addr().Interface().(type) {
	case *bool:
		*to = value.Bool()
	case *int:
		*to = int(value.Int(int64(k.Min), int64(k.Max)))
	case *uint32:
		*to = uint32(value.Int(int64(k.Min), int64(k.Max)))
	case *float32:
		*to = value.Float(low, high)
	case *vec.Vec2:
		xy := value.Floats(2, low, high)
		*to = vec.Vec2{X: xy[0], Y: xy[1]}
	case *vec.Vec3:
		xyz := value.Floats(3, low, high)
		*to = vec.Vec3{X: xyz[0], Y: xyz[1], Z: xyz[2]}
	case *string:
		if k.Names == File {
			*to = value.Path()
		} else {
			*to = value.Text()
		}
	case *[]int:
		if value.IsList() {
			k.decodeList(value, field)
		} else {
			*to = []int{int(value.Int(int64(k.Min), int64(k.Max)))}
		}
	case *[]string:
		k.decodeList(value, field)
	default:
		if field.Kind() == reflect.Map {
			k.decodeMap(value, field)
		} else {
			field.SetUint(uint64(value.Choice(k.Choices)))
		}
	}
}

func (k *Key[T]) decodeList(value *jsonfile.Value, list reflect.Value) {
	items := value.List()
	if len(items) > k.MaxItems {
		value.Failf("there are %d, and the limit is %d", len(items), k.MaxItems)
		return
	}
	list.Grow(len(items))
	list.SetLen(len(items))
	for i, item := range items {
		k.decode(item, list.Index(i))
	}
}

func (k *Key[T]) decodeMap(value *jsonfile.Value, table reflect.Value) {
	for _, member := range value.Members() {
		if table.IsNil() {
			table.Set(reflect.MakeMap(table.Type()))
		}
		item := reflect.New(table.Type().Elem()).Elem()
		k.decode(member, item)
		table.SetMapIndex(reflect.ValueOf(member.Key()), item)
	}
}

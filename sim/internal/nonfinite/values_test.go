package nonfinite

import (
	"fmt"
	"iter"
	"reflect"
)

// argument returns a good value of a type.
func argument(t reflect.Type) reflect.Value {
	for _, known := range arguments() {
		value := reflect.ValueOf(known)
		switch {
		case !value.Type().AssignableTo(t):
		case t.Kind() == reflect.Slice: // which a call may fill
			return reflect.AppendSlice(reflect.Zero(t), value)
		default:
			return value
		}
	}
	value := reflect.New(t).Elem()
	switch t.Kind() {
	case reflect.Float32, reflect.Float64:
		value.SetFloat(0.5)
	case reflect.Pointer:
		value.Set(reflect.New(t.Elem()))
	case reflect.Slice:
		value.Set(reflect.Append(value, argument(t.Elem())))
	case reflect.Struct:
		for i := range t.NumField() {
			if field := t.Field(i); field.IsExported() && field.Type.Kind() != reflect.Pointer && field.Type.Kind() != reflect.String {
				value.Field(i).Set(argument(field.Type))
			}
		}
	}
	return value
}

// spoiled yields copies of a value, each with one of its numbers replaced, and the path to that.
func spoiled(value reflect.Value, bad float64) iter.Seq2[string, reflect.Value] {
	return func(yield func(string, reflect.Value) bool) {
		t := value.Type()
		clone := func() reflect.Value {
			copied := reflect.New(t).Elem()
			copied.Set(value)
			if t.Kind() == reflect.Slice {
				copied.Set(reflect.AppendSlice(reflect.Zero(t), value))
			}
			return copied
		}
		within := func(step string, member func(reflect.Value) reflect.Value) {
			for path, inner := range spoiled(member(value), bad) {
				copied := clone()
				member(copied).Set(inner)
				yield(step+path, copied)
			}
		}
		switch t.Kind() {
		case reflect.Float32, reflect.Float64:
			yield("", reflect.ValueOf(bad).Convert(t))
		case reflect.Struct:
			for i := range t.NumField() {
				if t.Field(i).IsExported() {
					within("."+t.Field(i).Name, func(v reflect.Value) reflect.Value { return v.Field(i) })
				}
			}
		case reflect.Slice, reflect.Array:
			for i := range min(value.Len(), 2) {
				within(fmt.Sprintf("[%d]", i), func(v reflect.Value) reflect.Value { return v.Index(i) })
			}
		case reflect.Pointer:
			if value.IsNil() {
				return
			}
			for path, inner := range spoiled(value.Elem(), bad) {
				yield(path, inner.Addr())
			}
		}
	}
}

package keytable

import "reflect"

// Equal reports whether two structs have the same exported fields. An empty slice or map equals a nil one.
func Equal[T any](a, b *T) bool {
	first, second := reflect.ValueOf(a).Elem(), reflect.ValueOf(b).Elem()
	for i := range first.NumField() {
		if field := first.Field(i); field.CanSet() && !equal(field, second.Field(i)) {
			return false
		}
	}
	return true
}

func equal(a, b reflect.Value) bool {
	if a.Kind() != reflect.Slice && a.Kind() != reflect.Map {
		return a.Equal(b)
	}
	return a.Len() == b.Len() && (a.Len() == 0 || reflect.DeepEqual(a.Interface(), b.Interface()))
}

// Unshare replaces a struct's slices and maps with copies.
func Unshare[T any](t *T) {
	fields := reflect.ValueOf(t).Elem()
	for i := range fields.NumField() { //nolint:modernize // Fields also describes each field, for every event of a script
		field := fields.Field(i)
		switch {
		case field.Kind() == reflect.Slice && !field.IsNil():
			clone := reflect.MakeSlice(field.Type(), field.Len(), field.Len())
			reflect.Copy(clone, field)
			field.Set(clone)
		case field.Kind() == reflect.Map && !field.IsNil():
			clone := reflect.MakeMapWithSize(field.Type(), field.Len())
			for name, item := range field.Seq2() {
				clone.SetMapIndex(name, item)
			}
			field.Set(clone)
		}
	}
}

// Package enum names the values of enumerations.
package enum

import (
	"fmt"
	"reflect"
)

// Name returns names[value]. A value that has no name is spelled as in
// "Layer(9)", so that it can't pass for a valid one.
func Name[T ~uint8 | ~int](value T, names ...string) string {
	if value < 0 || int(value) >= len(names) {
		return fmt.Sprintf("%s(%d)", reflect.TypeFor[T]().Name(), int(value))
	}
	return names[value]
}

// Package keytable describes the keys of a JSON object once, so that one table
// gives its reader, its writer, its schema, its form and its documentation.
package keytable

import (
	"reflect"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
)

// Key is one key of an object that is read into a T.
type Key[T any] struct {
	// Name is as files spell it, and Label as people read it.
	Name, Label, Help, Unit string
	// Format is the file format that introduced the key. 0 means 1.
	Format int

	// Value points at the key's field, whose type decides what a file may hold:
	//
	//	bool, int, uint32, float32, string, vec.Vec2, vec.Vec3
	//	an enum of kind uint8, spelled by Choices
	//	[]int, as one number or a list
	//	[]string
	//	a map from names to strings or to an enum
	Value func(*T) any
	// Min and Max bound each number. Typical is how far from 0 a slider goes, if not as far as they do.
	Min, Max, Typical float64
	// MaxItems bounds a list.
	MaxItems int
	// Choices spells an enum's values in order. For a string they are only suggestions.
	Choices []string
	// Names says what a string names.
	Names Names
	// IfZero, if set, is why an empty string or a zero vector is refused.
	IfZero string

	Required bool
	// IfMissing replaces the usual message about a required key.
	IfMissing string
	// Default is the field's value, of the field's type, when an optional key is left out. Nil means zero.
	// A key at its default is not saved, unless AlwaysSaved.
	Default     any
	AlwaysSaved bool
	// Parameter is the key of the preset's parameter that applies when this one is left out.
	Parameter string
	// Flag points at a field that says whether the key is given, where the value alone cannot.
	Flag func(*T) *bool
	// Switch labels the choice to give the key or, for a string, the choice to leave it out.
	Switch string

	// With holds the keys that count only when this one is given, and Without those that count only when it is not.
	With, Without []Key[T]
	// IfStray and IfClash replace the usual messages about keys of With and of Without that do not count.
	IfStray, IfClash string
	// Start and StartWithout fill in likely values after a form has switched the key on or off.
	Start, StartWithout func(*T)

	Only Only
	// AfterRead does what the table cannot say, once the key has been read without fault.
	AfterRead func(*T, *jsonfile.Value)
}

// Names is the kind of thing that a string names.
type Names uint8

// The kinds of name.
const (
	Anything Names = iota
	File
	Weapon
	Clip
	// BodyPart is a landmark or a joint.
	BodyPart
)

// Only ties a key or an event to one kind of target. Each field, if set, is the message for the other kind.
type Only struct{ OnSlab, OnModel string }

// Refusal returns why a target will not do, or "".
func (o Only) Refusal(onModel bool) string {
	if onModel {
		return o.OnSlab
	}
	return o.OnModel
}

// Field returns the key's field in t, which can be set.
func (k *Key[T]) Field(t *T) reflect.Value { return reflect.ValueOf(k.Value(t)).Elem() }

// Given reports whether t has the key.
func (k *Key[T]) Given(t *T) bool {
	switch {
	case k.Required || k.AlwaysSaved:
		return true
	case k.Flag != nil:
		return *k.Flag(t)
	}
	field := k.Field(t)
	return !equal(field, k.defaultOf(field))
}

// IsDefault reports whether a value is what leaving the key out gives.
func (k *Key[T]) IsDefault(value any) bool {
	field := reflect.ValueOf(value)
	return equal(field, k.defaultOf(field))
}

func (k *Key[T]) defaultOf(field reflect.Value) reflect.Value {
	if k.Default == nil {
		return reflect.Zero(field.Type())
	}
	return reflect.ValueOf(k.Default)
}

// Branch returns the keys that count in t because this one is given, or is not.
func (k *Key[T]) Branch(t *T) []Key[T] {
	if k.Given(t) {
		return k.With
	}
	return k.Without
}

// All lists keys and those under them, whether they count or not.
func All[T any](keys []Key[T]) (all []*Key[T]) {
	for i := range keys {
		all = append(all, &keys[i])
		all = append(all, All(keys[i].With)...)
		all = append(all, All(keys[i].Without)...)
	}
	return all
}

// Counting lists the keys that count in t, given or not, in the order that they are saved.
func Counting[T any](keys []Key[T], t *T) (counting []*Key[T]) {
	for i := range keys {
		key := &keys[i]
		counting = append(counting, key)
		counting = append(counting, Counting(key.Branch(t), t)...)
	}
	return counting
}

// Format returns the oldest file format that can hold t.
func Format[T any](keys []Key[T], t *T) int {
	format := 1
	for i := range keys {
		key := &keys[i]
		if key.Format > format && key.Given(t) {
			format = key.Format
		}
		format = max(format, Format(key.Branch(t), t))
	}
	return format
}

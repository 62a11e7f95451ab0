package presets

import (
	"math"

	"github.com/flaybench/flaybench/internal/base/subject"
)

// row declares a parameter whose value lives in an owner of type T: a preset
// or a weapon. Its default is whatever the default owner holds.
type row[T any] struct {
	Parameter
	read  func(*T) value
	write func(*T, value)
}

func numeric[T any, N ~float32 | ~int | ~uint32 | ~uint8](kind Kind, key, label, unit string, field func(*T) *N) row[T] {
	return row[T]{
		Parameter{Kind: kind, Key: key, Label: label, Unit: unit, Since: 1},
		func(owner *T) value { return value{float64(*field(owner))} },
		func(owner *T, v value) { *field(owner) = N(v[0]) },
	}
}

func number[T any](key, label, unit string, field func(*T) *float32) row[T] {
	return numeric(Real, key, label, unit, field)
}

func integer[T any](key, label, unit string, field func(*T) *int) row[T] {
	return numeric(Integer, key, label, unit, field)
}

func seed[T any](key, label string, field func(*T) *uint32) row[T] {
	return numeric(Seed, key, label, "", field).within(0, math.MaxUint32)
}

func choice[T any, E ~uint8](key, label string, field func(*T) *E, names ...string) row[T] {
	r := numeric(Choice, key, label, "", field).within(0, float64(len(names)-1))
	r.Choices = names
	return r
}

func toggle[T any](key, label string, field func(*T) *bool) row[T] {
	return row[T]{
		Parameter{Kind: Toggle, Key: key, Label: label, Since: 1},
		func(owner *T) value { return toggleValue(*field(owner)) },
		func(owner *T, v value) { *field(owner) = v[0] != 0 },
	}.within(0, 1)
}

func toggleValue(on bool) value {
	if on {
		return value{1}
	}
	return value{}
}

func color[T any](key, label string, field func(*T) *[3]float32) row[T] {
	return row[T]{
		Parameter{Kind: Color, Key: key, Label: label, Since: 1},
		func(owner *T) value { return colorValue(*field(owner)) },
		func(owner *T, v value) { *field(owner) = v.color() },
	}.within(0, 1)
}

// within sets the hard range, and the slider's until that is given.
func (r row[T]) within(low, high float64) row[T] {
	r.Min, r.Max = low, high
	return r.slider(low, high)
}

func (r row[T]) slider(low, high float64) row[T] {
	r.SliderMin, r.SliderMax = low, high
	return r
}

func (r row[T]) logSlider(low, high float64) row[T] {
	r.Logarithmic = true
	return r.slider(low, high)
}

// since names the format that introduced the row. At its default it is left out
// of files, which therefore stay readable by older releases.
func (r row[T]) since(format int) row[T] {
	r.Since = format
	return r
}

// valuesSince names the format that extended an older row's range to lowest and above.
func (r row[T]) valuesSince(format int, lowest float64) row[T] {
	r.laterFormat, r.laterFrom = format, lowest
	return r
}

func (r row[T]) setsDepth() row[T] {
	r.traits.SetsDepth = true
	return r
}

func (r row[T]) leading() row[T] {
	r.traits.Leading = true
	return r
}

func (r row[T]) help(text string) row[T] {
	r.Help = text
	return r
}

// group lists rows under a heading. Each key goes into the file's block.
func group(heading, block string, affects Effect, rows ...row[Preset]) []Parameter {
	parameters := make([]Parameter, len(rows))
	for i, r := range rows {
		r.Group, r.Key, r.Affects = heading, block+"."+r.Key, affects
		r.get, r.set = r.read, r.write
		parameters[i] = r.Parameter
	}
	return parameters
}

// about gives parameters a topic other than [subject.OfBody], and an owner.
func about(topic subject.Topic, owner string, parameters []Parameter) []Parameter {
	for i := range parameters {
		parameters[i].traits.Topic, parameters[i].Owner = topic, owner
	}
	return parameters
}

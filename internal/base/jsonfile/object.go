package jsonfile

import (
	"fmt"
	"math"
	"slices"

	"github.com/flaybench/flaybench/internal/base/suggest"
)

// Members returns the members of an object in file order. A repeated key is a
// fault, and is left out.
func (v *Value) Members() []*Value {
	if !v.is('{', "an object in { }") {
		return nil
	}
	members := make([]*Value, 0, len(v.children))
	firstLine := make(map[string]int32, len(v.children))
	for _, member := range v.children {
		if line, repeated := firstLine[member.key]; repeated {
			member.Failf("repeated key: it is already given on line %d", line)
			continue
		}
		firstLine[member.key] = member.line
		members = append(members, member)
	}
	return members
}

// Object is an object with fixed keys. It learns them as they are asked for.
type Object struct {
	value   *Value
	members []*Value
	known   []string
}

// Object opens an object. Close it after asking for every key that it may have.
func (v *Value) Object() *Object { return &Object{value: v, members: v.Members()} }

// Optional returns the value of a key, or nil.
func (o *Object) Optional(key string) *Value {
	o.known = append(o.known, key)
	return find(o.members, key)
}

// Required is like Optional, but a missing key is a fault.
func (o *Object) Required(key string) *Value {
	member := o.Optional(key)
	if member == nil && o.value != nil && o.value.kind == '{' {
		o.value.Failf("the key %q is missing", key)
	}
	return member
}

// Close records a fault for each key that nobody asked for.
func (o *Object) Close() {
	for _, member := range o.members {
		if !slices.Contains(o.known, member.key) {
			member.failLazily(func() string { return suggest.Unknown("key", member.key, o.known) })
		}
	}
}

func find(members []*Value, key string) *Value {
	for _, member := range members {
		if member.key == key {
			return member
		}
	}
	return nil
}

// Kind tells presets from scripts.
type Kind string

// The kinds of file.
const (
	Preset Kind = "preset"
	Script Kind = "hit script"
)

// Kind guesses what a file is from its top keys. It gives otherwise if they don't tell.
func (v *Value) Kind(otherwise Kind) Kind {
	has := func(keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return find(v.children, key) != nil })
	}
	script := has("ticks", "events", "target")
	preset := has("extends", "layers", "flay", "viscera", "character", "masks", "weapons", "textures")
	switch {
	case script && !preset:
		return Script
	case preset && !script:
		return Preset
	}
	return otherwise
}

// KindOf guesses what the file at path is. One that doesn't parse counts as a
// preset, whose reader will say what is wrong.
func KindOf(path string) Kind {
	data, _ := ReadFile(path)
	root, err := Parse(path, data)
	if err != nil {
		return Preset
	}
	return root.Kind(Preset)
}

// Open parses a file and checks its kind and format, without which the rest
// cannot be judged. It returns the top object, and its value for [Value.Err].
func Open(name string, data []byte, kind Kind, newestFormat int64) (*Object, *Value, error) {
	root, err := Parse(name, data)
	if err != nil {
		return nil, nil, err
	}
	if found := root.Kind(kind); found != kind {
		return nil, nil, single(root.Place(), fmt.Sprintf("this is a %s, but a %s is needed here", found, kind))
	}
	top := root.Object()
	format := top.Required("format")
	if found := format.Int(1, math.MaxInt32); found > newestFormat {
		format.Failf("the file has format %d, but the newest that this version of Flaybench reads is %d", found, newestFormat)
		return nil, nil, root.Err()
	}
	return top, root, nil
}

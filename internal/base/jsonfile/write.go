package jsonfile

import (
	"math"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// JSON is an encoded value. The functions here lay files out by lines, so that
// one change is a one-line diff.
type JSON string

// File returns the value as the whole of a file.
func (j JSON) File() []byte { return []byte(j + "\n") }

// Field is a member of an object being written.
type Field struct {
	Key   string
	Value JSON
}

// Fields collects the members of an object in order.
type Fields []Field

// Add appends a member.
func (f *Fields) Add(key string, value JSON) { *f = append(*f, Field{key, value}) }

// AddText appends a string, unless it is empty.
func (f *Fields) AddText(key, text string) {
	if text != "" {
		f.Add(key, Text(text))
	}
}

// Block encodes the object with one member per line.
func (f Fields) Block() JSON { return block("{", f.members(), "}") }

// Inline encodes the object on one line.
func (f Fields) Inline() JSON { return "{" + join(f.members(), ", ") + "}" }

func (f Fields) members() []JSON {
	members := make([]JSON, len(f))
	for i, field := range f {
		members[i] = Text(field.Key) + ": " + field.Value
	}
	return members
}

// Lines encodes a list with one item per line.
func Lines[T any](items []T, encode func(T) JSON) JSON { return block("[", each(items, encode), "]") }

// List encodes a list on one line.
func List[T any](items []T, encode func(T) JSON) JSON {
	return "[" + join(each(items, encode), ", ") + "]"
}

// Floats encodes a list of numbers on one line.
func Floats(numbers ...float32) JSON { return List(numbers, Float) }

// Text encodes a string.
func Text(text string) JSON {
	quoted, _ := jsontext.AppendQuote(nil, text) // invalid UTF-8 becomes U+FFFD
	return JSON(quoted)
}

// Bool encodes true or false.
func Bool(set bool) JSON { return JSON(strconv.FormatBool(set)) }

// Int encodes a whole number.
func Int[T int | int64 | uint32](number T) JSON { return JSON(strconv.FormatInt(int64(number), 10)) }

// Float encodes the shortest decimal that reads back as the same float32.
// NaN and infinities become text, so that a reader refuses them by their key.
func Float(number float32) JSON {
	decimal := format(float64(number), 32)
	if !(math.Abs(float64(number)) <= math.MaxFloat32) {
		return Text(decimal)
	}
	return JSON(decimal)
}

func format(number float64, bits int) string {
	size := math.Abs(number)
	if size == 0 || size >= float64(float32(1e-4)) && size < 1e15 {
		return strconv.FormatFloat(number, 'f', -1, bits)
	}
	return strings.Replace(strconv.FormatFloat(number, 'e', -1, bits), "e-0", "e-", 1)
}

func each[T any](items []T, encode func(T) JSON) []JSON {
	encoded := make([]JSON, len(items))
	for i, item := range items {
		encoded[i] = encode(item)
	}
	return encoded
}

func block(opening JSON, items []JSON, closing JSON) JSON {
	if len(items) == 0 {
		return opening + closing
	}
	body := strings.ReplaceAll(string("\n"+join(items, ",\n")), "\n", "\n  ")
	return opening + JSON(body) + "\n" + closing
}

func join(items []JSON, separator string) JSON {
	var joined strings.Builder
	for i, item := range items {
		if i > 0 {
			joined.WriteString(separator)
		}
		joined.WriteString(string(item))
	}
	return JSON(joined.String())
}

package jsonfile

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Value is a parsed JSON value. Asking it for the wrong kind, or for a range
// that it lies outside, records a fault and gives a harmless result. A nil
// Value is a missing one, whose fault has been recorded if it was required.
type Value struct {
	doc                 *document
	parent              *Value
	children            []*Value
	key, text           string
	index, line, column int32
	kind                jsontext.Kind
	failed              bool
}

// Err returns every fault recorded anywhere in the value's file, or nil.
func (v *Value) Err() error { return v.doc.faults.Err() }

// OK reports whether the value is present and has no fault so far.
func (v *Value) OK() bool { return v != nil && !v.failed }

// Key returns the value's key in its object.
func (v *Value) Key() string { return v.key }

// Place returns where the value, or its key, starts.
func (v *Value) Place() Place { return Place{v.doc.name, int(v.line), int(v.column)} }

func (v *Value) path() string {
	switch {
	case v.parent == nil:
		return ""
	case v.parent.kind == '[':
		return fmt.Sprintf("%s[%d]", v.parent.path(), v.index)
	}
	return strings.TrimPrefix(v.parent.path()+"."+excerpt(v.key), ".")
}

// excerpt shortens a user's text and keeps control characters off the terminal.
func excerpt(text string) string {
	quoted := fmt.Sprintf("%.64q", text)
	return quoted[1 : len(quoted)-1]
}

// Failf records a fault at the value.
func (v *Value) Failf(format string, args ...any) {
	v.failLazily(func() string { return fmt.Sprintf(format, args...) })
}

// failLazily words the cause only if it will be shown.
func (v *Value) failLazily(cause func() string) {
	for at := v; at != nil; at = at.parent {
		at.failed = true
	}
	if faults := &v.doc.faults; !faults.skip() {
		faults.Add(Fault{v.Place(), v.path(), cause()})
	}
}

// is reports whether the value is of a kind, and records a fault if it is of another.
func (v *Value) is(kind jsontext.Kind, wanted string) bool {
	if v != nil && v.kind != kind {
		v.Failf("expected %s, found %s", wanted, v.describe())
	}
	return v != nil && v.kind == kind
}

func (v *Value) describe() string {
	switch v.kind {
	case '{':
		return "an object"
	case '[':
		return "a list"
	case '"':
		return `the text "` + excerpt(v.text) + `"`
	}
	return excerpt(v.text)
}

// IsList reports whether the value is a list.
func (v *Value) IsList() bool { return v != nil && v.kind == '[' }

// IsNull reports whether the value is null.
func (v *Value) IsNull() bool { return v != nil && v.kind == 'n' }

// Text returns a string.
func (v *Value) Text() string {
	if !v.is('"', "text in quotes") {
		return ""
	}
	return v.text
}

// Path returns a string that names a file. In a Windows path, a lone backslash
// before n, r, t, b or f is valid JSON, and would silently name another file.
func (v *Value) Path() string {
	path := v.Text()
	if strings.ContainsAny(path, "\n\r\t\b\f") {
		v.Failf(loneBackslash)
	}
	return path
}

// Bool returns true or false.
func (v *Value) Bool() bool {
	return v != nil && v.kind != 'f' && v.is('t', "true or false")
}

// Choice returns the position of the value among names.
func (v *Value) Choice(names []string) int {
	index := slices.Index(names, v.Text())
	if index < 0 && v.OK() {
		v.Failf("expected one of %s; found %s", strings.Join(names, ", "), v.describe())
	}
	return max(index, 0)
}

// number parses at the given precision, so that a float32 is rounded only once.
func (v *Value) number(low, high float64, bits int) float64 {
	if !v.is('0', "a number") {
		return low
	}
	number, _ := strconv.ParseFloat(v.text, bits) // overflow gives ±Inf, which is out of range
	if number < low || number > high {
		v.Failf("%s is out of range: it must be from %s to %s", excerpt(v.text), format(low, bits), format(high, bits))
		return low
	}
	return number
}

// Float returns a number in low…high.
func (v *Value) Float(low, high float32) float32 {
	return float32(v.number(float64(low), float64(high), 32))
}

// Int returns a whole number in low…high, also one written like 64.0 or 1e2.
func (v *Value) Int(low, high int64) int64 {
	number := v.number(float64(low), float64(high), 64)
	if number != math.Trunc(number) {
		v.Failf("expected a whole number, found %s", v.describe())
	}
	return int64(number)
}

// List returns the items of a list.
func (v *Value) List() []*Value {
	if !v.is('[', "a list") {
		return nil
	}
	return v.children
}

// Floats returns a list of exactly count numbers in low…high.
func (v *Value) Floats(count int, low, high float32) []float32 {
	numbers := make([]float32, count)
	items := v.List()
	if v.OK() && len(items) != count {
		v.Failf("expected a list of %d numbers, found %d", count, len(items))
		return numbers
	}
	for i, item := range items {
		numbers[i] = item.Float(low, high)
	}
	return numbers
}

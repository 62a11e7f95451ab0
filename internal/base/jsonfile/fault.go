// Package jsonfile reads and writes the JSON of presets and scripts. Reading
// keeps the place of every value and gathers all faults, not just the first.
package jsonfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// maxFaults keeps the report on a hopeless file readable.
const maxFaults = 100

// Place is a position in a file. Lines and columns count from 1; a zero Line
// means the file as a whole.
type Place struct {
	File         string
	Line, Column int
}

// Fault is one thing wrong with a file.
type Fault struct {
	Place
	// Key is the path to the value, such as "events[3].uv", or empty.
	Key   string
	Cause string
}

func (f Fault) Error() string {
	where := f.File
	if f.Line > 0 {
		where = fmt.Sprintf("%s:%d:%d", f.File, f.Line, f.Column)
	}
	parts := []string{where, f.Key, f.Cause}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ": ")
}

// Faults is everything wrong with a file.
type Faults struct {
	List    []Fault
	omitted int
}

// Add records a fault.
func (f *Faults) Add(fault Fault) {
	if !f.skip() {
		f.List = append(f.List, fault)
	}
}

// Full reports whether further faults are only counted.
func (f *Faults) Full() bool { return len(f.List) == maxFaults }

// skip counts one more fault as omitted if the list is full.
func (f *Faults) skip() bool {
	if f.Full() {
		f.omitted++
	}
	return f.Full()
}

// Err returns the faults in file order, or nil if there are none.
func (f *Faults) Err() error {
	if len(f.List) == 0 {
		return nil
	}
	slices.SortStableFunc(f.List, func(a, b Fault) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	return f
}

// Error gives one fault per line.
func (f *Faults) Error() string {
	var lines []string
	for _, fault := range f.List {
		lines = append(lines, fault.Error())
	}
	if f.omitted > 0 {
		lines = append(lines, fmt.Sprintf("… and %d more", f.omitted))
	}
	return strings.Join(lines, "\n")
}

// WithoutPlaces drops the places from faults found in text that nobody has seen.
func WithoutPlaces(err error) error {
	if faults, ok := errors.AsType[*Faults](err); ok {
		for i := range faults.List {
			faults.List[i].Place = Place{}
		}
	}
	return err
}

func single(place Place, cause string) error {
	return &Faults{List: []Fault{{Place: place, Cause: cause}}}
}

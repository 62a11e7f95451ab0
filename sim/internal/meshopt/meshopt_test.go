package meshopt

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

// sample was encoded and decoded by meshoptimizer itself, in testdata/make.mjs.
type sample struct {
	Name string
	Layout
	Stream, Near []byte
	SHA256       string
}

func samples(tb testing.TB) (list []sample) {
	tb.Helper()
	text, err := os.ReadFile("testdata/streams.json")
	if err == nil {
		err = json.Unmarshal(text, &list)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return list
}

func TestDecodesAsMeshoptimizerDoes(t *testing.T) {
	all := sha256.New()
	for _, s := range samples(t) {
		got, err := Decode(s.Stream, s.Layout)
		switch {
		case err != nil:
			t.Errorf("%s: %v", s.Name, err)
		case s.Near == nil && fmt.Sprintf("%x", sha256.Sum256(got)) != s.SHA256:
			t.Errorf("%s: other bytes", s.Name)
		case s.Near != nil && !slices.EqualFunc(components(got, s.Stride), components(s.Near, s.Stride), withinOne):
			t.Errorf("%s:\n got %v\nwant %v", s.Name, components(got, s.Stride), components(s.Near, s.Stride))
		}
		all.Write(got)
	}
	// Digests of actors rest on the rounding that the specification leaves open.
	const pinned = "42d1b60a8edf736b"
	if got := fmt.Sprintf("%.8x", all.Sum(nil)); got != pinned {
		t.Errorf("the filters round otherwise than they did: %s", got)
	}
}

func components(data []byte, stride int) (values []int16) {
	for component := range slices.Chunk(data, stride/4) {
		if stride == 4 {
			values = append(values, int16(int8(component[0])))
		} else {
			values = append(values, int16(binary.LittleEndian.Uint16(component)))
		}
	}
	return values
}

func withinOne(a, b int16) bool { return a-b >= -1 && a-b <= 1 }

func TestStreamsOfTheWrongLengthOrVersionAreRefused(t *testing.T) {
	for _, s := range samples(t) {
		for name, stream := range map[string][]byte{
			"empty":   nil,
			"header":  s.Stream[:1],
			"half":    s.Stream[:len(s.Stream)/2],
			"short":   s.Stream[:len(s.Stream)-1],
			"long":    append(bytes.Clone(s.Stream), 0),
			"version": append([]byte{s.Stream[0] | 7}, s.Stream[1:]...),
		} {
			if _, err := Decode(stream, s.Layout); err == nil {
				t.Errorf("%s, %s: no error", s.Name, name)
			}
		}
	}
}

func TestAShortStreamCannotClaimMuchMemory(t *testing.T) {
	for mode := range modes {
		_, err := Decode(make([]byte, 100), Layout{Count: 3 << 29, Stride: 4, Mode: mode})
		if !errors.Is(err, errCutOff) {
			t.Errorf("%s: the error is %v", mode, err)
		}
	}
}

func TestImpossibleLayoutsAreNamed(t *testing.T) {
	for layout, want := range map[Layout]string{
		{3, 4, "POINTS", ""}:                `"POINTS"`,
		{3, 4, "ATTRIBUTES", "BLUR"}:        `"BLUR"`,
		{-1, 4, "INDICES", ""}:              "count of -1",
		{4, 4, "TRIANGLES", ""}:             "count of 4",
		{3, 1, "TRIANGLES", ""}:             "byteStride of 1",
		{3, 6, "ATTRIBUTES", ""}:            "byteStride of 6",
		{3, 0, "ATTRIBUTES", ""}:            "byteStride of 0",
		{3, 260, "ATTRIBUTES", ""}:          "byteStride of 260",
		{3, 4, "INDICES", "EXPONENTIAL"}:    "cannot have a filter",
		{3, 4, "ATTRIBUTES", "QUATERNION"}:  "byteStride of 4",
		{3, 12, "ATTRIBUTES", "OCTAHEDRAL"}: "byteStride of 12",
	} {
		if err := layout.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: the error is %v", layout, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, s := range samples(f) {
		f.Add(s.Stream, s.Count, s.Stride, s.Mode, s.Filter)
	}
	f.Fuzz(func(t *testing.T, stream []byte, count, stride int, mode, filter string) {
		before := bytes.Clone(stream)
		out, err := Decode(stream, Layout{count, stride, mode, filter})
		if err == nil && len(out) != count*stride || !bytes.Equal(stream, before) {
			t.Errorf("%d bytes for %d × %d, or the stream was changed", len(out), count, stride)
		}
	})
}

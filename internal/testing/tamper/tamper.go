// Package tamper turns a fuzzer's bytes into edits that leave a file well formed.
// Changed at random, few files would get past their parser.
package tamper

import (
	"encoding/binary"
	"math"
	"regexp"
	"slices"
	"strconv"
)

// Each edit is a place, in two bytes, and a choice of what to put there.
const editBytes, mostEdits = 3, 16

// Each calls edit with a place below count, and a choice, for each of the edits.
func Each(edits []byte, count int, edit func(place, choice int)) {
	for i := 0; count > 0 && i+editBytes <= min(len(edits), mostEdits*editBytes); i += editBytes {
		edit(int(binary.LittleEndian.Uint16(edits[i:]))%count, int(edits[i+2]))
	}
}

// Number returns one of the numbers at which code tends to break.
func Number(choice int) float64 {
	numbers := [...]float64{
		0, 1, -1, 2, 3, 0.5, 0.01, 1e-6, 1e-20, 1e-42, 7, 16, 17, 64, 100, -100, 255, 1000, 4096, 65535,
		1e6, -1e6, 9e8, math.MaxInt32, 1e18, 1e30, 3e38, -3e38,
	}
	return numbers[choice%len(numbers)]
}

// jsonValue matches a key with its colon, or else a value that holds no other.
var jsonValue = regexp.MustCompile(`"(?:[^"\\]|\\.)*"(?:\s*:)?|-?\d[\d.eE+-]*|true|false`)

// JSON replaces some values of a text: numbers by awkward ones, and strings by others of the text.
func JSON(text, edits []byte) []byte {
	if len(edits) < editBytes {
		return text
	}
	values := slices.DeleteFunc(jsonValue.FindAllIndex(text, -1), func(span []int) bool { return text[span[1]-1] == ':' })
	words, changed := [][]byte{[]byte(`""`)}, map[int][]byte{}
	for _, span := range values {
		if text[span[0]] == '"' {
			words = append(words, text[span[0]:span[1]])
		}
	}
	Each(edits, len(values), func(place, choice int) {
		switch text[values[place][0]] {
		case '"':
			changed[place] = words[choice%len(words)]
		case 't', 'f':
			changed[place] = strconv.AppendBool(nil, choice%2 == 0)
		default:
			changed[place] = strconv.AppendFloat(nil, Number(choice), 'f', -1, 64)
		}
	})
	var edited []byte
	done := 0
	for place, span := range values {
		if value, ok := changed[place]; ok {
			edited, done = append(append(edited, text[done:span[0]]...), value...), span[1]
		}
	}
	return append(edited, text[done:]...)
}

// Words replaces some runs of four bytes by awkward floats and integers.
func Words(data, edits []byte) []byte {
	edited := slices.Clone(data)
	Each(edits, len(data)-3, func(place, choice int) {
		word := math.Float32bits(float32(Number(choice)))
		if choice >= 192 {
			word = uint32(int32(min(max(Number(choice), math.MinInt32), math.MaxInt32)))
		}
		binary.LittleEndian.PutUint32(edited[place:], word)
	})
	return edited
}

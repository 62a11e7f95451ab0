package jsonfile_test

import (
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
)

func parse(t rapid.TB, text string) *jsonfile.Value {
	t.Helper()
	root, err := jsonfile.Parse("f.json", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func TestAllFaultsAreReportedInFileOrder(t *testing.T) {
	root := parse(t, `{
"sise": 1,
"count": 1.5,
"count": 2,
"depth": 1e999,
"on": "yes",
"kind": "Round",
"inner": {"uv": [0, 2], "xy": [0]}
}`)
	top := root.Object()
	inner := top.Optional("inner").Object()
	inner.Required("xy").Floats(2, 0, 1)
	inner.Required("uv").Floats(2, 0, 1)
	top.Optional("kind").Choice([]string{"round", "slash"})
	top.Optional("on").Bool()
	top.Optional("depth").Float(0, 0.5)
	top.Optional("count").Int(0, 9)
	top.Required("size")
	top.Close()

	const want = `f.json:1:1: the key "size" is missing
f.json:2:1: sise: unknown key "sise"; the nearest known key is "size"
f.json:3:1: count: expected a whole number, found 1.5
f.json:4:1: count: repeated key: it is already given on line 3
f.json:5:1: depth: 1e999 is out of range: it must be from 0 to 0.5
f.json:6:1: on: expected true or false, found the text "yes"
f.json:7:1: kind: expected one of round, slash; found the text "Round"
f.json:8:21: inner.uv[1]: 2 is out of range: it must be from 0 to 1
f.json:8:25: inner.xy: expected a list of 2 numbers, found 1`
	if err := root.Err(); err == nil || err.Error() != want {
		t.Errorf("got\n%v\nwant\n%s", err, want)
	}
}

func TestReportOnAHopelessFileStaysShortAndPrintable(t *testing.T) {
	item := `{"\u001b[2J` + strings.Repeat("x", 1000) + `": 0},`
	root := parse(t, "["+strings.Repeat(item, 250)+"{}]")
	for _, value := range root.List() {
		value.Object().Close()
	}
	report := root.Err().Error()
	if !strings.HasSuffix(report, "… and 150 more") || len(report) > 25_000 || strings.Contains(report, "\x1b") {
		t.Errorf("a report of %d bytes ends %q", len(report), report[len(report)-200:])
	}
}

func TestWrittenValuesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := rapid.Float32Range(-math.MaxFloat32, math.MaxFloat32).Draw(t, "number")
		seed, text := rapid.Uint32().Draw(t, "seed"), rapid.String().Draw(t, "text")
		var fields jsonfile.Fields
		fields.Add(text, jsonfile.Lines([]jsonfile.JSON{jsonfile.Float(number), jsonfile.Int(seed), jsonfile.Text(text)},
			func(item jsonfile.JSON) jsonfile.JSON { return item }))
		items := parse(t, string(fields.Block().File())).Object().Required(text).List()
		got := items[0].Float(-math.MaxFloat32, math.MaxFloat32)
		if math.Float32bits(got) != math.Float32bits(number) || items[1].Int(0, math.MaxUint32) != int64(seed) || items[2].Text() != text {
			t.Fatalf("%s read back differently", fields.Inline())
		}
	})
}

func TestNumbersAreWrittenShortest(t *testing.T) {
	for number, want := range map[float32]jsonfile.JSON{0: "0", 0.1: "0.1", 18.7: "18.7", 1e-4: "0.0001", 6e-5: "6e-5", 1e6: "1000000"} {
		if got := jsonfile.Float(number); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestLibraryReadsBuiltinsAndPaths(t *testing.T) {
	library := jsonfile.Library{Files: fstest.MapFS{"builtin/human.json": {Data: []byte("built in")}}}
	path := filepath.Join(t.TempDir(), "für Zoë.json")
	if err := os.WriteFile(path, []byte("on disk"), 0o600); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"human": "built in", path: "on disk"} {
		if data, builtin, err := library.Read(name); string(data) != want || builtin != (name == "human") {
			t.Errorf("%s: got %q, %t, %v", name, data, builtin, err)
		}
	}
	_, _, err := library.Read("humna")
	if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "there are human") {
		t.Errorf("a misspelt built-in: %v", err)
	}
	_, _, err = library.Read(filepath.Dir(path))
	if err == nil || !strings.HasPrefix(err.Error(), filepath.Dir(path)) {
		t.Errorf("a folder: %v", err)
	}
}

func TestHugeFileIsNotReadToItsEnd(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge.json")
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Truncate(path, 4*jsonfile.MaxBytes)); err != nil {
		t.Fatal(err)
	}
	if data, err := jsonfile.ReadFile(path); err != nil || len(data) != jsonfile.MaxBytes+1 {
		t.Errorf("read %d bytes: %v", len(data), err)
	}
}

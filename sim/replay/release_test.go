package replay

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/sim"
)

// Each folder of testdata/releases holds files as one release saved them. They
// never change: a failure here is a broken promise.

var complete = flag.Bool("complete", false, "write the reports and saved actors that a new release's folder lacks")

func kept(t *testing.T, path string, now []byte) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if *complete && errors.Is(err, fs.ErrNotExist) {
		data, err = now, os.WriteFile(path, now, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func eachRelease(t *testing.T, test func(t *testing.T, stem string, scene Scene)) {
	t.Helper()
	paths := must(filepath.Glob("testdata/releases/*/*.script.json"))
	if len(paths) == 0 {
		t.Fatal("there are no fixtures")
	}
	for _, path := range paths {
		stem := strings.TrimSuffix(path, ".script.json")
		t.Run(strings.TrimPrefix(filepath.ToSlash(stem), "testdata/releases/"), func(t *testing.T) { test(t, stem, builtin("", path)) })
	}
}

func TestReleasedFilesGiveTheSameReports(t *testing.T) {
	eachRelease(t, func(t *testing.T, stem string, scene Scene) {
		t.Helper()
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
		for _, threads := range []int{1, 7} {
			runtime.GOMAXPROCS(threads)
			data := append(must(json.MarshalIndent(must(Run(t.Context(), scene, nil)), "", "  ")), '\n')
			// Later releases may add keys, so the old report is matched line by line.
			rest := string(data)
			for line := range strings.Lines(string(kept(t, stem+".report.json", data))) {
				var found bool
				if _, rest, found = strings.Cut(rest, strings.TrimRight(line, ",\n")); !found {
					t.Fatalf("with %d threads, %s is gone from:\n%s", threads, strings.TrimSpace(line), data)
				}
			}
		}
	})
}

func TestReleasedFilesSaveUnchanged(t *testing.T) {
	eachRelease(t, func(t *testing.T, stem string, scene Scene) {
		t.Helper()
		files := map[string][]byte{stem + ".script.json": scene.Script.Encode()}
		if filepath.Ext(scene.Script.Preset) == ".json" {
			files[scene.Script.PresetPath()] = scene.Preset.Encode()
		}
		for path, saved := range files {
			if !bytes.Equal(must(os.ReadFile(path)), saved) {
				t.Errorf("%s is saved as:\n%s", path, saved)
			}
		}
	})
}

func TestReleasedActorsGoOnAlike(t *testing.T) {
	eachRelease(t, func(t *testing.T, stem string, scene Scene) {
		t.Helper()
		original, restored := straight(scene, scene.Script.Ticks/2), must(scene.newActor(scene.Preset))
		if err := restored.UnmarshalBinary(kept(t, stem+".actor", must(original.MarshalBinary()))); err != nil {
			t.Fatal(err)
		}
		for range sim.TicksPerSecond / 2 {
			original.Step()
			restored.Step()
		}
		if restored.Digest() != original.Digest() {
			t.Errorf("the saved actor went on to %x, want %x", restored.Digest(), original.Digest())
		}
	})
}

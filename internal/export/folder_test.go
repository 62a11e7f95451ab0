package export_test

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/flaybench/flaybench/internal/export"
)

// contents maps every path below a folder to its bytes, if it is a file.
func contents(folder string) map[string]string {
	found := map[string]string{}
	must(0, fs.WalkDir(os.DirFS(folder), ".", func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(filepath.Join(folder, path))
		found[path] = string(data)
		return err
	}))
	delete(found, ".")
	return found
}

func wantContents(t *testing.T, folder string, want map[string]string) {
	t.Helper()
	if got := contents(folder); !maps.Equal(got, want) {
		t.Errorf("the folder has %q, want %q with other bytes", slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
	}
}

func put(path, text string) { must(0, os.WriteFile(path, []byte(text), 0o600)) }

func TestACancelledExportLeavesNothing(t *testing.T) {
	s, old := builtin(t, "human", "drag"), exported(t, builtin(t, "reference", "peel"), export.Options{})
	before, empty := contents(old), t.TempDir()
	for _, stopAt := range []float32{0, 0.25, 0.8, 1} {
		for _, folder := range []string{old, filepath.Join(empty, "new", "export")} {
			ctx, cancel := context.WithCancel(t.Context())
			var reported []float32
			_, err := export.Write(ctx, s, folder, export.Options{Tick: 60, BakeSpill: true, Replace: true, Progress: func(fraction float32) {
				reported = append(reported, fraction)
				if fraction >= stopAt {
					cancel()
				}
			}})
			cancel()
			if !errors.Is(err, context.Canceled) || !slices.IsSorted(reported) {
				t.Errorf("stopped at %g: %v after %v", stopAt, err, reported)
			}
		}
	}
	wantContents(t, old, before)
	wantContents(t, empty, nil)
}

func TestNothingIsReplacedUnasked(t *testing.T) {
	s, folder := builtin(t, "reference", "peel"), t.TempDir()
	put(filepath.Join(folder, "normal.png"), "painted for a week")
	if _, err := export.Write(t.Context(), s, folder, export.Options{}); !errors.Is(err, export.ErrExists) {
		t.Errorf("the error is %v", err)
	}
	must(0, os.Mkdir(filepath.Join(folder, "orm.png"), 0o700))
	if _, err := export.Write(t.Context(), s, folder, export.Options{Replace: true}); err == nil || errors.Is(err, export.ErrExists) {
		t.Errorf("with a folder in the way, the error is %v", err)
	}
	wantContents(t, folder, map[string]string{"normal.png": "painted for a week", "orm.png": ""})
}

func TestReplacingReachesNothingOutsideTheFolder(t *testing.T) {
	s, project := builtin(t, "reference", "peel"), t.TempDir()
	folder, outside := filepath.Join(project, "export"), filepath.Join(project, "hero.png")
	must(0, os.Mkdir(folder, 0o700))
	put(outside, "the hero")
	put(filepath.Join(folder, "model.glb"), "from an earlier export")
	put(filepath.Join(folder, "albedo.png.meta"), "the engine's")
	put(filepath.Join(folder, "manifest.json"), `{"generator": "Flaybench", "files": [{"name": "../hero.png"}, {"name": "model.glb"}]}`)
	if err := os.Symlink(outside, filepath.Join(folder, "albedo.png")); err != nil {
		t.Skip(err)
	}
	must(export.Write(t.Context(), s, folder, export.Options{Tick: s.Script.Ticks, Replace: true}))

	want := map[string]string{"hero.png": "the hero", "export": "", "export/albedo.png.meta": "the engine's"}
	for name, data := range contents(exported(t, s, export.Options{})) {
		want["export/"+name] = data
	}
	wantContents(t, project, want)
}

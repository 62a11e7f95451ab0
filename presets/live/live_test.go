package live_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/flaybench/flaybench/internal/base/savefile"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/presets/live"
)

func named(name string) []byte { return fmt.Appendf(nil, `{"format": 1, "name": %q}`, name) }

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func watch(t *testing.T, path string) *live.Watcher {
	t.Helper()
	w, err := live.Watch(path)
	must(t, err)
	t.Cleanup(func() { must(t, w.Close()) })
	return w
}

func watchNewFile(t *testing.T) (w *live.Watcher, path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "für Zoë.json")
	must(t, savefile.Write(path, named("first")))
	return watch(t, path), path
}

// next polls as a game does, until there is news.
func next(t *testing.T, w *live.Watcher) (*presets.Preset, error) {
	t.Helper()
	for start := time.Now(); time.Since(start) < 30*time.Second; time.Sleep(2 * time.Millisecond) {
		if preset, err := w.Poll(); preset != nil || err != nil {
			return preset, err
		}
	}
	t.Fatal("the watcher has no news")
	return nil, nil
}

func wantNext(t *testing.T, w *live.Watcher, name string) {
	t.Helper()
	if preset, err := next(t, w); err != nil || preset.Name != name || w.Preset() != preset {
		t.Fatalf("got %+v, %v; want the preset %q", preset, err, name)
	}
}

func TestEveryWayOfSavingArrives(t *testing.T) {
	for way, save := range map[string]func(path string, data []byte) error{
		"in place":    func(path string, data []byte) error { return os.WriteFile(path, data, 0o600) },
		"by renaming": savefile.Write,
		"after moving the old file aside": func(path string, data []byte) error {
			return errors.Join(os.Rename(path, path+"~"), os.WriteFile(path, data, 0o600))
		},
		"in two halves": func(path string, data []byte) error {
			err := os.WriteFile(path, data[:len(data)/2], 0o600)
			time.Sleep(50 * time.Millisecond)
			return errors.Join(err, os.WriteFile(path, data, 0o600))
		},
	} {
		t.Run(way, func(t *testing.T) {
			w, path := watchNewFile(t)
			for _, name := range []string{"second", "third"} {
				must(t, save(path, named(name)))
				wantNext(t, w, name)
			}
		})
	}
}

func TestBadVersionIsReportedOnceAndTheGoodOneStays(t *testing.T) {
	t.Parallel()
	w, path := watchNewFile(t)
	must(t, savefile.Write(path, []byte(`{"format": 1, "nmae": ""}`)))
	if _, err := next(t, w); err == nil || !strings.Contains(err.Error(), path+":1:15") || w.Preset().Name != "first" {
		t.Fatalf("got %v, and the preset %q", err, w.Preset().Name)
	}
	time.Sleep(1200 * time.Millisecond)
	if preset, err := w.Poll(); preset != nil || err != nil {
		t.Errorf("there was more news: %v, %v", preset, err)
	}
	must(t, savefile.Write(path, named("mended")))
	wantNext(t, w, "mended")
}

func TestFolderMayGoAndComeBack(t *testing.T) {
	t.Parallel()
	w, path := watchNewFile(t)
	must(t, os.RemoveAll(filepath.Dir(path)))
	if _, err := next(t, w); !errors.Is(err, fs.ErrNotExist) {
		t.Fatalf("got %v", err)
	}
	must(t, os.Mkdir(filepath.Dir(path), 0o700))
	for _, name := range []string{"back", "and watched"} {
		must(t, savefile.Write(path, named(name)))
		wantNext(t, w, name)
	}
}

func TestLinkIsFollowed(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target.json"), filepath.Join(t.TempDir(), "link.json")
	must(t, savefile.Write(target, named("first")))
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err) // Windows allows links only to administrators
	}
	w := watch(t, link)
	must(t, savefile.Write(target, named("second")))
	wantNext(t, w, "second")
}

func TestSavingTheSameValuesIsNoNews(t *testing.T) {
	w, path := watchNewFile(t)
	must(t, savefile.Write(path, w.Preset().Encode()))
	time.Sleep(100 * time.Millisecond)
	must(t, savefile.Write(path, named("second")))
	wantNext(t, w, "second")
}

func TestFirstVersionMustBeValid(t *testing.T) {
	if _, err := live.Watch(filepath.Join(t.TempDir(), "missing.json")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func TestParentsAndImagesAreFollowed(t *testing.T) {
	t.Parallel()
	child, parent := filepath.Join(t.TempDir(), "child.json"), filepath.Join(t.TempDir(), "parent.json")
	must(t, savefile.Write(parent, named("")), savefile.Write(child, fmt.Appendf(nil, `{"format": 2, "extends": %q}`, parent)))
	w := watch(t, child)
	must(t, savefile.Write(parent, []byte(`{"format": 2, "textures": {"blood": {"color": "blood.png"}}}`)))
	if _, err := next(t, w); err == nil || !strings.Contains(err.Error(), "blood.png") {
		t.Fatalf("got %v", err)
	}
	for _, width := range []int{1, 2} {
		var file bytes.Buffer
		must(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 1))))
		must(t, savefile.Write(filepath.Join(filepath.Dir(parent), "blood.png"), file.Bytes()))
		if preset, err := next(t, w); err != nil || preset.Textures.Blood.Color.Pixels.Rect.Dx() != width {
			t.Fatalf("the image of width %d did not arrive: %v", width, err)
		}
	}
}

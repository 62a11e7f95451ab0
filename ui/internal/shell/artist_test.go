package shell

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"testing"
	"time"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/flaybench/flaybench/internal/app/session"
	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/ui/internal/uitest"
)

const (
	ctrl    = key.ModShortcut
	primary = pointer.ButtonPrimary
	// patience only ends a test that hangs.
	patience = 5 * time.Minute
)

// artist sits at a window of the least size, whose pictures are quick to draw.
// Tests act through its gestures alone, and may look into the shell.
type artist struct {
	*uitest.Driver
	*Shell
	t      *testing.T
	home   string // holds the settings and the artist's files
	woken  chan struct{}
	closed bool
}

// sitDown opens a window, paused at tick 0.
func sitDown(t *testing.T, files ...string) *artist {
	t.Helper()
	a := openWindow(t, t.TempDir(), files...)
	a.Key(key.NameSpace, 0)
	a.Key(key.NameHome, 0)
	a.look()
	return a
}

func openWindow(t *testing.T, home string, files ...string) *artist {
	t.Helper()
	a := &artist{t: t, home: home, woken: make(chan struct{}, 1)}
	var err error
	a.Shell, err = New(Options{Files: files, ConfigDir: a.path("config"), Wake: func() {
		select {
		case a.woken <- struct{}{}:
		default:
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(a.leave)
	a.folder = home
	a.Driver = uitest.New(t, image.Pt(960, 540), a.Layout)
	a.Send()
	return a
}

func (a *artist) leave() {
	if !a.closed {
		a.closed = true
		if err := a.Close(); err != nil {
			a.t.Error(err)
		}
	}
}

func (a *artist) path(name string) string { return filepath.Join(a.home, name) }

func writeFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	overwrite(t, path, content)
	return path
}

func overwrite(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

// until draws frames, as the window asks for them, until something is so.
func (a *artist) until(what string, so func() bool) {
	a.t.Helper()
	deadline := time.After(patience)
	for a.Send(); !so(); a.Send() {
		if a.session.Clock.Playing() {
			a.Now = a.Now.Add(time.Second / 10)
		}
		select {
		case <-a.woken:
		case <-time.After(20 * time.Millisecond):
		case <-deadline:
			a.t.Fatalf("gave up waiting for %s; the window shows:\n%s", what, a.Text())
		}
	}
}

// look waits for playback to end, and for pictures and plots to catch up.
func (a *artist) look() session.Result {
	a.t.Helper()
	a.until("the picture", func() bool { return !a.session.Clock.Playing() && a.session.Settled() })
	return a.session.Result(a.doc.Active())
}

func (a *artist) await(text string) {
	a.t.Helper()
	a.until(fmt.Sprintf("%q", text), func() bool { return a.Shows(text) })
}

func (a *artist) expect(text string) {
	a.t.Helper()
	if !a.Shows(text) {
		a.t.Fatalf("%q is not among:\n%s", text, a.Text())
	}
}

// set finds a parameter with the filter, and types a value.
func (a *artist) set(parameter, value string) {
	a.t.Helper()
	a.Enter("Filter parameters", parameter)
	a.Enter(parameter, value)
	a.Click("Clear the filter")
}

func (a *artist) choose(menu, item string) {
	a.t.Helper()
	a.Click(menu)
	a.Click(item)
}

// name answers the file browser.
func (a *artist) name(path string) {
	a.t.Helper()
	a.Enter("File name or path", path)
	a.Send()
}

// spot returns the point nearest the middle of a lone pane that lies well inside a thing.
func (a *artist) spot(thing render.Thing) image.Point {
	a.t.Helper()
	picture, bounds := a.look().Picture, a.Find("Viewport")
	shows := func(x, y int) bool { return picture.Probe(float32(x), float32(y)).Thing == thing }
	for reach, middle := 0, bounds.Size().Div(2); reach < middle.X; reach += 2 {
		for _, x := range []int{middle.X - reach, middle.X + reach} {
			for y := 0; y < bounds.Dy(); y += 2 {
				if shows(x, y) && shows(x-1, y-1) && shows(x+1, y+1) {
					return bounds.Min.Add(image.Pt(x, y))
				}
			}
		}
	}
	a.t.Fatalf("the picture has no thing of kind %d", thing)
	return image.Point{}
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("slow under the race detector, and starts no job that other tests don't")
	}
}

func (a *artist) events(kind script.Type) (found []script.Event) {
	for _, event := range a.doc.Script().Events {
		if event.Type == kind {
			found = append(found, event)
		}
	}
	return found
}

// saveAndReplay saves both files, and expects them to replay to the digest
// that the window shows at the end.
func (a *artist) saveAndReplay() {
	a.t.Helper()
	a.Key(key.NameEnd, 0)
	a.look()
	a.choose("File", "Save preset as…")
	a.name(a.path("my preset"))
	a.choose("File", "Save script as…")
	a.name(a.path("my fight"))
	scene, err := replay.Load(a.t.Context(), a.path("my preset.json"), a.path("my fight.json"))
	if err != nil {
		a.t.Fatal(err)
	}
	run, err := replay.Run(a.t.Context(), scene, nil)
	if err != nil {
		a.t.Fatal(err)
	}
	a.look()
	a.expect(fmt.Sprintf("%016x", run.At(scene.Script.Ticks).Digest))
}

func (a *artist) fatMM(pane int) float32 {
	a.t.Helper()
	return a.doc.Pane(pane).Preset.Layers[tissue.Limb][tissue.Fat]
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

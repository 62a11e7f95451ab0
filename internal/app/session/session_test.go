package session_test

import (
	"context"
	"errors"
	"image"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/app/session"
	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// window draws a frame whenever its session wakes it.
type window struct {
	*session.Session
	tb    testing.TB
	doc   *document.Document
	view  session.View
	woken chan struct{}
}

func open(tb testing.TB, preset, script string) *window {
	tb.Helper()
	w := &window{tb: tb, woken: make(chan struct{}, 1)}
	w.view = session.View{Camera: render.NewCamera(render.FrameSlab), Size: image.Pt(32, 24)}
	var err error
	w.doc, err = document.New(document.Options{Preset: preset, Script: script})
	w.must(err)
	w.Session = session.New(w.doc, func() {
		select {
		case w.woken <- struct{}{}:
		default:
		}
	})
	tb.Cleanup(func() {
		w.Close()
		w.doc.Close()
	})
	return w
}

func (w *window) must(err error) {
	w.tb.Helper()
	if err != nil {
		w.tb.Fatal(err)
	}
}

func (w *window) frame() {
	w.Update(time.Now())
	w.Show(w.view)
}

// until fails if the session does not wake the window for the frame that is awaited.
func (w *window) until(done func() bool) {
	w.tb.Helper()
	for w.frame(); !done(); w.frame() {
		select {
		case <-w.woken:
		case <-time.After(time.Minute):
			w.tb.Fatalf("never woken; the first pane has %+v", w.Result(0))
		}
	}
}

func (w *window) settle() { w.tb.Helper(); w.until(w.Settled) }

// straightRun replays a pane as the command line would from its saved files.
func (w *window) straightRun(pane int) *replay.Recording {
	w.tb.Helper()
	scene, _ := w.Scene(pane)
	var err error
	scene.Preset, err = presets.Parse("preset", scene.Preset.Encode())
	w.must(err)
	scene.Script, err = script.Parse("script", scene.Script.Encode())
	w.must(err)
	recording, err := replay.Run(context.Background(), scene, nil)
	w.must(err)
	return recording
}

func TestAnyRushOfRequestsEndsInTheStateOfAStraightRun(t *testing.T) {
	w := open(t, "reference", "peel")
	w.must(w.doc.EditScript("", func(s *script.Script) { s.Ticks, s.Events = 60, s.Events[:3] }))
	w.must(w.Record(0, script.Event{Type: script.Spill, Origin: vec.Vec3{Y: 1.4}, Direction: vec.Vec3{Z: 1}, Count: 1}))
	rapid.Check(t, func(t *rapid.T) {
		for _, action := range rapid.SliceOfN(rapid.IntRange(0, 6), 1, 5).Draw(t, "actions") {
			n := rapid.IntRange(1, 50).Draw(t, "n")
			w.doc.SetActive(n % w.doc.PaneCount())
			switch action {
			case 0:
				w.Clock.Seek(n)
			case 1:
				w.must(w.doc.EditPreset("", func(p *presets.Preset) { p.Viscera.Gravity = float32(n) }))
			case 2:
				w.must(w.doc.EditPreset("", func(p *presets.Preset) { p.Layers[tissue.Limb][tissue.Fat] = float32(n) }))
			case 3:
				w.must(w.Record(w.doc.Active(), script.Event{Type: script.Hit, UV: vec.Vec2{X: float32(n) / 50}, Weapon: "rifle"}))
			case 4:
				_ = w.doc.Compare() // A fifth pane is refused.
			case 5:
				w.doc.ClosePane(w.doc.Active())
			case 6:
				w.view.Difference = [2]int{0, n % 2}
			}
			w.frame()
		}
		w.until(func() bool {
			for i := range w.doc.PaneCount() {
				if result := w.Result(i); result.Stale || result.Tick != w.Clock.Tick() {
					return false
				}
			}
			return true
		})
		for i := range w.doc.PaneCount() {
			want, got := w.straightRun(i), w.Result(i)
			if got.Digest != want.At(got.Tick).Digest || got.Recording.At(script.MaxTicks) != want.At(script.MaxTicks) {
				t.Fatalf("pane %d differs from a straight run at tick %d", i, got.Tick)
			}
		}
	})
}

func TestPicturesAreDraftsInMotionAndRefinedAtRestAndThenNothingRuns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := open(t, "reference", "peel")
		w.until(func() bool { return w.Result(0).Picture != nil })
		if w.Result(0).Quality != render.Draft {
			t.Error("the first picture is no draft")
		}
		w.settle()
		rested := w.Result(0)
		if rested.Quality != render.Refined || rested.Stale || rested.Picture.Image.Rect.Size() != w.view.Size {
			t.Errorf("at rest: %+v", rested)
		}
		synctest.Wait()
		for len(w.woken) > 0 {
			<-w.woken
		}
		_, playing := w.Show(w.view)
		time.Sleep(time.Hour)
		if playing || len(w.woken) > 0 {
			t.Error("an idle session asked for a frame")
		}

		w.must(w.doc.CompareWith("heavy"))
		w.settle()
		if w.Result(0).Picture != rested.Picture {
			t.Error("a pane that did not change was drawn again")
		}
	})
}

func TestComparisonFindsTheDivergenceAndDrawsTheDifference(t *testing.T) {
	w := open(t, "reference", "peel")
	w.must(w.doc.Compare())
	w.settle()
	if _, found := w.Divergence(); found || !w.Recorded() {
		t.Error("equal presets part")
	}
	w.doc.SetOwnScript(1, true)
	w.Clock.Seek(33)
	w.must(w.Record(1, script.Event{Type: script.Hit, Weapon: "pistol"}))
	w.view.Difference = [2]int{0, 1}
	w.settle()
	if tick, found := w.Divergence(); !found || tick != 33 || w.Difference() == nil {
		t.Errorf("got tick %d, %v, and picture %v", tick, found, w.Difference())
	}
	w.doc.ClosePane(1)
	w.settle()
	if _, found := w.Divergence(); found || w.Difference() != nil {
		t.Error("the comparison outlived its pane")
	}
}

func TestAPaneThatCannotPlaySaysWhyAndRecovers(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "hero.glb")
	for want, spoil := range map[string]func(*script.Script){
		"halberd":  func(s *script.Script) { s.Events = []script.Event{{Type: script.Hit, Weapon: "halberd"}} },
		"hero.glb": func(s *script.Script) { s.Events, s.Target = nil, script.Target{Model: missing} },
	} {
		w := open(t, "reference", "peel")
		w.settle()
		w.must(w.doc.EditScript("", spoil))
		w.settle()
		if w.Result(0).Err == nil || !strings.Contains(w.Result(0).Err.Error(), want) {
			t.Errorf("got %v, want an error with %q", w.Result(0).Err, want)
		}
		w.doc.Undo()
		w.settle()
		if w.Result(0).Err != nil || w.Result(0).Stale {
			t.Errorf("after undo: %+v", w.Result(0))
		}
	}
}

func TestALoadedModelIsNotLoadedAgain(t *testing.T) {
	w := open(t, "reference", "peel")
	w.must(w.doc.EditPreset("", func(p *presets.Preset) { p.Character.AtlasSize = 0 }))
	target := script.Target{Model: model.Mannequin}
	var loaded *model.Model
	w.LoadModel(target, func(m *model.Model, err error) {
		w.must(err)
		loaded = m
		w.must(w.doc.EditScript("", func(s *script.Script) { s.Ticks, s.Events, s.Target = 2, nil, target }))
	})
	w.until(func() bool { return loaded != nil })
	if len(w.Tasks()) != 0 {
		t.Error("the pane loads the model itself")
	}
	w.settle()
	if w.Result(0).Err != nil || w.Result(0).Recording.Scene.Model != loaded {
		t.Errorf("got %+v", w.Result(0))
	}
}

func TestLongWorkShowsProgressHoldsPlaybackAndGivesWay(t *testing.T) {
	w := open(t, "reference", "spill")
	w.must(w.doc.EditScript("", func(s *script.Script) { s.Ticks = 200_000 }))
	w.must(w.doc.EditPreset("", func(p *presets.Preset) { p.Viscera.Substeps, p.Viscera.Iterations = 64, 64 }))
	w.SyncClock()
	w.Clock.Seek(190_000)
	w.Clock.Play()
	began := time.Now()
	w.until(func() bool { return w.Result(0).Progress.Fraction > 0 && time.Since(began) > time.Second/2 })
	held := w.Clock.Tick()
	w.Update(time.Now().Add(time.Second))
	if w.Clock.Tick() != held {
		t.Error("playback ran on without pictures")
	}
	w.Clock.Step(-w.Clock.Tick())
	w.until(func() bool { return w.Result(0).Picture != nil })
}

func TestPanicsBecomeMessages(t *testing.T) {
	log.SetOutput(io.Discard)
	defer log.SetOutput(os.Stderr)
	w := open(t, "reference", "peel")
	var failure error
	w.Start("Failing", func(context.Context, func(float32)) error { panic("on purpose") }, func(err error) { failure = err })
	w.view.Options.Lighting = 200 // There is no such thing, which only a bug could ask for.
	w.settle()
	for _, err := range []error{failure, w.Result(0).Err} {
		if _, ok := errors.AsType[*session.PanicError](err); !ok {
			t.Errorf("got %v", err)
		}
	}
	w.view.Options.Lighting = render.Studio
	w.settle()
	if w.Result(0).Err != nil || w.Result(0).Picture == nil {
		t.Errorf("the pane did not come back: %+v", w.Result(0))
	}
}

func TestATaskReportsProgressAndCanBeCancelled(t *testing.T) {
	w := open(t, "reference", "peel")
	var ending error
	task := w.Start("Waiting", func(ctx context.Context, progress func(float32)) error {
		progress(0.5)
		<-ctx.Done()
		return ctx.Err()
	}, func(err error) { ending = err })
	w.until(func() bool { return task.Progress() == 0.5 })
	task.Cancel()
	w.settle()
	if !errors.Is(ending, context.Canceled) {
		t.Errorf("it ended with %v", ending)
	}
}

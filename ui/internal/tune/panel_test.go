package tune_test

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gioui.org/layout"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/app/session"
	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/ui/internal/tune"
	"github.com/flaybench/flaybench/ui/internal/uitest"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// bench is one page, over a script of eight hits of 5 mm, ten ticks apart.
type bench struct {
	*uitest.Driver
	t       *testing.T
	doc     *document.Document
	session *session.Session
	panel   *tune.Panel
	folder  string // where everything is saved
}

func newBench(t *testing.T, page func(*tune.Panel, layout.Context) layout.Dimensions) *bench {
	t.Helper()
	doc, err := document.New(document.Options{Preset: "reference", Script: "peel"})
	b := &bench{t: t, doc: doc, folder: t.TempDir()}
	b.must(err)
	b.must(doc.EditScript("Start", func(s *script.Script) {
		s.Ticks, s.Events = 90, nil
		for i := range 8 {
			s.Events = append(s.Events, script.Event{Tick: 10 * i, UV: vec.Vec2{X: 0.5, Y: 0.5}, Radius: 80, DepthMM: 5})
		}
	}))
	b.session = session.New(doc, func() {})
	t.Cleanup(func() {
		b.session.Close()
		doc.Close()
	})
	kit := widgets.NewKit()
	b.panel = tune.New(kit, b.session, func(_, name string, write func(string) error) { b.must(write(filepath.Join(b.folder, name))) })
	b.Driver = uitest.New(t, image.Pt(1200, 800), func(gtx layout.Context) layout.Dimensions {
		b.session.Update(gtx.Now)
		// A flat texture is the quickest thing to draw.
		defer b.session.Show(session.View{Camera: render.NewCamera(render.FrameSlab), Options: render.Options{Texture: render.MaskTexture}})
		return kit.Layout(gtx, func(gtx layout.Context) layout.Dimensions { return page(b.panel, gtx) })
	})
	return b
}

func (b *bench) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *bench) click(names ...string) {
	b.t.Helper()
	for _, name := range names {
		b.Click(name)
	}
}

func (b *bench) await() {
	for b.Frame(); len(b.session.Tasks()) > 0; b.Frame() {
		time.Sleep(5 * time.Millisecond)
	}
}

func (b *bench) want(texts ...string) {
	b.t.Helper()
	b.Frame()
	if slices.ContainsFunc(texts, func(text string) bool { return !b.Shows(text) }) {
		b.t.Fatalf("want %q among:\n%s", texts, b.Text())
	}
}

func (b *bench) limb(layer tissue.Layer) float32 { return b.doc.Preset().Layers[tissue.Limb][layer] }

func TestAClickOnTheSheetAdoptsBothValuesAsOneStep(t *testing.T) {
	b := newBench(t, (*tune.Panel).LayoutSweep)
	b.Enter("Parameter to", "3 cm")
	b.Enter("Parameter steps", "2")
	b.click("Second parameter", "Layers · limb", "Fat")
	b.Enter("Second parameter from", "1")
	b.Enter("Second parameter to", "11")
	b.Enter("Second parameter steps", "2")
	b.Click("Start")
	b.await()
	b.want("bone on hit 1,", "bone on hit 3,", "bone on hit 7,", "no bone")

	b.Click("Muscle 30 mm, Fat 1 mm")
	if b.limb(tissue.Muscle) != 30 || b.limb(tissue.Fat) != 1 || b.Shows("earlier") {
		t.Errorf("the limb is %v", b.doc.Preset().Layers[tissue.Limb])
	}
	b.doc.Undo()
	if !b.doc.Preset().Equal(b.doc.SavedPreset()) {
		t.Error("one undo did not take it back")
	}
	b.must(b.doc.EditPreset("", func(p *presets.Preset) { p.Layers[tissue.Limb][tissue.Skin] = 5 }))
	b.want("From an earlier preset")

	b.click("Save sheet", "Sheet as PNG…", "Save sheet", "Outcomes as CSV…")
	table, err := os.ReadFile(filepath.Join(b.folder, "reference-sweep.csv"))
	b.must(err)
	if !strings.Contains(string(table), "\n30,1,7,") {
		t.Errorf("the table is\n%s", table)
	}
	_, err = os.Stat(filepath.Join(b.folder, "reference-sweep.png"))
	b.must(err)
}

func TestASweepCanBeCancelled(t *testing.T) {
	b := newBench(t, (*tune.Panel).LayoutSweep)
	b.must(b.doc.EditScript("", func(s *script.Script) {
		s.Ticks, s.Events = script.MaxTicks, []script.Event{{Type: script.Spill, Direction: vec.Vec3{Y: 1}, Count: 8}}
	}))
	muscle, err := b.doc.Preset().Parameter("layers.limb.muscle_mm")
	b.must(err)
	b.panel.Follow(muscle)
	b.click("Start", "Cancel")
	b.await()
	if b.Shows("torn") || b.Shows("cancel") {
		t.Errorf("the page shows:\n%s", b.Text())
	}
	b.Find("Start")
}

func TestThePagesFollowSlidersUntilAParameterIsChosen(t *testing.T) {
	b := newBench(t, (*tune.Panel).LayoutSolve)
	touch := func(key string) {
		parameter, err := b.doc.Preset().Parameter(key)
		b.must(err)
		b.panel.Follow(parameter)
	}
	touch("viscera.gravity")
	touch("flay.skin_roughness") // no outcome depends on it
	b.want("Gravity", "Share of links torn")
	b.click("Parameter", "Layers · head", "Skin")
	touch("viscera.gravity")
	b.want("Skin · head", "Hits to bone")
}

func TestSolveOffersTheMiddle(t *testing.T) {
	b := newBench(t, (*tune.Panel).LayoutSolve)
	b.Enter("Goal", "4")
	b.Click("Start")
	b.await()
	b.want("gives it.", "10 of 10 seeds")
	b.click("Adopt", "Keep as an expectation")
	// Four hits of 5 mm, less skin and fat, reach from 5.9 to 10.9 mm of muscle.
	if muscle := b.limb(tissue.Muscle); muscle < 8 || muscle > 8.8 {
		t.Errorf("adopted %v mm", muscle)
	}
	if got := b.doc.Script().Expectations; len(got) != 1 || got[0].String() != "Hits to bone: 4" || b.Shows("earlier") {
		t.Errorf("the script expects %v", got)
	}

	b.click("Moment", "at a time")
	b.Enter("Time", "0.4")
	b.Click("Start")
	b.await()
	b.want("Hits to bone at tick 24: 4", "No value tried", "Hits to bone there: 3")

	b.click("Relation", "never", "Start")
	b.await()
	b.Click("Keep as an expectation")
	if got := b.doc.Script().Expectations; len(got) != 2 || got[1].String() != "Hits to bone at tick 24: at least 4" {
		t.Errorf("the script expects %v", got)
	}
}

func TestTheFirstGoalIsWithinTheScriptsHits(t *testing.T) {
	b := newBench(t, (*tune.Panel).LayoutSolve)
	b.must(b.doc.EditScript("", func(s *script.Script) { s.Events = s.Events[:2] }))
	b.Frame()
	b.Click("Start")
	b.await()
	b.want("Hits to bone: 2")
}

package timeline_test

import (
	"image"
	"slices"
	"strconv"
	"testing"
	"time"

	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/layout"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/app/session"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/ui/internal/plot"
	"github.com/flaybench/flaybench/ui/internal/timeline"
	"github.com/flaybench/flaybench/ui/internal/uitest"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

const benchTicks = 200

// bench is a plot over a timeline, with hits on ticks 20, 60 and 100, of which the last reaches bone.
type bench struct {
	*uitest.Driver
	t       *testing.T
	doc     *document.Document
	session *session.Session
	clock   *session.Clock
}

func newBench(t *testing.T) *bench {
	t.Helper()
	doc, err := document.New(document.Options{Preset: "reference", Script: "peel"})
	b := &bench{t: t, doc: doc}
	b.must(err)
	doc.NewScript()
	b.must(doc.EditScript("Start", func(s *script.Script) {
		s.Ticks = benchTicks
		for _, tick := range []int{20, 60, 100} {
			s.Events = append(s.Events, script.Event{Tick: tick, UV: vec.Vec2{X: 0.5, Y: 0.5}, Radius: 80, DepthMM: 10})
		}
	}))
	b.session = session.New(doc, func() {})
	b.clock = &b.session.Clock
	t.Cleanup(func() {
		b.session.Close()
		doc.Close()
	})
	kit := widgets.NewKit()
	graph := plot.New(kit, b.session, nil)
	panel := timeline.New(kit, b.session, graph.View())
	b.Driver = uitest.New(t, image.Pt(1076, 400), func(gtx layout.Context) layout.Dimensions {
		b.session.Update(gtx.Now)
		defer b.session.Show(session.View{})
		return kit.Layout(gtx, func(gtx layout.Context) layout.Dimensions {
			return layout.Flex{Axis: layout.Vertical}.Layout(gtx, layout.Flexed(1, graph.Layout), layout.Rigid(panel.Layout))
		})
	})
	return b
}

func (b *bench) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *bench) awaitRecordings() {
	for b.Frame(); !b.session.Recorded(); b.Frame() {
		time.Sleep(time.Millisecond)
	}
}

// on returns where a tick lies on the ruler or a lane.
func (b *bench) on(lane string, tick int) image.Point {
	b.t.Helper()
	bounds := b.Find(lane)
	return image.Pt(bounds.Min.X+bounds.Dx()*tick/b.doc.Ticks(), bounds.Min.Y+bounds.Dy()/2)
}

func (b *bench) hit(tick int) image.Point { b.t.Helper(); return b.on("Wounds lane", tick) }

func (b *bench) wantPlayhead(after string, want int) {
	b.t.Helper()
	if b.clock.Tick() != want || b.clock.Playing() {
		b.t.Errorf("after %s the playhead is %d, playing %v; want %d", after, b.clock.Tick(), b.clock.Playing(), want)
	}
}

func (b *bench) wantEventsOn(after string, want ...int) {
	b.t.Helper()
	var got []int
	for _, event := range b.doc.Script().Events {
		got = append(got, event.Tick)
	}
	if !slices.Equal(got, want) {
		b.t.Fatalf("after %s events are on %v, want %v", after, got, want)
	}
}

func (b *bench) undo() {
	b.doc.Undo()
	b.Frame()
}

func TestScrubStepAndJump(t *testing.T) {
	b := newBench(t)
	b.Key(key.NameSpace, 0)
	if !b.clock.Playing() {
		t.Error("Space does not play")
	}
	b.Drag(pointer.ButtonPrimary, b.on("Ruler", 150), b.on("Ruler", 40))
	b.wantPlayhead("scrubbing", 40)
	for _, step := range []struct {
		button string
		want   int
	}{
		{"Forward a tick", 41}, {"Next event", 61}, {"Next event", 101}, {"Next event", benchTicks},
		{"Previous event", 101}, {"Previous event", 61}, {"Back a tick", 60}, {"Restart", 0}, {"Go to the end", benchTicks},
	} {
		b.Click(step.button)
		b.wantPlayhead(step.button, step.want)
	}
	b.Enter("Playhead", "77")
	b.Key(key.NameLeftArrow, key.ModShift)
	b.wantPlayhead("typing and a stride back", 67)
	b.ClickAt(b.hit(130))
	b.wantPlayhead("a click between events", 130)
	b.ClickAt(image.Pt(b.hit(90).X, b.Center("Plot area").Y))
	b.wantPlayhead("a click on the plot", 90)
}

func TestLoopRangeAndSpeed(t *testing.T) {
	b := newBench(t)
	b.Held = key.ModShift
	b.Drag(pointer.ButtonPrimary, b.on("Ruler", 90), b.on("Ruler", 30))
	b.Held = 0
	b.Drag(pointer.ButtonPrimary, b.on("Ruler", 90), b.on("Ruler", 120))
	if got := b.clock.Range(); got != (session.Range{From: 30, To: 120}) || !b.Shows("30 to 120") {
		t.Errorf("the range is %v", got)
	}
	b.Click("Loop range")
	b.Click("Loop the whole script")
	b.Click("Speed")
	b.Click("1/4×")
	b.Key("]", 0)
	if b.clock.HasRange() || b.clock.Speed() != 0.5 {
		t.Errorf("the range is %v, and the speed %v", b.clock.Range(), b.clock.Speed())
	}
}

func TestMovingIsOneStepAndCanBeCancelled(t *testing.T) {
	b := newBench(t)
	b.Drag(pointer.ButtonPrimary, b.hit(20), b.hit(83))
	b.wantEventsOn("a drag past another", 60, 83, 100)
	b.undo()
	b.wantEventsOn("undo", 20, 60, 100)

	b.Press(pointer.ButtonSecondary) // The menu must not start a drag.
	b.Release()
	b.Key(key.NameEscape, 0)
	b.Move(b.hit(60))
	b.Press(pointer.ButtonPrimary)
	b.Held = key.ModShortcut
	b.Move(b.hit(138))
	b.wantEventsOn("a snapped drag", 20, 100, 140)
	b.Key(key.NameEscape, 0)
	b.Release()
	b.wantEventsOn("Escape", 20, 60, 100)
	if b.doc.UndoLabel() != "Start" || b.doc.InGesture() {
		t.Errorf("a cancelled drag left the step %q", b.doc.UndoLabel())
	}
}

func TestBoxSelectDuplicateAndDelete(t *testing.T) {
	b := newBench(t)
	b.Drag(pointer.ButtonPrimary, b.hit(110), b.on("Guts lane", 50))
	b.Drag(pointer.ButtonPrimary, b.hit(100), b.hit(0))
	b.wantEventsOn("dragging two to the start", 0, 20, 40)
	b.ClickAt(b.on("Ruler", 190))
	b.Key("D", key.ModShift)
	b.wantEventsOn("duplicating", 0, 20, 40, 190, 230)
	b.Held = key.ModShift
	b.ClickAt(b.hit(20))
	b.ClickAt(b.hit(190))
	b.Key(key.NameDeleteForward, 0)
	b.wantEventsOn("deleting", 0, 40, 190)
	b.undo()
	if !b.Shows("2 events") {
		t.Error("undo did not bring the selection back")
	}
}

func TestLengthCannotCutEventsOff(t *testing.T) {
	b := newBench(t)
	b.Enter("Length", "50")
	if b.doc.Ticks() != benchTicks || !b.Shows("from 101") {
		t.Errorf("the length is %d, and the panel shows:\n%s", b.doc.Ticks(), b.Text())
	}
	b.Enter("Length", "101")
	if b.doc.Ticks() != 101 {
		t.Errorf("the length is %d", b.doc.Ticks())
	}
}

func TestEveryTypeOfEventCanBeAddedAndEdited(t *testing.T) {
	for name, c := range map[string]struct {
		steps [][2]string // a control to click, and what to type in it, if anything
		want  script.Event
	}{
		"Hit": {
			[][2]string{{"Weapon"}, {"Own size"}, {"Radius", "2 cm"}, {"Depth", "3"}, {"At U", "0,25"}, {"Slash"}, {"To U", "1"}, {"To V", "0"}},
			script.Event{Radius: 20, DepthMM: 3, UV: vec.Vec2{X: 0.25, Y: 0.5}, Dragged: true, EndUV: vec.Vec2{X: 1}},
		},
		"Shot": {
			[][2]string{{"Weapon"}, {"rifle"}, {"From Z", "2"}, {"Direction Z", "0"}, {"Direction X", "1"}},
			script.Event{Type: script.Shot, Weapon: "rifle", Origin: vec.Vec3{Y: 1.4, Z: 2}, Direction: vec.Vec3{X: 1, Z: -1}},
		},
		"Spill": {
			[][2]string{
				{"At wound"}, {"Own seed"}, {"Spill seed", "4294967295"}, {"Anchoring"}, {"Links by strand"},
				{"Of strand", "1"}, {"Link every", "12"}, {"Strands", "3"},
			},
			script.Event{Type: script.Spill, AtWound: true, Count: 3, HasSeed: true, Seed: 4294967295, AnchorEvery: []int{4, 12, 4}},
		},
		"Cut strand": {[][2]string{{"Strand", "2"}, {"Segment", "5"}}, script.Event{Type: script.CutStrand, Strand: 2, Index: 5}},
		"Cut link":   {[][2]string{{"Link", "3"}}, script.Event{Type: script.CutLink, Index: 3}},
		"Grab":       {[][2]string{{"Node", "1"}, {"To Z", "-1"}}, script.Event{Type: script.Grab, Index: 1, To: vec.Vec3{Y: 1.4, Z: -1}}},
		"Release":    {nil, script.Event{Type: script.Release}},
		"Clear":      {nil, script.Event{Type: script.Clear}},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t)
			b.Click("Add event")
			b.Click(name)
			for _, step := range append(c.steps, [2]string{"Event tick", "300"}) {
				if step[1] == "" {
					b.Click(step[0])
				} else {
					b.Enter(step[0], step[1])
				}
			}
			c.want.Tick = 300
			reread, err := script.Parse("", b.doc.Script().Encode())
			b.must(err)
			if !reread.Events[3].Equal(c.want) || !reread.Equal(b.doc.Script()) {
				t.Errorf("got %+v", b.doc.Script().Events[3])
			}
		})
	}
}

func TestAFieldChangesAllSelectedEvents(t *testing.T) {
	b := newBench(t)
	b.Key("A", key.ModShortcut)
	from := b.Center("Depth")
	b.Drag(pointer.ButtonPrimary, from, from.Add(image.Pt(32, 0)))
	if slices.ContainsFunc(b.doc.Script().Events, func(e script.Event) bool { return e.DepthMM != 20 }) {
		t.Errorf("got %s", b.doc.Script().Encode())
	}
	b.wantPlayhead("an edit ahead of it", 21)
	b.undo()
	if b.doc.UndoLabel() != "Start" {
		t.Error("the drag is more than one step")
	}
}

func TestMarksLeadToBoneAndToWhereRunsPart(t *testing.T) {
	b := newBench(t)
	b.awaitRecordings()
	b.ClickAt(b.on("Marks lane", 100).Add(image.Pt(-4, 0)))
	b.wantPlayhead("a click on the mark of bone", 101)
	b.Find("bone")

	b.must(b.doc.Compare())
	b.awaitRecordings()
	b.Find("The runs never part")
	// The first hit stops short of the muscle under both.
	b.must(b.doc.EditPreset("", func(p *presets.Preset) { p.Layers[0][2] = 5 }))
	b.awaitRecordings()
	b.Find("Runs part on tick " + strconv.Itoa(60))
	b.Click("Go to where the runs part")
	b.wantPlayhead("going to the parting", 61)

	b.Click("What to plot")
	b.Click("Links torn")
	b.Find("No guts are spilled in this script")
}

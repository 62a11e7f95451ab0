package document_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

// failer is what [testing.T] and [rapid.T] have in common.
type failer interface {
	Helper()
	Fatal(...any)
	Cleanup(func())
}

func must(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t failer, recoveryDir string) *document.Document {
	t.Helper()
	d, err := document.New(document.Options{Preset: "reference", Script: "peel", RecoveryDir: recoveryDir})
	must(t, err)
	t.Cleanup(d.Close)
	return d
}

func setGravity(t failer, d *document.Document, gravity float32) {
	t.Helper()
	must(t, d.EditPreset("Gravity", func(p *presets.Preset) { p.Viscera.Gravity = gravity }))
}

func pistolHit() script.Event {
	return script.Event{Type: script.Hit, UV: vec.Vec2{X: 0.25, Y: 0.5}, Weapon: "pistol"}
}

// work returns all that the panes hold, as text.
func work(d *document.Document) string {
	var text strings.Builder
	for i := range d.PaneCount() {
		p := d.Pane(i)
		text.WriteString(p.Title() + string(p.Preset.Encode()) + string(p.Script.Encode()))
	}
	return text.String()
}

// await updates the document until something is so, and returns the notices on the way.
func await(t *testing.T, d *document.Document, what string, done func() bool) (notices []document.Notice) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(5 * time.Millisecond) {
		notices = append(notices, d.Update()...)
		if done() {
			return notices
		}
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s; notices: %v", what, notices)
		}
	}
}

func TestUndoAndRedoRetraceAnyEdits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := open(t, "")
		past := []string{work(d)}
		for _, action := range rapid.SliceOfN(rapid.IntRange(0, 5), 1, 12).Draw(t, "actions") {
			pane := rapid.IntRange(0, d.PaneCount()-1).Draw(t, "pane")
			d.SetActive(pane)
			before := d.Revision()
			switch action {
			case 0:
				setGravity(t, d, float32(rapid.IntRange(1, 3).Draw(t, "gravity")))
			case 1:
				_, err := d.Record(rapid.IntRange(0, 900).Draw(t, "playhead"), pistolHit())
				must(t, err)
			case 2:
				if d.PaneCount() < document.MaxPanes {
					must(t, d.Compare())
				}
			case 3:
				d.ClosePane(pane)
			case 4:
				d.SetOwnScript(pane, !d.Pane(pane).OwnScript)
			case 5:
				must(t, d.Open(document.Script, "burst"))
			}
			if d.Revision() != before {
				past = append(past, work(d))
			}
		}
		for _, want := range slices.Backward(past[:len(past)-1]) {
			if !d.Undo() || work(d) != want {
				t.Fatal("undo did not bring back the state before")
			}
		}
		if d.Undo() || len(d.Unsaved()) > 0 {
			t.Fatal("the start has a step to undo, or unsaved changes")
		}
		for _, want := range past[1:] {
			if !d.Redo() || work(d) != want {
				t.Fatal("redo did not bring back the state after")
			}
		}
	})
}

func TestOneDragIsOneStep(t *testing.T) {
	d := open(t, "")
	start := work(d)
	drag := func(values ...float32) {
		d.BeginGesture()
		for _, value := range values {
			setGravity(t, d, value)
		}
	}
	drag(1, 2, 18)
	d.EndGesture()
	drag(4, 5)
	d.CancelGesture()
	if d.UndoLabel() != "" || work(d) != start {
		t.Fatal("a drag back to the start, or a cancelled one, left a trace")
	}
	drag(1, 2, 3)
	d.EndGesture()
	if d.UndoLabel() != "Gravity" || !d.Undo() || work(d) != start || d.Undo() {
		t.Fatal("the drag is not exactly one step")
	}
}

func TestInvalidEditsAndBadFilesChangeNothing(t *testing.T) {
	d := open(t, "")
	bad := filepath.Join(t.TempDir(), "bad.json")
	must(t, os.WriteFile(bad, []byte("{\"format\": 1,\n\"flai\": {}}"), 0o600))
	before := work(d)
	for want, err := range map[string]error{
		"gravity":        d.EditPreset("", func(p *presets.Preset) { p.Viscera.Gravity = 1e9 }),
		"past the end":   d.EditScript("", func(s *script.Script) { s.Ticks = 1 }),
		"bad.json:2:":    d.Open(document.Preset, bad),
		"no built-in of": d.CompareWith("humane"),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if work(d) != before || d.UndoLabel() != "" {
		t.Error("the document changed")
	}
}

func TestRecordingLengthensTheScriptAndKeepsOrder(t *testing.T) {
	d := open(t, "")
	end := d.Script().Ticks
	for _, playhead := range []int{end, 0} {
		next, err := d.Record(playhead, pistolHit())
		if err != nil || next != playhead+1 {
			t.Fatalf("recording at %d gave playhead %d, %v", playhead, next, err)
		}
	}
	s := d.Script()
	if s.Ticks != end+1 || !slices.IsSortedFunc(s.Events, func(a, b script.Event) int { return a.Tick - b.Tick }) {
		t.Errorf("got %s", s.Encode())
	}
}

func TestCompareStartsFromTheSavedStateAndCopiesAcross(t *testing.T) {
	d := open(t, "")
	setGravity(t, d, 5)
	must(t, d.Compare())
	differences := d.Differences()
	if len(differences) != 1 || !slices.Equal(differences[0].Values, []string{"5", "18"}) || d.Active() != 0 {
		t.Fatalf("got %+v", differences)
	}
	must(t, d.CopyAcross(differences[0], 0, 1))
	if len(d.Differences()) != 0 || len(d.UnsavedIn(1)) != 1 {
		t.Error("the copy did not arrive as an unsaved change")
	}
}

func TestEditsInACopiedScriptCountAsUnsaved(t *testing.T) {
	d := open(t, "")
	_, err := d.Record(3, pistolHit())
	must(t, err)
	must(t, d.Compare())
	d.SetOwnScript(1, true)
	d.Revert(d.File(document.Script))
	if unsaved := d.Unsaved(); len(unsaved) != 1 || unsaved[0].Pane != 1 {
		t.Errorf("got %+v, want the script of the second pane", unsaved)
	}
}

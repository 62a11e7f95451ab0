package document_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
)

const victimVariable = "FLAYBENCH_TEST_RECOVERY_DIR"

// doUnsavedWork leaves edits in a preset, the shared script and a pane's own script.
func doUnsavedWork(t *testing.T, d *document.Document) {
	t.Helper()
	setGravity(t, d, 5)
	_, err := d.Record(7, pistolHit())
	must(t, err)
	must(t, d.CompareWith("heavy"))
	d.SetOwnScript(1, true)
	d.SetActive(1)
	_, err = d.Record(9, pistolHit())
	must(t, err)
	d.Bookmark(42)
}

func recoveryFiles(dir string) []string {
	paths, _ := filepath.Glob(filepath.Join(dir, "*.json"))
	return paths
}

func awaitAutosaves(t *testing.T, d *document.Document, dir string, count int) {
	t.Helper()
	await(t, d, fmt.Sprint(count, " recovery files"), func() bool { return len(recoveryFiles(dir)) == count })
}

func TestWorkSurvivesAKilledProcess(t *testing.T) {
	if dir := os.Getenv(victimVariable); dir != "" {
		d := open(t, dir)
		doUnsavedWork(t, d)
		await(t, d, "the last edit to be autosaved", func() bool {
			data, _ := os.ReadFile(strings.Join(recoveryFiles(dir), ""))
			return strings.Contains(string(data), `"playhead":42`)
		})
		fmt.Println("saved")
		_, _ = io.ReadAll(os.Stdin) // Until killed, or the parent is gone.
		return
	}
	dir := t.TempDir()
	victim := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	victim.Env = append(os.Environ(), victimVariable+"="+dir)
	_, err := victim.StdinPipe()
	must(t, err)
	output, err := victim.StdoutPipe()
	must(t, err)
	must(t, victim.Start())
	if line, _ := bufio.NewReader(output).ReadString('\n'); line != "saved\n" {
		t.Fatalf("the process said %q", line)
	}
	if _, offered := open(t, dir).Recovery(); offered {
		t.Error("a living window's work was offered to another")
	}
	must(t, victim.Process.Kill())
	_ = victim.Wait() // It reports the kill.

	d, want := open(t, dir), open(t, "")
	doUnsavedWork(t, want)
	if offer, offered := d.Recovery(); !offered || len(offer.Unsaved) != 3 {
		t.Fatalf("the offer is %+v", offer)
	}
	if _, offered := open(t, dir).Recovery(); offered {
		t.Error("the same work was offered to two windows")
	}
	if playhead := d.Recover(); playhead != 42 || work(d) != work(want) || d.Active() != 1 || len(d.Unsaved()) != 3 {
		t.Errorf("recovered playhead %d and:\n%s", playhead, work(d))
	}
	if len(recoveryFiles(dir)) != 1 {
		t.Errorf("recovered work must be in exactly one file, not %v", recoveryFiles(dir))
	}
}

// openAfterCrash finds a recovery file that a release wrote. Every later one must recover it, to the same digests.
func openAfterCrash(t *testing.T, name string) *document.Document {
	t.Helper()
	dir := t.TempDir()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	must(t, err)
	must(t, os.WriteFile(filepath.Join(dir, name), data, 0o600))
	return open(t, dir)
}

func TestTheFirstReleasesRecoveryFileStillWorks(t *testing.T) {
	d := openAfterCrash(t, "recovery-format-1.json")
	if playhead := d.Recover(); playhead != 90 || d.PaneCount() != 2 || d.Active() != 1 || len(d.Unsaved()) != 3 {
		t.Fatalf("recovered playhead %d and:\n%s", playhead, work(d))
	}
	for i, want := range []uint64{0x47d8c13c4a643ab2, 0xa319ebd0f7c73e4c} {
		pane := d.Pane(i)
		recording, err := replay.Run(t.Context(), replay.Scene{Preset: pane.Preset, Script: pane.Script}, nil)
		must(t, err)
		if got := recording.At(pane.Script.Ticks).Digest; got != want {
			t.Errorf("pane %s ends at %016x, want %016x", pane.Letter, got, want)
		}
	}
}

// Its files are of format 2, and the preset and its parent are gone from the disk.
func TestTheSecondReleasesRecoveryFileStillWorks(t *testing.T) {
	d := openAfterCrash(t, "recovery-format-2-files.json")
	if playhead := d.Recover(); playhead != 20 || len(d.Shelf()) != 2 || d.Preset().Layers[0][1] != 3 {
		t.Fatalf("recovered playhead %d, the shelf %v and:\n%s", playhead, d.Shelf(), work(d))
	}
	guard, err := model.Load(t.Context(), d.Script().Target.Model, model.Options{})
	must(t, err)
	recording, err := replay.Run(t.Context(), replay.Scene{Preset: d.Preset(), Script: d.Script(), Model: guard}, nil)
	must(t, err)
	if got, want := recording.At(30).Digest, uint64(0x6853ce73a7dfbb6b); got != want {
		t.Errorf("it ends at %016x, want %016x", got, want)
	}
}

func TestEachWindowHasItsOwnRecoveryFileWhileItHasEdits(t *testing.T) {
	dir := t.TempDir()
	first, second := open(t, dir), open(t, dir)
	setGravity(t, first, 1)
	setGravity(t, second, 2)
	awaitAutosaves(t, first, dir, 2)
	must(t, first.SaveAs(first.File(document.Preset), filepath.Join(t.TempDir(), "p.json")))
	awaitAutosaves(t, first, dir, 1)
	second.Close()

	third := open(t, dir)
	third.Recover()
	if third.Preset().Viscera.Gravity != 2 {
		t.Error("one window's save cost the other its work")
	}
	third.Abandon()
	third.Close()
	first.Close()
	if left, _ := os.ReadDir(dir); len(left) != 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestRecoveryNoticesThatTheFileHasMovedOn(t *testing.T) {
	dir, path := t.TempDir(), filepath.Join(t.TempDir(), "p.json")
	crashed := open(t, dir)
	must(t, crashed.SaveAs(crashed.File(document.Preset), path))
	setGravity(t, crashed, 5)
	crashed.Close()
	writeGravity(t, path, 7)

	d := open(t, dir)
	d.Recover()
	if _, asked := d.Conflict(); !asked || d.Preset().Viscera.Gravity != 5 {
		t.Error("want the edits back, and a question")
	}
}

func TestUnreadableRecoveryFilesAreReportedAndKept(t *testing.T) {
	for want, text := range map[string]string{
		"format 2":       `{"format": 2, "panes": "other"}`,
		"unexpected end": `{"format": 1, "pan`,
		"0 panes":        `{"format": 1}`,
		"empty":          `{"format": 1, "panes": [{}]}`,
	} {
		dir := t.TempDir()
		must(t, os.WriteFile(filepath.Join(dir, "old.json"), []byte(text), 0o600))
		d := open(t, dir)
		_, offered := d.Recovery()
		if notices := d.Update(); offered || len(notices) != 1 || !strings.Contains(notices[0].Text, want) || len(recoveryFiles(dir)) != 1 {
			t.Errorf("got %v, want a notice with %q and the file kept", notices, want)
		}
	}
}

func TestAFailingAutosaveIsReported(t *testing.T) {
	blocked := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(blocked, nil, 0o600))
	woken := make(chan struct{}, 8)
	d, err := document.New(document.Options{
		Preset: "reference", Script: "peel", RecoveryDir: filepath.Join(blocked, "recovery"),
		Wake: func() { woken <- struct{}{} },
	})
	must(t, err)
	defer d.Close()
	setGravity(t, d, 5)
	<-woken
	if notices := d.Update(); len(notices) != 1 || !strings.HasPrefix(notices[0].Text, "Autosave failed") {
		t.Errorf("got %v", notices)
	}
}

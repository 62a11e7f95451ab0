package document_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/base/savefile"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
)

// openSaved returns a document whose preset lies in a file.
func openSaved(t *testing.T) (d *document.Document, path string) {
	t.Helper()
	d, path = open(t, ""), filepath.Join(t.TempDir(), "zombie ü.json")
	must(t, d.SaveAs(d.File(document.Preset), path))
	return d, path
}

// writeGravity is someone else saving a preset.
func writeGravity(t *testing.T, path string, gravity float32) {
	t.Helper()
	theirs := presets.Default()
	theirs.Viscera.Gravity = gravity
	must(t, savefile.Write(path, theirs.Encode()))
}

func gravityIn(t *testing.T, path string) float32 {
	t.Helper()
	saved, err := presets.Load(path)
	must(t, err)
	return saved.Viscera.Gravity
}

func TestSavingClearsTheMarkAndUndoSetsItAgain(t *testing.T) {
	d, path := openSaved(t)
	setGravity(t, d, 5)
	if label := d.File(document.Preset).Label(); label != "zombie ü*" {
		t.Errorf("the label is %q", label)
	}
	must(t, d.Save(d.File(document.Preset)))
	if len(d.Unsaved()) != 0 || gravityIn(t, path) != 5 {
		t.Fatal("the edit was not saved")
	}
	d.Undo()
	if len(d.Unsaved()) != 1 {
		t.Error("undoing a saved edit left no mark")
	}
	if err := d.Save(d.File(document.Script)); !errors.Is(err, document.ErrNoPath) {
		t.Errorf("saving a built-in gave %v", err)
	}
}

func TestAFailedSaveSaysWhyAndKeepsFileAndEdits(t *testing.T) {
	d, path := openSaved(t)
	setGravity(t, d, 5)
	must(t, os.Chmod(path, 0o444))
	target := d.File(document.Preset)
	for want, err := range map[string]error{
		"read-only":             d.Save(target),
		"folder does not exist": d.SaveAs(target, filepath.Join(filepath.Dir(path), "gone", "p.json")),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if d.File(document.Preset) != target || d.Preset().Viscera.Gravity != 5 || gravityIn(t, path) != 18 {
		t.Error("the edits or the old file were lost")
	}
}

func TestAChangeOnDiskIsReloadedWithoutEdits(t *testing.T) {
	d, path := openSaved(t)
	writeGravity(t, path, 7)
	await(t, d, "the reload", func() bool { return d.Preset().Viscera.Gravity == 7 })
	if _, asked := d.Conflict(); asked || len(d.Unsaved()) != 0 {
		t.Error("a plain reload asked a question or left a mark")
	}
}

func TestAChangeOnDiskBringsAQuestionWithEdits(t *testing.T) {
	d, path := openSaved(t)
	setGravity(t, d, 5)
	writeGravity(t, path, 7)
	target := d.File(document.Preset)
	if err := d.Save(target); !errors.Is(err, document.ErrConflict) || gravityIn(t, path) != 7 {
		t.Fatalf("saving over their change gave %v", err)
	}
	d.Reload(target)
	if d.Preset().Viscera.Gravity != 7 || !d.Undo() || d.Preset().Viscera.Gravity != 5 {
		t.Fatal("reloading is not an undo step")
	}

	writeGravity(t, path, 9)
	await(t, d, "the question", func() bool { _, asked := d.Conflict(); return asked })
	d.KeepEdits(target)
	must(t, d.Save(target))
	if gravityIn(t, path) != 5 {
		t.Error("the kept edits were not saved")
	}
}

func TestAFileDamagedOrRemovedOnDiskStaysOpenAsUnsaved(t *testing.T) {
	for want, spoil := range map[string]func(path string) error{
		"cannot be read":    func(path string) error { return os.WriteFile(path, []byte(`{"format": 1, "fl`), 0o600) },
		"no longer on disk": os.Remove,
	} {
		d, path := openSaved(t)
		before := work(d)
		must(t, spoil(path))
		notices := await(t, d, want, func() bool { return len(d.Unsaved()) == 1 })
		if len(notices) != 1 || !strings.Contains(notices[0].Text, want) || work(d) != before {
			t.Errorf("got %v, want a notice with %q and the same work", notices, want)
		}
		must(t, d.Save(d.File(document.Preset)))
		if gravityIn(t, path) != 18 || len(d.Unsaved()) != 0 {
			t.Error("saving did not put the file back")
		}
	}
}

func TestAScriptSavedElsewhereStillFindsItsModel(t *testing.T) {
	dir := t.TempDir()
	first, second := filepath.Join(dir, "fight.json"), filepath.Join(dir, "old", "fight.json")
	must(t, os.Mkdir(filepath.Dir(second), 0o700))
	must(t, os.WriteFile(first, []byte(`{"format": 1, "ticks": 9, "target": {"model": "art/hero.glb"}}`), 0o600))
	d := open(t, "")
	must(t, d.Open(document.Script, first))
	must(t, d.SaveAs(d.File(document.Script), second))
	moved, err := script.Load(second)
	must(t, err)
	if moved.ModelPath() != filepath.Join(dir, "art", "hero.glb") || !bytes.Contains(moved.Encode(), []byte(`"../art/hero.glb"`)) {
		t.Errorf("got %s", moved.Encode())
	}
}

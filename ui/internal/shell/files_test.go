package shell

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gioui.org/io/key"

	"github.com/flaybench/flaybench/sim/model"
)

func presetWithFat(mm string) string {
	return `{"format": 1, "layers": {"limb": {"fat_mm": ` + mm + `}}}`
}

func TestClosingNeverDropsWorkInSilence(t *testing.T) {
	a := sitDown(t, "reference")
	a.set(fat, "9")
	a.Key("Q", ctrl)
	a.Click("Save")
	a.Click("Cancel") // in the file browser
	equal(t, "done", a.Done(), false)
	a.Key("Q", ctrl)
	a.Click("Don't save")
	equal(t, "done", a.Done(), true)
	a.leave()
	equal(t, "recovery on offer", openWindow(t, a.home, "reference").Shows("Recover"), false)
}

func TestInterruptedWorkIsOfferedBack(t *testing.T) {
	a := sitDown(t, "reference", "peel")
	a.ClickAt(a.Center("Viewport"))
	a.Key("K", ctrl)
	a.set(fat, "9")
	a.Key(key.NameRightArrow, key.ModShift)
	before := a.look()
	a.leave()

	a = openWindow(t, a.home, "reference")
	a.Click("Recover")
	after := a.look()
	equal(t, "fat in A and B", [2]float32{a.fatMM(0), a.fatMM(1)}, [2]float32{9, 7.2})
	equal(t, "playhead", after.Tick, before.Tick)
	equal(t, "digest", after.Digest, before.Digest)
}

func TestABadFileIsExplainedAndChangesNothing(t *testing.T) {
	a := sitDown(t, "reference")
	a.choose("File", "Open…")
	a.name(writeFile(t, "bad.json", "{\"format\": 1,\n\"viscera\": {\"gravty\": 3}}"))
	a.expect("bad.json:2")
	a.expect(`"gravity"`)
	a.Click("OK")
	a.Click("Open a model…")
	a.name(writeFile(t, "bad.glb", "glTF"))
	a.await("Could not open bad.glb")
	equal(t, "title", a.Title(), "reference · peel – Flaybench")
	equal(t, "undo", a.doc.UndoLabel(), "")
}

func TestAFailedSaveSaysWhyAndOffersAnotherPlace(t *testing.T) {
	path := writeFile(t, "mine.json", presetWithFat("5"))
	a := sitDown(t, path)
	a.set(fat, "9")
	if err := os.RemoveAll(filepath.Dir(path)); err != nil {
		t.Fatal(err)
	}
	a.Key("S", ctrl)
	a.expect("Could not save mine")
	a.Click("Save elsewhere…")
	a.name(a.path("safe.json"))
	equal(t, "fat as saved", sitDown(t, a.path("safe.json")).fatMM(0), 9)
}

func TestAChangeOnDiskIsReloadedOrAskedAbout(t *testing.T) {
	path := writeFile(t, "mine.json", presetWithFat("5"))
	a := sitDown(t, path)
	overwrite(t, path, presetWithFat("6"))
	a.until("the reload", func() bool { return a.fatMM(0) == 6 })

	a.set(fat, "9")
	overwrite(t, path, presetWithFat("7"))
	a.await("Keep my changes")
	equal(t, "fat while asking", a.fatMM(0), 9)
	a.Click("Reload")
	equal(t, "fat", a.fatMM(0), 7)
	a.Key("Z", ctrl)
	equal(t, "fat after an undo", a.fatMM(0), 9)
}

func TestLayoutAndRecentFilesAreRemembered(t *testing.T) {
	a := sitDown(t, writeFile(t, "mine.json", presetWithFat("5")))
	from := a.Center("Parameters edge")
	a.Drag(primary, from, from.Add(image.Pt(40, 0)))
	a.Key("N", 0)
	viewport := a.Find("Viewport")
	a.leave()

	a = openWindow(t, a.home, "reference")
	equal(t, "viewport", a.Find("Viewport"), viewport)
	a.choose("File", "mine.json")
	equal(t, "fat", a.fatMM(0), 5)
}

func TestAnAvatarOpensAndAnotherFormatIsExplained(t *testing.T) {
	content, err := os.ReadFile("../../../sim/model/testdata/packed/ext.glb")
	if err != nil {
		t.Fatal(err)
	}
	a := openWindow(t, t.TempDir(), "reference", writeFile(t, "hero.VRM", string(content)))
	a.until("the avatar", func() bool { return strings.HasSuffix(a.doc.Script().Target.Model, "hero.VRM") })

	a.loadModel(writeFile(t, "hero.obj", "v 0 0 0"))
	a.await("assimp export IN.obj")
}

func TestLoadingAModelCanBeCancelled(t *testing.T) {
	a := sitDown(t, "reference")
	a.loadModel(model.Mannequin)
	a.Send()
	a.Key(key.NameEscape, 0)
	a.until("the dialog to close", func() bool { return !a.dialogs.Busy() })
	equal(t, "title", a.Title(), "reference · peel – Flaybench")
}

func TestExportingAsksBeforeItReplaces(t *testing.T) {
	a := sitDown(t, "reference", "peel")
	manifest := func() string {
		content, _ := os.ReadFile(a.path("reference-peel/manifest.json"))
		return string(content)
	}
	a.Key("E", ctrl)
	a.Click("End, tick 360")
	a.Click("Unity")
	a.Click("Export")
	a.await("Exported to")
	first := manifest()
	digest := fmt.Sprintf("%016x", a.look().Recording.At(360).Digest)
	if !strings.Contains(first, digest) || !strings.Contains(first, "unity") {
		t.Fatalf("the manifest lacks the digest %s or the engine:\n%s", digest, first)
	}

	a.Key("E", ctrl)
	a.Click("Unreal")
	a.Key(key.NameReturn, 0)
	a.await("Replace the earlier export?")
	equal(t, "manifest while asking", manifest(), first)
	a.Click("Replace")
	a.until("the new export", func() bool { return strings.Contains(manifest(), "unreal") })
}

func TestSavingThePlot(t *testing.T) {
	a := sitDown(t, "reference", "peel")
	a.choose("Save plot", "CSV…")
	a.name("areas")
	a.await("Saved " + a.path("areas.csv"))
	if content, err := os.ReadFile(a.path("areas.csv")); !strings.Contains(string(content), "muscle") {
		t.Errorf("the file holds %.80q (%v)", content, err)
	}
}

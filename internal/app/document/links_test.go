package document_test

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/tissue"
)

func put(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(text), 0o600))
}

func putImage(t *testing.T, path string, width int) {
	t.Helper()
	var file bytes.Buffer
	must(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 1))))
	put(t, path, file.String())
}

func putParent(t *testing.T, path, viscera string) {
	t.Helper()
	put(t, path, `{"format": 2, "extends": "human", "viscera": {`+viscera+`}, "textures": {"fat": {"color": "fat.png"}}}`)
}

func fatWidth(p *presets.Preset) int { return p.Textures.Layers[tissue.Fat].Color.Pixels.Rect.Dx() }

// family opens a child that spells out the same damping as its parent.
func family(t *testing.T, recoveryDir string) (d *document.Document, parent, child string) {
	t.Helper()
	folder := t.TempDir()
	parent, child = filepath.Join(folder, "base", "parent.json"), filepath.Join(folder, "child.json")
	putParent(t, parent, `"gravity": 5, "damping": 0.5`)
	putImage(t, filepath.Join(folder, "base", "fat.png"), 2)
	put(t, child, `{"format": 2, "extends": "base/parent.json", "viscera": {"damping": 0.5}}`)
	d = open(t, recoveryDir)
	must(t, d.Open(document.Preset, child))
	return d, parent, child
}

func TestAParentsChangeArrivesUnderEditsAndOutlastsUndo(t *testing.T) {
	t.Parallel()
	d, parent, _ := family(t, "")
	must(t, d.EditPreset("", func(p *presets.Preset) { p.Viscera.Substeps = 9 }))
	putParent(t, parent, `"gravity": 7, "damping": 0.25, "substeps": 2`)
	await(t, d, "the parent's gravity", func() bool { return d.Preset().Viscera.Gravity == 7 })
	if _, conflict := d.Conflict(); conflict || d.Preset().Viscera.Substeps != 9 || d.Preset().Viscera.Damping != 0.5 {
		t.Errorf("conflict %v, and the preset is\n%s", conflict, d.Preset().Encode())
	}
	d.Undo()
	if guts := d.Preset().Viscera; guts.Gravity != 7 || guts.Substeps != 2 || guts.Damping != 0.5 || len(d.Unsaved()) != 0 {
		t.Errorf("after undo %v is unsaved, with %+v", d.Unsaved(), guts)
	}
}

func TestAParentsFolderMayGoAndComeBack(t *testing.T) {
	t.Parallel()
	d, parent, _ := family(t, "")
	must(t, os.RemoveAll(filepath.Dir(parent)))
	must(t, d.Save(d.File(document.Preset))) // which looks at the disk at once
	if !slices.ContainsFunc(d.Update(), func(n document.Notice) bool { return n.Problem && strings.Contains(n.Text, "parent.json") }) {
		t.Error("the missing parent was not reported")
	}
	putParent(t, parent, `"gravity": 8`)
	putImage(t, filepath.Join(filepath.Dir(parent), "fat.png"), 3)
	await(t, d, "the new parent", func() bool { return d.Preset().Viscera.Gravity == 8 })
	putImage(t, filepath.Join(filepath.Dir(parent), "fat.png"), 4)
	await(t, d, "the repainted image", func() bool { return fatWidth(d.Preset()) == 4 })
	if len(d.Unsaved()) != 0 {
		t.Errorf("unsaved: %v", d.Unsaved())
	}
}

func TestAFileThatNamesAMissingImageLoadsOnceThatExists(t *testing.T) {
	t.Parallel()
	d, _, child := family(t, "")
	put(t, child, `{"format": 2, "textures": {"fat": {"color": "later.png"}}}`)
	await(t, d, "the failure", func() bool { return d.File(document.Preset).Dirty })
	putImage(t, filepath.Join(filepath.Dir(child), "later.png"), 5)
	await(t, d, "the image", func() bool { return fatWidth(d.Preset()) == 5 && !d.File(document.Preset).Dirty })
}

func TestSaveAsKeepsParentsAndImagesInReach(t *testing.T) {
	d, parent, _ := family(t, "")
	setGravity(t, d, 6)
	for _, path := range []string{filepath.Join(t.TempDir(), "elsewhere.json"), parent} {
		must(t, d.SaveAs(d.File(document.Preset), path))
		saved, err := presets.Load(path)
		must(t, err)
		if !saved.Equal(d.Preset()) || saved.Viscera.Gravity != 6 || saved.Viscera.Damping != 0.5 || fatWidth(saved) != 2 {
			t.Errorf("%s holds\n%s", path, saved.Encode())
		}
	}
	if source := d.Preset().Parent().Source(); source != "human" || len(d.Unsaved()) != 0 {
		t.Errorf("saved over its parent, it extends %s", source)
	}
}

func TestWorkIsRecoveredThoughItsParentAndImageAreGone(t *testing.T) {
	dir := t.TempDir()
	d, parent, _ := family(t, dir)
	must(t, d.EditPreset("", func(p *presets.Preset) { p.Viscera.Substeps = 9 }))
	d.Close()
	must(t, os.RemoveAll(filepath.Dir(parent)))
	next := open(t, dir)
	next.Recover()
	if p := next.Preset(); p.Viscera.Substeps != 9 || p.Viscera.Gravity != 5 || p.Parent().Source() != parent {
		t.Fatalf("recovered\n%s", p.Encode())
	}
	putParent(t, parent, `"gravity": 8`)
	putImage(t, filepath.Join(filepath.Dir(parent), "fat.png"), 3)
	await(t, next, "the files", func() bool { return next.Preset().Viscera.Gravity == 8 && fatWidth(next.Preset()) == 3 })
}

func TestVariationsSaveOnlyTheirOwnChanges(t *testing.T) {
	d, folder := open(t, ""), t.TempDir()
	saveAs := func(name, want string) {
		t.Helper()
		must(t, d.SaveAs(d.File(document.Preset), filepath.Join(folder, name)))
		data, _ := os.ReadFile(filepath.Join(folder, name))
		if got := strings.Join(strings.Fields(string(data)), ""); got != want {
			t.Errorf("%s holds %s", name, got)
		}
	}
	must(t, d.Open(document.Preset, "realistic"))
	setGravity(t, d, 3)
	saveAs("a.json", `{"format":2,"extends":"realistic","viscera":{"gravity":3}}`)
	must(t, d.NewVariation())
	setGravity(t, d, 4)
	saveAs("b.json", `{"format":2,"extends":"a.json","viscera":{"gravity":4}}`)
	must(t, d.Open(document.Preset, filepath.Join(folder, "a.json")))
	if err := d.Extend(filepath.Join(folder, "b.json")); err == nil {
		t.Error("a parent was made to extend its child")
	}
}

func TestAnImageIsADifferenceLikeAnyOther(t *testing.T) {
	d, _, _ := family(t, "")
	must(t, d.Compare())
	must(t, d.EditPreset("", func(p *presets.Preset) { p.Textures.Layers[tissue.Fat].Color = nil }))
	differences := d.Differences()
	if len(differences) != 1 || !slices.Equal(differences[0].Values, []string{"no image", "fat.png"}) {
		t.Fatalf("got %v", differences)
	}
	must(t, d.CopyAcross(differences[0], 1, 0))
	if len(d.Unsaved()) != 0 {
		t.Error("the image did not come back")
	}
}

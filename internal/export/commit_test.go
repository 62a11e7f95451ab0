package export

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/sim/replay"
)

func TestAFailedMoveUndoesTheOthers(t *testing.T) {
	folder := t.TempDir()
	at := func(name string) string { return filepath.Join(folder, name) }
	if err := errors.Join(os.WriteFile(at("file"), []byte("old"), 0o600), os.WriteFile(at("new"), []byte("new"), 0o600)); err != nil {
		t.Fatal(err)
	}
	err := moveAll([]move{{at("file"), at("aside")}, {at("new"), at("file")}, {at("missing"), at("other")}})
	if text, _ := os.ReadFile(at("file")); err == nil || string(text) != "old" {
		t.Errorf("the file holds %q after the error %v", text, err)
	}
}

func TestAFailedMoveNamesNoTemporaryFile(t *testing.T) {
	folder := t.TempDir()
	err := moveAll([]move{{filepath.Join(folder, stagingPrefix+"1", "albedo.png"), filepath.Join(folder, "albedo.png")}})
	if err == nil || !strings.HasPrefix(err.Error(), "albedo.png: ") || strings.Contains(err.Error(), stagingPrefix) {
		t.Errorf("the error is %v", err)
	}
}

func TestAnExportClearsAwayAKilledOneButNotALivingOne(t *testing.T) {
	folder := t.TempDir()
	killed, killedErr := newStaging(folder)
	living, livingErr := newStaging(folder)
	defer living.remove()
	err := errors.Join(killedErr, livingErr, os.Mkdir(killed.newFiles(), 0o700), os.Mkdir(living.newFiles(), 0o700), killed.lock.Unlock())
	if err != nil {
		t.Fatal(err)
	}
	if err := (destination{folder: folder}).commit(t.Context(), []output{{File: File{Name: "a.png"}}}); err != nil {
		t.Fatal(err)
	}
	left, _ := filepath.Glob(filepath.Join(folder, stagingPrefix+"*"))
	if !slices.Equal(left, []string{living.folder}) {
		t.Errorf("%q are left, want only %s", left, living.folder)
	}
}

func TestFileNamesAreForetold(t *testing.T) {
	for _, c := range []struct {
		script    string
		atlasSize int
		engine    Engine
	}{{"peel", 0, GLTF}, {"reach", 0, Unity}, {"reach", 64, Unity}} {
		s, err := replay.Load(t.Context(), "reference", c.script)
		if err != nil {
			t.Fatal(err)
		}
		s.Preset.Character.AtlasSize = c.atlasSize
		manifest, err := Write(t.Context(), s, t.TempDir(), Options{Engine: c.engine})
		if err != nil {
			t.Fatal(err)
		}
		written := []string{ManifestName}
		for _, file := range manifest.Files {
			written = append(written, file.Name)
		}
		if foretold := fileNames(s, c.engine); !slices.Equal(foretold, written) {
			t.Errorf("%+v: foretold %q, but wrote %q", c, foretold, written)
		}
	}
}

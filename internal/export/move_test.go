package export

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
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

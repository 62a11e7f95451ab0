package shell

import (
	"os"
	"path/filepath"
	"testing"
)

func textOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestSavingSparesTheOtherOpenFiles(t *testing.T) {
	parent := writeFile(t, "parent.json", presetWithFat("5"))
	child := writeFile(t, "child.json", `{"format": 2, "extends": "`+filepath.ToSlash(parent)+`"}`)
	fight := writeFile(t, "fight.json", `{"format": 1, "ticks": 1, "events": []}`)
	for path, role := range map[string]string{fight: "the script", parent: "the preset's parent"} {
		before := textOf(t, path)
		a := sitDown(t, child, fight)
		a.choose("File", "Save preset as…")
		a.name(path)
		a.Click("Replace")
		a.expect("would destroy " + role)
		equal(t, role, textOf(t, path), before)
	}
}

func TestAnExportSparesTheOpenScript(t *testing.T) {
	fight := writeFile(t, "manifest.json", `{"format": 1, "ticks": 1, "events": []}`)
	a := sitDown(t, "reference", fight)
	a.Key("E", ctrl)
	a.Enter("Folder to export into", filepath.Dir(fight))
	a.await("would destroy the script")
}

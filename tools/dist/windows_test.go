package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/testing/systest"
)

func TestTheDLLStandsAloneAndCanBeLinkedTo(t *testing.T) {
	systest.Require(t)
	t.Chdir("../..")
	folder := t.TempDir()
	if err := (release{system: "windows", processor: "amd64"}).build(windowsLibrary, folder); err != nil {
		t.Fatal(err)
	}
	lib := filepath.Join(folder, "lib")
	systest.Run(t, mingw+"gcc", "-Icmd/libflaybench", "-o", filepath.Join(folder, "replay.exe"), "cmd/libflaybench/example/replay.c",
		filepath.Join(lib, "flaybench.lib"))

	exports := systest.Run(t, mingw+"objdump", "-p", filepath.Join(lib, "flaybench.dll"))
	definition, err := os.ReadFile(filepath.Join(lib, "flaybench.def"))
	if err != nil {
		t.Fatal(err)
	}
	_, names, _ := strings.Cut(string(definition), "EXPORTS\n")
	for name := range strings.Lines(names) {
		if !strings.Contains(exports, " "+name) {
			t.Errorf("the DLL lacks %s", name)
		}
	}
	if got, want := strings.Count(names, "\n"), strings.Count(exports, " flay_"); got != want {
		t.Errorf("the import library has %d functions, and the DLL %d", got, want)
	}
}

func TestADLLThatNeedsTheCompilersIsRefused(t *testing.T) {
	systest.Require(t)
	t.Chdir(t.TempDir())
	if err := os.WriteFile("needy.c", []byte("_Thread_local int n; int next(void) { return ++n; }"), 0o600); err != nil {
		t.Fatal(err)
	}
	systest.Run(t, mingw+"gcc", "-shared", "-shared-libgcc", "-o", "needy.dll", "needy.c")
	if err := checkImports("needy.dll"); err == nil || !strings.Contains(err.Error(), "libgcc") {
		t.Errorf("the error is %v", err)
	}
}

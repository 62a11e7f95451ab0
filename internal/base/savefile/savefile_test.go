package savefile_test

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/base/savefile"
)

func wantFile(t *testing.T, path, text string, mode fs.FileMode) {
	t.Helper()
	data, readErr := os.ReadFile(path)
	info, statErr := os.Stat(path)
	if err := errors.Join(readErr, statErr); err != nil {
		t.Fatal(err)
	}
	if string(data) != text || runtime.GOOS != "windows" && info.Mode() != mode {
		t.Errorf("%s holds %q with mode %v, want %q with %v", path, data, info.Mode(), text, mode)
	}
}

func TestWriteKeepsPermissionsAndLeavesNoLitter(t *testing.T) {
	t.Chdir(t.TempDir())
	const path = "für Zoë.json"
	if err := savefile.Write(path, []byte("first")); err != nil {
		t.Fatal(err)
	}
	wantFile(t, path, "first", 0o644)
	if err := errors.Join(os.Chmod(path, 0o660), savefile.Write(path, []byte("second"))); err != nil {
		t.Fatal(err)
	}
	wantFile(t, path, "second", 0o660)
	if entries, _ := os.ReadDir("."); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestWriteGoesThroughALink(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.WriteFile("real.json", nil, 0o600), os.Symlink("real.json", "link.json")); err != nil {
		t.Skip(err) // Windows allows links only to administrators
	}
	if err := savefile.Write("link.json", []byte("new")); err != nil {
		t.Fatal(err)
	}
	wantFile(t, "real.json", "new", 0o600)
}

func TestRefusalsSayWhyAndKeepTheOldFile(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.WriteFile("locked.json", []byte("old"), 0o400), os.Mkdir("folder", 0o700)); err != nil {
		t.Fatal(err)
	}
	for path, cause := range map[string]string{
		"locked.json": "it is read-only", "folder": "it is a folder", "missing/new.json": "its folder does not exist",
	} {
		if err := savefile.Write(path, []byte("new")); err == nil || !strings.HasSuffix(err.Error(), path+": "+cause) {
			t.Errorf("%s: got %v, want %q", path, err, cause)
		}
	}
	wantFile(t, "locked.json", "old", 0o400)
}

func TestErrorsNameNoTemporaryFile(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.WriteFile("file", nil, 0o600), os.Mkdir("locked", 0o500)); err != nil {
		t.Fatal(err)
	}
	paths := []string{"file/new.json", strings.Repeat("long", 100)}
	if runtime.GOOS == "linux" && os.Getuid() != 0 {
		paths = append(paths, "locked/new.json")
	}
	for _, path := range paths {
		for _, err := range []error{savefile.Check(path), savefile.Write(path, nil)} {
			if err == nil || strings.Count(err.Error(), path) != 1 || strings.Contains(err.Error(), "flaybench-save") {
				t.Errorf("%.20s: got %v", path, err)
			}
		}
	}
}

func TestTheLongestNameCanBeSaved(t *testing.T) {
	t.Chdir(t.TempDir())
	path := strings.Repeat("x", 255)
	if err := errors.Join(savefile.Check(path), savefile.Write(path, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	if entries, _ := os.ReadDir("."); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

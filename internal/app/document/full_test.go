//go:build unix

package document_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/flaybench/flaybench/internal/app/document"
)

// A limit on the size of files fails a write half way, as a full disk does.
func TestASaveThatRunsOutOfRoomKeepsTheOldFile(t *testing.T) {
	// The limit would also fail the log that go test keeps, so the test runs in a process of its own.
	const inChild = "FLAYBENCH_TEST_CHILD"
	if os.Getenv(inChild) == "" {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), inChild+"=1")
		output, err := child.CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}
	d, path := openSaved(t)
	setGravity(t, d, 5)
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 100, Max: usual.Max}))
	err := d.Save(d.File(document.Preset))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))

	if err == nil || !strings.Contains(err.Error(), syscall.EFBIG.Error()) {
		t.Errorf("got %v, want the cause", err)
	}
	if left, _ := os.ReadDir(filepath.Dir(path)); len(left) != 1 || gravityIn(t, path) != 18 || len(d.Unsaved()) != 1 {
		t.Errorf("want the old file alone, and the edits; the folder has %v", left)
	}
}

package savefile_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/flaybench/flaybench/internal/base/savefile"
)

func TestASaveOutwaitsAReader(t *testing.T) {
	path := filepath.Join(t.TempDir(), "preset.json")
	reader, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(100*time.Millisecond, func() { _ = reader.Close() })
	if err := savefile.Write(path, []byte("new")); err != nil {
		t.Fatal(err)
	}
	wantFile(t, path, "new", 0)
}

package watch_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/flaybench/flaybench/internal/base/watch"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func write(path, text string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600))
}

// follow returns a function that waits to be told of a change after which the file holds some text.
func follow(t *testing.T, path string) (await func(text string)) {
	t.Helper()
	read := make(chan string, 100)
	w := watch.New(time.Millisecond, func() {
		data, _ := os.ReadFile(path)
		read <- string(data)
	})
	t.Cleanup(w.Close)
	w.Follow([]string{path})
	return func(text string) {
		t.Helper()
		for timeout := time.After(30 * time.Second); ; {
			select {
			case found := <-read:
				if found == text {
					return
				}
			case <-timeout:
				t.Fatalf("the change to %q went unnoticed", text)
			}
		}
	}
}

func TestFoldersMayBeMissingDeletedAndSwapped(t *testing.T) {
	t.Parallel()
	top := filepath.Join(t.TempDir(), "art")
	path := filepath.Join(top, "gore", "a.json")
	await := follow(t, path)
	await("")
	must(t, write(path, "made"))
	await("made")
	must(t, os.RemoveAll(top), write(path, "made again"))
	await("made again")
	if err := os.Rename(top, top+".old"); err != nil {
		t.Skip(err) // Windows will not rename what holds a watched folder
	}
	must(t, write(path, "swapped"))
	await("swapped")
}

// Writing through a hard link elsewhere sends the folder no event, as on a network share.
func TestAChangeWithoutAnEventIsNoticed(t *testing.T) {
	t.Parallel()
	path, elsewhere := filepath.Join(t.TempDir(), "a.json"), filepath.Join(t.TempDir(), "b.json")
	must(t, write(path, "first"), os.Link(path, elsewhere))
	await := follow(t, path)
	await("first")
	must(t, write(elsewhere, "second"))
	await("second")
}

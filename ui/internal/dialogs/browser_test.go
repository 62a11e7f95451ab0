package dialogs

import (
	"errors"
	"image"
	"os"
	"path/filepath"
	"testing"

	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/layout"

	"github.com/flaybench/flaybench/ui/internal/uitest"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

type fixture struct {
	*uitest.Driver
	stack    *Stack
	folder   string
	accepted string
	refusal  error
}

func browse(t *testing.T, purpose Purpose, name string) *fixture {
	t.Helper()
	kit := widgets.NewKit()
	f := &fixture{stack: NewStack(kit), folder: t.TempDir()}
	for _, file := range []string{"a.json", "notes.txt", ".hidden.json", "prëset files/B.JSON"} {
		path := filepath.Join(f.folder, file)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, nil, 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	request := Request{Purpose: purpose, Title: "Browse", Folder: f.folder, Name: name, Extensions: []string{".json"}}
	request.Accept = func(path string) error {
		if f.refusal == nil {
			f.accepted = path
		}
		return f.refusal
	}
	f.stack.Browse(request)
	f.Driver = uitest.New(t, image.Pt(1280, 720), func(gtx layout.Context) layout.Dimensions {
		return kit.Layout(gtx, func(gtx layout.Context) layout.Dimensions {
			f.stack.Layout(gtx)
			return layout.Dimensions{}
		})
	})
	f.Send()
	return f
}

func (f *fixture) expect(t *testing.T, path string) {
	t.Helper()
	if want := filepath.Join(f.folder, path); f.accepted != want || f.stack.Busy() {
		t.Errorf("chose %q; want %q. The window says:\n%s", f.accepted, want, f.Text())
	}
}

func TestOpenByMouse(t *testing.T) {
	f := browse(t, OpenFile, "")
	if f.Shows("notes.txt") || f.Shows(".hidden") {
		t.Errorf("too much is listed:\n%s", f.Text())
	}
	f.Click("prëset files")
	f.Click("B.JSON")
	f.Press(pointer.ButtonPrimary)
	f.Release()
	f.expect(t, "prëset files/B.JSON")
}

func TestOpenByKeyboard(t *testing.T) {
	f := browse(t, OpenFile, "")
	f.Key(key.NameDownArrow, 0)
	f.Key(key.NameDownArrow, 0)
	f.Key(key.NameReturn, 0)
	f.expect(t, "a.json")
}

func TestOpenAPastedPath(t *testing.T) {
	f := browse(t, OpenFile, "")
	f.Enter("File name or path", "missing.json")
	if !f.Shows("missing.json: ") {
		t.Errorf("a missing file got no message:\n%s", f.Text())
	}
	f.Enter("File name or path", `"`+filepath.Join(f.folder, "prëset files", "B.JSON")+`"`)
	f.expect(t, "prëset files/B.JSON")
}

func TestSaveInANewFolderAddsTheExtension(t *testing.T) {
	f := browse(t, SaveFile, "human.json")
	f.Type("ghoul v1.2")
	f.Click("New folder")
	f.Type("tuned")
	f.Key(key.NameReturn, 0)
	f.Click("Save")
	f.expect(t, "tuned/ghoul v1.2.json")
}

func TestSaveAsksBeforeReplacing(t *testing.T) {
	f := browse(t, SaveFile, "a.json")
	f.Key(key.NameReturn, 0)
	f.Key(key.NameEscape, 0)
	if f.accepted != "" || !f.Shows("Browse") {
		t.Fatalf("Escape chose %q, and left:\n%s", f.accepted, f.Text())
	}
	f.Key(key.NameReturn, 0)
	f.Click("Replace")
	f.expect(t, "a.json")
}

func TestAFailedSaveCanBeTriedAgain(t *testing.T) {
	f := browse(t, SaveFile, "new.json")
	f.refusal = errors.New("the disk is full")
	f.Click("Save")
	if !f.Shows("The disk is full") {
		t.Fatalf("no reason was given:\n%s", f.Text())
	}
	f.refusal = nil
	f.Click("OK")
	f.Click("Save")
	f.expect(t, "new.json")
}

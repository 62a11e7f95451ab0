package dialogs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gioui.org/io/key"
	"gioui.org/layout"
	"gioui.org/widget"

	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// Purpose is what a file browser chooses.
type Purpose uint8

// The purposes.
const (
	OpenFile Purpose = iota
	SaveFile
	ChooseFolder
)

// Request describes a choice to be made in the file browser.
type Request struct {
	Purpose Purpose
	Title   string
	Folder  string // to start in
	Name    string // suggested for a save
	// Extensions are those of the files to list, in lower case with the dot.
	// A name that is saved under none of them gets the first.
	Extensions []string
	Recent     []string // files whose folders are offered as places
	// Accept gets the absolute path. If it fails, the artist is told and may choose again.
	Accept func(path string) error
}

// Browse opens the file browser.
func (s *Stack) Browse(request Request) {
	b := &browser{Request: request, stack: s, places: placesFor(request.Recent), wantsFocus: true}
	b.name.SetText(request.Name)
	if !b.enter(request.Folder) && len(b.places) > 0 {
		b.enter(b.places[0].path)
	}
	s.Push(b)
}

type browser struct {
	Request
	stack   *Stack
	places  []place
	entries []entry
	problem error

	path, name                  widgets.TextField
	wantsFocus                  bool
	up, create, cancel, confirm widget.Clickable
	placeButtons                [maxPlaces]widget.Clickable
	entryButtons                widgets.States[int, widget.Clickable]
	list                        widget.List
}

func (p Purpose) verb() string { return [...]string{"Open", "Save", "Choose"}[p] }

// enter shows a folder, and reports whether it could be read.
func (b *browser) enter(folder string) bool {
	entries, err := readFolder(folder, b.Extensions)
	b.problem = err
	if err != nil {
		return false
	}
	b.Folder, b.entries, b.list.Position = folder, entries, layout.Position{}
	b.entryButtons = widgets.States[int, widget.Clickable]{}
	b.path.SetText(folder)
	if b.Purpose == SaveFile {
		b.name.SetText(b.Name)
	} else {
		b.name.SetText("")
	}
	b.wantsFocus = true
	return true
}

func (b *browser) update(gtx layout.Context) {
	for i, place := range b.places {
		if b.placeButtons[i].Clicked(gtx) {
			b.enter(place.path)
		}
	}
	if b.up.Clicked(gtx) || widgets.Pressed(gtx, key.Filter{Name: key.NameUpArrow, Required: key.ModAlt}) {
		b.enter(filepath.Dir(b.Folder))
	}
	if b.create.Clicked(gtx) {
		b.askForNewFolder()
	}
	for e := range widgets.KeyPresses(gtx, key.Filter{Name: key.NameUpArrow}, key.Filter{Name: key.NameDownArrow}) {
		b.selectNext(e.Name == key.NameDownArrow)
	}
	inPath, inName := b.path.Update(gtx), b.name.Update(gtx)
	typed := b.name.Text()
	if inName == widgets.Typed && b.Purpose == SaveFile && !isFolder(Resolve(b.Folder, typed)) && filepath.Base(typed) == typed {
		b.Name = b.name.Text()
	}
	switch {
	case b.cancel.Clicked(gtx) || max(inPath, inName) == widgets.Escaped || widgets.Pressed(gtx, widgets.Escape):
		b.stack.Close(b)
	case inPath == widgets.Submitted:
		b.choose(b.path.Text())
	case b.confirm.Clicked(gtx) || inName == widgets.Submitted || Entered(gtx):
		b.choose(b.name.Text())
	}
	if b.wantsFocus {
		b.wantsFocus = false
		b.name.Focus(gtx)
	}
}

func (b *browser) selectNext(down bool) {
	if len(b.entries) == 0 {
		return
	}
	at := slices.IndexFunc(b.entries, func(e entry) bool { return e.name == b.name.Text() })
	if down {
		at = min(at+1, len(b.entries)-1)
	} else {
		at = max(at-1, 0)
	}
	b.name.SetText(b.entries[at].name)
	b.wantsFocus = true
	if shown := b.list.Position; at <= shown.First || at >= shown.First+shown.Count-1 {
		b.list.ScrollTo(at)
	}
}

// clicked enters a folder at once. A file takes a second click.
func (b *browser) clicked(e entry, clicks int) {
	if e.folder || clicks > 1 {
		b.choose(e.name)
		return
	}
	b.name.SetText(e.name)
	b.wantsFocus = true
}

func (b *browser) choose(typed string) {
	path := Resolve(b.Folder, typed)
	switch {
	case b.Purpose == ChooseFolder && path == b.Folder:
		b.accept(path)
	case strings.TrimSpace(typed) == "":
		b.problem = errors.New("choose a file, or type its name")
	case isFolder(path) || b.Purpose == ChooseFolder:
		b.enter(path)
	case b.Purpose == SaveFile:
		b.save(path)
	default:
		_, b.problem = os.Stat(path)
		if b.problem == nil {
			b.accept(path)
		}
	}
}

func (b *browser) save(path string) {
	if !hasExtension(path, b.Extensions) {
		path += b.Extensions[0]
	}
	if _, err := os.Lstat(path); err != nil {
		b.accept(path)
		return
	}
	b.wantsFocus = true
	b.stack.Ask(fmt.Sprintf("Replace %s?", filepath.Base(path)), "A file of that name is already in "+filepath.Dir(path)+".",
		Cancel, Answer{Label: "Replace", Do: func() { b.accept(path) }})
}

func (b *browser) accept(path string) {
	b.stack.Close(b)
	if err := b.Accept(path); err != nil {
		b.wantsFocus = true
		b.stack.Push(b)
		b.stack.Fail(fmt.Sprintf("Could not %s %s", strings.ToLower(b.Purpose.verb()), filepath.Base(path)), err)
	}
}

func (b *browser) askForNewFolder() {
	b.wantsFocus = true
	b.stack.Prompt("New folder", "Folder name", func(name string) {
		path := Resolve(b.Folder, name)
		b.problem = os.Mkdir(path, 0o777)
		if b.problem == nil {
			b.enter(path)
		}
	})
}

// complaint words a problem without the name of the system call.
func (b *browser) complaint() string {
	if failure, ok := errors.AsType[*fs.PathError](b.problem); ok {
		return failure.Path + ": " + failure.Err.Error()
	}
	return widgets.Title(b.problem.Error())
}

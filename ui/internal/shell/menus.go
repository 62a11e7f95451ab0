package shell

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

func (s *Shell) fileItems() []widgets.MenuItem {
	c := s.commands()
	items := []widgets.MenuItem{c.newScript.Item(), c.open.Item(), {Label: "Open a model…", Do: s.BrowseForModel}}
	for _, name := range model.Builtins() {
		items = append(items, widgets.MenuItem{Label: "Open the " + name, Do: func() { s.openModel(name) }})
	}
	items = append(items, []widgets.MenuItem{{}, c.save.Item(), c.savePresetAs.Item(), s.saveAsItem(document.Script), c.export.Item(), {}}...)
	items = append(append(items, s.PictureItems()...), widgets.MenuItem{})
	if recent := s.Settings.ExistingRecent(); len(recent) > 0 {
		items = append(items, widgets.MenuItem{Label: "Recent files"})
		for _, path := range recent {
			folder := filepath.Base(filepath.Dir(path))
			items = append(items, widgets.MenuItem{Label: filepath.Base(path), Detail: folder, Do: func() { s.openAny(path) }})
		}
		items = append(items, widgets.MenuItem{})
	}
	return append(items, c.quit.Item())
}

// choicesOf lists the ways to put another preset or script in the active pane.
func (s *Shell) choicesOf(kind document.Kind) []widgets.MenuItem {
	items := s.gallery(kind, s.doc.File(kind).Reference(), func(pathOrName string) { s.open(kind, pathOrName) })
	return append(items, widgets.MenuItem{}, widgets.MenuItem{Label: "Open a " + kind.String() + "…", Do: func() { s.browseFor(kind) }})
}

// subjectOf says what a built-in script shows.
func subjectOf(name string) string {
	builtin, err := script.Load(name)
	if err != nil {
		return ""
	}
	subject := cmp.Or(builtin.Target.Model, "slab")
	if slices.ContainsFunc(builtin.Events, func(e script.Event) bool { return e.Type == script.Spill }) {
		subject += ", guts"
	}
	return subject
}

// itemsFor is the menu under the name of the preset or the script.
func (s *Shell) itemsFor(kind document.Kind) []widgets.MenuItem {
	file, items := s.doc.File(kind), s.choicesOf(kind)
	if kind == document.Script {
		items = append(append(s.shelfItems(), items...), s.commands().newScript.Item())
	} else {
		items = append(items, widgets.MenuItem{Label: "New variation of this preset", Do: s.newVariation})
	}
	return append(items,
		widgets.MenuItem{Label: "Save " + kind.String(), Do: func() { s.saveEach([]document.File{file}, func() {}) }},
		s.saveAsItem(kind),
		widgets.MenuItem{Label: "Revert to saved", Disabled: !file.Dirty, Do: func() { s.doc.Revert(file) }})
}

// shelfItems lists the scripts that wait on other targets.
func (s *Shell) shelfItems() (items []widgets.MenuItem) {
	for _, waiting := range s.doc.Shelf() {
		items = append(items, widgets.MenuItem{
			Label: "Back to " + waiting.Label(), Detail: filepath.Base(cmp.Or(waiting.Model, "slab")), Do: func() { s.resume(waiting) },
		})
	}
	return items
}

func (s *Shell) saveAsItem(kind document.Kind) widgets.MenuItem {
	return widgets.MenuItem{Label: "Save " + kind.String() + " as…", Do: func() { s.saveAs(s.doc.File(kind), func() {}) }}
}

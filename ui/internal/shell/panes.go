package shell

import (
	"path/filepath"
	"slices"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/base/modelfile"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/ui/internal/dialogs"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// compare adds a pane with the active preset as it was last saved.
func (s *Shell) compare() {
	s.kit.Complain(s.doc.Compare())
	s.showSidebar(true)
}

func (s *Shell) compareWith(pathOrName string) error {
	err := s.doc.CompareWith(pathOrName)
	if err == nil {
		s.noteRecent(pathOrName)
		s.showSidebar(true)
	}
	return err
}

func (s *Shell) compareItems() []widgets.MenuItem {
	browse := func() {
		s.browse(dialogs.Request{Title: "Compare with a preset", Extensions: jsonFiles, Accept: s.compareWith})
	}
	lineUp := func() { s.kit.OpenMenu(s.kit.AtPointer(), s.lineUpItems()) }
	return append([]widgets.MenuItem{
		s.commands().compare.Item(),
		{Label: "A preset file…", Do: browse},
		{Label: "This preset on another character", Detail: "›", Disabled: s.doc.Pane(0).Script.Target.Model == "", Do: lineUp},
		{},
	}, s.gallery(document.Preset, "", func(pathOrName string) { s.kit.Complain(s.compareWith(pathOrName)) })...)
}

func (s *Shell) lineUpItems() (items []widgets.MenuItem) {
	recent := slices.DeleteFunc(s.Settings.ExistingRecent(), func(path string) bool { return !modelfile.Is(path) })
	for _, path := range slices.Concat(model.Builtins(), recent) {
		items = append(items, widgets.MenuItem{Label: filepath.Base(path), Do: func() { s.lineUp(path) }})
	}
	browse := func() { s.browseToOpen("Line up a model", modelfile.Extensions, func(path string) { s.lineUp(path) }) }
	return append(items, widgets.MenuItem{}, widgets.MenuItem{Label: "A model file…", Do: browse})
}

// lineUp adds panes with the first pane's preset and script on other models, one after another.
func (s *Shell) lineUp(paths ...string) {
	if len(paths) == 0 {
		return
	}
	s.withModel(paths[0], func(loaded *model.Model) error {
		err := s.doc.LineUp(paths[0], loaded)
		if err == nil {
			s.lineUp(paths[1:]...)
		}
		return err
	})
}

// PaneMenu makes a pane the active one, and lists what can be done with it.
func (s *Shell) PaneMenu(pane int) []widgets.MenuItem {
	s.doc.SetActive(pane)
	if s.doc.Pane(pane).StandIn != "" {
		return s.choicesOf(document.Preset)
	}
	own := s.doc.Pane(pane).OwnScript
	ownScript := widgets.MenuItem{Label: "Own script", Checked: own, Detail: "to compare two fights", Do: func() {
		if own {
			s.beforeReplacing(document.Script, "The pane is about to follow the shared script again.", func() { s.doc.SetOwnScript(pane, false) })
			return
		}
		s.doc.SetOwnScript(pane, true)
		if !s.doc.Pane(pane).OwnScript {
			s.kit.Inform("No other pane shares this pane's script.")
		}
	}}
	return append(s.choicesOf(document.Preset), widgets.MenuItem{}, ownScript)
}

// ClosePane closes a pane, once its unsaved work is saved or given up.
func (s *Shell) ClosePane(pane int) {
	s.askToSave(s.doc.UnsavedIn(pane), "Pane "+document.Letter(pane)+" is about to close.", func() { s.doc.ClosePane(pane) })
}

package shell

import (
	"github.com/flaybench/flaybench/internal/app/document"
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
	items := []widgets.MenuItem{s.commands().compare.Item(), {}, {Label: "Built-in presets"}}
	for _, name := range document.Preset.Builtins() {
		items = append(items, widgets.MenuItem{Label: name, Do: func() { s.kit.Complain(s.compareWith(name)) }})
	}
	return append(items, widgets.MenuItem{}, widgets.MenuItem{Label: "A preset file…", Do: func() {
		s.browse(dialogs.Request{Title: "Compare with a preset", Extensions: jsonFiles, Accept: s.compareWith})
	}})
}

// PaneMenu makes a pane the active one, and lists what can be done with it.
func (s *Shell) PaneMenu(pane int) []widgets.MenuItem {
	s.doc.SetActive(pane)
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

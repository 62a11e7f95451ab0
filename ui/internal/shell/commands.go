package shell

import (
	"gioui.org/io/key"
	"gioui.org/layout"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/ui/internal/dialogs"
	"github.com/flaybench/flaybench/ui/internal/viewport"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// commands are what the window as a whole can do. Keys, menus, tooltips and
// the sheet of shortcuts all come from here.
type commands struct {
	open, save, savePresetAs, newScript, export, quit widgets.Command
	undo, redo, redoAlso, filter                      widgets.Command
	slab, guts, character, compare, nextPane          widgets.Command
	plot, sweep, solve                                widgets.Command
	sidebar, maximize, help                           widgets.Command
}

func (s *Shell) commands() commands {
	const ctrl, ctrlShift = key.ModShortcut, key.ModShortcut | key.ModShift
	command := func(label string, held key.Modifiers, name key.Name, do func()) widgets.Command {
		return widgets.Command{Label: label, Held: held, Key: name, Do: do}
	}
	redo := func() { s.doc.Redo() }
	return commands{
		open:         command("Open…", ctrl, "O", s.browseForAny),
		save:         command("Save all changes", ctrl, "S", s.saveAll),
		savePresetAs: command("Save preset as…", ctrlShift, "S", func() { s.saveAs(s.doc.File(document.Preset), func() {}) }),
		newScript:    command("New script", ctrl, "N", s.newScript),
		export:       command("Export…", ctrl, "E", s.askToExport),
		quit:         command("Quit", ctrl, "Q", s.Quit),
		undo:         command("Undo", ctrl, "Z", func() { s.doc.Undo() }),
		redo:         command("Redo", ctrlShift, "Z", redo),
		redoAlso:     command("Redo", ctrl, "Y", redo),
		filter:       command("Filter parameters", ctrl, "F", func() { s.later = s.params.FocusFilter }),
		slab:         command("Slab", 0, "1", func() { s.showBody(false) }),
		guts:         command("Guts", 0, "2", s.showGuts),
		character:    command("Character", 0, "3", func() { s.showBody(true) }),
		plot:         command("Plot", 0, "4", func() { s.showPage(plotPage) }),
		sweep:        command("Sweep", 0, "5", func() { s.showPage(sweepPage) }),
		solve:        command("Solve", 0, "6", func() { s.showPage(solvePage) }),
		compare:      command("Compare with the saved preset", ctrl, "K", s.compare),
		nextPane:     command("Edit the next pane", 0, "E", func() { s.doc.SetActive((s.doc.Active() + 1) % s.doc.PaneCount()) }),
		sidebar:      command("Show or hide the sidebar", 0, "N", func() { s.showSidebar(!s.sidebarShown()) }),
		maximize:     command("Enlarge the viewport, and back", key.ModShift, key.NameSpace, func() { s.splits.maximized = !s.splits.maximized }),
		help:         command("Shortcuts", 0, key.NameF1, s.showShortcuts),
	}
}

func (c commands) forFiles() []widgets.Command {
	return []widgets.Command{c.open, c.save, c.savePresetAs, c.newScript, c.export, c.undo, c.redo, c.quit}
}

func (c commands) forWindow() []widgets.Command {
	return []widgets.Command{
		c.slab, c.guts, c.character, c.plot, c.sweep, c.solve, c.compare, c.nextPane, c.filter, c.sidebar, c.maximize, c.help,
	}
}

func (s *Shell) obeyKeys(gtx layout.Context) {
	c := s.commands()
	s.kit.Obey(gtx, c.forFiles()...)
	s.kit.Obey(gtx, append(c.forWindow(), c.redoAlso)...)
	s.kit.Obey(gtx, s.viewport.Commands()...)
	if s.later != nil {
		s.later(gtx)
		s.later = nil
	}
}

var fieldGestures = []widgets.Shortcut{
	{Keys: "Drag", Label: "Slide; Shift is fine, Ctrl snaps"},
	{Keys: "Click, or Tab", Label: "Type a value, such as 0,2 or 2e-1 mm"},
	{Keys: "↑ ↓", Label: "Step, while typing"},
	{Keys: "Backspace", Label: "Reset the field under the pointer"},
	{Keys: "Esc", Label: "Cancel"},
}

func (s *Shell) showShortcuts() {
	c := s.commands()
	s.dialogs.ShowShortcuts(
		[]dialogs.Topic{
			{Title: "Files", Shortcuts: widgets.Shortcuts(c.forFiles()...)},
			{Title: "Window", Shortcuts: widgets.Shortcuts(c.forWindow()...)},
		},
		[]dialogs.Topic{
			{Title: "Viewport", Shortcuts: append(widgets.Shortcuts(s.viewport.Commands()...), viewport.Gestures...)},
			{Title: "Number fields", Shortcuts: fieldGestures},
		},
		[]dialogs.Topic{{Title: "Timeline", Shortcuts: s.dock.timeline.Shortcuts()}},
	)
}

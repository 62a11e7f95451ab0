package shell

import (
	"cmp"

	"gioui.org/layout"
	"gioui.org/widget"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// wideBarDp is the width from which the bar has room to repeat the File menu.
const wideBarDp = 1200

type topBar struct {
	file, compareWith widget.Clickable
	names             [2]widget.Clickable // by document.Kind
	framings, pages   widgets.Tabs
	buttons           widgets.States[string, widget.Clickable]
}

func (s *Shell) layoutTopBar(gtx layout.Context) layout.Dimensions {
	t, kit, c := &s.topBar, s.kit, s.commands()
	button := func(command widgets.Command, text string, icon []byte) widgets.ButtonStyle {
		state := t.buttons.Of(command.Label)
		if state.Clicked(gtx) {
			command.Do()
		}
		b := kit.Button(state, text).Flat().Tipped(command.Tip())
		b.Icon, b.Name = icon, command.Label
		return b
	}
	step := func(command widgets.Command, label string, icon []byte) layout.FlexChild {
		return layout.Rigid(button(command, "", icon).Tipped(command.Tip() + "\n" + label).Enabled(label != "").Layout)
	}
	file := kit.Dropdown(&t.file, "File", s.fileItems)
	file.ButtonStyle = file.Flat()
	room := s.doc.PaneCount() < document.MaxPanes
	compareWith := kit.Dropdown(&t.compareWith, "", s.compareItems).Named("Compare with", "Add a pane with another preset.")
	compareWith.ButtonStyle = compareWith.Flat().Enabled(room)
	sidebar := button(c.sidebar, "", icons.ActionChromeReaderMode)
	if !s.sidebarShown() {
		sidebar.Color = theme.Faint
	}
	children := []layout.FlexChild{widgets.Gap()}
	wide := gtx.Constraints.Max.X >= gtx.Dp(wideBarDp)
	if wide {
		children = append(children, layout.Rigid(kit.Label("Flaybench").With(theme.Strong).In(theme.Bright).Layout), widgets.Gap())
	}
	children = append(children, layout.Rigid(file.Layout), widgets.Gap(),
		layout.Rigid(kit.Caption("Preset").Layout), s.nameOf(document.Preset), widgets.Gap(),
		layout.Rigid(kit.Caption("Script").Layout), s.nameOf(document.Script), widgets.Gap())
	if wide {
		children = append(children, layout.Rigid(button(c.open, "Open", nil).Layout),
			layout.Rigid(button(c.save, "Save", nil).Layout), layout.Rigid(button(c.export, "Export", nil).Layout))
	}
	return widgets.Toolbar(gtx, theme.Window, append(children,
		step(c.undo, s.doc.UndoLabel(), icons.ContentUndo), step(c.redo, s.doc.RedoLabel(), icons.ContentRedo), widgets.Spring(),
		s.tabs(gtx, &t.framings, s.framingShown(), c.slab, c.guts, c.character), widgets.Gap(),
		s.tabs(gtx, &t.pages, int(s.dock.page), c.plot, c.sweep, c.solve), widgets.Spring(),
		layout.Rigid(button(c.compare, "Compare", icons.ContentAdd).Enabled(room).Layout), layout.Rigid(compareWith.Layout),
		layout.Rigid(sidebar.Layout), layout.Rigid(button(c.help, "", icons.ActionHelpOutline).Layout))...)
}

func (s *Shell) nameOf(kind document.Kind) layout.FlexChild {
	file := s.doc.File(kind)
	where := cmp.Or(file.Path, "It has no file yet; saving makes one.")
	if file.Dirty {
		where += "\nIt has unsaved changes."
	}
	name := s.kit.Dropdown(&s.topBar.names[kind], file.Label(), func() []widgets.MenuItem { return s.itemsFor(kind) }).
		Named(widgets.Title(kind.String()), where)
	name.Background = theme.Header
	if file.Dirty {
		name.Color = theme.Warning
	}
	return widgets.Fixed(124, name.Layout)
}

// framingShown returns the index of Slab, Guts or Character.
func (s *Shell) framingShown() int {
	switch {
	case s.viewport.FramesGuts():
		return 1
	case s.onCharacter():
		return 2
	}
	return 0
}

func (s *Shell) tabs(gtx layout.Context, state *widgets.Tabs, shown int, choices ...widgets.Command) layout.FlexChild {
	if chosen, clicked := state.Update(gtx); clicked {
		choices[chosen].Do()
	}
	tabs := s.kit.Tabs(state, shown)
	for _, choice := range choices {
		tabs.Tabs = append(tabs.Tabs, widgets.Tab{Text: choice.Label, Tip: choice.Tip()})
	}
	return layout.Rigid(tabs.Layout)
}

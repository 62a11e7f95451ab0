package widgets

import (
	"cmp"
	"slices"
	"strings"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/layout"
)

// Shortcut is a line of the sheet of shortcuts.
type Shortcut struct{ Keys, Label string }

// Command is something that a key does, and that menus and the sheet list.
type Command struct {
	Label string
	Key   key.Name
	Held  key.Modifiers
	Do    func()
}

var keyWords = map[key.Name]string{
	key.NameSpace: "Space", key.NameHome: "Home", key.NameEnd: "End", key.NameDeleteForward: "Delete",
	key.NameDeleteBackward: "Backspace", key.NameEscape: "Esc", key.NameReturn: "Enter",
}

// Keys spells the keys to press, as in "Ctrl+Shift+S".
func (c Command) Keys() string {
	if c.Key == "" {
		return ""
	}
	held := strings.ReplaceAll(c.Held.String(), "-", "+")
	return strings.TrimPrefix(held+"+"+cmp.Or(keyWords[c.Key], string(c.Key)), "+")
}

// Tip returns the label with the keys, for a tooltip.
func (c Command) Tip() string { return c.Label + "  (" + c.Keys() + ")" }

// Item returns the command as a line of a menu.
func (c Command) Item() MenuItem { return MenuItem{Label: c.Label, Detail: c.Keys(), Do: c.Do} }

// Shortcuts lists commands for the sheet.
func Shortcuts(commands ...Command) []Shortcut {
	shortcuts := make([]Shortcut, len(commands))
	for i, command := range commands {
		shortcuts[i] = Shortcut{Keys: command.Keys(), Label: command.Label}
	}
	return shortcuts
}

// editingKeys are those that a text field takes with Ctrl.
var editingKeys = []key.Name{"A", "C", "V", "X", "Y", "Z"}

// The letters on the same keys of an English and a Russian keyboard. macOS names a key by its letter.
const latinKeys, cyrillicKeys = "QWERTYUIOP[]ASDFGHJKLZXCVBNM", "ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЯЧСМИТЬ"

func (c Command) filters() []event.Filter {
	filters := []event.Filter{key.Filter{Name: c.Key, Required: c.Held}}
	if at := strings.Index(latinKeys, string(c.Key)); at >= 0 && len(c.Key) == 1 {
		filters = append(filters, key.Filter{Name: key.Name([]rune(cyrillicKeys)[at]), Required: c.Held})
	}
	return filters
}

// Obey carries out the commands whose keys were pressed. Keys that write or
// edit text are left to a text field while it has the keyboard, and none acts
// under a menu or during a drag.
func (k *Kit) Obey(gtx layout.Context, commands ...Command) {
	// Keys are listened for regardless, or Gio would drop one that closely follows a click.
	busy := k.PopupOpen() || k.PointerDown()
	for _, command := range commands {
		if k.Typing() && (!command.Held.Contain(key.ModShortcut) || slices.Contains(editingKeys, command.Key)) {
			continue
		}
		for range KeyPresses(gtx, command.filters()...) {
			if !busy {
				command.Do()
			}
		}
	}
}

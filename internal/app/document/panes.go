package document

import (
	"fmt"
	"slices"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/script"
)

// MaxPanes is the most panes that a document holds.
const MaxPanes = 4

// ErrTooManyPanes refuses a pane past [MaxPanes].
var ErrTooManyPanes = fmt.Errorf("at most %d panes can be compared", MaxPanes)

// Pane describes one pane as it is now.
type Pane struct {
	// ID stays the same while other panes come and go.
	ID int
	// Letter is "A" for the first pane, "B" for the second, and so on.
	Letter string
	Preset *presets.Preset
	// Script has absolute model and preset paths, wherever its file lies.
	Script                 *script.Script
	PresetFile, ScriptFile File
	// OwnScript is false while the pane follows the shared script.
	OwnScript bool
	// StandIn names the model of a pane in a line-up, which shows the first pane's preset and script.
	StandIn string
	// Leads names the model of the pane that a line-up follows.
	Leads string
}

// Title names the pane in a legend or a heading: "B heavy", or "B heavy · burst"
// if it has its own script.
func (p Pane) Title() string {
	if p.StandIn != "" {
		return p.Letter + " " + p.StandIn
	}
	title := p.Letter + " " + p.PresetFile.Name
	if p.Leads != "" {
		title += " on " + p.Leads
	}
	if p.OwnScript {
		title += " · " + p.ScriptFile.Name
	}
	return title
}

// Letter returns the letter of the pane at index.
func Letter(index int) string { return string(rune('A' + index)) }

// PaneCount returns the number of panes, from 1 to [MaxPanes].
func (d *Document) PaneCount() int { return d.state.count }

// Pane returns the pane at index.
func (d *Document) Pane(index int) Pane {
	pane := Pane{
		ID:         d.state.panes[index].id,
		Letter:     Letter(index),
		Preset:     d.state.file(index, Preset).preset,
		Script:     d.state.file(index, Script).script,
		PresetFile: d.describe(place{index, Preset}),
		ScriptFile: d.describe(place{index, Script}),
		OwnScript:  d.state.panes[index].hasOwnScript(),
	}
	if standIn := d.state.panes[index].standIn; standIn != nil {
		pane.Script, pane.StandIn = standIn.follow(pane.Script), fileName(standIn.Path)
	}
	if index == 0 && d.state.ownPanes() < d.state.count {
		pane.Leads = fileName(pane.Script.Target.Model)
	}
	return pane
}

// Active returns the index of the pane that edits go to.
func (d *Document) Active() int { return d.state.active }

// SetActive chooses the pane that edits go to. Those for a stand-in go to the first.
func (d *Document) SetActive(index int) {
	if index >= d.state.ownPanes() && index < d.state.count {
		index = 0
	}
	if index != d.state.active && index >= 0 && index < d.state.count {
		d.state.active = index
		d.changed()
	}
}

// Ticks returns the length of the longest script on show.
func (d *Document) Ticks() int {
	ticks := 0
	for i := range d.state.count {
		ticks = max(ticks, d.state.file(i, Script).script.Ticks)
	}
	return ticks
}

// Compare adds a pane that shows the active preset as it was last saved.
// The active pane stays active.
func (d *Document) Compare() error {
	from := d.state.file(d.state.active, Preset).origin
	saved := &origin{name: from.name, builtin: from.builtin, saved: from.saved}
	if saved.builtin == "" {
		saved.name += " (saved)"
	}
	return d.addPane(file{origin: saved, content: saved.saved})
}

// CompareWith adds a pane that shows a preset file or a built-in preset.
func (d *Document) CompareWith(pathOrName string) error {
	preset, err := load(Preset, pathOrName)
	if err != nil {
		return err
	}
	return d.addPane(preset)
}

func (d *Document) addPane(preset file) error {
	if d.state.count == MaxPanes {
		return ErrTooManyPanes
	}
	next := d.state
	next.count = len(slices.Insert(next.panes[:next.count], next.ownPanes(), d.newPane(preset)))
	d.commit("Compare", next)
	return nil
}

// ClosePane removes a pane, unless it is the only one. Undo brings it back;
// [Document.UnsavedIn] tells what would otherwise go with it. A line-up ends with the first pane.
func (d *Document) ClosePane(index int) {
	if d.state.count == 1 {
		return
	}
	next := d.state
	if index == 0 {
		next.endLineUp()
	}
	if next.count > 1 {
		next.count = len(slices.Delete(next.panes[:next.count], index, index+1))
	}
	if next.active > index || next.active == next.ownPanes() {
		next.active--
	}
	next.keepScriptShared()
	d.commit("Close pane "+Letter(index), next)
}

// SetOwnScript gives a pane a copy of the shared script, to edit or replace by
// itself, or makes it follow the shared script again. The last pane that
// follows the shared script already has it to itself.
func (d *Document) SetOwnScript(index int, own bool) {
	next := d.state
	p := &next.panes[index]
	switch {
	case p.standIn != nil || own == p.hasOwnScript() || own && next.followers() == 1:
		return
	case own:
		from := next.shared.origin
		copied := &origin{name: from.name, builtin: from.builtin, saved: from.saved}
		if copied.builtin == "" {
			copied.name += " (copy)"
		}
		p.script = file{origin: copied, content: next.shared.content}
		d.commit("Give pane "+Letter(index)+" its own script", next)
	default:
		p.script = file{}
		d.commit("Share the script with pane "+Letter(index), next)
	}
}

// followers counts the panes that show the shared script.
func (s *state) followers() int {
	count := 0
	for _, p := range s.panes[:s.ownPanes()] {
		if !p.hasOwnScript() {
			count++
		}
	}
	return count
}

// keepScriptShared makes sure that the shared script is on show, so that no
// edits can hide in it.
func (s *state) keepScriptShared() {
	if s.followers() == 0 {
		s.shared, s.panes[0].script = s.panes[0].script, file{}
	}
}

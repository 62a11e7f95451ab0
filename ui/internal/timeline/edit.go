package timeline

import (
	"slices"
	"strconv"
	"strings"

	"github.com/flaybench/flaybench/internal/app/retarget"
	"github.com/flaybench/flaybench/internal/base/keytable"
	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// copyGapTicks sets a copy apart from its original when the playhead would put it on top.
const copyGapTicks = 10

// edit changes the active script, and selects the events that change returns.
func (p *Panel) edit(label string, change func(*script.Script) (selected []int)) error {
	var selected []int
	err := p.doc.EditScript(label, func(s *script.Script) { selected = change(s) })
	if err != nil {
		return err
	}
	p.selected.follow(p.doc.Script())
	p.selected.indices = selected
	return nil
}

// shift moves or copies some events by so many ticks, as far as tick 0 allows,
// and lengthens the script if need be. They may be of an earlier version.
func (p *Panel) shift(label string, from selection, ticks int, copied bool) error {
	if from.empty() {
		return nil
	}
	first, last := from.ticks()
	ticks = min(max(ticks, -first), script.MaxTicks-1-last)
	return p.edit(label+" "+from.noun(), func(s *script.Script) (selected []int) {
		if ticks == 0 && !copied { // so that the order within a tick stays
			s.Events = from.script.Events
			return from.indices
		}
		s.Events, selected = from.shifted(ticks, copied)
		s.Ticks = max(s.Ticks, last+ticks+1)
		return selected
	})
}

func (p *Panel) nudge(ticks int) {
	p.kit.Complain(p.shift("Move", p.selected.selection, ticks, false))
}

func (p *Panel) moveToPlayhead() {
	first, _ := p.selected.ticks()
	p.nudge(p.clock.Tick() - first)
}

func (p *Panel) duplicate() {
	first, last := p.selected.ticks()
	ticks := p.clock.Tick() - first
	if ticks == 0 || ticks == 1 {
		ticks = last - first + copyGapTicks
	}
	p.kit.Complain(p.shift("Duplicate", p.selected.selection, ticks, true))
}

func (p *Panel) remove() {
	kept := p.selected.where(func(i int, _ *script.Event) bool { return !p.selected.has(i) })
	p.kit.Complain(p.edit("Delete "+p.selected.noun(), func(s *script.Script) []int {
		s.Events = kept.events()
		return nil
	}))
}

// alter changes each selected event, and makes sure that the result is on show.
func (p *Panel) alter(what string, change func(*script.Event)) error {
	if first, _ := p.selected.ticks(); p.clock.Tick() <= first {
		p.clock.Seek(first + 1)
	}
	return p.edit("Change "+strings.ToLower(what), func(s *script.Script) []int {
		for _, index := range p.selected.indices {
			event := &s.Events[index]
			clip := event.Clip
			change(event)
			if event.Clip != clip {
				event.Loop = retarget.SuitClip(&s.Target, p.session.Result(p.doc.Active()).Model, event.Clip)
			}
		}
		return p.selected.indices
	})
}

// add records a new event at a tick, and selects it.
func (p *Panel) add(tick int, event script.Event) {
	p.seek(tick)
	if err := p.session.Record(p.doc.Active(), event); err != nil {
		p.kit.Complain(err)
		return
	}
	p.selected.follow(p.doc.Script())
	there := p.selected.where(func(_ int, e *script.Event) bool { return e.Tick == tick }).indices
	p.selected.indices = there[len(there)-1:]
}

// addItems offers an event of each type that the target takes.
func (p *Panel) addItems(tick int) []widgets.MenuItem {
	items := []widgets.MenuItem{{Label: "Add at tick " + strconv.Itoa(tick)}}
	onModel := p.doc.Script().Target.Model != ""
	for _, t := range tables.EventTypes() {
		items = append(items, widgets.MenuItem{
			Label:    title(t),
			Disabled: tables.Event(t).Only.Refusal(onModel) != "",
			Do:       func() { p.add(tick, p.example(t)) },
		})
	}
	return items
}

// example returns a new event, which names the first thing on offer where it must name one.
func (p *Panel) example(t script.Type) script.Event {
	event := tables.Event(t).Example
	event.Type = t
	for _, key := range keytable.Counting(tables.Event(t).Keys, &event) {
		name, isName := key.Value(&event).(*string)
		if !isName || !key.Required {
			continue
		}
		offered := p.namesFor(key)
		if len(offered) > 0 && !slices.Contains(offered, *name) {
			*name = offered[0]
		}
	}
	return event
}

func noun(t script.Type) string { return strings.ReplaceAll(t.String(), "_", " ") }

func title(t script.Type) string { return strings.ToUpper(noun(t)[:1]) + noun(t)[1:] }

// noun names what is selected: "hit" or "3 events".
func (s selection) noun() string {
	if len(s.indices) == 1 {
		return noun(s.script.Events[s.indices[0]].Type)
	}
	return strconv.Itoa(len(s.indices)) + " events"
}

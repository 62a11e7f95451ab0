package timeline

import (
	"gioui.org/io/key"

	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

const strideTicks = 10

// commands are what the panel's keys do. Those with a name have a button or a menu item too.
type commands struct {
	play, start, end, back, forward, previous, next widgets.Command
	loop, loopFrom, loopTo, loopAll, parting        widgets.Command
	duplicate, remove, toPlayhead, selectAll        widgets.Command
	others                                          []widgets.Command
}

func (c *commands) all() []widgets.Command {
	return append([]widgets.Command{
		c.play, c.start, c.end, c.back, c.forward, c.previous, c.next, c.parting,
		c.loop, c.loopFrom, c.loopTo, c.loopAll, c.selectAll, c.duplicate, c.remove, c.toPlayhead,
	}, c.others...)
}

var gestures = []widgets.Shortcut{
	{Keys: "Shift+drag the ruler", Label: "Set the loop range"},
	{Keys: "Shift+click an event", Label: "Add it to the selection"},
	{Keys: "Ctrl+drag an event", Label: "Move in steps of ten ticks"},
	{Keys: "Wheel, middle drag", Label: "Zoom and pan in time"},
}

func (p *Panel) newCommands() commands {
	clock := p.clock
	command := func(label string, held key.Modifiers, name key.Name, do func()) widgets.Command {
		return widgets.Command{Label: label, Held: held, Key: name, Do: do}
	}
	return commands{
		play:     command("Play or pause", 0, key.NameSpace, clock.Toggle),
		start:    command("Restart", 0, key.NameHome, clock.Restart),
		end:      command("Go to the end", 0, key.NameEnd, func() { p.seek(clock.Length()) }),
		back:     command("Back a tick", 0, key.NameLeftArrow, func() { clock.Step(-1) }),
		forward:  command("Forward a tick", 0, key.NameRightArrow, func() { clock.Step(1) }),
		previous: command("Previous event", 0, key.NameDownArrow, func() { p.jump(-1) }),
		next:     command("Next event", 0, key.NameUpArrow, func() { p.jump(1) }),
		parting:  command("Go to where the runs part", key.ModShift, "P", p.goToParting),

		loop:     command("Loop", 0, "L", func() { clock.SetLooping(!clock.Looping()) }),
		loopFrom: command("Loop from the playhead", 0, "I", func() { p.loopFrom(clock.Tick()) }),
		loopTo:   command("Loop up to the playhead", 0, "O", func() { p.loopTo(clock.Tick()) }),
		loopAll:  command("Loop the whole script", key.ModShift, "L", func() { clock.SetRange(0, 0) }),

		selectAll:  command("Select all events", key.ModShortcut, "A", p.selectAll),
		duplicate:  command("Duplicate at the playhead", key.ModShift, "D", p.duplicate),
		remove:     command("Delete events", 0, key.NameDeleteForward, p.remove),
		toPlayhead: command("Move to the playhead", 0, "M", p.moveToPlayhead),
		others: []widgets.Command{
			command("Move events a tick earlier", key.ModAlt, key.NameLeftArrow, func() { p.nudge(-1) }),
			command("Move events a tick later", key.ModAlt, key.NameRightArrow, func() { p.nudge(1) }),
			command("Back ten ticks", key.ModShift, key.NameLeftArrow, func() { clock.Step(-strideTicks) }),
			command("Forward ten ticks", key.ModShift, key.NameRightArrow, func() { clock.Step(strideTicks) }),
			command("Half the speed", 0, "[", func() { clock.SetSpeed(clock.Speed() / 2) }),
			command("Double the speed", 0, "]", func() { clock.SetSpeed(clock.Speed() * 2) }),
		},
	}
}

func (p *Panel) selectAll() {
	p.selected.selection = p.selected.where(func(int, *script.Event) bool { return true })
}

// jump selects the events of the next or previous tick that has any, and shows
// their result. A pull on the guts, which is a grab on every tick, is one stop.
func (p *Panel) jump(direction int) {
	events := p.selected.script.Events
	nearest := -1
	for i, event := range events {
		ahead := (event.Tick + 1 - p.clock.Tick()) * direction
		if ahead > 0 && !continuesPull(events, i) && (nearest < 0 || (event.Tick-nearest)*direction < 0) {
			nearest = event.Tick
		}
	}
	p.selected.selection = p.selected.where(func(_ int, e *script.Event) bool { return e.Tick == nearest })
	if nearest < 0 && direction > 0 {
		nearest = p.clock.Length()
	}
	p.seek(nearest + 1)
}

func continuesPull(events []script.Event, i int) bool {
	return i > 0 && events[i].Type == script.Grab && events[i-1].Type == script.Grab
}

func (p *Panel) goToParting() {
	if tick, found := p.session.Divergence(); found {
		p.seek(tick + 1)
	}
}

func (p *Panel) loopFrom(tick int) {
	to := p.clock.Range().To
	if to <= tick {
		to = p.clock.Length()
	}
	p.setLoop(tick, to)
}

func (p *Panel) loopTo(tick int) {
	from := p.clock.Range().From
	if from >= tick {
		from = 0
	}
	p.setLoop(from, tick)
}

func (p *Panel) setLoop(from, to int) {
	p.clock.SetRange(from, to)
	p.clock.SetLooping(true)
}

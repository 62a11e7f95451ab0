package timeline

import (
	"fmt"
	"strconv"

	"gioui.org/layout"
	"gioui.org/widget"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/flaybench/flaybench/internal/app/session"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/edits"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// A drag on the length covers half a minute.
const usualMaxTicks = 1800

type transport struct {
	buttons          widgets.States[string, widget.Clickable]
	speed, loop, add widget.Clickable
	tick, length     widgets.Number
}

// button returns the button of a command, which it carries out if it was clicked.
func (p *Panel) button(gtx layout.Context, icon []byte, command widgets.Command) widgets.ButtonStyle {
	state := p.transport.buttons.Of(command.Label)
	for state.Clicked(gtx) {
		command.Do()
	}
	button := p.kit.IconButton(state, icon, command.Tip())
	button.Name = command.Label
	return button
}

func (p *Panel) layoutTransport(gtx layout.Context) layout.Dimensions {
	c, t := &p.commands, &p.transport
	play := p.button(gtx, icons.AVPlayArrow, c.play)
	if p.clock.Playing() {
		play.Icon = icons.AVPause
	}
	var buttons []layout.FlexChild
	for _, button := range []widgets.ButtonStyle{
		p.button(gtx, icons.AVSkipPrevious, c.start), p.button(gtx, icons.AVFastRewind, c.previous),
		p.button(gtx, icons.NavigationChevronLeft, c.back), play, p.button(gtx, icons.NavigationChevronRight, c.forward),
		p.button(gtx, icons.AVFastForward, c.next), p.button(gtx, icons.AVSkipNext, c.end),
	} {
		buttons = append(buttons, layout.Rigid(widgets.Wide(theme.Row+theme.Tiny, button.Layout)))
	}
	loop := p.button(gtx, icons.AVRepeat, c.loop).Lit(p.clock.Looping())
	return widgets.Toolbar(gtx, theme.Panel,
		layout.Rigid(func(gtx layout.Context) layout.Dimensions {
			return widgets.Box(gtx, theme.Header, layout.Inset{}, func(gtx layout.Context) layout.Dimensions {
				return layout.Flex{}.Layout(gtx, buttons...)
			})
		}),
		widgets.Fixed(92, p.layoutPlayhead),
		widgets.Fixed(52, p.kit.Label(seconds(p.clock.Tick())).In(theme.Dim).Layout),
		layout.Rigid(loop.Layout),
		layout.Rigid(p.kit.Dropdown(&t.loop, p.rangeLabel(), p.rangeItems).
			Named("Loop range", "Or hold Shift and drag along the ruler.").Layout),
		layout.Rigid(p.kit.Dropdown(&t.speed, speedLabel(p.clock.Speed()), p.speedItems).
			Named("Speed", "Of playback only: results stay the same.").Layout),
		widgets.Gap(),
		layout.Flexed(1, p.layoutParting),
		layout.Rigid(p.kit.Dropdown(&t.add, "Add", func() []widgets.MenuItem { return p.addItems(p.clock.Tick()) }).
			Named("Add event", "At the playhead. A click in the viewport adds one too.").Layout),
		widgets.Fixed(132, p.layoutLength))
}

func seconds(ticks int) string {
	return fmt.Sprintf("%.2f s", float64(ticks)/sim.TicksPerSecond)
}

func (p *Panel) layoutPlayhead(gtx layout.Context) layout.Dimensions {
	ticks := widgets.Quantity{Max: float64(p.clock.Length()), Integer: true}
	if tick, edit := p.transport.tick.Update(gtx, ticks, float64(p.clock.Tick())); edit != widgets.Unchanged {
		p.seek(int(tick))
	}
	field := p.kit.Number(&p.transport.tick, "Tick", ticks, float64(p.clock.Tick()))
	field.Name, field.Tip, field.NoBar = "Playhead", "Playhead\nThe viewport shows the state after this many ticks of 1/60 s.", true
	return field.Layout(gtx)
}

func (p *Panel) layoutLength(gtx layout.Context) layout.Dimensions {
	least := float64(shortest(p.doc.Script()))
	ticks := widgets.Quantity{
		Unit: "ticks", Min: least, Max: script.MaxTicks, Integer: true,
		SliderMin: least, SliderMax: min(least+usualMaxTicks, script.MaxTicks),
	}
	length, edit := p.transport.length.Update(gtx, ticks, float64(p.doc.Script().Ticks))
	edits.Apply(p.kit, p.doc, edit, func() error {
		return p.edit("Change length", func(s *script.Script) []int {
			s.Ticks = int(length)
			return p.selected.indices
		})
	})
	field := p.kit.Number(&p.transport.length, "Length", ticks, length)
	field.Tip, field.NoBar = "Length of the script, now "+seconds(int(length))+"\nIt cannot end before its last event or expectation.", true
	return field.Layout(gtx)
}

// shortest returns the least length that holds a script's events and expectations.
func shortest(s *script.Script) int {
	ticks := 1
	for i := range s.Events {
		ticks = max(ticks, s.Events[i].Tick+1)
	}
	for _, expectation := range s.Expectations {
		ticks = max(ticks, expectation.Tick)
	}
	return ticks
}

// layoutParting says whether and where the panes differ.
func (p *Panel) layoutParting(gtx layout.Context) layout.Dimensions {
	width := gtx.Constraints.Min.X
	gtx.Constraints.Min.X = 0
	var dims layout.Dimensions
	if tick, found := p.session.Divergence(); found {
		button := p.button(gtx, icons.CommunicationCallSplit, p.commands.parting)
		button.Text, button.Color = "Runs part on tick "+strconv.Itoa(tick), partingColor
		dims = button.Layout(gtx)
	} else if p.doc.PresetCount() > 1 && p.session.Recorded() {
		dims = p.kit.Caption("The runs never part").Layout(gtx)
	}
	dims.Size.X = width
	return dims
}

func (p *Panel) rangeLabel() string {
	if r := p.clock.Range(); p.clock.HasRange() {
		return fmt.Sprintf("%d to %d", r.From, r.To)
	}
	return "All"
}

func (p *Panel) rangeItems() []widgets.MenuItem {
	c := &p.commands
	first, last := p.selected.ticks()
	return []widgets.MenuItem{
		c.loopFrom.Item(), c.loopTo.Item(),
		{Label: "Loop the selected events", Disabled: p.selected.empty(), Do: func() { p.setLoop(first, last+sim.TicksPerSecond/2) }},
		{}, c.loopAll.Item(),
	}
}

func speedLabel(speed float64) string {
	if speed < 1 {
		return fmt.Sprintf("1/%.0f×", 1/speed)
	}
	return fmt.Sprintf("%.0f×", speed)
}

func (p *Panel) speedItems() (items []widgets.MenuItem) {
	for speed := session.MinSpeed; speed <= session.MaxSpeed; speed *= 2 {
		items = append(items, widgets.MenuItem{
			Label: speedLabel(speed), Checked: speed == p.clock.Speed(), Do: func() { p.clock.SetSpeed(speed) },
		})
	}
	return items
}

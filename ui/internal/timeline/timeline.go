// Package timeline is the panel under the viewport: the transport, the active
// script's events with the marks of each pane, and an editor for events.
package timeline

import (
	"slices"

	"gioui.org/io/key"
	"gioui.org/layout"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/app/session"
	"github.com/flaybench/flaybench/internal/report/chart"
	"github.com/flaybench/flaybench/ui/internal/plot"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// Panel is the timeline of one window.
type Panel struct {
	kit     *widgets.Kit
	session *session.Session
	doc     *document.Document
	clock   *session.Clock
	view    *plot.View

	commands  commands
	selected  selections
	transport transport
	track     track
	editor    editor
	lastTick  int
}

// New returns a timeline that shows the same stretch of time as a plot's view.
func New(kit *widgets.Kit, s *session.Session, view *plot.View) *Panel {
	p := &Panel{kit: kit, session: s, doc: s.Document(), clock: &s.Clock, view: view}
	p.commands = p.newCommands()
	return p
}

// Shortcuts lists the panel's keys and gestures.
func (p *Panel) Shortcuts() []widgets.Shortcut {
	return slices.Concat(widgets.Shortcuts(p.commands.all()...), gestures)
}

// Layout handles the panel's input, its keys included, and draws it across the
// available width at the height that it needs.
func (p *Panel) Layout(gtx layout.Context) layout.Dimensions {
	revision, tick := p.doc.Revision(), p.clock.Tick()
	p.selected.follow(p.doc.Script())
	p.kit.Obey(gtx, p.commands.all()...)

	ruler := p.view.Ruler(gtx, chart.Scale{Axis: chart.Time, Span: chart.Span{Max: float64(p.doc.Ticks())}})
	p.updateTrack(gtx, &ruler)
	if now := p.clock.Tick(); now != p.lastTick {
		// A view that was turned away from the playhead on purpose stays where it is.
		if ruler.Shows(float64(p.lastTick)) || !p.clock.Playing() {
			ruler.Reveal(float64(now))
		}
		p.lastTick = now
	}

	gtx.Constraints.Min.X, gtx.Constraints.Min.Y = gtx.Constraints.Max.X, 0
	dims := widgets.Box(gtx, theme.Panel, layout.Inset{}, func(gtx layout.Context) layout.Dimensions {
		return widgets.Column(gtx, 0, p.layoutTransport,
			func(gtx layout.Context) layout.Dimensions { return p.layoutTrack(gtx, &ruler) },
			p.layoutEditor)
	})
	// A Mac's "delete" key is Backspace. It comes last here, since a field under the pointer takes it first.
	p.kit.Obey(gtx, widgets.Command{Key: key.NameDeleteBackward, Do: p.remove})
	if revision != p.doc.Revision() || tick != p.clock.Tick() {
		widgets.Redraw(gtx) // for what was drawn before the change
	}
	return dims
}

// seek pauses at a playhead.
func (p *Panel) seek(tick int) {
	p.clock.Pause()
	p.clock.Seek(tick)
}

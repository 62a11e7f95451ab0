package plot

import (
	"slices"

	"gioui.org/layout"
	"gioui.org/widget"

	"github.com/flaybench/flaybench/internal/app/session"
	"github.com/flaybench/flaybench/internal/base/subject"
	"github.com/flaybench/flaybench/internal/report/chart"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

var quantityHelp = [...]string{
	chart.Area:      "The wounded surface that shows each layer. Intact skin is left out.",
	chart.Depth:     "How deep the deepest wound is.",
	chart.Wounded:   "All the wounded surface, whichever layer it shows.",
	chart.LinksTorn: "How many links of the mesentery have torn.",
	chart.Strain:    "How far the most stretched whole link is past its length: 0.5 is half as long again.",
	chart.BloodShed: "All the blood that has left the wounds, and how much of it is on the ground.",
	chart.PoolArea:  "The area of all pools. Single stains are left out.",
}

// Panel plots the panes of a session against time.
type Panel struct {
	kit     *widgets.Kit
	session *session.Session
	graph   *Graph

	menu, zoneMenu widget.Clickable
	// zone is one of those that the runs wound, or "" for the whole body.
	zone  string
	zones []string
	// quantity is the artist's choice. It gives way when the script changes from wounds to guts or back.
	quantity, suited chart.Quantity
	runs             []chart.Run
	chart            *chart.Chart
	empty            string // says why all lines are flat
}

// New returns a plot of each layer's exposed area.
func New(kit *widgets.Kit, s *session.Session, save SaveDialog) *Panel {
	return &Panel{kit: kit, session: s, graph: NewGraph(kit, save)}
}

// View returns the stretch of time on show, for the timeline to share.
func (p *Panel) View() *View { return &p.graph.View }

// Favour turns to a quantity of the guts, the blood or the wounds, unless one is on show.
func (p *Panel) Favour(topic subject.Topic) {
	switch guts, blood := topic == subject.OfGuts, topic == subject.OfBleeding; {
	case guts == p.quantity.OfGuts() && blood == p.quantity.OfBlood():
	case guts:
		p.show(chart.LinksTorn)
	case blood:
		p.show(chart.BloodShed)
	default:
		p.show(p.suited)
	}
}

// Layout handles the panel's input, and draws it over all the available space.
func (p *Panel) Layout(gtx layout.Context) layout.Dimensions {
	doc, clock := p.session.Document(), &p.session.Clock
	runs, working := make([]chart.Run, doc.PaneCount()), false
	for i := range runs {
		pane, result := doc.Pane(i), p.session.Result(i)
		runs[i] = (chart.Run{Letter: pane.Letter, Title: pane.Title()})
		if result.Err == nil {
			runs[i].Recording = result.Recording
			working = working || result.Stale && result.Progress.Label != ""
		}
	}
	if !slices.Equal(runs, p.runs) {
		p.runs = runs
		if suited := chart.Suited(runs); suited != p.suited {
			p.suited, p.quantity = suited, suited
		}
		p.show(p.quantity)
	}
	note := p.empty
	if working {
		note = "Updating…"
	}
	return p.graph.Layout(gtx, Content{
		Chart: p.chart, Extent: chart.Span{Max: float64(doc.Ticks())},
		Cursor: float64(clock.Tick()), HasCursor: true,
		Heading: p.layoutHeading, Note: note,
		FileName: doc.Pane(doc.Active()).ScriptFile.Name + "-" + p.quantity.String(),
		Pick: func(tick float64) {
			clock.Pause()
			clock.Seek(int(tick))
		},
	})
}

func (p *Panel) show(quantity chart.Quantity) {
	p.quantity, p.chart, p.empty = quantity, chart.OfRuns(quantity, p.runsInZone()), ""
	for _, run := range p.runs {
		switch r := run.Recording; {
		case r == nil:
		case quantity.OfGuts() && !chart.HasGuts(r):
			p.empty = "No guts are spilled in this script"
		case quantity.OfBlood() && !r.Scene.Preset.Blood.Flow:
			p.empty = "Turn on Flowing blood, under Bleeding"
		case !quantity.OfGuts() && r.At(len(r.Samples)).WoundedMM2 == 0:
			p.empty = whyUnwounded(r)
		default:
			p.empty = ""
			return
		}
	}
}

func whyUnwounded(r *replay.Recording) string {
	if len(r.Pieces) > 0 {
		return "Only wounds are plotted, and a cut leaves none"
	}
	for _, hit := range slices.Backward(r.Hits) {
		if hit.Landed && hit.Kind != mesh.Flesh {
			return "No blow has reached flesh: the " + hit.Kind.String() + " stopped it"
		}
	}
	return "No wounds yet: click the body in the viewport"
}

// runsInZone also notes which zones there are to choose from.
func (p *Panel) runsInZone() []chart.Run {
	runs := slices.Clone(p.runs)
	p.zones = nil
	for i, run := range runs {
		if run.Recording == nil {
			continue
		}
		runs[i].Recording = run.Recording.InZone(p.zone)
		for _, zone := range run.Recording.Zones() {
			if !slices.Contains(p.zones, zone) {
				p.zones = append(p.zones, zone)
			}
		}
	}
	return runs
}

func (p *Panel) layoutHeading(gtx layout.Context) layout.Dimensions {
	if p.quantity.OfGuts() || p.quantity.OfBlood() || len(p.zones) < 2 && p.zone == "" {
		return p.layoutQuantity(gtx)
	}
	zone := p.kit.ZoneMenu(&p.zoneMenu, &p.zone, p.zones, func() { p.show(p.quantity) })
	return widgets.Row(gtx, layout.Rigid(p.layoutQuantity), layout.Rigid(zone.Layout))
}

func (p *Panel) layoutQuantity(gtx layout.Context) layout.Dimensions {
	return p.kit.Dropdown(&p.menu, p.chart.Y.Title(), func() []widgets.MenuItem {
		titles := make([]string, len(chart.QuantityNames))
		for i := range titles {
			titles[i] = chart.Quantity(i).Axis().Title()
		}
		return widgets.Choices(titles, int(p.quantity), func(index int) { p.show(chart.Quantity(index)) })
	}).Named("What to plot", quantityHelp[p.quantity]).Layout(gtx)
}

package tune

import (
	"context"
	"math"
	"slices"

	"gioui.org/layout"
	"gioui.org/widget"
	"github.com/dustin/go-humanize/english"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/report/chart"
	"github.com/flaybench/flaybench/internal/report/tune"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/edits"
	"github.com/flaybench/flaybench/ui/internal/plot"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// relation is how an outcome should stand to the goal's figure.
type relation int

const (
	equal relation = iota
	atLeast
	atMost
	never
)

// goalForm chooses an outcome.
type goalForm struct {
	measure  script.Measure
	relation relation
	figure   field
	// offered is the figure that the form last put in. Until the artist changes it, it suits the script.
	offered float64
	// settled is set once the artist has chosen the measure. Until then it suits the parameter.
	settled                   bool
	measureMenu, relationMenu widget.Clickable
}

// usual returns a figure to start from, and the most that a drag reaches.
func usual(measure script.Measure) (figure, most float64) {
	switch measure {
	case script.BoneHit:
		return 5, 30
	case script.SeverHit:
		return 3, 30
	case script.BoneTick, script.FirstTearTick:
		return 120, 600
	case script.LinksTornPercent:
		return 50, 100
	}
	return 10, 100
}

func (g *goalForm) set(measure script.Measure) {
	g.measure, g.figure.value = measure, g.offered
	if g.relation == never {
		g.relation = equal
	}
}

// offer puts in the usual figure, or the most that a script's hits can give.
func (g *goalForm) offer(s *script.Script) {
	if g.figure.value != g.offered {
		return
	}
	g.offered, _ = usual(g.measure)
	if hits := tune.HitsIn(s); hits > 0 && tune.CountsHits(g.measure) {
		g.offered = min(g.offered, float64(hits))
	}
	g.figure.value = g.offered
}

func (g *goalForm) goal() script.Expectation {
	figure, infinity := float32(g.figure.value), float32(math.Inf(1))
	switch g.relation {
	case atLeast:
		return script.Expectation{Measure: g.measure, Min: figure, Max: infinity}
	case atMost:
		return script.Expectation{Measure: g.measure, Max: figure}
	case never:
		figure = infinity
	}
	return tune.About(g.measure, figure)
}

func (g *goalForm) controls(kit *widgets.Kit) []layout.Widget {
	relations := []string{equal: "exactly", atLeast: "at least", atMost: "at most"}
	if g.measure.Unit() != "" {
		relations[equal] = "about"
	}
	if tune.CanBeNever(g.measure) {
		relations = append(relations, "never")
	}
	controls := []layout.Widget{
		kit.Caption("for").Layout,
		measureMenu(kit, &g.measureMenu, g.measure, func(measure script.Measure) {
			g.set(measure)
			g.settled = true
		}).Named("Outcome", "What the value should bring about.").Layout,
		kit.Dropdown(&g.relationMenu, relations[g.relation], func() []widgets.MenuItem {
			return widgets.Choices(relations, int(g.relation), func(index int) { g.relation = relation(index) })
		}).Named("Relation", "“About” is within 5%.").Layout,
	}
	if g.relation == never {
		return controls
	}
	_, most := usual(g.measure)
	q := widgets.Quantity{Unit: g.measure.Unit(), Max: 1e6, SliderMax: most, Integer: g.measure.Unit() == ""}
	return append(controls, g.figure.widget(kit, "", "Goal", q, 76))
}

type solvePage struct {
	host
	dial   dialForm
	goal   goalForm
	moment momentForm
	job    job[tune.Solution]
	// zone counts only while there is a menu for it.
	zone     string
	zoneMenu widget.Clickable

	graph *plot.Graph
	// solution is nil before the first job, and chart is its plot.
	solution     *tune.Solution
	chart        *chart.Chart
	list         widget.List
	adopter, pin widget.Clickable
}

func newSolvePage(h host) *solvePage {
	return &solvePage{host: h, dial: dialForm{name: "Parameter", outcomesOnly: true}, graph: plot.NewGraph(h.kit, h.save)}
}

func (p *solvePage) layout(gtx layout.Context) layout.Dimensions {
	p.dial.suggest(p.doc.Preset(), p.doc.Script())
	if suited := p.suitedMeasure(); !p.goal.settled && suited != p.goal.measure {
		p.goal.set(suited)
	}
	p.goal.offer(p.doc.Script())
	if latest := p.job.latest.Load(); latest != p.solution {
		p.solution, p.chart = latest, latest.Chart()
	}
	form := []layout.Widget{
		group(p.dial.controls(p.host, "Find")...), group(p.goalControls()...), group(p.moment.controls(p.host)...),
		p.job.control(p.host, "Solve", p.start),
	}
	if p.solution == nil {
		return p.layoutEmptyPage(gtx, form, "Solve finds the values of one parameter that give an outcome, "+
			"such as bone on the fifth hit, and offers the one in the middle.")
	}
	return p.layoutPage(gtx, form, 0.4, p.layoutVerdict, p.layoutGraph)
}

// suitedMeasure is the one that the parameter bears on. Where parts can come off, that is what a blade is tuned for.
func (p *solvePage) suitedMeasure() script.Measure {
	preset, parameter := p.doc.Preset(), p.dial.parameter
	if preset.Sever.MaxPieces > 0 && p.doc.Script().Target.Model != "" && parameter.Key == "weapons."+parameter.Owner+".depth_mm" {
		if weapon, _ := preset.Weapon(parameter.Owner); weapon.Shape == flay.Slash {
			return script.SeverHit
		}
	}
	return tune.Telling(parameter)
}

func (p *solvePage) hasZones() bool {
	return p.goal.measure.OfWounds() && p.doc.Preset().Anatomy.Fitted && p.doc.Script().Target.Model != ""
}

func (p *solvePage) goalControls() []layout.Widget {
	controls := p.goal.controls(p.kit)
	if !p.hasZones() {
		return controls
	}
	return append(controls, p.kit.Caption("in").Layout, p.kit.ZoneMenu(&p.zoneMenu, &p.zone, p.doc.Preset().ZoneNames(), nil).Layout)
}

func (p *solvePage) start(layout.Context) error {
	scene, err := p.scene()
	if err != nil {
		return err
	}
	problem := tune.Problem{Scene: scene, Dial: p.dial.dial(tune.ScanCount), Goal: p.goal.goal(), Seeds: tune.DefaultSeeds}
	problem.Goal.Tick = p.moment.tick(scene.Script)
	if p.hasZones() {
		problem.Goal.Zone = p.zone
	}
	if err := problem.Check(); err != nil {
		return err
	}
	p.dial.settled = true
	p.graph.View.Reset()
	label := "Solving for " + labelOf(p.dial.parameter)
	p.job.start(p.host, label, tune.Solution{Problem: problem}, func(ctx context.Context, deliver func(tune.Solution, float32)) error {
		solution, err := problem.Solve(ctx, func(sofar tune.Solution) { deliver(sofar, sofar.Progress) })
		deliver(solution, solution.Progress)
		return err
	})
	return nil
}

func (p *solvePage) layoutVerdict(gtx layout.Context) layout.Dimensions {
	s := p.solution
	rows := []layout.Widget{p.kit.Paragraph(s.Goal.String()).In(theme.Dim).Layout}
	switch tried := english.Plural(len(s.Trials), "value", ""); {
	case s.Progress == 1:
		rows = append(rows, p.verdict(gtx)...)
	case p.job.running() && s.Found():
		rows = append(rows, p.kit.Paragraph("Replaying "+s.Setting().String()+" under other seeds…").Layout)
	case p.job.running():
		rows = append(rows, p.kit.Paragraph("Searching: "+tried+" tried…").Layout)
	default:
		rows = append(rows, p.kit.Paragraph("Stopped after "+tried+".").Layout)
	}
	widgets.List(gtx, &p.list, len(rows), func(gtx layout.Context, i int) layout.Dimensions {
		return layout.UniformInset(theme.Small).Layout(gtx, rows[i])
	})
	return layout.Dimensions{Size: gtx.Constraints.Max}
}

func (p *solvePage) verdict(gtx layout.Context) (rows []layout.Widget) {
	s, ink := p.solution, theme.Warning
	if s.Found() {
		ink = theme.Good
	}
	lines := s.Verdict()
	rows = append(rows, p.kit.Paragraph(lines[0]).With(theme.Strong).In(ink).Layout)
	for _, line := range lines[1:] {
		rows = append(rows, p.kit.Paragraph(line).Layout)
	}
	if s.Level() && !s.Found() {
		return rows
	}

	if p.adopter.Clicked(gtx) {
		p.adopt(s.Setting())
	}
	if p.pin.Clicked(gtx) {
		p.kit.Complain(edits.Pin(p.doc, s.Expectation()))
	}
	adopt := p.kit.Button(&p.adopter, "Adopt "+tune.Format(s.Dial.Parameter, s.Best.Value)).Lit(s.Found())
	adopt.Name = "Adopt"
	if p.has(s.Setting()) {
		adopt = p.kit.Button(&p.adopter, "Adopted").Enabled(false)
	}
	pin := p.kit.Button(&p.pin, "Keep as an expectation").Enabled(!slices.Contains(p.doc.Script().Expectations, s.Expectation())).
		Tipped("Keep as an expectation\nAdds the goal to the script, so that later changes are checked against it.")
	// Under the headline, they stay in sight in a low panel.
	return slices.Insert(rows, 1, group(adopt.Layout, pin.Layout))
}

func (p *solvePage) layoutGraph(gtx layout.Context) layout.Dimensions {
	s := p.solution
	return p.graph.Layout(gtx, plot.Content{
		Chart: p.chart, Extent: chart.Span{Min: s.Dial.From, Max: s.Dial.To},
		Cursor: s.Dial.Number(p.doc.Preset()), HasCursor: true,
		Note: p.outdated(s.Scene, s.Dial.Parameter), FileName: p.doc.File(document.Preset).Name + "-solve",
	})
}

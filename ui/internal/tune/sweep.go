package tune

import (
	"cmp"
	"context"

	"gioui.org/layout"
	"gioui.org/widget"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/internal/report/chart"
	"github.com/flaybench/flaybench/internal/report/tune"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/plot"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

var stepCount = widgets.Quantity{Min: 2, Max: 20, Integer: true, Default: tune.DefaultSteps, HasDefault: true}

// axisForm is a dial, and how many values to take from it.
type axisForm struct {
	dialForm
	steps field
}

func (a *axisForm) widget(h host, caption string) layout.Widget {
	controls := a.controls(h, caption)
	if a.ranged() {
		controls = append(controls, a.steps.widget(h.kit, "Steps", a.name+" steps", stepCount, 76))
	}
	return group(controls...)
}

func (a *axisForm) axis(preset *presets.Preset) (tune.Axis, error) {
	steps := int(a.steps.value)
	if !a.ranged() {
		steps = int(a.parameter.Max) + 1
	}
	dial := a.dial(steps)
	if err := dial.Check(preset); err != nil {
		return tune.Axis{}, err
	}
	return tune.Axis{Parameter: a.parameter, Values: dial.Spread(steps)}, nil
}

type sweepPage struct {
	host
	across, down axisForm
	moment       momentForm
	job          job[tune.Sheet]
	tried        replay.Scene

	contact            contactSheet
	graph              *plot.Graph
	plotMenu, saveMenu widget.Clickable

	// sheet is nil before the first sweep. Chart is its plot of measure.
	sheet   *tune.Sheet
	chart   *chart.Chart
	measure script.Measure
	// measureChosen keeps the plot from turning to whichever measure says most.
	measureChosen bool
}

func newSweepPage(h host) *sweepPage {
	return &sweepPage{
		host: h, graph: plot.NewGraph(h.kit, h.save), chart: &chart.Chart{},
		across: axisForm{dialForm{name: "Parameter"}, field{value: tune.DefaultSteps}},
		down:   axisForm{dialForm{name: "Second parameter", optional: true}, field{value: 3}},
	}
}

func (p *sweepPage) layout(gtx layout.Context) layout.Dimensions {
	p.across.suggest(p.doc.Preset(), p.doc.Script())
	if latest := p.job.latest.Load(); latest != p.sheet {
		p.sheet = latest
		if !p.measureChosen {
			p.measure = latest.Telling()
		}
		p.chart = latest.Chart(p.measure)
	}
	save := p.kit.Dropdown(&p.saveMenu, "Save sheet", p.saveItems).
		Named("Save sheet", "As a picture with the plot, or as a table of every outcome.")
	save.ButtonStyle = save.Flat().Enabled(p.sheet != nil && p.sheet.Progress() > 0)
	form := []layout.Widget{
		p.across.widget(p.host, "Vary"), p.down.widget(p.host, "and"), group(p.moment.controls(p.host)...),
		group(p.job.control(p.host, "Sweep", p.start), save.Layout),
	}
	if p.sheet == nil {
		return p.layoutEmptyPage(gtx, form, "Sweep replays the script for each value, "+
			"and shows the results side by side from the viewport's camera. Click one to adopt its values.")
	}
	return p.layoutPage(gtx, form, 0.6, p.layoutSheet, p.layoutGraph)
}

func (p *sweepPage) start(gtx layout.Context) error {
	scene, err := p.scene()
	if err != nil {
		return err
	}
	view := p.session.View()
	sweep := tune.Sweep{Scene: scene, Tick: p.moment.tick(scene.Script), Camera: view.Camera, Options: view.Options}
	sweep.Options.Quality = render.Draft // shrinking it to a cell smooths it enough
	for _, form := range []*axisForm{&p.across, &p.down} {
		if form.parameter.Key == "" {
			continue
		}
		axis, err := form.axis(scene.Preset)
		if err != nil {
			return err
		}
		sweep.Axes = append(sweep.Axes, axis)
	}
	blank := sweep.Blank()
	sweep.Size = pictureSize(gtx, len(blank.Cells))
	if err := sweep.Check(); err != nil {
		return err
	}
	if p.sheet != nil && p.sheet.Axes[0].Key != sweep.Axes[0].Key {
		p.measureChosen = false
	}
	p.tried, p.across.settled, p.contact = scene, true, contactSheet{}
	p.graph.View.Reset()
	p.job.start(p.host, "Sweeping "+labelOf(p.across.parameter), blank, func(ctx context.Context, deliver func(tune.Sheet, float32)) error {
		_, err := sweep.Run(ctx, func(sheet tune.Sheet) { deliver(sheet, sheet.Progress()) })
		return err
	})
	return nil
}

func (p *sweepPage) layoutSheet(gtx layout.Context) layout.Dimensions {
	return p.contact.layout(gtx, p.host, p.sheet)
}

func (p *sweepPage) layoutGraph(gtx layout.Context) layout.Dimensions {
	var varied []presets.Parameter
	for _, axis := range p.sheet.Axes {
		varied = append(varied, axis.Parameter)
	}
	return p.graph.Layout(gtx, plot.Content{
		Chart: p.chart, Cursor: varied[0].Number(p.doc.Preset()), HasCursor: true,
		Note: cmp.Or(p.outdated(p.tried, varied...), p.flatNote()), FileName: p.fileName() + "-plot",
		Heading: measureMenu(p.kit, &p.plotMenu, p.measure, func(measure script.Measure) {
			p.measure, p.measureChosen, p.chart = measure, true, p.sheet.Chart(measure)
		}).Named("Outcome to plot", "Against the first parameter.").Layout,
	})
}

// flatNote explains a finished plot that has no line.
func (p *sweepPage) flatNote() string {
	for _, cell := range p.sheet.Cells {
		if !cell.Done || tune.Happened(cell.Figures[p.measure]) {
			return ""
		}
	}
	return "It never happens"
}

func (p *sweepPage) fileName() string { return p.doc.File(document.Preset).Name + "-sweep" }

func (p *sweepPage) saveItems() []widgets.MenuItem {
	sheet, measure := *p.sheet, p.measure
	return []widgets.MenuItem{
		{Label: "Sheet as PNG…", Do: func() {
			p.save("Save sheet as PNG", p.fileName()+".png", func(path string) error { return sheet.SavePNG(path, measure) })
		}},
		{Label: "Outcomes as CSV…", Do: func() { p.save("Save outcomes as CSV", p.fileName()+".csv", sheet.SaveCSV) }},
	}
}

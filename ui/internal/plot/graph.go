// Package plot draws charts live: [Graph] for any chart, and [Panel] for what
// happens over time in the panes.
package plot

import (
	"strings"

	"gioui.org/f32"
	"gioui.org/io/pointer"
	"gioui.org/layout"
	"gioui.org/widget"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/flaybench/flaybench/internal/report/chart"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// SaveDialog asks the artist for a path, calls write with it on another goroutine, and reports a failure.
type SaveDialog = func(title, suggestedName string, write func(path string) error)

// Graph is a chart with a legend that hides lines, values under the pointer,
// zoom, and a menu that saves it.
type Graph struct {
	// View is the part of the X axis that shows.
	View View

	kit  *widgets.Kit
	save SaveDialog

	hidden            map[chart.Key]bool
	keys              widgets.States[chart.Key, widget.Clickable]
	saveMenu, showAll widget.Clickable
	pointer           struct {
		at              f32.Point
		inside, picking bool
	}

	source, shown *chart.Chart // shown lacks the hidden series
	lines         lineCache
}

// NewGraph returns a graph that hides nothing.
func NewGraph(kit *widgets.Kit, save SaveDialog) *Graph {
	return &Graph{kit: kit, save: save, hidden: map[chart.Key]bool{}}
}

// Content is what a [Graph] shows in one frame.
type Content struct {
	// Chart is traced anew only when the pointer changes.
	Chart *chart.Chart
	// Extent is the whole X axis. Zero means as far as the series reach.
	Extent chart.Span
	// Cursor is a value of X to mark, such as the playhead, if HasCursor.
	Cursor    float64
	HasCursor bool
	// Heading leads the row of the legend. By default it is the title of the Y axis.
	Heading layout.Widget
	// Note is written across the lines, to say why there are none or that they are out of date.
	Note string
	// FileName is suggested, with an extension, when the chart is saved.
	FileName string
	// Pick is called with the X of the point nearest to a click, and along a drag.
	Pick func(x float64)
}

func (c Content) whole() chart.Scale {
	if c.Extent == (chart.Span{}) {
		c.Extent = c.Chart.Extent()
	}
	return chart.Scale{Axis: c.Chart.X, Span: c.Extent}
}

// Layout handles the graph's input, and draws it over all the available space.
func (g *Graph) Layout(gtx layout.Context, content Content) layout.Dimensions {
	g.updateLegend(gtx, content.Chart)
	if g.showAll.Clicked(gtx) {
		g.View.Reset()
	}
	ruler := g.View.Ruler(gtx, content.whole())
	g.updatePointer(gtx, &ruler, content.Pick)

	gtx.Constraints.Min = gtx.Constraints.Max
	return widgets.Box(gtx, theme.Panel, layout.Inset{}, func(gtx layout.Context) layout.Dimensions {
		return layout.Flex{Axis: layout.Vertical}.Layout(gtx,
			layout.Rigid(func(gtx layout.Context) layout.Dimensions { return g.layoutHeader(gtx, content, ruler.Span) }),
			layout.Flexed(1, func(gtx layout.Context) layout.Dimensions { return g.layoutCanvas(gtx, content, &ruler) }))
	})
}

func (g *Graph) updatePointer(gtx layout.Context, ruler *Ruler, pick func(float64)) {
	p := &g.pointer
	for e := range widgets.PointerEvents(gtx, Filter(g)) {
		p.at = e.Position
		switch e.Kind {
		case pointer.Move, pointer.Press:
			p.inside = true
		case pointer.Leave, pointer.Cancel:
			p.inside = false
		}
		if ruler.Navigate(e) {
			widgets.Redraw(gtx) // others may share the view
			continue
		}
		p.picking = e.Buttons == pointer.ButtonPrimary && (p.picking || e.Kind == pointer.Press)
		if x, ok := g.underPointer(ruler); ok && p.picking && pick != nil {
			pick(x)
			widgets.Redraw(gtx)
		}
	}
}

// underPointer returns the X of the point that is nearest to the pointer.
func (g *Graph) underPointer(ruler *Ruler) (float64, bool) {
	return g.source.Nearest(min(max(ruler.At(g.pointer.at.X), ruler.Min), ruler.Max))
}

func (g *Graph) layoutHeader(gtx layout.Context, content Content, span chart.Span) layout.Dimensions {
	heading := content.Heading
	if heading == nil {
		heading = func(gtx layout.Context) layout.Dimensions {
			return layout.UniformInset(theme.Small).Layout(gtx, g.kit.Label(content.Chart.Y.Title()).Layout)
		}
	}
	showAll := g.kit.IconButton(&g.showAll, icons.ActionSettingsEthernet,
		"Show the whole plot\nThe wheel zooms, and a drag with the middle button pans.").Enabled(g.View.Zoomed())
	save := g.kit.Dropdown(&g.saveMenu, "Save", func() []widgets.MenuItem { return g.saveItems(content.FileName, span) }).
		Named("Save plot", "As a picture of what shows, or as a table of the lines that show.")
	save.ButtonStyle = save.Flat().Enabled(len(g.shown.Series) > 0)
	return layout.UniformInset(theme.Small).Layout(gtx, func(gtx layout.Context) layout.Dimensions {
		return layout.Flex{Gap: gtx.Dp(theme.Small)}.Layout(gtx,
			layout.Rigid(heading), layout.Flexed(1, g.layoutLegend), layout.Rigid(showAll.Layout), layout.Rigid(save.Layout))
	})
}

func (g *Graph) saveItems(name string, span chart.Span) (items []widgets.MenuItem) {
	shown := g.shown
	for _, extension := range chart.Formats {
		format := strings.ToUpper(extension[1:])
		items = append(items, widgets.MenuItem{Label: format + "…", Do: func() {
			g.save("Save plot as "+format, name+extension, func(path string) error { return shown.Save(path, span) })
		}})
	}
	return items
}

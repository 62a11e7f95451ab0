package shell

import (
	"gioui.org/layout"

	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/ui/internal/plot"
	"github.com/flaybench/flaybench/ui/internal/timeline"
	"github.com/flaybench/flaybench/ui/internal/tune"
)

// page is what shows between the viewport and the timeline.
type page int

const (
	plotPage page = iota
	sweepPage
	solvePage
)

// dock holds the panels under the viewport.
type dock struct {
	page     page
	plot     *plot.Panel
	tune     *tune.Panel
	timeline *timeline.Panel
}

func (s *Shell) newDock() dock {
	d := dock{plot: plot.New(s.kit, s.session, s.saveOther), tune: tune.New(s.kit, s.session, s.saveOther)}
	d.timeline = timeline.New(s.kit, s.session, d.plot.View())
	return d
}

func (s *Shell) showPage(chosen page) { s.dock.page, s.splits.maximized = chosen, false }

func (d *dock) layoutPage(gtx layout.Context) layout.Dimensions {
	return [...]layout.Widget{plotPage: d.plot.Layout, sweepPage: d.tune.LayoutSweep, solvePage: d.tune.LayoutSolve}[d.page](gtx)
}

// follow turns every panel to a parameter that the artist has just changed.
func (s *Shell) follow(parameter presets.Parameter) {
	s.viewport.Reveal(parameter)
	s.dock.plot.Favour(tables.Traits(parameter).Topic)
	s.dock.tune.Follow(parameter)
}

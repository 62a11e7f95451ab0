package shell

import (
	"gioui.org/layout"

	"github.com/flaybench/flaybench/ui/internal/plot"
	"github.com/flaybench/flaybench/ui/internal/timeline"
)

// page is what shows between the viewport and the timeline.
type page int

const plotPage page = iota

type dock struct {
	page     page
	plot     *plot.Panel
	timeline *timeline.Panel
}

func (s *Shell) newDock() dock {
	d := dock{plot: plot.New(s.kit, s.session, s.saveOther)}
	d.timeline = timeline.New(s.kit, s.session, d.plot.View())
	return d
}

func (s *Shell) layoutDock(gtx layout.Context) layout.Dimensions { return s.dock.plot.Layout(gtx) }

func (s *Shell) askToExport() {}

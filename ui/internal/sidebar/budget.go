package sidebar

import (
	"context"
	"errors"

	"gioui.org/layout"

	"github.com/flaybench/flaybench/internal/app/session"
	"github.com/flaybench/flaybench/internal/report/budget"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/ui/internal/theme"
)

// cost is what the active pane's scene would cost a game.
type cost struct {
	// asked is the scene last given to the task, and measured that of the report.
	asked, measured replay.Scene
	task            *session.Task
	report          *budget.Report
}

// addBudget starts folded, as it plays the whole script again after each change.
func (p *Panel) addBudget(gtx layout.Context) {
	p.add(p.sectionAtFirst(gtx, "Budget", false), func() []layout.Widget {
		c := &p.cost
		scene, ready := p.session.Scene(p.doc.Active())
		if ready && scene != c.asked {
			p.measure(scene)
		}
		if c.report == nil {
			return []layout.Widget{p.kit.Note("Measuring…")}
		}
		var rows []layout.Widget
		for _, line := range c.report.Lines() {
			value := p.kit.Label(line[1])
			if scene != c.measured {
				value = value.In(theme.Dim)
			}
			rows = append(rows, p.kit.Labelled(line[0], value.Layout))
		}
		return append(rows, p.kit.Note("For one actor with craters, on one core of this computer."))
	})
}

// measure waits until the window has nothing else to do, which would spoil the times.
func (p *Panel) measure(scene replay.Scene) {
	c := &p.cost
	if c.task != nil {
		c.task.Cancel()
		return
	}
	if !p.session.Recorded() || p.kit.PointerDown() {
		return
	}
	var report *budget.Report
	work := func(ctx context.Context, progress func(float32)) (err error) {
		report, err = budget.Measure(ctx, scene, draw.TierCarved, progress)
		return err
	}
	c.asked = scene
	c.task = p.session.Start("Measuring the budget", work, func(err error) {
		c.task = nil
		switch {
		case err == nil:
			c.report, c.measured = report, scene
		case !errors.Is(err, context.Canceled):
			p.kit.Complain(err)
		}
	})
}

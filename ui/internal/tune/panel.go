// Package tune is the window's pages for tuning by outcome: a sweep's contact
// sheet, and solving for a goal.
package tune

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"

	"gioui.org/layout"
	"gioui.org/widget"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/app/session"
	"github.com/flaybench/flaybench/internal/report/tune"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/ui/internal/plot"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// Panel holds both pages. Their jobs go on while they are out of sight.
type Panel struct {
	sweep *sweepPage
	solve *solvePage
}

// New returns pages that tune the active pane's preset.
func New(kit *widgets.Kit, s *session.Session, save plot.SaveDialog) *Panel {
	h := host{kit, s, s.Document(), save}
	return &Panel{newSweepPage(h), newSolvePage(h)}
}

// LayoutSweep handles the input of the sweep page, and draws it over all the available space.
func (p *Panel) LayoutSweep(gtx layout.Context) layout.Dimensions { return p.sweep.layout(gtx) }

// LayoutSolve is [Panel.LayoutSweep] for the solve page.
func (p *Panel) LayoutSolve(gtx layout.Context) layout.Dimensions { return p.solve.layout(gtx) }

// Follow offers a parameter whose slider was just moved, on the pages where
// the artist has not chosen one.
func (p *Panel) Follow(parameter presets.Parameter) {
	p.sweep.across.follow(p.sweep.doc.Preset(), parameter)
	p.solve.dial.follow(p.solve.doc.Preset(), parameter)
}

// host is what both pages work with.
type host struct {
	kit     *widgets.Kit
	session *session.Session
	doc     *document.Document
	save    plot.SaveDialog
}

func (h host) scene() (replay.Scene, error) {
	scene, loaded := h.session.Scene(h.doc.Active())
	if !loaded {
		return scene, errors.New("the script's model is not loaded")
	}
	return scene, nil
}

// adopt gives the active preset some values, as one undo step.
func (h host) adopt(settings ...tune.Setting) {
	adopted, err := tune.Apply(h.doc.Preset(), settings...)
	if err == nil {
		err = h.doc.EditPreset("Adopt "+tune.Cell{Settings: settings}.Title(), func(p *presets.Preset) { *p = *adopted })
	}
	h.kit.Complain(err)
}

// has reports whether the active preset has some values.
func (h host) has(settings ...tune.Setting) bool {
	for _, setting := range settings {
		own := setting.Number(h.doc.Preset())
		if own != setting.Value && (setting.Kind != presets.Real || float32(own) != float32(setting.Value)) {
			return false
		}
	}
	return true
}

// outdated says so if anything but the varied parameters has changed since a scene was tried.
func (h host) outdated(tried replay.Scene, varied ...presets.Parameter) string {
	now := h.doc.Preset().Clone()
	for _, parameter := range varied {
		parameter.Copy(now, tried.Preset)
	}
	var changed []string
	if !now.Equal(tried.Preset) {
		changed = append(changed, "preset")
	}
	if s := h.doc.Script(); s != tried.Script && !sameFight(s, tried.Script) {
		changed = append(changed, "script")
	}
	if len(changed) == 0 {
		return ""
	}
	return "From an earlier " + strings.Join(changed, " and ")
}

func sameFight(a, b *script.Script) bool {
	return a.Ticks == b.Ticks && a.Target.Equal(b.Target) && slices.EqualFunc(a.Events, b.Events, script.Event.Equal)
}

// layoutPage draws a page: its form, and under that its results beside their plot.
func (h host) layoutPage(gtx layout.Context, form []layout.Widget, resultsShare float32, results, graph layout.Widget) layout.Dimensions {
	gtx.Constraints.Min = gtx.Constraints.Max
	inset := layout.UniformInset(theme.Small)
	return widgets.Box(gtx, theme.Panel, layout.Inset{}, func(gtx layout.Context) layout.Dimensions {
		return layout.Flex{Axis: layout.Vertical}.Layout(gtx,
			layout.Rigid(func(gtx layout.Context) layout.Dimensions {
				return inset.Layout(gtx, func(gtx layout.Context) layout.Dimensions { return widgets.Flow(gtx, theme.Large, form...) })
			}),
			layout.Flexed(1, func(gtx layout.Context) layout.Dimensions {
				return layout.Flex{}.Layout(gtx,
					layout.Flexed(resultsShare, func(gtx layout.Context) layout.Dimensions {
						return inset.Layout(gtx, func(gtx layout.Context) layout.Dimensions {
							gtx.Constraints.Min = gtx.Constraints.Max
							return widgets.Box(gtx, theme.Well, inset, results)
						})
					}),
					layout.Flexed(1-resultsShare, graph))
			}))
	})
}

// layoutEmptyPage says what a page is for, until it has results.
func (h host) layoutEmptyPage(gtx layout.Context, form []layout.Widget, purpose string) layout.Dimensions {
	return h.layoutPage(gtx, form, 1, func(gtx layout.Context) layout.Dimensions {
		return layout.Center.Layout(gtx, widgets.Wide(380, h.kit.Paragraph(purpose).In(theme.Dim).Layout))
	}, layout.Spacer{}.Layout)
}

// group keeps some controls on one line.
func group(controls ...layout.Widget) layout.Widget {
	children := make([]layout.FlexChild, len(controls))
	for i, control := range controls {
		children[i] = layout.Rigid(control)
	}
	return func(gtx layout.Context) layout.Dimensions { return widgets.Row(gtx, children...) }
}

// job is a page's background work, and the latest that it has delivered.
type job[R any] struct {
	task   *session.Task
	latest atomic.Pointer[R]
	button widget.Clickable
}

func (j *job[R]) running() bool { return j.task != nil }

// start runs work, which hands in each result with its progress.
func (j *job[R]) start(h host, label string, blank R, work func(ctx context.Context, deliver func(R, float32)) error) {
	j.latest.Store(&blank)
	j.task = h.session.Start(label, func(ctx context.Context, progress func(float32)) error {
		return work(ctx, func(result R, fraction float32) {
			j.latest.Store(&result)
			progress(fraction)
		})
	}, func(err error) {
		j.task = nil
		if !errors.Is(err, context.Canceled) {
			h.kit.Complain(err)
		}
	})
}

// control returns the button that starts the job or cancels it, with its progress.
func (j *job[R]) control(h host, verb string, start func(layout.Context) error) layout.Widget {
	return func(gtx layout.Context) layout.Dimensions {
		if clicked := j.button.Clicked(gtx); clicked && j.running() {
			j.task.Cancel()
		} else if clicked {
			h.kit.Complain(start(gtx))
			widgets.Redraw(gtx)
		}
		button := h.kit.Button(&j.button, verb).Lit(true)
		button.Name = "Start"
		if j.running() {
			button = h.kit.Button(&j.button, "Cancel")
		}
		return widgets.Wide(72, func(gtx layout.Context) layout.Dimensions {
			dims := button.Layout(gtx)
			if j.running() {
				call, size := widgets.Measure(gtx, func(gtx layout.Context) layout.Dimensions { return widgets.Progress(gtx, j.task.Progress()) })
				widgets.DrawAt(gtx, dims.Size.Sub(size), call)
			}
			return dims
		})(gtx)
	}
}

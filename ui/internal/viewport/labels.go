package viewport

import (
	"cmp"
	"fmt"
	"image"

	"gioui.org/layout"
	"gioui.org/text"
	"gioui.org/widget"
	"github.com/dustin/go-humanize/english"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/flaybench/flaybench/internal/app/document"
	"github.com/flaybench/flaybench/internal/app/session"
	"github.com/flaybench/flaybench/internal/base/palette"
	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/internal/report/tune"
	"github.com/flaybench/flaybench/ui/internal/sidebar"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// header is the state of the buttons in a pane's corner.
type header struct{ title, menu, close widget.Clickable }

// layoutLabels draws the words over one picture.
func (v *Viewport) layoutLabels(gtx layout.Context, s paneView) layout.Dimensions {
	size := gtx.Constraints.Max
	comparing := v.doc.PaneCount() > 1
	if comparing && v.mode() == sideBySide && s.pane == v.doc.Active() {
		widgets.Outline(gtx, image.Rectangle{Max: size}, theme.AccentText)
	}
	title, readOut, facts, progress := layout.NW, layout.SW, layout.SE, layout.NE
	if v.mode() == wipe {
		// The line runs through the subject, so the words keep to the outer edges.
		readOut, facts = layout.W, layout.SW
		if s.pane == v.compare.pair[1] {
			title, readOut, facts, progress = layout.NE, layout.E, layout.SE, layout.NW
		}
	}
	layout.UniformInset(theme.Small+theme.Tiny).Layout(gtx, func(gtx layout.Context) layout.Dimensions {
		switch {
		case v.mode() == difference:
			v.layoutDifferenceTitle(gtx)
		case comparing:
			title.Layout(gtx, func(gtx layout.Context) layout.Dimensions { return v.layoutHeader(gtx, s.pane) })
		default:
			title.Layout(gtx, func(gtx layout.Context) layout.Dimensions { return v.layoutDistance(gtx, s) })
		}
		if v.mode() != difference {
			readOut.Layout(gtx, func(gtx layout.Context) layout.Dimensions { return v.layoutReadOut(gtx, s) })
			facts.Layout(gtx, func(gtx layout.Context) layout.Dimensions { return v.layoutFacts(gtx, s) })
		}
		if s.Progress.Label != "" && s.usable() {
			progress.Layout(gtx, func(gtx layout.Context) layout.Dimensions { return v.layoutProgress(gtx, s.Progress) })
		}
		return layout.Center.Layout(gtx, func(gtx layout.Context) layout.Dimensions { return v.layoutState(gtx, s) })
	})
	return layout.Dimensions{Size: size}
}

func chip(gtx layout.Context, children ...layout.FlexChild) layout.Dimensions {
	inset := layout.Inset{Top: theme.Small, Bottom: theme.Small, Left: theme.Medium, Right: theme.Medium}
	return widgets.Box(gtx, theme.Shade, inset, func(gtx layout.Context) layout.Dimensions { return widgets.Row(gtx, children...) })
}

func (v *Viewport) layoutHeader(gtx layout.Context, index int) layout.Dimensions {
	h, pane := &v.headers[index], v.doc.Pane(index)
	if h.title.Clicked(gtx) {
		v.doc.SetActive(index)
	}
	if h.menu.Clicked(gtx) {
		v.kit.OpenMenu(v.kit.AtButton(gtx, &h.menu, image.Pt(gtx.Dp(theme.Row), gtx.Dp(theme.Row))), v.host.PaneMenu(index))
	}
	if h.close.Clicked(gtx) {
		v.closing = &index
	}
	name := pane.Letter + "  " + pane.PresetFile.Label()
	if model := cmp.Or(pane.StandIn, pane.Leads); model != "" {
		name += " on " + model
	}
	if pane.OwnScript {
		name += " · " + pane.ScriptFile.Label()
	}
	title := v.kit.Button(&h.title, name).Flat().Tipped("Click to edit this pane's preset")
	title.Name = "Pane " + pane.Letter
	if index == v.doc.Active() {
		title = title.Lit(true).Tipped("The sliders edit this pane")
		title.Icon = icons.EditorModeEdit
	}
	return widgets.Box(gtx, theme.Shade, layout.Inset{}, func(gtx layout.Context) layout.Dimensions {
		return layout.Flex{}.Layout(gtx, layout.Rigid(title.Layout),
			layout.Rigid(v.kit.IconButton(&h.menu, icons.NavigationArrowDropDown, "Menu of pane "+pane.Letter).Layout),
			layout.Rigid(v.kit.IconButton(&h.close, icons.NavigationClose, "Close pane "+pane.Letter).Layout))
	})
}

func (v *Viewport) layoutDifferenceTitle(gtx layout.Context) {
	a, b := v.doc.Pane(v.compare.pair[0]), v.doc.Pane(v.compare.pair[1])
	layout.NW.Layout(gtx, func(gtx layout.Context) layout.Dimensions {
		return chip(gtx, layout.Rigid(v.kit.Label(b.Title()+" against "+a.Title()).Layout),
			layout.Rigid(v.kit.Caption("· editing "+document.Letter(v.doc.Active())).In(theme.AccentText).Layout))
	})
}

func (v *Viewport) layoutReadOut(gtx layout.Context, s paneView) layout.Dimensions {
	words, probe := v.readOut(s)
	switch {
	case words == "":
		return layout.Dimensions{}
	case probe.Thing == render.OnStrand || probe.Thing == render.OnLink:
		return chip(gtx, layout.Rigid(v.kit.Label(words).Layout))
	}
	return chip(gtx, layout.Rigid(widgets.Swatch(palette.Layer(probe.Layer))), layout.Rigid(v.kit.Label(words).Layout))
}

// layoutDistance says how far the eye is from the spot under the pointer, once that is close.
func (v *Viewport) layoutDistance(gtx layout.Context, s paneView) layout.Dimensions {
	const closeMetres = 1
	at, pointing := v.pointedAt(s)
	if !pointing || v.flat() {
		return layout.Dimensions{}
	}
	x, y := s.inPicture(at)
	probe := s.Picture.Probe(x, y)
	metres := probe.Point.Sub(s.Picture.Ray(x, y).Origin).Len()
	if probe.Thing == render.Nothing || metres > closeMetres {
		return layout.Dimensions{}
	}
	return chip(gtx, layout.Rigid(v.kit.Label(fmt.Sprintf("%.0f cm away", 100*metres)).Layout))
}

// layoutFacts shows the tears as they happen and, among several panes, each one's outcome and digest.
func (v *Viewport) layoutFacts(gtx layout.Context, s paneView) layout.Dimensions {
	var children []layout.FlexChild
	add := func(label widgets.LabelStyle) {
		children = append(children, layout.Rigid(func(gtx layout.Context) layout.Dimensions { return chip(gtx, layout.Rigid(label.Layout)) }))
	}
	if s.usable() && s.Guts.Strands > 0 {
		tears := fmt.Sprintf("%d of %d links torn", s.Guts.LinksTorn, s.Guts.Links)
		if s.Guts.SegmentsTorn > 0 {
			tears += " · " + english.Plural(s.Guts.SegmentsTorn, "break", "")
		}
		add(v.kit.Label(tears))
	}
	if s.usable() && v.doc.PaneCount() > 1 {
		if run := s.Recording; run != nil && len(run.Hits) > 0 {
			add(v.kit.Label(tune.OutcomeAt(run, run.Scene.Script.Ticks).Blows()))
		}
		if verdict, color := sidebar.Verdict(s.Result, v.doc.Pane(s.pane).Script); verdict != "" {
			add(v.kit.Label(verdict).In(color))
		}
	}
	if s.usable() && v.doc.PresetCount() > 1 {
		add(v.kit.Caption(fmt.Sprintf("%016x", s.Digest)[:8]).With(theme.Mono))
	}
	return layout.Flex{Axis: layout.Vertical, Alignment: layout.End, Gap: gtx.Dp(theme.Tiny)}.Layout(gtx, children...)
}

// layoutState says why a pane has no picture, or what it is waiting for.
func (v *Viewport) layoutState(gtx layout.Context, s paneView) layout.Dimensions {
	var content layout.Widget
	switch {
	case s.Err != nil:
		message := v.kit.Paragraph(widgets.Title(s.Err.Error())).In(theme.Error)
		message.MaxLines, message.Alignment = 12, text.Middle
		content = widgets.Wide(440, message.Layout)
	case s.Progress.Label != "" && !s.usable():
		content = widgets.Wide(200, func(gtx layout.Context) layout.Dimensions {
			return widgets.Column(gtx, theme.Medium, v.kit.Label(s.Progress.Label).Layout,
				func(gtx layout.Context) layout.Dimensions { return widgets.Progress(gtx, s.Progress.Fraction) })
		})
	default:
		return layout.Dimensions{}
	}
	return widgets.Box(gtx, theme.Shade, layout.UniformInset(theme.Large), content)
}

// layoutProgress keeps to a corner, clear of what the artist is looking at.
func (v *Viewport) layoutProgress(gtx layout.Context, progress session.Progress) layout.Dimensions {
	bar := func(gtx layout.Context) layout.Dimensions { return widgets.Progress(gtx, progress.Fraction) }
	return chip(gtx, layout.Rigid(v.kit.Caption(progress.Label).Layout), widgets.Fixed(56, bar))
}

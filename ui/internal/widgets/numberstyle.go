package widgets

import (
	"cmp"
	"image"
	"strings"

	"gioui.org/io/event"
	"gioui.org/io/pointer"
	"gioui.org/io/semantic"
	"gioui.org/layout"
	"gioui.org/op/clip"

	"github.com/flaybench/flaybench/ui/internal/theme"
)

// NumberStyle draws a [Number] across the available width.
type NumberStyle struct {
	Label string // inside the field, on the left
	Name  string // for screen readers and messages; by default the label
	Tip   string
	NoBar bool // for values such as seeds, whose size means nothing
	Muted bool // for a value that comes from elsewhere: still editable, but grey

	quantity Quantity
	value    float64
	state    *Number
	kit      *Kit
}

// Number returns a number field. Call [Number.Update] first, in every frame.
func (k *Kit) Number(state *Number, label string, q Quantity, value float64) NumberStyle {
	return NumberStyle{Label: label, quantity: q, value: value, state: state, kit: k}
}

// Layout draws the field.
func (s NumberStyle) Layout(gtx layout.Context) layout.Dimensions {
	n := s.state
	s.Name = cmp.Or(s.Name, s.Label)
	s.report(gtx)
	if n.typing {
		field := s.kit.TextField(&n.text, s.Name)
		field.Invalid = n.problem != nil
		return field.Layout(gtx)
	}
	bounds := image.Rect(0, 0, gtx.Constraints.Max.X, gtx.Dp(theme.Row))
	n.width = bounds.Dx()
	defer clip.Rect(bounds).Push(gtx.Ops).Pop()
	event.Op(gtx.Ops, n)
	event.Op(gtx.Ops, &n.text.Editor)
	semantic.DescriptionOp(s.Name).Add(gtx.Ops)
	pointer.CursorEastWestResize.Add(gtx.Ops)

	s.drawBar(gtx, bounds)
	labelInk, valueInk := theme.Text, theme.Bright
	if s.Muted {
		labelInk, valueInk = theme.Quiet, theme.Quiet
	}
	gtx.Constraints = layout.Exact(bounds.Max)
	return onLine(gtx, theme.Medium, func(gtx layout.Context) layout.Dimensions {
		return Row(gtx,
			layout.Flexed(1, s.kit.Label(s.Label).In(labelInk).Layout),
			layout.Rigid(s.kit.Label(s.quantity.withUnit(s.value)).In(valueInk).Layout))
	})
}

// report shows what Update left for the kit: a complaint, the menu and the tooltip.
func (s NumberStyle) report(gtx layout.Context) {
	n, q := s.state, s.quantity
	if n.problem != nil && !n.told {
		n.told = true
		s.kit.Warn(strings.TrimPrefix(s.Name+": "+n.problem.Error(), ": "))
	}
	if n.wantsMenu {
		n.wantsMenu = false
		s.kit.OpenMenu(s.kit.AtPointer(), []MenuItem{
			{Label: "Reset to " + q.withUnit(q.Default), Detail: "Backspace", Do: func() { n.wantReset = true }},
		})
	}
	if n.hovered && !n.typing && !n.drag.pressed && gtx.Enabled() {
		facts := q.Format(q.Min) + " to " + q.withUnit(q.Max)
		if q.HasDefault {
			facts += ", default " + q.Format(q.Default)
		}
		s.kit.Tip(cmp.Or(s.Tip, s.Name) + "\n" + facts)
	}
}

func (s NumberStyle) drawBar(gtx layout.Context, bounds image.Rectangle) {
	n := s.state
	track, bar := theme.Control, theme.Accent
	if s.Muted {
		track, bar = theme.Header, theme.MutedAccent
	}
	if n.hovered || n.drag.moving {
		track, bar = theme.Hovered(track), theme.Hovered(bar)
	}
	FillRounded(gtx, bounds, track)
	if s.NoBar {
		return
	}
	slider := s.quantity.slider(s.value)
	if n.drag.moving {
		slider = n.drag.slider
	}
	filled := bounds
	filled.Max.X = int(float64(bounds.Dx())*slider.place(s.value) + 0.5)
	defer clip.Rect(filled).Push(gtx.Ops).Pop()
	FillRounded(gtx, bounds, bar)
}

package widgets

import (
	"image"
	"image/color"

	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/unit"
	"gioui.org/widget"
	"gioui.org/widget/material"

	"github.com/flaybench/flaybench/ui/internal/theme"
)

// Row lays children out from left to right, centred on one line, a small gap apart.
func Row(gtx layout.Context, children ...layout.FlexChild) layout.Dimensions {
	gtx.Constraints.Min.Y = 0
	return layout.Flex{Alignment: layout.Middle, Gap: gtx.Dp(theme.Small)}.Layout(gtx, children...)
}

// Column stacks widgets at their natural heights, gap apart.
func Column(gtx layout.Context, gap unit.Dp, rows ...layout.Widget) layout.Dimensions {
	children := make([]layout.FlexChild, len(rows))
	for i, row := range rows {
		children[i] = layout.Rigid(row)
	}
	return layout.Flex{Axis: layout.Vertical, Gap: gtx.Dp(gap)}.Layout(gtx, children...)
}

// Spring is a child of a [Row] that takes up the spare width.
func Spring() layout.FlexChild {
	return layout.Flexed(1, func(gtx layout.Context) layout.Dimensions {
		return layout.Dimensions{Size: image.Pt(gtx.Constraints.Min.X, 0)}
	})
}

// Gap is a child of a [Row] that sets groups of controls apart.
func Gap() layout.FlexChild { return layout.Rigid(layout.Spacer{Width: theme.Small}.Layout) }

// Fixed is a child of a [Row] with a set width.
func Fixed(width unit.Dp, w layout.Widget) layout.FlexChild { return layout.Rigid(Wide(width, w)) }

// Wide gives a widget a set width, as far as there is room.
func Wide(width unit.Dp, w layout.Widget) layout.Widget {
	return func(gtx layout.Context) layout.Dimensions {
		gtx.Constraints.Max.X = min(gtx.Dp(width), gtx.Constraints.Max.X)
		gtx.Constraints.Min.X = gtx.Constraints.Max.X
		return w(gtx)
	}
}

// Within lays a widget out to fill a rectangle, and clips it to that.
func Within(gtx layout.Context, r image.Rectangle, w layout.Widget) {
	if r.Empty() {
		return
	}
	defer op.Offset(r.Min).Push(gtx.Ops).Pop()
	defer clip.Rect{Max: r.Size()}.Push(gtx.Ops).Pop()
	gtx.Constraints = layout.Exact(r.Size())
	w(gtx)
}

// Box draws a widget on a rounded background.
func Box(gtx layout.Context, background color.NRGBA, inset layout.Inset, w layout.Widget) layout.Dimensions {
	macro := op.Record(gtx.Ops)
	dims := inset.Layout(gtx, w)
	content := macro.Stop()
	FillRounded(gtx, image.Rectangle{Max: dims.Size}, background)
	content.Add(gtx.Ops)
	return dims
}

// Toolbar lays a [Row] out in a bar of the full width.
func Toolbar(gtx layout.Context, background color.NRGBA, children ...layout.FlexChild) layout.Dimensions {
	bar := image.Rect(0, 0, gtx.Constraints.Max.X, gtx.Dp(theme.Bar))
	Fill(gtx, bar, background)
	Within(gtx, bar.Inset(gtx.Dp(theme.Small)), func(gtx layout.Context) layout.Dimensions {
		return onLine(gtx, 0, func(gtx layout.Context) layout.Dimensions { return Row(gtx, children...) })
	})
	return layout.Dimensions{Size: bar.Max}
}

// onLine centres a widget in the height of a control, between margins.
func onLine(gtx layout.Context, margin unit.Dp, w layout.Widget) layout.Dimensions {
	side, height := gtx.Dp(margin), gtx.Dp(theme.Row)
	gtx.Constraints.Min = image.Pt(max(0, gtx.Constraints.Min.X-2*side), 0)
	gtx.Constraints.Max.X = max(0, gtx.Constraints.Max.X-2*side)
	macro := op.Record(gtx.Ops)
	size := w(gtx).Size
	DrawAt(gtx, image.Pt(side, (height-size.Y)/2), macro.Stop())
	return layout.Dimensions{Size: image.Pt(size.X+2*side, height)}
}

// List lays out a vertical list with a scrollbar.
func List(gtx layout.Context, state *widget.List, length int, element layout.ListElement) layout.Dimensions {
	state.Axis = layout.Vertical
	style := material.List(&material.Theme{FingerSize: theme.Row}, state)
	style.Indicator.MinorWidth = theme.Small
	style.Indicator.CornerRadius = theme.Tiny
	style.Indicator.Color = theme.Faint
	style.Indicator.HoverColor = theme.Dim
	return style.Layout(gtx, length, element)
}

package widgets

import (
	"image"

	"gioui.org/io/semantic"
	"gioui.org/layout"
	"gioui.org/op/clip"
	"gioui.org/unit"

	"github.com/flaybench/flaybench/ui/internal/theme"
)

// DialogStyle draws a modal dialog in the middle of a dimmed window. Lay out
// what lies beneath it with a disabled context, to keep Tab inside the dialog.
type DialogStyle struct {
	Title   string
	Width   unit.Dp
	Body    layout.Widget
	Buttons []ButtonStyle // at the bottom right

	kit *Kit
}

// Dialog returns a modal dialog.
func (k *Kit) Dialog(title string, body layout.Widget, buttons ...ButtonStyle) DialogStyle {
	return DialogStyle{Title: title, Width: 460, Body: body, Buttons: buttons, kit: k}
}

// Layout draws the dialog.
func (d DialogStyle) Layout(gtx layout.Context) layout.Dimensions {
	window := gtx.Constraints.Max
	Fill(gtx, image.Rectangle{Max: window}, theme.Shade)
	block(gtx, window, &d.kit.toasts)
	gtx.Constraints = gtx.Constraints.SubMax(image.Pt(gtx.Dp(2*theme.Large), gtx.Dp(2*theme.Large)))
	call, size := Measure(gtx, func(gtx layout.Context) layout.Dimensions {
		return card(gtx, theme.Panel, theme.Large, Wide(d.Width, d.layoutContent))
	})
	DrawAt(gtx, window.Sub(size).Div(2), call)
	return layout.Dimensions{Size: window}
}

func (d DialogStyle) layoutContent(gtx layout.Context) layout.Dimensions {
	title := d.kit.Paragraph(d.Title).With(theme.Strong).In(theme.Bright)
	title.Size = theme.TitleSize
	buttons := []layout.FlexChild{Spring()}
	for _, button := range d.Buttons {
		buttons = append(buttons, layout.Rigid(func(gtx layout.Context) layout.Dimensions {
			gtx.Constraints.Min.X = gtx.Dp(80)
			return button.Layout(gtx)
		}))
	}
	return Column(gtx, theme.Large, title.Layout,
		func(gtx layout.Context) layout.Dimensions {
			gtx.Constraints = gtx.Constraints.SubMax(image.Pt(0, gtx.Dp(theme.Row+theme.Large)))
			return d.Body(gtx)
		},
		func(gtx layout.Context) layout.Dimensions { return Row(gtx, buttons...) })
}

// Progress draws a thin bar across the available width, filled to a fraction from 0 to 1.
func Progress(gtx layout.Context, fraction float32) layout.Dimensions {
	bar := image.Rect(0, 0, gtx.Constraints.Max.X, gtx.Dp(theme.Small))
	defer clip.Rect(bar).Push(gtx.Ops).Pop()
	semantic.DescriptionOp("Progress").Add(gtx.Ops)
	FillRounded(gtx, bar, theme.Control)
	FillRounded(gtx, image.Rect(0, 0, int(float32(bar.Dx())*min(max(fraction, 0), 1)), bar.Dy()), theme.AccentText)
	return layout.Dimensions{Size: bar.Max}
}

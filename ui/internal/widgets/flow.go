package widgets

import (
	"image"

	"gioui.org/layout"
	"gioui.org/unit"

	"github.com/flaybench/flaybench/ui/internal/theme"
)

// Flow lays widgets out from left to right, gap apart, on as many lines of a
// control's height as they need. It takes the whole width.
func Flow(gtx layout.Context, gap unit.Dp, children ...layout.Widget) layout.Dimensions {
	var at image.Point
	height := gtx.Dp(theme.Row)
	for _, child := range children {
		call, size := Measure(gtx, child)
		if at.X > 0 && at.X+size.X > gtx.Constraints.Max.X {
			at = image.Pt(0, at.Y+height+gtx.Dp(theme.Tiny))
		}
		DrawAt(gtx, at.Add(image.Pt(0, (height-size.Y)/2)), call)
		at.X += size.X + gtx.Dp(gap)
	}
	return layout.Dimensions{Size: image.Pt(gtx.Constraints.Max.X, at.Y+height)}
}

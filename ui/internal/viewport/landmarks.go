package viewport

import (
	"cmp"
	"image"
	"slices"

	"gioui.org/f32"
	"gioui.org/layout"
	"gioui.org/op/clip"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// ShowLandmarks draws a character's landmarks over it, with their names, or stops doing so.
func (v *Viewport) ShowLandmarks(on bool) { v.options.Landmarks = on }

// callout is a name, and the place that it points to.
type callout struct {
	text string
	at   f32.Point
}

// drawLandmarks sets the names in a column on each side of the body.
func (v *Viewport) drawLandmarks(gtx layout.Context, s paneView) {
	if !v.options.Landmarks || !s.usable() {
		return
	}
	defer clip.Rect(s.visible).Push(gtx.Ops).Pop()
	var callouts []callout
	for _, landmark := range s.Picture.Landmarks {
		if at, seen := drawAxis(gtx, s, landmark); seen {
			callouts = append(callouts, callout{widgets.LandmarkLabel(landmark.Name), at})
		}
	}
	if len(callouts) == 0 {
		return
	}
	slices.SortFunc(callouts, func(a, b callout) int { return cmp.Compare(a.at.X, b.at.X) })
	gap, half := gtx.Dp(56), len(callouts)/2
	left, right := int(callouts[0].at.X)-gap, int(callouts[len(callouts)-1].at.X)+gap
	v.drawCallouts(gtx, s.visible, callouts[:half], left, true)
	v.drawCallouts(gtx, s.visible, callouts[half:], right, false)
}

// drawAxis returns the place for a name to point to, if that is in sight.
func drawAxis(gtx layout.Context, s paneView, landmark render.Landmark) (f32.Point, bool) {
	start, startAhead := s.Picture.Project(landmark.From)
	end, endAhead := s.Picture.Project(landmark.To)
	if !startAhead || !endAhead {
		return f32.Point{}, false
	}
	from, to := s.onScreen(start), s.onScreen(end)
	at, color := from.Add(to).Div(2), theme.Bright
	if landmark.Name == render.Facing {
		at, color = to, theme.Warning
	}
	outlined(gtx, color, []f32.Point{from, to})
	widgets.Disc(gtx, at.Round(), gtx.Dp(4), theme.Shade)
	widgets.Disc(gtx, at.Round(), gtx.Dp(3), color)
	return at, at.Round().In(s.visible)
}

// drawCallouts draws a column of names that ends or begins at x, and stays within the pane.
func (v *Viewport) drawCallouts(gtx layout.Context, pane image.Rectangle, callouts []callout, x int, endsThere bool) {
	slices.SortFunc(callouts, func(a, b callout) int { return cmp.Compare(a.at.Y, b.at.Y) })
	free := pane.Min.Y
	for i, c := range callouts {
		label, size := widgets.Measure(gtx, func(gtx layout.Context) layout.Dimensions {
			return chip(gtx, layout.Rigid(v.kit.Caption(c.text).In(theme.Text).Layout))
		})
		pitch := size.Y + gtx.Dp(theme.Tiny)
		corner := image.Pt(min(x, pane.Max.X-size.X), min(max(int(c.at.Y)-size.Y/2, free), pane.Max.Y-(len(callouts)-i)*pitch))
		edge := corner.Add(image.Pt(0, size.Y/2))
		if endsThere {
			corner.X = max(x-size.X, pane.Min.X)
			edge.X = corner.X + size.X
		}
		widgets.Stroke(gtx, theme.AccentText, gtx.Metric.PxPerDp, layout.FPt(edge), c.at)
		widgets.DrawAt(gtx, corner, label)
		free = corner.Y + pitch
	}
}

package widgets

import (
	"image"

	"gioui.org/io/event"
	"gioui.org/io/pointer"
	"gioui.org/io/semantic"
	"gioui.org/layout"
	"gioui.org/op/clip"
	"gioui.org/unit"

	"github.com/flaybench/flaybench/ui/internal/theme"
)

// Split divides an area between a panel of a set size and the rest, at a bar that can be dragged.
type Split struct {
	Name         string // for screen readers
	Axis         layout.Axis
	PanelLast    bool    // the panel is on the right, or at the bottom
	Size         unit.Dp // of the panel
	Min, MinRest unit.Dp

	hovered, dragging bool
	grip              int // from the bar to where it was pressed, in pixels
}

// Layout draws the panel and the rest.
func (s *Split) Layout(gtx layout.Context, panel, rest layout.Widget) layout.Dimensions {
	whole := s.Axis.Convert(gtx.Constraints.Max)
	s.update(gtx, whole.X)
	along := func(from, to int) image.Rectangle {
		return image.Rectangle{Min: s.Axis.Convert(image.Pt(from, 0)), Max: s.Axis.Convert(image.Pt(to, whole.Y))}
	}
	at, half := s.barAt(gtx, whole.X), gtx.Dp(1)
	first, second := panel, rest
	if s.PanelLast {
		first, second = rest, panel
	}
	Within(gtx, along(0, at-half), first)
	Within(gtx, along(at+half, whole.X), second)
	if s.hovered || s.dragging {
		Fill(gtx, along(at-half, at+half), theme.Accent)
	}

	defer clip.Rect(along(at-3*half, at+3*half)).Push(gtx.Ops).Pop()
	event.Op(gtx.Ops, s)
	semantic.DescriptionOp(s.Name).Add(gtx.Ops)
	[...]pointer.Cursor{layout.Horizontal: pointer.CursorColResize, layout.Vertical: pointer.CursorRowResize}[s.Axis].Add(gtx.Ops)
	return layout.Dimensions{Size: gtx.Constraints.Max}
}

// fit limits the panel's size in pixels. In a small window the panel's minimum wins.
func (s *Split) fit(gtx layout.Context, size, length int) int {
	return min(max(min(size, length-gtx.Dp(s.MinRest)), gtx.Dp(s.Min)), length)
}

func (s *Split) barAt(gtx layout.Context, length int) int {
	size := s.fit(gtx, gtx.Dp(s.Size), length)
	if s.PanelLast {
		return length - size
	}
	return size
}

func (s *Split) update(gtx layout.Context, length int) {
	const kinds = pointer.Enter | pointer.Leave | pointer.Press | pointer.Drag | pointer.Release
	for e := range PointerEvents(gtx, pointer.Filter{Target: s, Kinds: kinds}) {
		at := s.Axis.Convert(e.Position.Round()).X
		switch e.Kind {
		case pointer.Enter, pointer.Leave:
			s.hovered = e.Kind == pointer.Enter
		case pointer.Press:
			s.dragging, s.grip = true, at-s.barAt(gtx, length)
		case pointer.Drag:
			size := at - s.grip
			if s.PanelLast {
				size = length - size
			}
			s.Size = gtx.Metric.PxToDp(s.fit(gtx, size, length))
		default:
			s.dragging = false
		}
	}
}

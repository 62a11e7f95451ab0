package viewport

import (
	"image"

	"gioui.org/io/event"
	"gioui.org/io/pointer"
	"gioui.org/io/semantic"
	"gioui.org/layout"
	"gioui.org/op/clip"

	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// mode is how several panes share the viewport.
type mode int

const (
	sideBySide mode = iota
	wipe
	difference
	modeCount
)

type comparison struct {
	mode mode
	pair [2]int  // the panes of a wipe or a difference
	wipe float32 // as a share of the width
}

func (v *Viewport) mode() mode {
	if v.doc.PaneCount() == 1 {
		return sideBySide
	}
	return v.compare.mode
}

// Wipe returns the two panes of a wipe, and the share of the width that the first has. Without a wipe that is 0.
func (v *Viewport) Wipe() (pair [2]int, share float32) {
	if v.mode() != wipe {
		return pair, 0
	}
	return v.compare.pair, v.compare.wipe
}

func (c *comparison) keepPairAmong(panes int) {
	if c.pair[1] >= panes {
		c.pair = [2]int{0, 1}
	}
	if panes == 1 {
		c.mode = sideBySide
	}
}

// arrange places the panes' latest pictures. All have the same size.
func (v *Viewport) arrange(gtx layout.Context) {
	whole := image.Rectangle{Max: gtx.Constraints.Max}
	place := func(pane int, bounds, visible image.Rectangle) {
		v.views = append(v.views, paneView{Result: v.session.Result(pane), pane: pane, bounds: bounds, visible: visible})
	}
	clear(v.views) // so that a closed pane's model can go
	v.views, v.size = v.views[:0], whole.Max
	switch pair := v.compare.pair; v.mode() {
	case wipe:
		x := v.compare.wipeX(gtx)
		place(pair[0], whole, image.Rect(0, 0, x, whole.Max.Y))
		place(pair[1], whole, image.Rect(x, 0, whole.Max.X, whole.Max.Y))
	case difference:
		place(pair[0], whole, whole)
		v.views[0].Picture = v.session.Difference()
	default:
		gap := gtx.Dp(theme.Tiny)
		var columns int
		columns, v.size = grid(v.doc.PaneCount(), whole.Max, gap)
		for pane := range v.doc.PaneCount() {
			cell := image.Rectangle{Max: v.size}.Add(image.Pt(pane%columns*(v.size.X+gap), pane/columns*(v.size.Y+gap)))
			place(pane, cell, cell)
		}
	}
}

// grid returns the number of columns that gives the largest pictures, and their size.
func grid(count int, room image.Point, gap int) (columns int, cell image.Point) {
	for try := count; try >= 1; try-- {
		rows := (count + try - 1) / try
		size := image.Pt(max(1, (room.X+gap)/try-gap), max(1, (room.Y+gap)/rows-gap))
		if shorter, best := min(size.X, size.Y), min(cell.X, cell.Y); shorter > best || shorter == best && size.X*size.Y > cell.X*cell.Y {
			columns, cell = try, size
		}
	}
	return columns, cell
}

func (c *comparison) wipeX(gtx layout.Context) int {
	width := float32(max(gtx.Constraints.Max.X, 1))
	for e := range widgets.PointerEvents(gtx, pointer.Filter{Target: c, Kinds: pointer.Press | pointer.Drag}) {
		if e.Kind == pointer.Drag {
			c.wipe = min(max(e.Position.X/width, 0.02), 0.98)
		}
	}
	return int(c.wipe * width)
}

func (c *comparison) layoutWipe(gtx layout.Context) {
	x, height, reach := c.wipeX(gtx), gtx.Constraints.Max.Y, gtx.Dp(theme.Medium)
	widgets.Fill(gtx, image.Rect(x-gtx.Dp(1), 0, x+gtx.Dp(1), height), theme.Alpha(theme.Bright, 0xc0))
	grip := image.Rect(x-reach/2, height/2-2*reach, x+reach/2, height/2+2*reach)
	widgets.FillRounded(gtx, grip.Inset(-gtx.Dp(1)), theme.Window)
	widgets.FillRounded(gtx, grip, theme.Bright)
	defer clip.Rect(image.Rect(x-reach, 0, x+reach, height)).Push(gtx.Ops).Pop()
	event.Op(gtx.Ops, c)
	semantic.DescriptionOp("Wipe line").Add(gtx.Ops)
	pointer.CursorColResize.Add(gtx.Ops)
}

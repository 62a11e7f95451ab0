package params

import (
	"fmt"
	"image"
	"math"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/io/semantic"
	"gioui.org/layout"
	"gioui.org/op/clip"

	"github.com/flaybench/flaybench/internal/base/palette"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/ui/internal/theme"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

const (
	maxThicknessMM = 100
	gripDp         = 5
)

// layerBar shows the layers stacked along a ruler. Dragging the boundary under
// a layer trades thickness with the next one.
type layerBar struct {
	mmPerPixel float32 // held during a drag
	hovered    bool
	pointerX   float32

	pressed  bool
	pressedX float32
	from     tissue.Thickness
	moving   bool
	boundary tissue.Layer // whose far end is being dragged
}

// ends returns the depth at which each layer ends.
func ends(thickness tissue.Thickness) tissue.Thickness {
	for i := 1; i < len(thickness); i++ {
		thickness[i] += thickness[i-1]
	}
	return thickness
}

// boundaryAt returns the layer whose end is within reach of x. Of several that
// end together, it takes the one that is free to move in the drag's direction.
func (b *layerBar) boundaryAt(gtx layout.Context, thickness tissue.Thickness, x float32, deeper bool) (layer tissue.Layer, found bool) {
	best := float32(gtx.Dp(gripDp))
	for i, end := range ends(thickness) {
		gap := max(end/b.mmPerPixel-x, x-end/b.mmPerPixel)
		if gap < best || gap == best && (deeper || !found) {
			layer, found, best = tissue.Layer(i), true, gap
		}
	}
	return layer, found
}

func (b *layerBar) update(gtx layout.Context, thickness tissue.Thickness) (tissue.Thickness, widgets.Edit) {
	edit := widgets.Unchanged
	const kinds = pointer.Enter | pointer.Leave | pointer.Move | pointer.Press | pointer.Drag | pointer.Release
	for e := range widgets.PointerEvents(gtx, pointer.Filter{Target: b, Kinds: kinds}) {
		b.pointerX = e.Position.X
		switch e.Kind {
		case pointer.Enter, pointer.Leave:
			b.hovered = e.Kind == pointer.Enter
		case pointer.Press:
			b.pressed, b.pressedX, b.from = e.Buttons == pointer.ButtonPrimary, e.Position.X, thickness
		case pointer.Drag:
			if b.pressed && !b.moving && e.Position.X != b.pressedX {
				b.boundary, b.moving = b.boundaryAt(gtx, b.from, b.pressedX, e.Position.X > b.pressedX)
			}
			if b.moving {
				thickness, edit = b.dragged(e), widgets.Changing
			}
		case pointer.Release, pointer.Cancel:
			if b.moving {
				edit = widgets.Done
			}
			b.pressed, b.moving = false, false
		}
	}
	if b.moving && widgets.Pressed(gtx, widgets.Escape) {
		b.pressed, b.moving, edit = false, false, widgets.Cancelled
	}
	return thickness, edit
}

func (b *layerBar) dragged(e pointer.Event) tissue.Thickness {
	shiftMM, stepsPerMM := float64((e.Position.X-b.pressedX)*b.mmPerPixel), 10.0
	switch {
	case e.Modifiers.Contain(key.ModShift):
		shiftMM, stepsPerMM = shiftMM/10, 100
	case e.Modifiers.Contain(key.ModShortcut):
		stepsPerMM = 1
	}
	thickness, layer := b.from, b.boundary
	own := math.Round((float64(thickness[layer])+shiftMM)*stepsPerMM) / stepsPerMM
	if layer == tissue.Marrow {
		thickness[layer] = float32(min(max(own, 0), maxThicknessMM))
		return thickness
	}
	both := math.Round(float64(thickness[layer]+thickness[layer+1])*1000) / 1000
	own = min(max(own, 0, both-maxThicknessMM), both, maxThicknessMM)
	thickness[layer], thickness[layer+1] = float32(own), float32(both-own)
	return thickness
}

func (b *layerBar) layout(gtx layout.Context, kit *widgets.Kit, thickness tissue.Thickness) layout.Dimensions {
	bar := image.Rect(0, 0, max(gtx.Constraints.Max.X, 1), gtx.Dp(theme.Row))
	depths := ends(thickness)
	if !b.moving {
		// The spare tenth is room to drag the last boundary into.
		b.mmPerPixel = max(depths[tissue.Marrow]*1.1, 5) / float32(bar.Dx())
	}
	active, near := b.boundary, b.moving
	if b.hovered && !b.moving {
		active, near = b.boundaryAt(gtx, thickness, b.pointerX, true)
		kit.Tip("Layers, from the skin inwards\nDrag a boundary to move it: with Shift finely, with Ctrl in whole millimetres.")
	}
	rulerHeight := b.layoutRuler(gtx, kit, bar)

	defer clip.UniformRRect(bar, gtx.Dp(theme.Radius)).Push(gtx.Ops).Pop()
	event.Op(gtx.Ops, b)
	semantic.DescriptionOp("Layer bar").Add(gtx.Ops)
	widgets.Fill(gtx, bar, theme.Well)
	left := 0
	for i, depth := range depths {
		band := image.Rect(left, 0, int(depth/b.mmPerPixel+0.5), bar.Max.Y)
		widgets.Fill(gtx, band, palette.Layer(tissue.Layer(i)))
		widgets.Fill(gtx, image.Rect(band.Max.X-gtx.Dp(1), 0, band.Max.X, bar.Max.Y), theme.Well)
		name, size := widgets.Measure(gtx, kit.Caption(tissue.Layer(i).String()).In(theme.Window).Layout)
		if size.X+gtx.Dp(theme.Tiny) <= band.Dx() {
			widgets.DrawAt(gtx, band.Min.Add(band.Size().Sub(size).Div(2)), name)
		}
		left = band.Max.X
	}
	if near {
		x := int(depths[active]/b.mmPerPixel + 0.5)
		widgets.Fill(gtx, image.Rect(x-gtx.Dp(2), 0, x+gtx.Dp(1), bar.Max.Y), theme.Bright)
		pointer.CursorColResize.Add(gtx.Ops)
	}
	return layout.Dimensions{Size: image.Pt(bar.Dx(), bar.Dy()+rulerHeight)}
}

// layoutRuler draws the scale under the bar, and returns its height.
func (b *layerBar) layoutRuler(gtx layout.Context, kit *widgets.Kit, bar image.Rectangle) int {
	stepMM := 1
	for _, stepMM = range []int{1, 2, 5, 10, 20, 50, 100, 200} {
		if float32(stepMM)/b.mmPerPixel >= float32(gtx.Dp(36)) {
			break
		}
	}
	for mm := 0; ; mm += stepMM {
		x, text := int(float32(mm)/b.mmPerPixel), fmt.Sprint(mm)
		if mm == 0 {
			text = "0 mm"
		}
		label, size := widgets.Measure(gtx, kit.Caption(text).Layout)
		if x+gtx.Dp(3)+size.X > bar.Max.X {
			return size.Y + gtx.Dp(theme.Small)
		}
		widgets.Fill(gtx, image.Rect(x, bar.Max.Y, x+gtx.Dp(1), bar.Max.Y+gtx.Dp(6)), theme.Faint)
		widgets.DrawAt(gtx, image.Pt(x+gtx.Dp(3), bar.Max.Y+gtx.Dp(1)), label)
	}
}

package plot

import (
	"image"
	"math"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/layout"
	"gioui.org/unit"

	"github.com/flaybench/flaybench/internal/report/chart"
	"github.com/flaybench/flaybench/ui/internal/widgets"
)

// The margins of a graph. The timeline has the same, so that the two line up.
const (
	leftMargin  unit.Dp = 56
	rightMargin unit.Dp = 20
)

const (
	// Zooming stops at a dozen ticks, or on other axes at a thousandth of the whole.
	leastTicks = 12
	leastShare = 1e-3
	// panPixels is how far a notch of the wheel slides the axis.
	panPixels = 40
)

// View is the part of a horizontal axis that shows. The zero value shows all of it.
type View struct {
	span   chart.Span
	zoomed bool
	pan    struct {
		held  bool
		lastX float32
	}
}

// Zoomed reports whether a part is out of sight.
func (v *View) Zoomed() bool { return v.zoomed }

// Reset shows the whole axis.
func (v *View) Reset() { v.zoomed = false }

// Ruler maps the part of an axis that shows to the pixels between a panel's margins.
type Ruler struct {
	chart.Scale
	Left, Right int

	whole chart.Scale
	view  *View
}

// Ruler lays the view of a whole axis across the available width.
func (v *View) Ruler(gtx layout.Context, whole chart.Scale) Ruler {
	r := Ruler{Scale: whole, Left: gtx.Dp(leftMargin), whole: whole, view: v}
	r.Right = max(gtx.Constraints.Max.X-gtx.Dp(rightMargin), r.Left+1)
	if from, to := whole.Place(v.span.Min), whole.Place(v.span.Max); v.zoomed && (from < 0 || to > 1) {
		r.show(from, to) // the axis has shrunk
	} else if v.zoomed {
		r.Span = v.span
	}
	return r
}

// show brings a stretch between two places on the whole axis into view, as far as it exists.
func (r *Ruler) show(from, to float64) {
	width := to - from
	from = max(min(from, 1-width), 0)
	r.Span, r.view.zoomed = r.whole.Span, width < 1
	if r.view.zoomed {
		r.Span = chart.Span{Min: r.whole.Value(from), Max: r.whole.Value(from + width)}
	}
	r.view.span = r.Span
}

// Width returns the distance between the margins.
func (r *Ruler) Width() int { return r.Right - r.Left }

// Pixel returns where a value lies.
func (r *Ruler) Pixel(value float64) float32 {
	return float32(float64(r.Left) + r.Place(value)*float64(r.Width()))
}

// Column returns the column of pixels in which a value lies.
func (r *Ruler) Column(value float64) int { return int(math.Round(float64(r.Pixel(value)))) }

// At is the inverse of [Ruler.Pixel].
func (r *Ruler) At(pixel float32) float64 { return r.Value(r.place(pixel)) }

func (r *Ruler) place(pixel float32) float64 {
	return (float64(pixel) - float64(r.Left)) / float64(r.Width())
}

// Shows reports whether a value is in sight.
func (r *Ruler) Shows(value float64) bool { return value >= r.Min-1e-9 && value <= r.Max+1e-9 }

// Reveal turns the page to a value that is out of sight.
func (r *Ruler) Reveal(value float64) {
	if !r.Shows(value) {
		width := r.whole.Place(r.Max) - r.whole.Place(r.Min)
		from := r.whole.Place(value) - width/10
		r.show(from, from+width)
	}
}

// Filter matches all the pointer events that a ruled area needs.
func Filter(tag event.Tag) pointer.Filter {
	unlimited := pointer.ScrollRange{Min: math.MinInt32, Max: math.MaxInt32}
	return pointer.Filter{
		Target: tag, ScrollX: unlimited, ScrollY: unlimited,
		Kinds: pointer.Move | pointer.Leave | pointer.Press | pointer.Drag | pointer.Release | pointer.Scroll | pointer.Cancel,
	}
}

// Navigate zooms with the wheel, and pans with Shift and the wheel or with a
// drag of the middle button. It reports whether the event was one of those.
func (r *Ruler) Navigate(e pointer.Event) bool {
	from, to := r.whole.Place(r.Min), r.whole.Place(r.Max)
	slide := func(pixels float32) {
		shift := (to - from) * float64(pixels) / float64(r.Width())
		r.show(from+shift, to+shift)
	}
	switch pan := &r.view.pan; {
	case e.Kind == pointer.Scroll && (e.Scroll.Y == 0 || e.Modifiers.Contain(key.ModShift)):
		slide(panPixels * widgets.Notches(e.Scroll.X+e.Scroll.Y))
	case e.Kind == pointer.Scroll:
		least := leastShare
		if r.Time {
			least = leastTicks / (r.whole.Max - r.whole.Min)
		}
		place := min(max(r.place(e.Position.X), 0), 1)
		width := max((to-from)/widgets.WheelZoom(e.Scroll.Y), least)
		from += place * (to - from - width)
		r.show(from, from+width)
	case e.Kind == pointer.Press && e.Buttons == pointer.ButtonTertiary:
		pan.held, pan.lastX = true, e.Position.X
	case e.Kind == pointer.Drag && pan.held:
		slide(pan.lastX - e.Position.X)
		pan.lastX = e.Position.X
	default:
		pan.held = pan.held && e.Buttons.Contain(pointer.ButtonTertiary)
		return false
	}
	return true
}

// Upright returns a line of some thickness that stands at a value, between two heights.
func (r *Ruler) Upright(value float64, thickness, top, bottom int) image.Rectangle {
	x := r.Column(value) - thickness/2
	return image.Rect(x, top, x+thickness, bottom)
}

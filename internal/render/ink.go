package render

import (
	"image"
	"image/color"
	"math"

	"github.com/flaybench/flaybench/internal/base/texel"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim/vec"
)

// ink draws smooth lines of the scene over a finished picture.
type ink struct {
	image *image.RGBA
	view  *studio.View
	// seen says what hides a line.
	seen *studio.Studio
	// scale is pixels per device-independent pixel.
	scale float32
}

// stroke is the style of a line.
type stroke struct {
	color color.NRGBA
	// width is in device-independent pixels.
	width float32
	// hidden is the opacity where something lies in front.
	hidden float32
}

// line draws a round-ended line; with equal ends it is a dot.
func (k *ink) line(from, to vec.Vec3, style stroke) {
	start, startDistance := k.view.Project(from)
	end, endDistance := k.view.Project(to)
	if !(startDistance > k.view.Near() && endDistance > k.view.Near()) {
		return
	}
	reach, size := style.width*k.scale/2+0.5, k.image.Rect.Size()
	paint := texel.Of(style.color)
	top, bottom := pixelRange(min(start.Y, end.Y)-reach, max(start.Y, end.Y)+reach, size.Y)
	for row := top; row < bottom; row++ {
		y := float32(row) + 0.5
		enters, leaves := crossing(start, end, y-reach), crossing(start, end, y+reach)
		left, right := pixelRange(min(enters, leaves)-reach, max(enters, leaves)+reach, size.X)
		for column := left; column < right; column++ {
			x := float32(column) + 0.5
			along, gap := closestOnSegment(vec.Vec2{X: x, Y: y}, start, end)
			opacity := studio.Saturate(reach - gap)
			if opacity > 0 && style.hidden < 1 && k.hides(x, y, 1/((1-along)/startDistance+along/endDistance)) {
				opacity *= style.hidden
			}
			offset := k.image.PixOffset(column, row)
			texel.Load(k.image.Pix, offset).Mix(paint, uint32(opacity*texel.Whole)).Store(k.image.Pix, offset)
		}
	}
}

// crossing returns the x of the point of a segment that is closest to a height.
func crossing(start, end vec.Vec2, y float32) float32 {
	return start.X + (end.X-start.X)*studio.Saturate((y-start.Y)/(end.Y-start.Y))
}

// pixelRange returns the pixels between two positions that lie in 0…length.
func pixelRange(low, high float32, length int) (from, to int) {
	whole := float32(length)
	return int(studio.Saturate(low/whole) * whole), min(int(studio.Saturate(high/whole)*whole)+1, length)
}

func (k *ink) hides(x, y, distance float32) bool {
	const slack = 0.998
	var fragment studio.Fragment
	surface, found := k.seen.Seen(x/float32(k.view.Size.X), y/float32(k.view.Size.Y), &fragment)
	return found && surface < slack*distance
}

// arc draws part of the ellipse that starts at center + u and heads along v.
func (k *ink) arc(center, u, v vec.Vec3, turns float64, style stroke) {
	const piecesPerTurn = 48
	last := center.Add(u)
	for piece := range int(turns * piecesPerTurn) {
		sin, cos := math.Sincos(2 * math.Pi * float64(piece+1) / piecesPerTurn)
		next := center.Add(u.Scale(float32(cos))).Add(v.Scale(float32(sin)))
		k.line(last, next, style)
		last = next
	}
}

// capsule draws the outline of a capsule or sphere as the eye sees it.
func (k *ink) capsule(c vec.Capsule, style stroke) {
	sight := studio.Unit(c.A.Sub(k.view.Eye))
	side := c.B.Sub(c.A).Cross(sight).UnitOr(k.view.Right).Scale(c.Radius)
	onward := sight.Cross(side)
	k.arc(c.A, side, onward.Neg(), 0.5, style)
	k.arc(c.B, side, onward, 0.5, style)
	k.line(c.A.Add(side), c.B.Add(side), style)
	k.line(c.A.Sub(side), c.B.Sub(side), style)
}

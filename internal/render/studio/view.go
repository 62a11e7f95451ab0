package studio

import (
	"image"

	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/sim/vec"
)

// PortraitLens is the eye's distance over the half-width that it sees there,
// for a lens that distorts little.
const PortraitLens = 3.6

// Sphere is a part of space to frame or to light.
type Sphere struct {
	Center vec.Vec3
	Radius float32
}

// View is a camera placed in the world, for a picture of a given size.
type View struct {
	// Right is level; the camera never rolls.
	Eye, Right, Up, Forward vec.Vec3
	// Focus is what fills the picture's shorter side.
	Focus Sphere
	// FocalPixels is the size in pixels of one metre at a distance of one metre.
	FocalPixels float32
	Size        image.Point
	// center is the pixel position straight ahead.
	center vec.Vec2
	// perPixel is 1/FocalPixels.
	perPixel float32
	// lensRatio is the eye's distance from the focus over its radius.
	lensRatio, near float32
}

// NewView looks at a sphere along the given axes, from lensRatio times its radius away.
func NewView(focus Sphere, right, up, forward vec.Vec3, lensRatio float32, size image.Point) View {
	focalPixels := lensRatio * float32(min(size.X, size.Y)) / 2
	return View{
		Eye:   focus.Center.Sub(forward.Scale(focus.Radius * lensRatio)),
		Right: right, Up: up, Forward: forward,
		Focus:       focus,
		FocalPixels: focalPixels,
		perPixel:    1 / focalPixels,
		Size:        size,
		lensRatio:   lensRatio,
		near:        focus.Radius * min(lensRatio/PortraitLens, 1) / 16,
		center:      vec.Vec2{X: float32(size.X) / 2, Y: float32(size.Y) / 2},
	}
}

// Direction returns the way through a pixel position, scaled to advance one
// metre along the line of sight.
func (v *View) Direction(x, y float32) vec.Vec3 {
	across, down := (x-v.center.X)*v.perPixel, (y-v.center.Y)*v.perPixel
	return v.Forward.Add(v.Right.Scale(across)).Sub(v.Up.Scale(down))
}

// Project returns a point's pixel position and its distance along the line of
// sight. The position means nothing unless the distance exceeds Near.
func (v *View) Project(point vec.Vec3) (pixel vec.Vec2, distance float32) {
	offset := point.Sub(v.Eye)
	distance = offset.Dot(v.Forward)
	scale := v.FocalPixels / distance
	return vec.Vec2{X: v.center.X + offset.Dot(v.Right)*scale, Y: v.center.Y - offset.Dot(v.Up)*scale}, distance
}

// Near returns the least distance at which anything is drawn.
func (v *View) Near() float32 { return v.near }

// SeeFrom brings the near plane at least this close.
func (v *View) SeeFrom(distance float32) { v.near = min(v.near, distance) }

// resampled returns the same view for another grid of pixels, shifted by a
// fraction of one.
func (v *View) resampled(size image.Point, shift vec.Vec2) View {
	other := NewView(v.Focus, v.Right, v.Up, v.Forward, v.lensRatio, size)
	other.near = v.near
	other.center = other.center.Add(shift)
	return other
}

// projection gives a nearness of 1/distance.
func (v *View) projection() raster.Projection {
	fromEye := func(gradient vec.Vec3) raster.Linear {
		return raster.Linear{Gradient: gradient, Offset: -gradient.Dot(v.Eye)}
	}
	return raster.Projection{
		X:           fromEye(v.Forward.Scale(v.center.X).Add(v.Right.Scale(v.FocalPixels))),
		Y:           fromEye(v.Forward.Scale(v.center.Y).Sub(v.Up.Scale(v.FocalPixels))),
		Z:           raster.Linear{Offset: 1},
		W:           fromEye(v.Forward),
		MaxNearness: 1 / v.Near(),
		SolidAlpha:  0.98,
	}
}

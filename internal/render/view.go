package render

import (
	"image"

	"github.com/flaybench/flaybench/sim/vec"
)

// lensRatio is the eye's distance over the half-width that it sees there: a
// portrait lens, which distorts little.
const lensRatio = 3.6

// sphere is a part of space to frame or to light.
type sphere struct {
	center vec.Vec3
	radius float32
}

// view is a camera placed in the world, for a picture of a given size.
type view struct {
	eye, right, up, forward vec.Vec3
	// focus is what fills the picture's shorter side.
	focus sphere
	// focalPixels is the size in pixels of one metre at a distance of one metre.
	focalPixels float32
	// center is the pixel position straight ahead.
	center vec.Vec2
	size   image.Point
}

func newView(camera Camera, framed sphere, size image.Point) view {
	v := view{
		focus: sphere{
			center: framed.center.Add(camera.Offset.Scale(framed.radius)),
			radius: framed.radius / camera.Zoom(1).Magnification,
		},
		focalPixels: lensRatio * shorterSide(size) / 2,
		center:      vec.Vec2{X: float32(size.X) / 2, Y: float32(size.Y) / 2},
		size:        size,
	}
	v.right, v.up, v.forward = camera.axes()
	v.eye = v.focus.center.Sub(v.forward.Scale(v.focus.radius * lensRatio))
	return v
}

// direction returns the way through a pixel position, scaled to advance one
// metre along the line of sight.
func (v *view) direction(x, y float32) vec.Vec3 {
	across, down := (x-v.center.X)/v.focalPixels, (y-v.center.Y)/v.focalPixels
	return v.forward.Add(v.right.Scale(across)).Sub(v.up.Scale(down))
}

// project returns a point's pixel position and its distance along the line of
// sight. The position means nothing unless the distance exceeds near.
func (v *view) project(point vec.Vec3) (pixel vec.Vec2, distance float32) {
	offset := point.Sub(v.eye)
	distance = offset.Dot(v.forward)
	scale := v.focalPixels / distance
	return vec.Vec2{X: v.center.X + offset.Dot(v.right)*scale, Y: v.center.Y - offset.Dot(v.up)*scale}, distance
}

// near is the least distance at which anything is drawn.
func (v *view) near() float32 { return v.focus.radius / 16 }

package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/flaybench/flaybench/internal/base/enum"
	"github.com/flaybench/flaybench/sim/vec"
)

// Framing is what a camera looks at.
type Framing uint8

// The framings.
const (
	// FrameSlab and FrameCharacter both frame the body, whichever kind it is.
	FrameSlab Framing = iota
	// FrameGuts frames the space from where the guts spill down to the floor.
	FrameGuts
	FrameCharacter
	// FrameWounds closes in on the latest wound, or frames the body while it has none.
	FrameWounds
	// FrameStrands closes in on the strands wherever they are, and so moves with them.
	FrameStrands
)

// FramingNames holds the name of each [Framing].
var FramingNames = []string{"slab", "guts", "character", "wounds", "strands"}

func (f Framing) String() string { return enum.Name(f, FramingNames...) }

// The limits of [Camera.Magnification].
const (
	MinMagnification = 1.0 / 16
	MaxMagnification = 256
)

const (
	maxPitch                   = 1.53
	orbitRadiansPerPictureSide = 4
)

// Camera is a point of view relative to what it frames, so that one camera
// suits panes whose slabs differ in size, and follows a character that travels.
// It is a comparable value; its methods return a changed copy.
type Camera struct {
	Framing Framing
	// Yaw and Pitch, in radians, swing the eye from +Z towards +X and +Y.
	Yaw, Pitch float32
	// Magnification is 1 when the framed thing just fills the picture.
	Magnification float32
	// Offset moves the point looked at, in units of the framed thing's radius.
	Offset vec.Vec3
	// Placement overrides the above where it is set.
	Placement Placement
}

// NewCamera returns the home position of a framing.
func NewCamera(framing Framing) Camera {
	camera := Camera{Framing: framing, Yaw: 0.42, Pitch: 0.12, Magnification: 1}
	switch framing {
	case FrameSlab:
		camera.Yaw, camera.Pitch = 0.48, 0.34
	case FrameGuts, FrameStrands:
		camera.Yaw, camera.Pitch = 0.75, 0.3
	}
	return camera
}

// Facing returns the camera turned to look straight at the slab. Flat texture
// views ignore yaw and pitch, so pan and zoom them with such a camera.
func (c Camera) Facing() Camera {
	c.Yaw, c.Pitch, c.Placement = 0, 0, Placement{}
	return c
}

// Turn swings the eye round the point looked at, by angles in radians.
func (c Camera) Turn(yaw, pitch float32) Camera {
	c.Yaw = float32(math.Remainder(float64(c.Yaw+yaw), 2*math.Pi))
	c.Pitch = mgl32.Clamp(c.Pitch+pitch, -maxPitch, maxPitch)
	return c
}

// Orbit turns the scene with a drag of dx, dy pixels in a picture of that size.
func (c Camera) Orbit(dx, dy float32, size image.Point) Camera {
	radiansPerPixel := orbitRadiansPerPictureSide / shorterSide(size)
	return c.Turn(-dx*radiansPerPixel, dy*radiansPerPixel)
}

// Pan slides the scene with a drag of dx, dy pixels in a picture of that size.
func (c Camera) Pan(dx, dy float32, size image.Point) Camera {
	right, up, _ := c.axes()
	radiiPerPixel := 2 / (shorterSide(size) * c.Magnification)
	c.Offset = c.Offset.Add(right.Scale(-dx * radiiPerPixel)).Add(up.Scale(dy * radiiPerPixel))
	return c
}

// Zoom magnifies by a factor; below 1 it backs away.
func (c Camera) Zoom(factor float32) Camera {
	c.Magnification = mgl32.Clamp(c.Magnification*factor, MinMagnification, MaxMagnification)
	return c
}

// ZoomAt magnifies by a factor while what is at pixel x, y stays there.
func (c Camera) ZoomAt(factor, x, y float32, size image.Point) Camera {
	dx, dy := x-float32(size.X)/2, y-float32(size.Y)/2
	return c.Pan(-dx, -dy, size).Zoom(factor).Pan(dx, dy, size)
}

func (c Camera) axes() (right, up, forward vec.Vec3) {
	turn := mgl32.Rotate3DY(c.Yaw).Mul3(mgl32.Rotate3DX(-c.Pitch))
	column := func(i int) vec.Vec3 { return vec.Vec3{X: turn.At(0, i), Y: turn.At(1, i), Z: turn.At(2, i)} }
	return column(0), column(1), column(2).Neg()
}

func shorterSide(size image.Point) float32 { return float32(max(min(size.X, size.Y), 1)) }

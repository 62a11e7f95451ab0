package render

import (
	"math"
	"slices"

	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

const degreesPerRadian = 180 / math.Pi

// CameraOf returns one of a script's cameras.
func CameraOf(named script.Camera) Camera {
	framing := Framing(max(slices.Index(FramingNames, named.View), 0))
	camera := Camera{Framing: framing, Magnification: named.Zoom, Offset: named.Offset}
	return camera.Turn(named.YawDegrees/degreesPerRadian, named.PitchDegrees/degreesPerRadian)
}

// HomeCamera returns a script's first camera, or else the home position of [HomeFraming].
func HomeCamera(s *script.Script) Camera {
	if len(s.Cameras) > 0 {
		return CameraOf(s.Cameras[0])
	}
	return NewCamera(HomeFraming(s))
}

// Named returns the camera as a script keeps it, in numbers that stay readable. It leaves out the placement.
func (c Camera) Named(name string) script.Camera {
	round := func(x float32, steps float64) float32 { return float32(math.Round(float64(x)*steps)/steps + 0) }
	return script.Camera{
		Name: name, View: c.Framing.String(),
		YawDegrees: round(c.Yaw*degreesPerRadian, 100), PitchDegrees: round(c.Pitch*degreesPerRadian, 100),
		Zoom:   round(c.Magnification, 1e4),
		Offset: vec.Vec3{X: round(c.Offset.X, 1e5), Y: round(c.Offset.Y, 1e5), Z: round(c.Offset.Z, 1e5)},
	}
}

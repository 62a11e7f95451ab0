package render

import (
	"image"
	"math"

	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim/vec"
)

// Placement fixes a camera in the world, with +Y up. Its zero value fixes nothing.
type Placement struct {
	Eye, LookAt       vec.Vec3
	HasEye, HasLookAt bool
	// FOVDegrees is the vertical field of view. 0 means a portrait lens.
	FOVDegrees float32
}

// nearestMetres is how close to a placed eye things are still drawn, however far away it looks.
const nearestMetres = 0.002

// view places the camera in the world.
func (c Camera) view(framed frame, size image.Point) studio.View {
	placed, magnification := c.Placement, c.Zoom(1).Magnification
	focus := studio.Sphere{
		Center: framed.Center.Add(framed.turn(c.Offset).Scale(framed.Radius)),
		Radius: framed.Radius / magnification,
	}
	if placed.HasLookAt {
		focus.Center = placed.LookAt
	}
	if placed.HasEye {
		return viewFrom(placed.Eye, focus.Center, placed.lensRatio(size)*magnification, size)
	}
	right, up, forward := c.axes()
	return studio.NewView(focus, framed.turn(right), framed.turn(up), framed.turn(forward), placed.lensRatio(size), size)
}

func (p Placement) lensRatio(size image.Point) float32 {
	if p.FOVDegrees == 0 {
		return studio.PortraitLens
	}
	halfHeight := float32(math.Tan(float64(p.FOVDegrees) * math.Pi / 360))
	return float32(size.Y) / shorterSide(size) / halfHeight
}

func viewFrom(eye, lookAt vec.Vec3, lensRatio float32, size image.Point) studio.View {
	sight := lookAt.Sub(eye)
	forward := sight.UnitOr(vec.Vec3{Z: -1})
	right := forward.Cross(vec.Vec3{Y: 1}).UnitOr(vec.Vec3{X: 1})
	distance := max(sight.Len(), 2*nearestMetres)
	focus := studio.Sphere{Center: eye.Add(forward.Scale(distance)), Radius: distance / lensRatio}
	view := studio.NewView(focus, right, right.Cross(forward), forward, lensRatio, size)
	view.SeeFrom(nearestMetres)
	return view
}

// PivotOn returns a camera that sees the same as another, but orbits and zooms about the depth of
// a point. The picture may be that of an earlier camera with the same framing.
func (p *Picture) PivotOn(c Camera, point vec.Vec3) Camera {
	if c.Framing != p.framing || p.framed.Radius == 0 || c.Placement.HasEye || c.Placement.HasLookAt {
		return c
	}
	view := c.view(p.framed, p.view.Size)
	_, pivot := view.Project(view.Focus.Center)
	_, wanted := view.Project(point)
	magnification := c.Magnification * pivot / wanted
	if !(magnification >= MinMagnification && magnification <= MaxMagnification) {
		return c
	}
	_, _, forward := c.axes()
	c.Magnification, c.Offset = magnification, c.Offset.Add(forward.Scale((wanted-pivot)/p.framed.Radius))
	return c
}

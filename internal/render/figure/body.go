// Package figure turns what the runtime hands out into things that the studio
// can photograph: the slab, a character and the guts. Each gives triangles, and
// says what any point of them is made of.
package figure

import (
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// Body is a [Slab] or a [Character]. Once it is shaped, several goroutines may
// ask it about its surface.
type Body interface {
	// Shape fills an empty mesh, spending about so many triangles on a slab's craters.
	Shape(mesh *raster.Mesh, craterTriangles int)
	Paint(at *studio.Fragment, out *studio.Material)
	// XRay is Paint for a body that is seen through.
	XRay(at *studio.Fragment, out *studio.Material)
	// Bounds holds the body as it was last shaped.
	Bounds() studio.Box
	// Locate returns the place that a fragment shows.
	Locate(at *studio.Fragment) Place
	// TissueAt also takes a place on another body of the same kind and model.
	TissueAt(place Place) Tissue
}

// Place is a point of a body, given in a way that holds under every preset.
type Place struct {
	// Point is in world space, and Normal is that of the intact surface.
	Point, Normal vec.Vec3
	// Rest is the point of the intact skin, as the anatomy sees it.
	Rest vec.Vec3
	// Side is set on the slab's cut sides and back.
	Side bool
	// Piece is 0, or the number from 1 of a severed piece. Face is set on what closes a cut.
	Piece int
	Face  bool
	// UV is on the canvas.
	UV vec.Vec2
	// Triangle and On place the point on a character's mesh.
	Triangle int
	On       raster.Weights
	// Joint is the one that moves a character's surface most, or −1.
	Joint int
}

// Tissue is what shows at a place.
type Tissue struct {
	DepthMM float32
	Layer   tissue.Layer
	Region  tissue.Region
}

// blend3 interpolates between the corners of a triangle.
func blend3(values []vec.Vec3, corners []uint32, at raster.Weights) vec.Vec3 {
	a, b, c := &values[corners[0]], &values[corners[1]], &values[corners[2]]
	return vec.Vec3{
		X: a.X*at.A + b.X*at.B + c.X*at.C,
		Y: a.Y*at.A + b.Y*at.B + c.Y*at.C,
		Z: a.Z*at.A + b.Z*at.B + c.Z*at.C,
	}
}

func blend2(a, b, c vec.Vec2, at raster.Weights) vec.Vec2 {
	return vec.Vec2{X: a.X*at.A + b.X*at.B + c.X*at.C, Y: a.Y*at.A + b.Y*at.B + c.Y*at.C}
}

// TexelAt returns the texel that holds a UV on a canvas of the given size.
func TexelAt(uv vec.Vec2, size int) (x, y int) {
	side := float32(size)
	return min(int(studio.Saturate(uv.X)*side), size-1), min(int(studio.Saturate(uv.Y)*side), size-1)
}

// TissueOn returns the depth and layer at a UV. A nil canvas is intact.
func TissueOn(canvas *flay.Canvas, uv vec.Vec2) (found Tissue) {
	if canvas != nil {
		found.DepthMM, found.Layer, _ = canvas.At(TexelAt(uv, canvas.Size()))
	}
	return found
}

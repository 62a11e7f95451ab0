package studio

import (
	"math"

	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/sim/vec"
)

// Scene is what stands in the studio.
type Scene struct {
	// Opaque casts shadows. Its blended triangles are seen through, in any number of sheets.
	Opaque Layer
	// Film is translucent and casts no shadow. Only its nearest sheet shows.
	Film Layer
	// Bounds holds both layers.
	Bounds Box
	// FloorY is the height of the floor, which takes shadows but hides nothing.
	FloorY float32
	// Revision must change whenever Opaque's shape does.
	Revision uint64
}

// Layer is a mesh and its looks.
type Layer struct {
	raster.Mesh
	// Paint sets every field of the material. It is called from several goroutines.
	Paint func(at *Fragment, out *Material)
}

// Fragment is the point of a triangle that a pixel sees.
type Fragment struct {
	Triangle int
	raster.Weights
	Point vec.Vec3
	// ToEye has length 1.
	ToEye vec.Vec3
	// PixelMetres is the width of the pixel at that distance.
	PixelMetres float32
}

// faceNormal returns the normal of the side of a triangle that a ray meets.
func (l *Layer) faceNormal(triangle int, ray vec.Vec3) vec.Vec3 {
	corners := l.Indices[3*triangle:][:3]
	first := l.Positions[corners[0]]
	normal := Unit(l.Positions[corners[1]].Sub(first).Cross(l.Positions[corners[2]].Sub(first)))
	if normal.Dot(ray) > 0 {
		return normal.Neg()
	}
	return normal
}

// Box is a part of space between two corners.
type Box struct{ Min, Max vec.Vec3 }

// BoxOf returns the least box that holds the points. It passes over NaN.
func BoxOf(points []vec.Vec3) Box {
	const far = math.MaxFloat32
	box := Box{vec.Vec3{X: far, Y: far, Z: far}, vec.Vec3{X: -far, Y: -far, Z: -far}}
	for _, point := range points {
		if !box.holds(point) && point.Finite() {
			box = box.With(point)
		}
	}
	return box
}

// With returns the box enlarged to hold a point.
func (b Box) With(point vec.Vec3) Box { return Box{b.Min.Min(point), b.Max.Max(point)} }

// Union returns the least box that holds both.
func (b Box) Union(other Box) Box { return Box{b.Min.Min(other.Min), b.Max.Max(other.Max)} }

// Sphere returns the least sphere round the box, though never one of no size.
func (b Box) Sphere() Sphere {
	return Sphere{b.Min.Lerp(b.Max, 0.5), max(b.Max.Sub(b.Min).Len()/2, 1e-6)}
}

func (b Box) grown(margin float32) Box {
	by := vec.Vec3{X: margin, Y: margin, Z: margin}
	return Box{b.Min.Sub(by), b.Max.Add(by)}
}

func (b *Box) holds(p vec.Vec3) bool {
	return p.X >= b.Min.X && p.X <= b.Max.X && p.Y >= b.Min.Y && p.Y <= b.Max.Y && p.Z >= b.Min.Z && p.Z <= b.Max.Z
}

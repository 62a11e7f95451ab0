// Package raster finds which triangle each pixel sees. Shading is left to the
// caller, who then does it once per pixel however deep the scene is.
//
// Edges are worked out in homogeneous coordinates (Olano and Greer, 1997), so
// triangles that pass behind the eye need no clipping. Two triangles that share
// an edge compute the same line, and leave no gap between them.
package raster

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/parallel"
	"github.com/flaybench/flaybench/sim/vec"
)

// None marks a pixel that sees no triangle.
const None = -1

// Mesh is a list of triangles. Its functions are called from several goroutines.
type Mesh struct {
	Positions []vec.Vec3
	Indices   []uint32
	// Style, if set, says how a triangle is drawn.
	Style func(triangle int) Style
	// Alpha is asked about the points of CutOut and Blended triangles.
	Alpha func(triangle int, at Weights) float32
}

// Style is a set of flags. With none, a triangle is opaque from both sides.
type Style uint8

// The flags.
const (
	// SingleSided triangles show only from where their corners run anticlockwise.
	SingleSided Style = 1 << iota
	// CutOut triangles have an alpha of either 0 or 1.
	CutOut
	// Blended triangles have any alpha. Where they are not solid, [Buffer.Peel] finds them.
	Blended
)

func (m *Mesh) style(triangle int) Style {
	if m.Style == nil {
		return 0
	}
	return m.Style(triangle)
}

// Weights are the shares of a triangle's three corners in a point. They sum to 1.
type Weights struct{ A, B, C float32 }

// Linear is the function Gradient·point + Offset.
type Linear struct {
	Gradient vec.Vec3
	Offset   float32
}

// At evaluates the function.
func (l Linear) At(point vec.Vec3) float32 { return l.Gradient.Dot(point) + l.Offset }

// Projection takes a point to the pixel position (X/W, Y/W) and the nearness Z/W.
type Projection struct {
	X, Y, Z, W Linear
	// Only nearness above 0 and below MaxNearness is drawn.
	MaxNearness float32
	// SolidAlpha is the alpha above which a point hides what is behind it.
	SolidAlpha float32
	// Mirrored is set unless the eye sees X grow to the right where Y grows downwards.
	Mirrored bool
}

// Buffer holds, row by row, what each pixel's centre sees. The zero value is
// ready, and its memory is reused from one Draw to the next.
type Buffer struct {
	Size image.Point
	// Triangles holds the nearest triangle, or None.
	Triangles []int32
	// Nearness is 0 where there is no triangle.
	Nearness []float32

	mesh       Mesh
	projection Projection
	vertices   []vertex
	// bins lists the triangles that touch each band of rows.
	bins [][]int32
}

type vertex struct {
	x, y, z, w float32
	// column and row are the first whose centres lie at or past the vertex.
	// They are behindEye for a vertex that has no place on the screen.
	column, row int32
}

const behindEye = -1

// center is where a pixel is sampled. It is a hair off the middle, where tidy
// scenes put their vertices and rounding would decide what the pixel sees.
const center = 0.5 + math.Pi*1e-7

// Draw replaces the buffer's contents. Once ctx is done it leaves them unfinished.
func (b *Buffer) Draw(ctx context.Context, mesh Mesh, projection Projection, size image.Point) {
	b.Size, b.mesh, b.projection = size, mesh, projection
	b.Triangles = Resize(b.Triangles, size.X*size.Y)
	b.Nearness = Resize(b.Nearness, size.X*size.Y)
	b.vertices = Resize(b.vertices, len(mesh.Positions))
	parallel.Runs(ctx, len(b.vertices), 4096, b.project)
	if ctx.Err() != nil {
		return
	}
	b.bin()
	Bands(ctx, size.Y, func(top, bottom int) {
		clear(b.Nearness[top*size.X : bottom*size.X])
		triangles := b.Triangles[top*size.X : bottom*size.X]
		for i := range triangles {
			triangles[i] = None
		}
		for _, triangle := range b.bins[top/BandRows] {
			b.fill(triangle, top, bottom, nil)
		}
	})
}

// Weights returns where on a triangle the centre of a pixel lies.
func (b *Buffer) Weights(triangle, column, row int) Weights {
	p, q, r := b.corners(triangle)
	x, y := float32(column)+0.5, float32(row)+0.5
	px, py := p.x-x*p.w, p.y-y*p.w
	qx, qy := q.x-x*q.w, q.y-y*q.w
	rx, ry := r.x-x*r.w, r.y-y*r.w
	// Without signs, rounding can't carry a point off a sliver.
	wa, wb, wc := exact.Abs(qx*ry-qy*rx)+tiny, exact.Abs(rx*py-ry*px), exact.Abs(px*qy-py*qx)
	scale := 1 / (wa + wb + wc)
	return Weights{wa * scale, wb * scale, wc * scale}
}

// Resize returns a slice of the given length and any contents, reusing memory.
func Resize[T any](slice []T, length int) []T {
	return slices.Grow(slice[:0], length)[:length]
}

func (b *Buffer) corners(triangle int) (p, q, r *vertex) {
	indices := b.mesh.Indices[3*triangle:][:3]
	return &b.vertices[indices[0]], &b.vertices[indices[1]], &b.vertices[indices[2]]
}

func (b *Buffer) project(from, to int) {
	projection := &b.projection
	for i := from; i < to; i++ {
		point := b.mesh.Positions[i]
		v := vertex{
			x: projection.X.At(point), y: projection.Y.At(point),
			z: projection.Z.At(point), w: projection.W.At(point),
			column: behindEye, row: behindEye,
		}
		if v.w > 0 {
			v.column = int32(firstCenter(float64(v.x)/float64(v.w), 0, b.Size.X))
			v.row = int32(firstCenter(float64(v.y)/float64(v.w), 0, b.Size.Y))
		}
		b.vertices[i] = v
	}
}

// firstCenter returns the first pixel in low…high whose centre is at or past a
// position. NaN gives low.
func firstCenter(position float64, low, high int) int {
	if !(position > float64(low)) {
		return low
	}
	if position >= float64(high) {
		return high
	}
	return high - int(float64(high)+center-position)
}

// rows returns the rows that a triangle may cover.
func (b *Buffer) rows(p, q, r *vertex) (top, bottom int) {
	top, bottom = int(min(p.row, q.row, r.row)), int(max(p.row, q.row, r.row))
	switch {
	case top == behindEye && bottom != behindEye:
		return 0, b.Size.Y
	case p.column == q.column && q.column == r.column:
		return 0, 0
	}
	return top, bottom
}

func (b *Buffer) bin() {
	b.bins = Resize(b.bins, (b.Size.Y+BandRows-1)/BandRows)
	for i := range b.bins {
		b.bins[i] = b.bins[i][:0]
	}
	for triangle := range len(b.mesh.Indices) / 3 {
		if top, bottom := b.rows(b.corners(triangle)); top < bottom {
			for band := top / BandRows; band <= (bottom-1)/BandRows; band++ {
				b.bins[band] = append(b.bins[band], int32(triangle))
			}
		}
	}
}

const tiny = 1e-30

package raster

import (
	"cmp"
	"math"
)

// line is the function a·x + b·y + c of a pixel position.
type line struct{ a, b, c float64 }

// through returns a function that is zero on the edge between two vertices.
// Products of float32s are exact in float64, so swapping the vertices changes
// only the sign, on every processor.
func through(p, q *vertex) line {
	px, py, pw := float64(p.x), float64(p.y), float64(p.w)
	qx, qy, qw := float64(q.x), float64(q.y), float64(q.w)
	return line{py*qw - pw*qy, pw*qx - px*qw, px*qy - py*qx}
}

// boundary is where an edge crosses each row.
type boundary struct {
	atZero, perRow float64
	// left is set if the triangle lies to the right of the edge.
	left bool
}

func (l line) boundary(determinant float64) boundary {
	if l.a == 0 {
		l.a = cmp.Or(l.b, l.c) * tiny // a level edge, tilted by next to nothing
	}
	scale := -1 / l.a
	return boundary{l.c * scale, l.b * scale, (l.a > 0) == (determinant > 0)}
}

// narrow cuts the columns from…to of the row at y down to the inner side.
func (e *boundary) narrow(y float64, from, to int) (int, int) {
	crossing := firstCenter(e.atZero+e.perRow*y, from, to)
	if e.left {
		return crossing, to
	}
	return from, crossing
}

// fill draws the part of a triangle that lies in the rows top…bottom. Given
// a stack, it adds what is translucent to that and leaves the buffer alone.
func (b *Buffer) fill(triangle int32, top, bottom int, stack *Stack) {
	p, q, r := b.corners(int(triangle))
	facingP, facingQ, facingR := through(q, r), through(r, p), through(p, q)
	determinant := facingP.a*float64(p.x) + facingP.b*float64(p.y) + facingP.c*float64(p.w)
	if !(math.Abs(determinant) > 0) {
		return
	}
	style, fromBehind := b.mesh.style(int(triangle)), (determinant > 0) != b.projection.Mirrored
	if style&SingleSided != 0 && fromBehind {
		return
	}
	scale := 1 / determinant
	pz, qz, rz := float64(p.z)*scale, float64(q.z)*scale, float64(r.z)*scale
	nearness := line{
		facingP.a*pz + facingQ.a*qz + facingR.a*rz,
		facingP.b*pz + facingQ.b*qz + facingR.b*rz,
		facingP.c*pz + facingQ.c*qz + facingR.c*rz,
	}
	edges := [3]boundary{facingP.boundary(determinant), facingQ.boundary(determinant), facingR.boundary(determinant)}

	maxNearness, opaque := b.projection.MaxNearness, style&(CutOut|Blended) == 0
	first, last := b.rows(p, q, r)
	for row := max(first, top); row < min(last, bottom); row++ {
		y := float64(row) + center
		from, to := edges[0].narrow(y, 0, b.Size.X)
		from, to = edges[1].narrow(y, from, to)
		from, to = edges[2].narrow(y, from, to)
		if from >= to {
			continue
		}
		start := row * b.Size.X
		stored, triangles := b.Nearness[start+from:start+to], b.Triangles[start+from:start+to]
		atFrom := float32(nearness.a*(float64(from)+center) + nearness.b*y + nearness.c)
		perColumn := float32(nearness.a)
		for i := range stored {
			here := atFrom + perColumn*float32(i)
			switch {
			case !(here > stored[i] && here < maxNearness):
			case opaque:
				stored[i], triangles[i] = here, triangle
			case stack == nil:
				if b.alpha(triangle, from+i, row) > b.projection.SolidAlpha {
					stored[i], triangles[i] = here, triangle
				}
			case b.alpha(triangle, from+i, row) > clearAlpha:
				stack.insert(start+from+i, Sheet{triangle, here})
			}
		}
	}
}

func (b *Buffer) alpha(triangle int32, column, row int) float32 {
	return b.mesh.Alpha(int(triangle), b.Weights(int(triangle), column, row))
}

package unwrap

import (
	"math"

	"github.com/flaybench/flaybench/sim/vec"
)

// Point lies in a chart or in the atlas.
type Point struct{ X, Y float64 }

func (p Point) sub(q Point) Point     { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) scale(k float64) Point { return Point{float64(p.X * k), float64(p.Y * k)} }
func (p Point) cross(q Point) float64 { return float64(p.X*q.Y) - float64(p.Y*q.X) }

// turned returns the point in axes that are turned towards a unit heading.
func (p Point) turned(heading Point) Point {
	return Point{float64(p.X*heading.X) + float64(p.Y*heading.Y), heading.cross(p)}
}

// extent is a rectangle, and span an interval.
type (
	extent struct{ x, y span }
	span   struct{ low, high float64 }
)

func emptySpan() span     { return span{math.Inf(1), math.Inf(-1)} }
func emptyExtent() extent { return extent{emptySpan(), emptySpan()} }

func (s span) with(x float64) span     { return span{min(s.low, x), max(s.high, x)} }
func (s span) widened(by float64) span { return span{s.low - by, s.high + by} }
func (s span) length() float64         { return s.high - s.low }

// cells returns the first and last unit cell that the span touches.
func (s span) cells() (first, last int) { return int(math.Floor(s.low)), int(math.Floor(s.high)) }

func (e extent) with(points ...Point) extent {
	for _, p := range points {
		e = extent{e.x.with(p.X), e.y.with(p.Y)}
	}
	return e
}

func (e extent) longest() float64 { return max(e.x.length(), e.y.length()) }

// withEdgeBetween widens a span of x to hold the part of an edge within a span of y.
func (s span) withEdgeBetween(a, b Point, row span) span {
	if a.Y > b.Y {
		a, b = b, a
	}
	top, bottom := row.low, row.high
	if b.Y < top || a.Y > bottom {
		return s
	}
	from, to := a.X, b.X
	if a.Y < top {
		from = a.X + float64((b.X-a.X)*((top-a.Y)/(b.Y-a.Y)))
	}
	if b.Y > bottom {
		to = a.X + float64((b.X-a.X)*((bottom-a.Y)/(b.Y-a.Y)))
	}
	return s.with(from).with(to)
}

// Triangle lies in a chart or in the atlas.
type Triangle [3]Point

// Cells yields the column and row of every unit cell that the triangle touches.
func (t *Triangle) Cells(yield func(x, y int) bool) {
	top, bottom := emptyExtent().with(t[:]...).y.cells()
	for y := top; y <= bottom; y++ {
		row := span{float64(y), float64(y + 1)}
		covered := emptySpan().withEdgeBetween(t[0], t[1], row).withEdgeBetween(t[1], t[2], row).withEdgeBetween(t[2], t[0], row)
		left, right := covered.cells()
		for x := left; x <= right; x++ {
			if !yield(x, y) {
				return
			}
		}
	}
}

// Area returns the triangle's area.
func (t *Triangle) Area() float64 { return float64(math.Abs(t[1].sub(t[0]).cross(t[2].sub(t[0]))) / 2) }

// AreaIn returns the area of the part of the triangle within a unit cell.
func (t *Triangle) AreaIn(x, y int) float64 {
	corner := Point{float64(x), float64(y)}
	a, b, c := t[0].sub(corner), t[1].sub(corner), t[2].sub(corner)
	return math.Abs(areaBeside(a, b) + areaBeside(b, c) + areaBeside(c, a))
}

// areaBeside returns how much of the unit square lies to the left of an edge,
// with the sign of the edge's direction. Round a polygon these sum to its area.
func areaBeside(a, b Point) float64 {
	fromY, toY := min(max(a.Y, 0), 1), min(max(b.Y, 0), 1)
	if fromY == toY {
		return 0
	}
	slope := (b.X - a.X) / (b.Y - a.Y)
	fromX, toX := a.X+float64(slope*(fromY-a.Y)), a.X+float64(slope*(toY-a.Y))
	low, high := min(fromX, toX), max(fromX, toX)
	left, right := min(max(low, 0), 1), min(max(high, 0), 1)
	width := left
	if left != right {
		width = (float64((right-left)*float64((left+right)/2)) + max(high-1, 0)) / (high - low)
	}
	return float64(width * (toY - fromY))
}

// holds reports whether p lies strictly inside the triangle.
func (t *Triangle) holds(p Point) bool {
	a, b, c := t[0].sub(p), t[1].sub(p), t[2].sub(p)
	ab, bc, ca := a.cross(b), b.cross(c), c.cross(a)
	return min(ab, bc, ca) > 0 || max(ab, bc, ca) < 0
}

// view looks at the surface along a normal from outside, with x to the right
// and y downwards.
type view struct{ origin, right, down, normal vec.Vec3 }

func viewAlong(normal, origin vec.Vec3) view {
	right, up := normal.Frame()
	return view{origin, right, up.Neg(), normal}
}

// turned returns the view with x running along a unit heading.
func (v *view) turned(heading Point) view {
	x, y := float32(heading.X), float32(heading.Y)
	return view{v.origin, v.right.Scale(x).Add(v.down.Scale(y)), v.down.Scale(x).Sub(v.right.Scale(y)), v.normal}
}

func (v *view) project(p vec.Vec3) Point { return Point{v.along(v.right, p), v.along(v.down, p)} }

func (v *view) triangle(corners [3]vec.Vec3, scale float64) Triangle {
	return Triangle{v.project(corners[0]).scale(scale), v.project(corners[1]).scale(scale), v.project(corners[2]).scale(scale)}
}

func (v *view) along(axis, p vec.Vec3) float64 {
	return float64((float64(p.X)-float64(v.origin.X))*float64(axis.X)) +
		float64((float64(p.Y)-float64(v.origin.Y))*float64(axis.Y)) +
		float64((float64(p.Z)-float64(v.origin.Z))*float64(axis.Z))
}

// rise returns how far a plane climbs towards the viewer for each unit to the
// right and downwards. A plane seen nearly edge on counts as level.
func (v *view) rise(planeNormal vec.Vec3) vec.Vec2 {
	facing := planeNormal.Dot(v.normal)
	if facing < 0.25 && facing > -0.25 {
		return vec.Vec2{}
	}
	return vec.Vec2{X: -planeNormal.Dot(v.right) / facing, Y: -planeNormal.Dot(v.down) / facing}
}

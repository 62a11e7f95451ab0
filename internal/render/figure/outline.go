package figure

import (
	"math"

	"github.com/flaybench/flaybench/sim/vec"
)

// outlineCells is the edge of the grid by which an outline is searched.
const outlineCells = 192

// outline is where a plane cuts a surface. It need not be closed, and its loops may overlap.
type outline struct {
	edges []outlineEdge
	// low and cell place the grid.
	low  vec.Vec2
	cell float32
	// rows lists the edges that cross each row of cells, and nearest holds the one nearest each cell, or −1.
	rows    [outlineCells][]int32
	nearest [outlineCells * outlineCells]int32
}

// outlineEdge has the inside on its left.
type outlineEdge struct {
	from, to vec.Vec2
	// facet is the triangle that it lies on.
	facet int32
}

func (e *outlineEdge) closest(point vec.Vec2) (at vec.Vec2, squared float32) {
	span := e.to.Sub(e.from)
	at = e.from.Add(span.Scale(min(max(point.Sub(e.from).Dot(span)/(span.Dot(span)+1e-20), 0), 1)))
	return at, at.Sub(point).Dot(at.Sub(point))
}

func (o *outline) cellOf(point vec.Vec2) (column, row int) {
	at := point.Sub(o.low).Scale(1 / o.cell)
	return min(max(int(at.X), 0), outlineCells-1), min(max(int(at.Y), 0), outlineCells-1)
}

// index prepares the searches, and returns the corners of the box round the edges.
func (o *outline) index() (low, high vec.Vec2) {
	low, high = o.edges[0].from, o.edges[0].from
	for _, e := range o.edges {
		low = vec.Vec2{X: min(low.X, e.from.X, e.to.X), Y: min(low.Y, e.from.Y, e.to.Y)}
		high = vec.Vec2{X: max(high.X, e.from.X, e.to.X), Y: max(high.Y, e.from.Y, e.to.Y)}
	}
	o.low, o.cell = low, max(high.X-low.X, high.Y-low.Y, 1e-6)/outlineCells
	for row := range o.rows {
		o.rows[row] = o.rows[row][:0]
	}
	for i, e := range o.edges {
		_, first := o.cellOf(e.from)
		_, last := o.cellOf(e.to)
		for row := min(first, last); row <= max(first, last); row++ {
			o.rows[row] = append(o.rows[row], int32(i))
		}
	}
	o.findNearest()
	return low, high
}

// holds looks both ways, so that a gap in the outline casts no streak.
func (o *outline) holds(point vec.Vec2) bool {
	var left, right int
	_, row := o.cellOf(point)
	for _, index := range o.rows[row] {
		e := &o.edges[index]
		if (e.from.Y < point.Y) == (e.to.Y < point.Y) {
			continue
		}
		rising := 1
		if e.to.Y < e.from.Y {
			rising = -1
		}
		if e.from.X+(e.to.X-e.from.X)*(point.Y-e.from.Y)/(e.to.Y-e.from.Y) > point.X {
			right += rising
		} else {
			left -= rising
		}
	}
	return left > 0 && right > 0
}

// findNearest passes over the edges that lie buried in another loop.
func (o *outline) findNearest() {
	for i := range o.nearest {
		o.nearest[i] = -1
	}
	for i, e := range o.edges {
		span := e.to.Sub(e.from)
		outwards := vec.Vec2{X: span.Y, Y: -span.X}.Scale(1e-4 / (span.Len() + 1e-20))
		if o.holds(e.from.Add(span.Scale(0.5)).Add(outwards)) {
			continue
		}
		steps := int(2*span.Len()/o.cell) + 1
		for step := range steps + 1 {
			column, row := o.cellOf(e.from.Add(span.Scale(float32(step) / float32(steps))))
			o.nearest[row*outlineCells+column] = int32(i)
		}
	}
	// Two sweeps hand each cell the best of its neighbours' edges.
	for i := range 2 * len(o.nearest) {
		cell := min(i, 2*len(o.nearest)-1-i)
		center := vec.Vec2{X: float32(cell%outlineCells) + 0.5, Y: float32(cell/outlineCells) + 0.5}
		o.nearest[cell] = o.nearestTo(o.low.Add(center.Scale(o.cell)))
	}
}

// nearestTo returns the index of an edge, or −1.
func (o *outline) nearestTo(point vec.Vec2) int32 {
	best, tried, least := int32(-1), int32(-1), float32(math.MaxFloat32)
	column, row := o.cellOf(point)
	for y := max(row-1, 0); y <= min(row+1, outlineCells-1); y++ {
		for x := max(column-1, 0); x <= min(column+1, outlineCells-1); x++ {
			index := o.nearest[y*outlineCells+x]
			if index < 0 || index == tried {
				continue
			}
			tried = index
			if _, squared := o.edges[index].closest(point); squared < least {
				best, least = index, squared
			}
		}
	}
	return best
}

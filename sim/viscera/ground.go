package viscera

import (
	"errors"
	"fmt"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	maxHeights    = 1 << 18
	finestSpacing = 0.001
	// leastUpness is the Y of the unit normal of the steepest plane, at about 87°.
	leastUpness = 0.05
)

// Ground is what strands lie on: a plane, or a grid of heights. The zero value
// is the level floor at [Settings.FloorY].
type Ground struct {
	// Point lies on the plane. Of a grid it is the corner with the least X and
	// Z, and the level that heights count from.
	Point vec.Vec3
	// Normal points up out of the plane. A grid needs none.
	Normal vec.Vec3
	// Heights holds rows of Columns samples, Spacing metres apart, and 262,144 at
	// most. A row runs along +X, and the next lies towards +Z. Beyond the grid, a
	// strand keeps the level that it last had.
	Heights []float32
	Columns int
	Spacing float32
}

// SetGround applies from the next step until the next call. Ground that rises
// lifts the strands without throwing them. The heights are copied. An invalid
// ground is an error, and changes nothing.
func (s *Scene) SetGround(ground Ground) error {
	if err := ground.check(); err != nil {
		return err
	}
	if ground.isGrid() {
		ground.Normal = vec.Vec3{}
	} else {
		ground = Ground{Point: ground.Point, Normal: ground.Normal.UnitOr(vec.Vec3{})}
	}
	if !s.ground.same(&ground) {
		ground.Heights = append(s.ground.Heights[:0], ground.Heights...)
		s.ground = ground
		s.wake()
	}
	return nil
}

// GroundY returns the height of the ground above or below a point.
func (s *Scene) GroundY(point vec.Vec3) float32 {
	if !s.ground.given() {
		return s.rules.floorY
	}
	return s.ground.Point.Y + s.ground.heightAt(place(point).Sub(s.ground.Point))
}

func (g *Ground) isGrid() bool { return len(g.Heights) > 0 }
func (g *Ground) given() bool  { return g.isGrid() || g.Normal != vec.Vec3{} }

func (g *Ground) check() error {
	switch {
	case !g.Point.Finite() || !within(g.Point, farthest) || !g.Normal.Finite() || !exact.Finite(g.Spacing):
		return errors.New("the ground's point, normal and spacing must be finite")
	case g.isGrid():
		return g.checkGrid()
	case (g.given() || g.Point != vec.Vec3{}) && g.Normal.UnitOr(down).Y < leastUpness:
		return errors.New("the ground's normal must point upwards, as (0, 1, 0) does")
	}
	return nil
}

func (g *Ground) checkGrid() error {
	count := len(g.Heights)
	switch {
	case count > maxHeights:
		return fmt.Errorf("the ground has %d heights; the limit is %d", count, maxHeights)
	case g.Columns < 2 || count%g.Columns != 0 || count/g.Columns < 2:
		return fmt.Errorf("the ground's %d heights do not make two or more whole rows of %d columns, two at least", count, g.Columns)
	case g.Spacing < finestSpacing || g.Spacing > largestDial:
		return fmt.Errorf("the ground's spacing is %g m: it must be from %g to %g", g.Spacing, finestSpacing, largestDial)
	}
	for i, height := range g.Heights {
		if !(exact.Abs(height) <= largestDial) {
			return fmt.Errorf("the ground's height %d is %g m: it must be within %g of 0", i, height, largestDial)
		}
	}
	return nil
}

// same takes two points on one plane for the same ground, so that a game that
// gives the feet of a walking character wakes nothing.
func (g *Ground) same(other *Ground) bool {
	if g.isGrid() || other.isGrid() {
		return g.Point == other.Point && g.Columns == other.Columns && g.Spacing == other.Spacing && slices.Equal(g.Heights, other.Heights)
	}
	return g.Normal == other.Normal && other.Point.Sub(g.Point).Dot(g.Normal) == 0
}

// From here on, places count from the ground's Point.

func (g *Ground) heightAt(p vec.Vec3) float32 {
	if !g.isGrid() {
		return facet{normal: g.Normal}.heightAt(p)
	}
	p.X = exact.Clamp(p.X, 0, g.width())
	p.Z = exact.Clamp(p.Z, 0, g.depth())
	return g.facetAt(p).heightAt(p)
}

func (g *Ground) rows() int      { return len(g.Heights) / g.Columns }
func (g *Ground) width() float32 { return float32(g.Spacing * float32(g.Columns-1)) }
func (g *Ground) depth() float32 { return float32(g.Spacing * float32(g.rows()-1)) }

func (g *Ground) covers(p vec.Vec3) bool {
	return !g.isGrid() || p.X >= 0 && p.X <= g.width() && p.Z >= 0 && p.Z <= g.depth()
}

// cellAt returns the nearest cell of the grid.
func (g *Ground) cellAt(x, z float32) (column, row int) {
	column = int(exact.Clamp(x/g.Spacing, 0, float32(g.Columns-2)))
	row = int(exact.Clamp(z/g.Spacing, 0, float32(g.rows()-2)))
	return column, row
}

func (g *Ground) sample(column, row int) vec.Vec3 {
	return vec.Vec3{X: float32(g.Spacing * float32(column)), Y: g.Heights[row*g.Columns+column], Z: float32(g.Spacing * float32(row))}
}

// cellTop returns the greatest height in a cell.
func (g *Ground) cellTop(column, row int) float32 {
	near, far := g.Heights[row*g.Columns+column:], g.Heights[(row+1)*g.Columns+column:]
	return max(near[0], near[1], far[0], far[1])
}

// facet returns one of a cell's two triangles: 0 at its first corner, or 1 at its last.
func (g *Ground) facet(column, row, half int) facet {
	a := g.sample(column+half, row+half)
	b := g.sample(column+half, row+1-half)
	c := g.sample(column+1-half, row+half)
	return facet{[3]vec.Vec3{a, b, c}, b.Sub(a).Cross(c.Sub(a)).UnitOr(up)}
}

func (g *Ground) facetAt(p vec.Vec3) facet {
	column, row := g.cellAt(p.X, p.Z)
	inCell := p.Sub(g.sample(column, row))
	if inCell.X+inCell.Z > g.Spacing {
		return g.facet(column, row, 1)
	}
	return g.facet(column, row, 0)
}

// facet is a triangle of the ground, wound anticlockwise from above.
type facet struct {
	corners [3]vec.Vec3
	normal  vec.Vec3
}

// distance is that of a point from the facet's plane, negative below it.
func (f facet) distance(p vec.Vec3) float32 { return p.Sub(f.corners[0]).Dot(f.normal) }

func (f facet) heightAt(p vec.Vec3) float32 {
	p.Y = f.corners[0].Y
	return p.Y - f.distance(p)/f.normal.Y
}

// nearest returns the point of the triangle that is nearest to p.
func (f facet) nearest(p vec.Vec3) vec.Vec3 {
	nearest, outside := p.Sub(f.normal.Scale(f.distance(p))), false
	for i, from := range f.corners {
		edge := f.corners[(i+1)%3].Sub(from)
		if edge.Cross(p.Sub(from)).Dot(f.normal) >= 0 {
			continue
		}
		onEdge := from.Add(edge.Scale(exact.Saturate(p.Sub(from).Dot(edge) / edge.Dot(edge))))
		if !outside || onEdge.Sub(p).Len() < nearest.Sub(p).Len() {
			nearest, outside = onEdge, true
		}
	}
	return nearest
}

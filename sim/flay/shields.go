package flay

import (
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	// mostShieldCells is the greatest number of cells from a grid's middle to its edge.
	mostShieldCells = 96
	// impassable is the resistance of implied flesh, which spares whatever is modelled within it.
	impassable = 1e5
)

// shields is a grid over a blow that holds the resistance of the layers so far, as a
// shadow map holds depth.
type shields struct {
	cells     []shieldCell
	edge      int
	perMM     float32
	texelArea float32 // in cells
}

type shieldCell struct {
	total float32
	// sum and weight are those of the layers of one rank, which are averaged.
	sum, weight float32
	// top is a texel of the first layer that shields the cell.
	top int32
}

func (s *shields) reset(reach, mmPerTexel float32) {
	half := int(exact.Clamp(reach+2, 2, mostShieldCells))
	perTexel := min(float32(half-1)/reach, 1)
	s.edge, s.perMM, s.texelArea = 2*half+1, perTexel/mmPerTexel, float32(perTexel*perTexel)
	s.cells = slices.Grow(s.cells[:0], s.edge*s.edge)[:s.edge*s.edge]
	clear(s.cells)
}

// around returns the four cells round an offset, with their bilinear weights, or false off the grid.
func (s *shields) around(offsetMM vec.Vec2) (cells [4]int, weights [4]float32, ok bool) {
	middle, last := float32(s.edge/2), float32(s.edge-1)
	at := offsetMM.Scale(s.perMM).Add(vec.Vec2{X: middle, Y: middle})
	if !(at.X >= 0 && at.Y >= 0 && at.X < last && at.Y < last) {
		return cells, weights, false
	}
	column, row := int(at.X), int(at.Y)
	first, right, down := row*s.edge+column, at.X-float32(column), at.Y-float32(row)
	left, up := 1-right, 1-down
	cells = [4]int{first, first + 1, first + s.edge, first + s.edge + 1}
	return cells, [4]float32{float32(left * up), float32(right * up), float32(left * down), float32(right * down)}, true
}

// settle adds one rank to the total. Past a hem, its share fades out within a cell.
func (s *shields) settle() {
	for i := range s.cells {
		if cell := &s.cells[i]; cell.weight > 0 {
			*cell = shieldCell{total: cell.total + cell.sum/max(float32(cell.weight*s.texelArea), 0.5), top: cell.top}
		}
	}
}

// castShields goes through the layers from the outside in, and tells each texel what lies over it.
func (c *Canvas) castShields(in *injury) {
	l, deepest := c.layers, 0
	for i := range l.stack.Layers {
		deepest = max(deepest, l.stack.Layers[i].Rank)
	}
	if deepest == 0 {
		return
	}
	s, margin := &l.shields, in.radius+in.fringe()+c.tearReach()
	s.reset(max(in.center.Len()+in.halfLength+float32((in.spread+margin)*in.stretch), in.bruiseRadius), c.mmPerTexel)
	for rank := range uint8(deepest + 1) {
		for i := range l.texels {
			if l.texels[i].rank == rank {
				s.pass(&l.texels[i], l.found[i], c.body.atlas)
			}
		}
		s.settle()
	}
}

// pass reads what lies over a texel, and adds the texel's own resistance.
func (s *shields) pass(t *layerTexel, found mesh.PatchTexel, atlas *mesh.Atlas) {
	cells, weights, ok := s.around(found.OffsetMM)
	if !ok {
		return
	}
	// A gutter would reach beyond the hem.
	shields, own := t.Kind != mesh.Flesh && atlas.AreaMM2(int(found.Index)) > 0, t.own
	if !t.Hollow {
		own = impassable
	}
	for i, weight := range weights {
		cell := &s.cells[cells[i]]
		t.above += float32(weight * cell.total)
		if shields {
			cell.sum += float32(float32(weight*s.texelArea) * own)
			cell.weight += weight
		}
		if shields && cell.total == 0 {
			cell.top = found.Index
		}
	}
	if top := &s.cells[cells[0]]; t.Kind != mesh.Flesh && top.total > 0 && t.standsOver(int(found.Index), int(top.top), atlas) {
		t.above = 0
	}
}

// standsOver finds where a piece that lies on another, as a crest on a helmet, is sunk into it.
func (t *layerTexel) standsOver(index, other int, atlas *mesh.Atlas) bool {
	const leastRise = 3e-4
	point, normal := atlas.Locate(index)
	otherPoint, _ := atlas.Locate(other)
	if !t.fromOutside {
		normal = normal.Neg()
	}
	return point.Sub(otherPoint).Dot(normal) > leastRise
}

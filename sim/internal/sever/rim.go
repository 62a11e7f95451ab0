package sever

import (
	"iter"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/terrain"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// Edge yields the ends of the cut's line across each triangle of flesh or garment, in the rest pose.
func (c *Cut) Edge() iter.Seq2[terrain.Place, vec.Vec3] {
	return func(yield func(terrain.Place, vec.Vec3) bool) {
		for triangle, side := range c.sides {
			if side != Split || !c.mesh.TriangleKind(triangle).Woundable() {
				continue
			}
			heights, ends := c.Heights(triangle), make([]vec.Vec3, 0, 2)
			for from := range heights {
				if to := (from + 1) % 3; (heights[from] > 0) != (heights[to] > 0) {
					var weights [3]float32
					weights[to] = heights[from] / (heights[from] - heights[to])
					weights[from] = 1 - weights[to]
					ends = append(ends, c.mesh.HitAt(triangle, weights, mesh.Pose{}).RestPoint)
				}
			}
			if len(ends) == 2 && !yield(terrain.Place{Triangle: triangle, Point: ends[0]}, ends[1]) {
				return
			}
		}
	}
}

// Rim returns points of an owner's skin, in the rest pose, just short of a cut, by
// its index. They lie on flesh unless the cut crosses none.
func (b *Body) Rim(cut, owner int) []mesh.Hit {
	var flesh, worn []mesh.Hit
	c := b.cuts[cut]
	wanted := float32(0.1*c.Radius) + c.Ragged
	if !b.cuts.beyond(cut, owner) {
		wanted = -wanted
	}
	for triangle, side := range c.sides {
		if side != Split || !b.mesh.TriangleKind(triangle).Woundable() {
			continue
		}
		// It lies on the edge that runs farthest across the cut.
		h := c.Heights(triangle)
		low, high := slices.Index(h[:], slices.Min(h[:])), slices.Index(h[:], slices.Max(h[:]))
		var weights [3]float32
		weights[high] = exact.Clamp((wanted-h[low])/(h[high]-h[low]), 0.01, 0.99)
		weights[low] = 1 - weights[high]
		switch hit := b.mesh.HitAt(triangle, weights, mesh.Pose{}); {
		case b.cuts.Owner(triangle, weights) != owner:
		case b.mesh.TriangleKind(triangle) == mesh.Flesh:
			flesh = append(flesh, hit)
		default:
			worn = append(worn, hit)
		}
	}
	if len(flesh) == 0 {
		return worn
	}
	return flesh
}

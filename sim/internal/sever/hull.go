package sever

import (
	"slices"

	"github.com/flaybench/flaybench/sim/vec"
)

// cluster is some points in a row, with the box round them.
type cluster struct {
	points    []vec.Vec3
	low, high vec.Vec3
}

// reach is no less than that of any of the points, whatever the rounding.
func (c *cluster) reach(direction vec.Vec3) float32 {
	corner := c.low
	if direction.X > 0 {
		corner.X = c.high.X
	}
	if direction.Y > 0 {
		corner.Y = c.high.Y
	}
	if direction.Z > 0 {
		corner.Z = c.high.Z
	}
	return corner.Dot(direction)
}

// hullOf returns the points that lie farthest out, towards each point on the faces of a 5×5×5 lattice.
func hullOf(points []vec.Vec3) (hull []vec.Vec3) {
	const clusterSize = 32
	clusters := make([]cluster, 0, 1+len(points)/clusterSize)
	for some := range slices.Chunk(points, clusterSize) {
		c := cluster{some, some[0], some[0]}
		for _, point := range some {
			c.low, c.high = c.low.Min(point), c.high.Max(point)
		}
		clusters = append(clusters, c)
	}
	for i := 0; i < 5*5*5 && len(points) > 0; i++ {
		x, y, z := i%5-2, i/5%5-2, i/25-2
		if max(x, -x, y, -y, z, -z) < 2 {
			continue
		}
		best := farthest(clusters, vec.Vec3{X: float32(x), Y: float32(y), Z: float32(z)})
		if !slices.Contains(hull, best) {
			hull = append(hull, best)
		}
	}
	return hull
}

// farthest returns the first of the points that reach farthest.
func farthest(clusters []cluster, direction vec.Vec3) vec.Vec3 {
	best := clusters[0].points[0]
	reach := best.Dot(direction)
	// One point of each cluster rules out most of the others.
	least := reach
	for i := range clusters {
		if own := clusters[i].points[0].Dot(direction); own > least {
			least = own
		}
	}
	for i := range clusters {
		if own := clusters[i].reach(direction); own < least || own <= reach {
			continue
		}
		for _, point := range clusters[i].points {
			if own := point.Dot(direction); own > reach {
				best, reach = point, own
			}
		}
	}
	return best
}

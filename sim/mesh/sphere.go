package mesh

import (
	"math"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh/internal/tree"
	"github.com/flaybench/flaybench/sim/vec"
)

// AppendWithin appends the texels whose centres lie within a sphere in the rest
// pose, gutters included, whether or not their parts of the surface are joined.
func (a *Atlas) AppendWithin(texels []int32, restCenter vec.Vec3, radius float32) []int32 {
	if !restCenter.Finite() || !(radius > 0) {
		return texels
	}
	shape, boxes := a.mesh.restTree()
	spot := tree.Around(restCenter)
	reach := min(float64(radius)+float64(gutterReach*float64(a.MMPerTexel())/mmPerMetre), math.MaxFloat32)
	shape.Search(func(node int) float64 { return float64(boxes[node].Gap(spot)) }, func(triangle int) float64 {
		if len(a.runs.Of(triangle)) == 0 {
			return reach
		}
		plane := a.planeOf(triangle)
		center := restCenter.Sub(plane.corner)
		// The sphere cuts a disc from the triangle's plane.
		right := plane.perX.UnitOr(vec.Vec3{})
		disc := placement{x: right, y: a.surface.Normals[triangle].Cross(right)}
		disc.apex = disc.direction(center)
		inPlane := texelMap{&disc, disc.direction(plane.perX), disc.direction(plane.perY)}
		for run := range a.runsWithin(triangle, inPlane.bounds(plane.cornerAt, exact.Clamp(radius, 0, 4*MaxCoordinate))) {
			for x, y := int(run.start), int(run.y); x < int(run.end); x++ {
				if plane.toTexel(x, y).Sub(center).Len() <= radius {
					texels = append(texels, int32(y*a.size+x))
				}
			}
		}
		return reach
	})
	return texels
}

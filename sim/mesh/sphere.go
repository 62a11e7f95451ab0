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
	internalAtlas{a}.EachWithin(restCenter, radius, func(texel int, _ vec.Vec3) { texels = append(texels, int32(texel)) })
	return texels
}

// EachWithin visits the texels of [Atlas.AppendWithin], each with its point as [Atlas.Locate] has it.
func (a internalAtlas) EachWithin(restCenter vec.Vec3, radius float32, visit func(texel int, restPoint vec.Vec3)) {
	if !restCenter.Finite() || !(radius > 0) {
		return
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
				if step := plane.toTexel(x, y); step.Sub(center).Len() <= radius {
					visit(y*a.size+x, plane.corner.Add(step))
				}
			}
		}
		return reach
	})
}

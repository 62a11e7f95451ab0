package mesh

import (
	"math"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh/internal/surface"
	"github.com/flaybench/flaybench/sim/mesh/internal/tree"
	"github.com/flaybench/flaybench/sim/vec"
)

// Hit is a point on a mesh's surface.
type Hit struct {
	Triangle int
	// Weights holds the share of each of the triangle's corners. They sum to 1.
	Weights [3]float32
	// Distance is in metres from the ray's origin.
	Distance float32
	// Point is in world space, in the pose that was hit, and RestPoint is the
	// same spot of the body in the rest pose.
	Point, RestPoint vec.Vec3
	// Normal is the posed triangle's unit normal, on the side that was struck
	// or, for an exit, on the side where the shot leaves.
	Normal vec.Vec3
	// Joint is the joint with the most weight on the point.
	Joint int

	// corners is the posed triangle, which carries directions into the rest pose.
	corners [3]vec.Vec3
}

func (m *Mesh) hitAt(triangle int, weights [3]float32, corners [3]vec.Vec3) Hit {
	normal, _ := surface.Facing(corners)
	return Hit{
		Triangle: triangle, Weights: weights, Normal: normal, corners: corners,
		Point: blend(corners, weights), RestPoint: blend(m.corners(triangle, m.restPositions), weights),
		Joint: m.chiefJoint(m.vertices(triangle), weights),
	}
}

func blend(corners [3]vec.Vec3, weights [3]float32) vec.Vec3 {
	return corners[0].Add(corners[1].Sub(corners[0]).Scale(weights[1])).Add(corners[2].Sub(corners[0]).Scale(weights[2]))
}

// Nearest returns the point of the surface that is nearest to a point in the
// rest pose, as a hit on that pose.
func (m *Mesh) Nearest(restPoint vec.Vec3) Hit {
	hit, _ := m.nearestWhere(restPoint, nil)
	return hit
}

// nearestWhere is [Mesh.Nearest] on what a filter keeps, and reports whether there is any.
func (m *Mesh) nearestWhere(restPoint vec.Vec3, keep Filter) (Hit, bool) {
	nearest, weights, least := 0, [3]float32{1}, float32(math.MaxFloat32)
	if restPoint.Finite() {
		shape, boxes := m.restTree()
		spot := tree.Around(restPoint)
		shape.Search(func(node int) float64 { return float64(boxes[node].Gap(spot)) }, func(triangle int) float64 {
			corners := m.corners(triangle, m.restPositions)
			shares := nearestWeights(corners, restPoint)
			distance := blend(corners, shares).Sub(restPoint).Len()
			nearer := distance < least || distance == least && triangle < nearest
			if nearer && (keep == nil || keep(triangle, shares)) {
				nearest, weights, least = triangle, shares, distance
			}
			return float64(least)
		})
	}
	hit := m.hitAt(nearest, weights, m.corners(nearest, m.restPositions))
	hit.Distance = least
	return hit, least < math.MaxFloat32
}

// nearestWeights returns the point of a triangle that is nearest to p.
func nearestWeights(corners [3]vec.Vec3, p vec.Vec3) [3]float32 {
	second, third, ok := inEdges(corners, p.Sub(corners[0]))
	if ok && second >= 0 && third >= 0 && second+third <= 1 {
		return [3]float32{1 - (second + third), second, third}
	}
	weights, least := [3]float32{1}, float32(math.MaxFloat32)
	for from := range corners {
		to := (from + 1) % 3
		along := nearestOnEdge(corners[from], corners[to], p)
		distance := corners[from].Lerp(corners[to], along).Sub(p).Len()
		if distance < least {
			weights, least = [3]float32{}, distance
			weights[from], weights[to] = 1-along, along
		}
	}
	return weights
}

// nearestOnEdge returns the share of the way from a to b that is nearest to p.
func nearestOnEdge(a, b, p vec.Vec3) float32 {
	edge := b.Sub(a)
	return exact.Saturate(p.Sub(a).Dot(edge) / edge.Dot(edge))
}

// inEdges writes the part of v in a triangle's plane as a sum of the edges to
// its second and third corner.
func inEdges(corners [3]vec.Vec3, v vec.Vec3) (second, third float32, ok bool) {
	normal, area := surface.Facing(corners)
	second = v.Cross(corners[2].Sub(corners[0])).Dot(normal) / (area + area)
	third = corners[1].Sub(corners[0]).Cross(v).Dot(normal) / (area + area)
	return second, third, exact.Finite(second) && exact.Finite(third)
}

package mesh

import (
	"errors"
	"math"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh/internal/tree"
	"github.com/flaybench/flaybench/sim/vec"
)

// ErrUnusable means that a mesh cannot be painted in its own UVs.
var ErrUnusable = errors.New("the mesh needs at least three positions, and one UV for each")

// pickEpsilon is the least determinant, and the least way along a ray, that count.
const pickEpsilon float32 = 1e-8

// UVPicker finds the texture coordinates that a ray strikes, for callers who
// paint into a mesh's own UVs. It is the test of Möller and Trumbore, which can
// miss very small triangles and rays through an edge; [Picker] does not. Any
// number of goroutines can share one.
type UVPicker struct {
	triangles   []uvTriangle
	shape       *tree.Tree
	boxes       []tree.Box
	errorBounds []errorBound // by node
}

type uvTriangle struct {
	corners [3]vec.Vec3
	uvs     [3]vec.Vec2
	number  int
}

// UVHit is where a ray struck.
type UVHit struct {
	Triangle int
	UV       vec.Vec2
	Point    vec.Vec3
	// Normal follows the winding, whichever side was struck. It is zero for a
	// triangle too small to have one.
	Normal vec.Vec3
}

// NewUVPicker copies a triangle list. With nil indices the positions are taken
// three at a time. A triangle that is cut short or names a missing vertex is
// passed over.
func NewUVPicker(positions []vec.Vec3, uvs []vec.Vec2, indices []uint32) (*UVPicker, error) {
	if len(positions) < 3 || len(uvs) != len(positions) {
		return nil, ErrUnusable
	}
	count := len(indices) / 3
	if indices == nil {
		count = len(positions) / 3
	}
	p := &UVPicker{triangles: make([]uvTriangle, 0, count)}
	for number := range count {
		a, b, c := uint32(3*number), uint32(3*number+1), uint32(3*number+2)
		if indices != nil {
			a, b, c = indices[a], indices[b], indices[c]
		}
		if uint64(max(a, b, c)) >= uint64(len(positions)) {
			continue
		}
		t := uvTriangle{[3]vec.Vec3{positions[a], positions[b], positions[c]}, [3]vec.Vec2{uvs[a], uvs[b], uvs[c]}, number}
		if t.corners[0].Finite() && t.corners[1].Finite() && t.corners[2].Finite() {
			p.triangles = append(p.triangles, t)
		}
	}
	boxOf := func(i int) tree.Box {
		corners := &p.triangles[i].corners
		return tree.AroundTriangle(&corners[0], &corners[1], &corners[2])
	}
	p.shape = tree.New(len(p.triangles), boxOf)
	p.boxes = p.shape.Fit(boxOf)
	p.errorBounds = p.measureErrorBounds()
	return p, nil
}

// Pick returns the first point on a ray, which is in the mesh's own space.
// Of triangles at the same distance it takes the first listed.
func (p *UVPicker) Pick(ray vec.Ray) (UVHit, bool) {
	if len(p.triangles) == 0 || !ray.Origin.Finite() || !ray.Direction.Finite() || ray.Direction.Dot(ray.Direction) == 0 {
		return UVHit{}, false
	}
	first := uvCrossing{way: float32(math.Inf(1))}
	prepared := newBoundedRay(ray, &p.errorBounds[0])
	p.shape.Search(func(node int) float64 { return prepared.entry(&p.boxes[node], &p.errorBounds[node]) }, func(i int) float64 {
		first.improve(&p.triangles[i], ray)
		return min(float64(first.way), math.MaxFloat64)
	})
	return first.hit(ray)
}

type uvCrossing struct {
	triangle *uvTriangle
	// way is in lengths of the ray's direction.
	way, second, third float32
}

// improve replaces the crossing if the ray meets a triangle before it.
func (c *uvCrossing) improve(t *uvTriangle, ray vec.Ray) {
	edge1, edge2 := t.corners[1].Sub(t.corners[0]), t.corners[2].Sub(t.corners[0])
	across := ray.Direction.Cross(edge2)
	determinant := edge1.Dot(across)
	if !(exact.Abs(determinant) >= pickEpsilon) {
		return
	}
	inverse, from := 1/determinant, ray.Origin.Sub(t.corners[0])
	second := float32(from.Dot(across) * inverse)
	if !(second >= 0 && second <= 1) {
		return
	}
	upright := from.Cross(edge1)
	third, way := float32(ray.Direction.Dot(upright)*inverse), float32(edge2.Dot(upright)*inverse)
	earlier := way < c.way || way == c.way && c.triangle != nil && t.number < c.triangle.number
	if third >= 0 && second+third <= 1 && way > pickEpsilon && earlier {
		*c = uvCrossing{t, way, second, third}
	}
}

func (c *uvCrossing) hit(ray vec.Ray) (UVHit, bool) {
	t := c.triangle
	if t == nil {
		return UVHit{}, false
	}
	hit := UVHit{
		Triangle: t.number,
		UV:       t.uvs[0].Scale(1 - c.second - c.third).Add(t.uvs[1].Scale(c.second)).Add(t.uvs[2].Scale(c.third)),
		Point:    ray.Origin.Add(ray.Direction.Scale(c.way)),
		Normal:   t.corners[1].Sub(t.corners[0]).Cross(t.corners[2].Sub(t.corners[0])).UnitOr(vec.Vec3{}),
	}
	if !exact.Finite(hit.UV.X) || !exact.Finite(hit.UV.Y) || !hit.Point.Finite() {
		return UVHit{}, false
	}
	return hit, true
}

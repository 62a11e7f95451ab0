package mesh

import (
	"math"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh/internal/surface"
	"github.com/flaybench/flaybench/sim/mesh/internal/tree"
	"github.com/flaybench/flaybench/sim/vec"
)

// shot is a ray prepared for the test of Woop, Benthin and Wald ("Watertight
// Ray/Triangle Intersection", 2013). Space is sheared so that the ray runs along
// an axis, and each vertex lands in the same place for all its triangles.
type shot struct {
	ray     vec.Ray
	heading vec.Vec3
	// The ray runs mostly along axis z.
	x, y, z        int
	origin         [3]float64
	shearX, shearY float64
	// metresPerZ is the way along the ray for a step of one along axis z.
	metresPerZ, length float64
}

// crossing is where a shot passes through a triangle.
type crossing struct {
	triangle int
	distance float32
	front    bool
	weights  [3]float32
	corners  [3]vec.Vec3
}

var noCrossing = crossing{triangle: -1, distance: math.MaxFloat32}

func newShot(ray vec.Ray) (shot, bool) {
	if !ray.Origin.Finite() || !ray.Direction.Finite() || ray.Direction == (vec.Vec3{}) {
		return shot{}, false
	}
	d := widen(ray.Direction)
	s := shot{ray: ray, heading: surface.Unit(ray.Direction), origin: widen(ray.Origin)}
	for axis := range d {
		if math.Abs(d[axis]) > math.Abs(d[s.z]) {
			s.z = axis
		}
	}
	s.x, s.y = (s.z+1)%3, (s.z+2)%3
	if d[s.z] < 0 {
		s.x, s.y = s.y, s.x
	}
	s.shearX, s.shearY = d[s.x]/d[s.z], d[s.y]/d[s.z]
	s.length = math.Sqrt(float64(d[0]*d[0]) + float64(d[1]*d[1]) + float64(d[2]*d[2]))
	s.metresPerZ = s.length / d[s.z]
	return s, true
}

// shear rounds x and y to binary32, so that their products are exact and the
// side of an edge on which the ray passes is certain.
func (s *shot) shear(vertex vec.Vec3) (x, y, z float64) {
	v := widen(vertex)
	z = v[s.z] - s.origin[s.z]
	x = float64(float32(v[s.x] - s.origin[s.x] - float64(s.shearX*z)))
	y = float64(float32(v[s.y] - s.origin[s.y] - float64(s.shearY*z)))
	return x, y, z
}

// improve replaces best if the shot crosses a triangle before it, but farther
// than beyond, at a point that the filter keeps.
func (s *shot) improve(best *crossing, triangle int, corners [3]vec.Vec3, beyond float32, keep Filter) {
	ax, ay, az := s.shear(corners[0])
	bx, by, bz := s.shear(corners[1])
	cx, cy, cz := s.shear(corners[2])
	u, v, w := float64(cx*by)-float64(cy*bx), float64(ax*cy)-float64(ay*cx), float64(bx*ay)-float64(by*ax)
	if (u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0) {
		return
	}
	sum := u + v + w
	z := (float64(u*az) + float64(v*bz) + float64(w*cz)) / sum
	c := crossing{triangle: triangle, distance: float32(z * s.metresPerZ), front: sum > 0}
	if c.distance > 0 && c.distance > beyond && c.before(best) {
		c.weights = [3]float32{exact.Saturate(float32(u / sum)), exact.Saturate(float32(v / sum)), exact.Saturate(float32(w / sum))}
		c.corners = corners
		if keep == nil || keep(triangle, c.weights) {
			*best = c
		}
	}
}

func (c *crossing) before(other *crossing) bool {
	switch {
	case c.distance != other.distance:
		return c.distance < other.distance
	case c.front != other.front:
		return c.front
	default:
		return c.triangle < other.triangle
	}
}

// slack returns how far rounding can move a crossing out of its triangle's box.
func (s *shot) slack(bounds tree.Box) float64 {
	return float64(0x1p-21*bounds.Reach(bounds.Low)) + float64(0x1p-48*bounds.Reach(s.ray.Origin))
}

// lengthsTo converts a distance to lengths of the ray's direction, with room
// for all crossings that round to the same distance.
func (s *shot) lengthsTo(distance float32) float64 {
	return float64(float64(distance)*(1+0x1p-22)) / s.length
}

func widen(v vec.Vec3) [3]float64 { return [3]float64{float64(v.X), float64(v.Y), float64(v.Z)} }

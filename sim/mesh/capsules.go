package mesh

import (
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh/internal/lists"
	"github.com/flaybench/flaybench/sim/mesh/internal/surface"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	// A joint with less than this share of the skin, such as a finger, is part
	// of its parent's capsule.
	smallestCapsule = 0.006
	// A part this much wider than it is thick, such as a chest, gets two
	// capsules side by side.
	flatRatio = 1.3
)

// jointCapsule is in the space of its joint, but for its radius at rest.
type jointCapsule struct {
	vec.Capsule
	joint int
}

// ClosestJoint returns the joint whose origin is nearest to a point in world
// space, or −1 if there is none.
func (p Pose) ClosestJoint(point vec.Vec3) int {
	closest, least := -1, float32(0)
	for joint, transform := range p.Joints {
		distance := transform.Origin.Sub(point).Len()
		if exact.Finite(distance) && (closest < 0 || distance < least) {
			closest, least = joint, distance
		}
	}
	return closest
}

// AppendCapsules appends capsules that roughly fill the body in a pose, for
// guts to collide with. Their number and order are the same in every pose.
func (m *Mesh) AppendCapsules(capsules []vec.Capsule, pose Pose) []vec.Capsule {
	return m.appendPosed(capsules, m.capsules(), pose)
}

// AppendWoundableCapsules is [Mesh.AppendCapsules] without weapons, hair and hidden parts.
func (m internalMesh) AppendWoundableCapsules(capsules []vec.Capsule, pose Pose) []vec.Capsule {
	return m.appendPosed(capsules, m.woundableCapsules(), pose)
}

// RestCapsule returns the joint of one of the capsules, or of the woundable ones, and its
// place in the rest pose. Past their end it returns an empty one.
func (m internalMesh) RestCapsule(index int, woundable bool) (joint int, rest vec.Capsule) {
	fitted := m.capsules
	if woundable {
		fitted = m.woundableCapsules
	}
	if index < 0 || index >= len(fitted()) {
		return 0, rest
	}
	c := fitted()[index]
	toRest := &m.restJoints[c.joint]
	return c.joint, vec.Capsule{A: toRest.Point(c.A), B: toRest.Point(c.B), Radius: c.Radius}
}

func (m *Mesh) appendPosed(capsules []vec.Capsule, fitted []jointCapsule, pose Pose) []vec.Capsule {
	for _, c := range fitted {
		joint := m.jointIn(pose, c.joint)
		growth := exact.FiniteOr(meanScale(joint)/meanScale(m.restJoints[c.joint]), 1)
		capsules = append(capsules, vec.Capsule{A: joint.Point(c.A), B: joint.Point(c.B), Radius: float32(c.Radius * growth)})
	}
	return capsules
}

func everyTriangle(int) bool { return true }

func (m *Mesh) woundable(triangle int) bool { return m.TriangleKind(triangle).Woundable() }

func meanScale(m vec.Affine) float32 { return (m.X.Len() + m.Y.Len() + m.Z.Len()) / 3 }

func (m *Mesh) fitCapsules(counts func(triangle int) bool) (capsules []jointCapsule) {
	joints := m.geometry.Joints
	skins, total := m.skinOfJoints(counts)
	smallest := float32(smallestCapsule * total)
	carriers := make([]int, len(joints))
	for i, joint := range slices.Backward(joints) {
		carriers[i] = i
		if skins[i].area < smallest && joint.Parent >= 0 {
			carriers[i] = joint.Parent
			skins[joint.Parent].area += skins[i].area
		}
	}
	for i := range carriers {
		carriers[i] = carriers[carriers[i]]
	}
	parts := lists.Group(len(joints), func(yield func(int, int) bool) {
		for triangle := range m.TriangleCount() {
			if counts(triangle) && !yield(carriers[m.TriangleJoint(triangle)], triangle) {
				return
			}
		}
	})
	for joint := range joints {
		toJoint, ok := m.restJoints[joint].Inverse()
		if !ok || !(skins[joint].area >= smallest && smallest > 0) {
			continue
		}
		for _, c := range m.spreadOf(parts.Of(joint)).capsules() {
			c.A, c.B = toJoint.Point(c.A), toJoint.Point(c.B)
			if c.A.Finite() && c.B.Finite() && c.Radius > 0 {
				capsules = append(capsules, jointCapsule{c, joint})
			}
		}
	}
	return capsules
}

// spread is the mean and the covariance of the points of some skin.
type spread struct {
	center     vec.Vec3
	covariance vec.Affine
}

func (m *Mesh) spreadOf(triangles []int) (s spread) {
	// The middles of the edges give a triangle's exact second moments.
	samples := func(yield func(vec.Vec3, float32) bool) {
		for _, triangle := range triangles {
			c := m.corners(triangle, m.restPositions)
			_, area := surface.Facing(c)
			if !yield(c[0].Lerp(c[1], 0.5), area) || !yield(c[1].Lerp(c[2], 0.5), area) || !yield(c[2].Lerp(c[0], 0.5), area) {
				return
			}
		}
	}
	var sum float32
	for point, weight := range samples {
		s.center, sum = s.center.Add(point.Scale(weight)), sum+weight
	}
	s.center = s.center.Div(sum)
	for point, weight := range samples {
		d := point.Sub(s.center)
		w, c := d.Scale(weight/sum), &s.covariance
		c.X, c.Y, c.Z = c.X.Add(w.Scale(d.X)), c.Y.Add(w.Scale(d.Y)), c.Z.Add(w.Scale(d.Z))
	}
	return s
}

// capsules fits one or two. A tube of radius r has a variance of r²/2 across
// it, and a capsule of half-length h about h²/3 along it.
func (s spread) capsules() []vec.Capsule {
	long := s.widestAcross(vec.Vec3{})
	wide := s.widestAcross(long)
	thin := long.Cross(wide)
	half := func(axis vec.Vec3, factor float32) float32 {
		return exact.Sqrt(exact.AtLeast(float32(factor*axis.Dot(s.covariance.Direction(axis))), 0))
	}
	length, width, thickness := half(long, 3), half(wide, 2), half(thin, 2)
	capsule := func(center vec.Vec3, radius float32) vec.Capsule {
		reach := long.Scale(max(length-float32(0.75*radius), 0))
		return vec.Capsule{A: center.Sub(reach), B: center.Add(reach), Radius: radius}
	}
	if width < float32(flatRatio*thickness) {
		return []vec.Capsule{capsule(s.center, float32((width+thickness)/2))}
	}
	aside := wide.Scale(width - thickness)
	return []vec.Capsule{capsule(s.center.Sub(aside), thickness), capsule(s.center.Add(aside), thickness)}
}

// widestAcross returns the direction of greatest spread at right angles to
// another, by power iteration.
func (s spread) widestAcross(other vec.Vec3) vec.Vec3 {
	axis := vec.Vec3{X: 0.48, Y: 0.8, Z: 0.36}
	if other != (vec.Vec3{}) {
		u, v := other.Frame()
		axis = u.Scale(0.6).Add(v.Scale(0.8))
	}
	for range 64 {
		next := s.covariance.Direction(axis)
		axis = surface.Unit(next.Sub(other.Scale(next.Dot(other)))).UnitOr(axis)
	}
	return axis
}

package mesh

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/base/suggest"
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh/internal/rig"
	"github.com/flaybench/flaybench/sim/mesh/internal/surface"
	"github.com/flaybench/flaybench/sim/vec"
)

// target returns the landmark of a name or, failing that, the joint.
func (b *body) target(name string) (*segment, error) {
	if s := b.segment(name); s != nil {
		return s, nil
	}
	if joint := b.mesh.jointNamed(name); joint >= 0 {
		if s := b.jointSegment(joint); s != nil {
			return s, nil
		}
		return nil, fmt.Errorf("the joint %q carries no flesh; %s", name, b.listLandmarks())
	}
	if slices.Contains(rig.Names[:], name) {
		return nil, fmt.Errorf("the model has no %s; %s", name, b.listLandmarks())
	}
	var known []string
	for _, landmark := range b.landmarks {
		known = append(known, landmark.Name)
	}
	for _, bone := range b.bones {
		known = append(known, bone.Name)
	}
	return nil, errors.New(suggest.Unknown("landmark or joint", name, known) + "; " + b.listLandmarks())
}

func (b *body) listLandmarks() string {
	var names []string
	for _, landmark := range b.landmarks {
		names = append(names, landmark.Name)
	}
	if len(names) == 0 {
		return "it has no landmarks"
	}
	return "its landmarks are " + strings.Join(names, ", ")
}

// jointSegment fits the flesh of a joint or, if it has none, of those below it.
func (b *body) jointSegment(joint int) *segment {
	if s, ok := b.ofJoints.Load(joint); ok {
		return s.(*segment)
	}
	own := b.skinOfJoint(joint)
	if own.empty() {
		for below := joint + 1; below < len(b.bones); below++ {
			own.joints[below] = b.bones[below].Parent >= 0 && own.joints[b.bones[below].Parent]
		}
		own = b.mesh.newSkin(own.joints)
	}
	if !own.empty() && b.plan.Roles[joint].Landmark == rig.None {
		own = b.mesh.newSkin(b.withClothes(own.joints))
	}
	role, origin := b.plan.Roles[joint], b.bones[joint].Origin
	var stretch span
	switch {
	case role == rig.Role{Landmark: rig.Belly}:
		stretch = own.span(origin, b.plan.Onward)
	case role.Landmark == rig.Head:
		stretch = own.span(origin, upwards)
	default:
		stretch = b.boneSpan(own, joint, b.plan.Next[joint], vec.Vec3{})
	}
	s := b.newSegment(own, rig.None, joint, stretch, true)
	b.ofJoints.Store(joint, s)
	return s
}

// withClothes adds the joints that carry no flesh. On a model that is no body,
// nothing says whose clothes they are.
func (b *body) withClothes(joints []bool) []bool {
	fleshy := make([]bool, len(joints))
	for triangle := range b.mesh.trianglesOf(func(kind Kind) bool { return kind == Flesh }) {
		fleshy[b.mesh.TriangleJoint(triangle)] = true
	}
	for joint := range joints {
		joints[joint] = joints[joint] || !fleshy[joint]
	}
	return joints
}

// locate looks for surface on ever farther sides, and then in ever farther planes.
func (s *segment) locate(along, aroundDegrees float32, keep Filter) bearing {
	const margin, step = 0.01, 0.04 // at the very ends a ray only grazes
	along = exact.Clamp(along, margin, 1-margin)
	bearing, found := s.locateInPlane(along, aroundDegrees, keep)
	for i := 2; i < 2/step && !found; i++ {
		bearing, found = s.locateInPlane(exact.Clamp(along+float32(step*zigzag(i)), margin, 1-margin), aroundDegrees, keep)
	}
	if m := s.skin.mesh; !found {
		const third = float32(1) / 3
		bearing.Hit = m.HitAt(s.skin.flesh[0], [3]float32{third, third, third}, Pose{})
		bearing.Direction = bearing.Hit.Normal.Neg()
	}
	return bearing
}

// frame has X round the segment, Y along it and Z out of it, each as long as it is.
func (s *segment) frame(aroundDegrees float32, origin vec.Vec3) vec.Affine {
	out, length := s.side(aroundDegrees), s.length()
	return vec.Affine{X: s.axis.Cross(out).Scale(length), Y: s.axis.Scale(length), Z: out.Scale(length), Origin: origin}
}

// zigzag runs 0, 0, 1, −1, 2, −2 and so on.
func zigzag(i int) float32 { return float32(i / 2 * (1 - i%2*2)) }

func (s *segment) side(degrees float32) vec.Vec3 {
	sin, cos := exact.SinCosDegrees(degrees)
	return s.Front.Scale(cos).Add(s.axis.Cross(s.Front).Scale(sin))
}

func (s *segment) locateInPlane(along, aroundDegrees float32, keep Filter) (bearing, bool) {
	const stepDegrees = 3
	m, center := s.skin.mesh, s.From.Lerp(s.To, along)
	triangles := s.section(center)
	own := func(triangle int, weights [3]float32) bool {
		solid := m.geometry.Parts[m.TrianglePart(triangle)].Solid
		there := (solid == nil || solid(triangle, weights)) && (keep == nil || keep(triangle, weights))
		return there && s.skin.joints[m.chiefJoint(m.vertices(triangle), weights)]
	}
	reach := float32(2 * m.bounds.Reach(center))
	aroundDegrees = float32(math.Mod(float64(aroundDegrees), 360))
	for i := 1; i <= 360/stepDegrees && len(triangles) > 0; i++ {
		out := s.side(aroundDegrees + float32(stepDegrees*zigzag(i)))
		ray, ok := newShot(vec.Ray{Origin: center.Add(out.Scale(reach)), Direction: out.Neg()})
		first := noCrossing
		for _, triangle := range triangles {
			if ok {
				ray.improve(&first, triangle, m.corners(triangle, m.restPositions), -1, own)
			}
		}
		// Through an opening, the ray meets the inside of the far wall.
		if first.triangle >= 0 && (first.front || first.distance < reach) {
			hit := m.HitAt(first.triangle, first.weights, Pose{})
			if hit.Normal.Dot(out) < 0 {
				hit.Normal = hit.Normal.Neg()
			}
			return bearing{Hit: hit, Direction: surface.Unit(out.Neg())}, true
		}
	}
	return bearing{}, false
}

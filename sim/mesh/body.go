package mesh

import (
	"slices"
	"sync"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh/internal/rig"
	"github.com/flaybench/flaybench/sim/mesh/internal/surface"
	"github.com/flaybench/flaybench/sim/mesh/internal/tree"
	"github.com/flaybench/flaybench/sim/vec"
)

var upwards = vec.Vec3{Y: 1}

// body is the landmarks of a mesh, fitted to its flesh.
type body struct {
	mesh  *Mesh
	bones []rig.Bone
	plan  *rig.Plan
	// segments and landmarks have the same order.
	segments  []segment
	landmarks []Landmark
	// ofJoints holds the *segment of each joint that has been aimed at.
	ofJoints sync.Map
}

func (m *Mesh) fitBody() *body {
	b := &body{mesh: m}
	given := givenJoints(m.geometry.Landmarks)
	soles := b.gatherBones()
	b.plan = rig.Find(b.bones, soles, given)

	var found [rig.Count]*segment
	found[rig.Belly], found[rig.Chest], found[rig.Head] = b.fitTrunk()
	for _, landmark := range [...]int{rig.Chest, rig.Belly} {
		if joint := given[landmark]; joint != rig.None && (found[landmark] == nil || found[landmark].Joint != joint) {
			found[landmark] = b.fitTrunkJoint(joint)
		}
	}
	if b.plan.Head != rig.None && !b.plan.HeadOnTrunk {
		found[rig.Head] = b.fitHead()
	}
	found[rig.Neck] = b.fitNeck(found[rig.Chest], found[rig.Head])
	for i, limb := range b.plan.Limbs {
		upper := rig.UpperArmL + 2*i
		found[upper], found[upper+1] = b.fitLimb(limb, upper)
	}
	for i, s := range found {
		if s != nil {
			s.Name = rig.Names[i]
			b.segments, b.landmarks = append(b.segments, *s), append(b.landmarks, s.Landmark)
		}
	}
	return b
}

func (b *body) segment(name string) *segment {
	if i := slices.IndexFunc(b.landmarks, func(l Landmark) bool { return l.Name == name }); i >= 0 {
		return &b.segments[i]
	}
	return nil
}

// trianglesOf yields the triangles whose kind passes a test.
func (m *Mesh) trianglesOf(test func(Kind) bool) func(yield func(int, *Part) bool) {
	return func(yield func(int, *Part) bool) {
		for i := range m.geometry.Parts {
			part := &m.geometry.Parts[i]
			for triangle := part.FirstTriangle; test(part.Kind) && triangle < part.FirstTriangle+part.Triangles; triangle++ {
				if !yield(triangle, part) {
					return
				}
			}
		}
	}
}

// gatherBones sums up each joint's skin, and returns the centre of the lowest.
func (b *body) gatherBones() (soles vec.Vec3) {
	m := b.mesh
	for i, joint := range m.geometry.Joints {
		b.bones = append(b.bones, rig.Bone{Name: joint.Name, Parent: joint.Parent, Origin: m.restJoints[i].Origin})
	}
	var whole, lowest rig.Skin
	for triangle := range m.trianglesOf(Kind.Woundable) {
		skin := m.skinOf(triangle)
		b.bones[m.TriangleJoint(triangle)].Skin.Add(skin)
		whole.Add(skin)
	}
	ankles := exact.Mix(whole.Box.Low.Y, whole.Box.High.Y, 0.05)
	for triangle := range m.trianglesOf(Kind.Woundable) {
		if skin := m.skinOf(triangle); skin.Box.High.Y < ankles {
			lowest.Add(skin)
		}
	}
	if lowest.Area == 0 {
		return whole.Box.Center()
	}
	return lowest.Center()
}

func (m *Mesh) skinOf(triangle int) rig.Skin {
	c := m.corners(triangle, m.restPositions)
	_, area := surface.Facing(c)
	return rig.Skin{Area: area, Moment: c[0].Add(c[1]).Add(c[2]).Scale(area / 3), Box: tree.AroundTriangle(&c[0], &c[1], &c[2])}
}

// skinWith returns the surface of the joints that have one of some landmarks as their role.
func (b *body) skinWith(landmarks ...int) skin {
	joints := make([]bool, len(b.bones))
	for joint, role := range b.plan.Roles {
		joints[joint] = !role.Outlying && slices.Contains(landmarks, role.Landmark)
	}
	return b.mesh.newSkin(joints)
}

func (b *body) skinOfJoint(joint int) skin {
	joints := make([]bool, len(b.bones))
	joints[joint] = true
	return b.mesh.newSkin(joints)
}

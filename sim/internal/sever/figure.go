package sever

import (
	"slices"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/kernel/anatomy"
	"github.com/flaybench/flaybench/internal/kernel/memo"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// limb is the branch of the body that a joint belongs to.
type limb uint8

const (
	unknown limb = iota
	trunk
	head
	// appendage is a tail, a wing or the bones of a cape.
	appendage
	leftArm
	rightArm
	leftLeg
	rightLeg
	limbCount
)

var limbOfLandmark = map[string]limb{
	"head": head, "neck": head, "chest": trunk, "belly": trunk,
	"upper_arm_l": leftArm, "forearm_l": leftArm, "upper_arm_r": rightArm, "forearm_r": rightArm,
	"thigh_l": leftLeg, "shin_l": leftLeg, "thigh_r": rightLeg, "shin_r": rightLeg,
}

// carries reports whether a cut through the limb may take another along.
func (l limb) carries(other limb) bool {
	switch {
	case l == other || l == unknown || other == unknown:
		return true
	case l == trunk:
		return other != leftLeg && other != rightLeg
	}
	return false
}

// figure is what all cuts of one mesh need to know of it.
type figure struct {
	mesh *mesh.Mesh
	// points weld the vertices that have one place and one joint. Corners holds each triangle's.
	points  []point
	corners [][3]int32
	bones   []bone
}

type point struct {
	rest  vec.Vec3
	joint int32
	// vertex is the first of those that it stands for.
	vertex uint32
	// area is the point's share of the surface, in square metres.
	area float32
}

type bone struct {
	parent int
	limb   limb
	// rank rises along an arm or a leg: from its upper part to its lower, and on to the hand or foot.
	rank int
	// center is that of its skin, or its origin if it has none.
	origin, center, direction vec.Vec3
}

func figureOf(m *mesh.Mesh) *figure {
	return memo.In(m.Internal(bridge.Key{}).Memo(), func() *figure {
		f := &figure{mesh: m}
		f.weld()
		f.findBones()
		return f
	})
}

func (f *figure) weld() {
	type place struct {
		rest  vec.Vec3
		joint int32
		prop  bool
	}
	geometry := f.mesh.Geometry()
	numbers := make(map[place]int32, len(geometry.Positions))
	pointOf := slices.Repeat([]int32{-1}, len(geometry.Positions))
	f.corners = make([][3]int32, f.mesh.TriangleCount())
	for triangle := range f.mesh.TriangleCount() {
		corners, prop := cornersOf(f.mesh, triangle), f.mesh.TriangleKind(triangle) == mesh.Prop
		third := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Len() / 6
		for i, vertex := range geometry.Indices[3*triangle:][:3] {
			if pointOf[vertex] < 0 {
				influence := &geometry.Influences[vertex]
				chief := influence.Binds[slices.Index(influence.Weights[:], slices.Max(influence.Weights[:]))]
				at := place{corners[i], int32(geometry.Binds[chief].Joint), prop}
				if _, known := numbers[at]; !known {
					numbers[at] = int32(len(f.points))
					f.points = append(f.points, point{rest: at.rest, joint: at.joint, vertex: vertex})
				}
				pointOf[vertex] = numbers[at]
			}
			f.corners[triangle][i] = pointOf[vertex]
			f.points[pointOf[vertex]].area += third
		}
	}
}

func (f *figure) findBones() {
	joints, rest, directions := f.mesh.Geometry().Joints, f.mesh.RestPose().Joints, anatomy.BoneDirections(f.mesh)
	moments, areas := make([]vec.Vec3, len(joints)), make([]float32, len(joints))
	for _, p := range f.points {
		moments[p.joint] = moments[p.joint].Add(p.rest.Scale(p.area))
		areas[p.joint] += p.area
	}
	for joint := range joints {
		b := bone{parent: joints[joint].Parent, origin: rest[joint].Origin, center: rest[joint].Origin, direction: directions[joint]}
		if areas[joint] > 0 {
			b.center = moments[joint].Div(areas[joint])
		}
		b.limb, _ = f.limbAt(joint, b.center)
		index, outlying := f.mesh.LandmarkAt(joint, b.center)
		b.rank = 2 * index
		if outlying {
			b.rank++
		}
		f.bones = append(f.bones, b)
	}
}

// limbAt also returns the landmark whose axis runs through a place, if there is one.
func (f *figure) limbAt(joint int, rest vec.Vec3) (limb, *mesh.Landmark) {
	index, outlying := f.mesh.LandmarkAt(joint, rest)
	if index < 0 {
		return unknown, nil
	}
	landmark := &f.mesh.Landmarks()[index]
	l := limbOfLandmark[landmark.Name]
	switch {
	case outlying && l == trunk:
		return appendage, nil
	case outlying:
		return l, nil
	}
	return l, landmark
}

// Axis returns the way from the hips along the part that holds a hit, in the rest pose.
func Axis(m *mesh.Mesh, at mesh.Hit) vec.Vec3 {
	f := figureOf(m)
	direction := f.bones[at.Joint].direction
	if _, landmark := f.limbAt(at.Joint, at.RestPoint); landmark != nil {
		return landmark.To.Sub(landmark.From).UnitOr(direction)
	}
	return direction
}

// inLine reports whether one joint hangs from the other.
func (f *figure) inLine(a, b int) bool {
	older, younger := min(a, b), max(a, b)
	for younger > older {
		younger = f.bones[younger].parent
	}
	return younger == older
}

package bind

import (
	"slices"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

// Bone is a bone or another node of an engine's skeleton.
type Bone struct {
	Name string
	// Parent is any other bone, or −1.
	Parent int
	// Rest is its transform to the space of the file's scene in the default pose, or zero if unknown.
	Rest vec.Affine
}

// Skeleton turns an engine's bones into the joints of a model. Any number of actors may share it.
type Skeleton struct {
	// BoneOf has the bone of each joint, or −1 for one that follows its parent.
	BoneOf []int32

	joints  []mesh.Joint
	bones   int
	unscale vec.Affine
	// offsets has each joint's transform within its bone or, without one, its parent.
	offsets []vec.Affine
}

// NewSkeleton matches bones to joints. Scale is the one that the model was loaded
// with if the engine's transforms include it, and otherwise 1.
func NewSkeleton(of *model.Model, bones []Bone, scale float32) *Skeleton {
	InRange("the number of bones", len(bones), 0, mesh.MaxJoints)
	shrink := vec.Vec3{X: 1, Y: 1, Z: 1}.Div(scale)
	if !(scale > 0) || !shrink.Finite() || shrink.X == 0 {
		Fail(BadArgument, "the scale must be a positive number, not %g", scale)
	}
	for _, bone := range bones {
		InRange("the parent of "+bone.Name, bone.Parent, -1, len(bones)-1)
	}
	s := &Skeleton{joints: of.Mesh.Geometry().Joints, bones: len(bones), unscale: vec.Compose(vec.Vec3{}, vec.Quat{W: 1}, shrink)}
	var rest mesh.Pose
	of.Mesh.Animate(nil, 0, s.unscale, &rest)
	s.BoneOf = matchBones(of, rest.Joints, bones)
	if len(bones) > 0 && slices.Max(s.BoneOf) < 0 {
		Fail(BadArgument, "none of the %d bones, such as %q, is a joint of %s, such as %q",
			len(bones), bones[len(bones)/2].Name, of.Name, s.joints[len(s.joints)/2].Name)
	}
	for i, joint := range s.joints {
		offset := vec.Compose(joint.Translation, joint.Rotation, joint.Scale)
		if bone := s.BoneOf[i]; bone >= 0 {
			offset = s.offsetIn(bones[bone].Rest, rest.Joints[i])
		}
		s.offsets = append(s.offsets, offset)
	}
	return s
}

// offsetIn makes up for an importer that has given a bone other axes.
func (s *Skeleton) offsetIn(bone, joint vec.Affine) vec.Affine {
	toBone, ok := bone.Inverse()
	if !ok || !toBone.Finite() {
		return s.unscale
	}
	return toBone.Mul(joint)
}

// PoseBones poses a character by the transforms to world space of the file's scene and of
// the skeleton's bones. Without weights, morphs are at rest. The first such pose is a jump.
func (a *Actor) PoseBones(s *Skeleton, root vec.Affine, bones []vec.Affine, morphWeights []float32) {
	if joints := a.Character().Mesh.Geometry().Joints; &joints[0] != &s.joints[0] && !slices.Equal(joints, s.joints) {
		Fail(BadArgument, "the skeleton was matched to another model")
	}
	if len(bones) != s.bones {
		Fail(BadArgument, "there are %d transforms for %d bones", len(bones), s.bones)
	}
	joints := a.pose.Joints[:0]
	for i := range s.joints {
		var above vec.Affine
		switch bone, parent := s.BoneOf[i], s.joints[i].Parent; {
		case bone >= 0:
			above = bones[bone]
		case parent >= 0:
			above = joints[parent]
		default:
			above = root.Mul(s.unscale)
		}
		joints = append(joints, above.Mul(s.offsets[i]))
	}
	a.pose.Joints, a.jumps = joints, a.jumps || !a.boned
	a.PoseAs(joints, morphWeights)
	a.boned = true
}

package model

import (
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/base/suggest"
	"github.com/flaybench/flaybench/sim/mesh"
)

// vrmBones pairs VRM's humanoid bones with landmarks. Its "chest" and "spine"
// may be anywhere on the trunk, so those are left to be measured.
var vrmBones = [][2]string{
	{"head", "head"}, {"neck", "neck"},
	{"leftUpperArm", "upper_arm_l"}, {"leftLowerArm", "forearm_l"}, {"rightUpperArm", "upper_arm_r"}, {"rightLowerArm", "forearm_r"},
	{"leftUpperLeg", "thigh_l"}, {"leftLowerLeg", "shin_l"}, {"rightUpperLeg", "thigh_r"}, {"rightLowerLeg", "shin_r"},
}

// readLandmarks takes those that the file names, in a VRM's humanoid map or,
// overriding that, in its nodes' extras.
func (l *loader) readLandmarks() {
	landmarks, humanoid := map[string]int{}, l.humanoidNodes()
	for _, pair := range vrmBones {
		node, listed := humanoid[pair[0]]
		if joint, ok := l.jointOf[node]; listed && ok && joint >= 0 {
			landmarks[pair[1]] = joint
		}
	}
	claimed := map[string]int{}
	for index, node := range l.doc.Nodes {
		place := entry("nodes", index) + ".extras.flaybench_landmark"
		for _, name := range l.landmarksIn(place, node.Extras) {
			joint, isJoint := l.jointOf[index]
			first, taken := claimed[name]
			switch {
			case !isJoint:
				l.warn(place, "is ignored, since the node moves no triangles")
			case taken && first != index:
				l.warn(place, "is ignored, since %s is already the %s", entry("nodes", first), name)
			default:
				landmarks[name], claimed[name] = joint, index
			}
		}
	}
	if len(landmarks) > 0 {
		l.geometry.Landmarks = landmarks
	}
}

// landmarksIn reads a custom property such as "thigh_l" or "chest, belly".
func (l *loader) landmarksIn(place string, extras any) (names []string) {
	var property struct {
		Landmark string `json:"flaybench_landmark"`
	}
	if !mentions(extras, `"flaybench_landmark"`) || !l.decodeKept(place, extras, &property) {
		return nil
	}
	known := mesh.LandmarkNames()
	for name := range strings.FieldsSeq(strings.ToLower(strings.ReplaceAll(property.Landmark, ",", " "))) {
		if slices.Contains(known, name) {
			names = append(names, name)
		} else {
			l.warn(place, "is ignored: %s", suggest.Unknown("landmark", name, known))
			return nil
		}
	}
	return names
}

// mentions spares the extras of other tools, which may be any JSON, a warning.
func mentions(extras any, text string) bool {
	kept, ok := extras.(interface{ String() string })
	return ok && strings.Contains(kept.String(), text)
}

// humanoidNodes returns the node of each bone in a VRM 0 or VRM 1.
func (l *loader) humanoidNodes() map[string]int {
	type bone struct {
		Bone string `json:"bone"`
		Node *int   `json:"node"`
	}
	var vrm0 struct {
		Humanoid struct {
			HumanBones []bone `json:"humanBones"`
		} `json:"humanoid"`
	}
	var vrm1 struct {
		Humanoid struct {
			HumanBones map[string]bone `json:"humanBones"`
		} `json:"humanoid"`
	}
	nodes := map[string]int{}
	l.decodeKept("extensions."+extensionVRM0, l.doc.Extensions[extensionVRM0], &vrm0)
	for _, bone := range vrm0.Humanoid.HumanBones {
		if bone.Node != nil {
			nodes[bone.Bone] = *bone.Node
		}
	}
	l.decodeKept("extensions."+extensionVRM1, l.doc.Extensions[extensionVRM1], &vrm1)
	for _, pair := range vrmBones {
		if node := vrm1.Humanoid.HumanBones[pair[0]].Node; node != nil {
			nodes[pair[0]] = *node
		}
	}
	return nodes
}

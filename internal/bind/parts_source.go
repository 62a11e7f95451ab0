package bind

import (
	"slices"

	"github.com/flaybench/flaybench/internal/gltfsource"
	"github.com/flaybench/flaybench/sim/model"
)

// PartSource says what a part of a model is in its file. Indices are those of the
// glTF, or −1 where there is none.
type PartSource struct {
	Node, Mesh, Primitive, Material  int
	NodeName, MeshName, MaterialName string
	// Joint is the part's node among the model's joints.
	Joint   int
	Skinned bool
	// BareSkin is the shader's bareSkin.
	BareSkin bool
	// MorphNames names its morphs, whose weights start at FirstMorph in a pose.
	MorphNames []string
	FirstMorph int
}

// SourceOfPart describes one part.
func SourceOfPart(m *model.Model, index int) PartSource {
	named := m.Mesh.Parts()[InRange("part", index, 0, len(m.Mesh.Parts())-1)]
	s := PartSource{Node: -1, Mesh: -1, Primitive: -1, Material: -1, NodeName: named.Node, MeshName: named.Mesh, MaterialName: named.Material}
	file := gltfsource.Of(m)
	if file == nil {
		return s
	}
	part, source := m.Parts[index], file.Parts[index]
	s.Node, s.Mesh, s.Material = file.Joints[part.Joint], *source.Node.Mesh, file.Materials[part.Material].Index
	s.Primitive = slices.Index(file.Doc.Meshes[s.Mesh].Primitives, source.Primitive)
	s.Joint, s.Skinned, s.BareSkin = part.Joint, part.Skin != nil, m.Materials[part.Material].BareSkin
	s.MorphNames, s.FirstMorph = part.MorphNames, part.FirstMorph
	return s
}

// NodeOfJoint returns a joint's index among the glTF's nodes, or −1 for a model without a file.
func NodeOfJoint(m *model.Model, joint int) int {
	if file := gltfsource.Of(m); file != nil {
		return file.Joints[joint]
	}
	return -1
}

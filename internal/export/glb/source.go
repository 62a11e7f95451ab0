package glb

import (
	"maps"
	"slices"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"github.com/flaybench/flaybench/internal/gltfsource"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

// Source adds to a file what the model's own had beyond the runtime's data.
type Source struct {
	file *File
	from *gltfsource.File
	// scale has already been applied to the model, but not to from.
	scale float32
	// These lead from an index in the model's file to one in ours.
	nodes, materials, textures map[int]int
	images                     map[int]*model.Image
}

// KeepSource starts on a model's source. Call it before any mesh is set, with the
// materials that those will have in place of the model's.
func (f *File) KeepSource(from *gltfsource.File, scale float32, materials []*model.Material) *Source {
	s := &Source{
		file: f, from: from, scale: scale,
		nodes: map[int]int{}, materials: map[int]int{}, textures: map[int]int{}, images: map[int]*model.Image{},
	}
	f.doc.Extras, f.doc.Asset.Extras = from.Doc.Extras, from.Doc.Asset.Extras
	if len(from.Doc.Scenes) > 0 {
		scene := from.Doc.Scenes[indexOr(from.Doc.Scene, 0)]
		f.doc.Scenes[0].Name, f.doc.Scenes[0].Extras = scene.Name, scene.Extras
	}
	for i, material := range materials {
		s.keepMaterial(material, from.Materials[i])
	}
	return s
}

// KeepNodes gives the joints, which start at a node, their extras, and adds the
// empty nodes after them. Those that had no parent get root, which may be [NoParent].
func (s *Source) KeepNodes(root, firstJoint int) {
	keep := func(own, node int) {
		s.nodes[own] = node
		s.file.doc.Nodes[node].Extras = s.from.Doc.Nodes[own].Extras
	}
	for joint, own := range s.from.Joints {
		keep(own, firstJoint+joint)
	}
	for _, empty := range s.from.Empties {
		parent, ok := s.nodes[empty.Parent]
		if !ok {
			parent = root
		}
		empty.Parent, empty.Translation = parent, empty.Translation.Scale(s.scale)
		keep(empty.Node, s.file.AddNode(empty.Joint))
	}
}

// KeepClips completes the file's clips, which must begin with the model's own.
func (s *Source) KeepClips() {
	for i, channels := range s.from.EmptyChannels {
		clip := s.file.doc.Animations[i]
		clip.Extras = s.from.Doc.Animations[i].Extras
		for _, channel := range channels {
			channel.Target = s.nodes[channel.Target]
			if channel.Property == mesh.Translation {
				channel.Values = convert(channel.Values, func(value float32) float32 { return value * s.scale })
			}
			s.file.addChannel(clip, channel)
		}
	}
}

// KeepPart completes the primitive at a slot of a node's mesh, which is one of the
// model's parts. Vertices has the mesh's index of each of its vertices.
func (s *Source) KeepPart(node, slot, part int, vertices []uint32) {
	from, written := s.from.Parts[part], s.file.doc.Nodes[node]
	ownMesh, writtenMesh := s.from.Doc.Meshes[*from.Node.Mesh], s.file.doc.Meshes[*written.Mesh]
	if slot == 0 {
		writtenMesh.Name, writtenMesh.Extras = ownMesh.Name, merged(ownMesh.Extras, gltfsource.Decode(writtenMesh.Extras))
	}
	if written.Skin != nil {
		s.file.doc.Skins[*written.Skin].Extras = s.from.Doc.Skins[*from.Node.Skin].Extras
	}
	primitive := writtenMesh.Primitives[slot]
	primitive.Extras = from.Primitive.Extras
	s.keepVariants(primitive, from.Primitive)
	for _, attribute := range from.Attributes {
		width := attribute.Type.Components()
		values := make([]float32, 0, width*len(vertices))
		for _, vertex := range vertices {
			values = append(values, attribute.Values[width*(int(vertex)-from.FirstVertex):][:width]...)
		}
		if attribute.Name != gltf.TANGENT || mendTangents(values) {
			primitive.Attributes[attribute.Name] = s.file.attribute(attribute.Type, values)
		}
	}
}

func (f *File) attribute(element gltf.AccessorType, values []float32) int {
	index := modeler.WriteAccessor(f.doc, gltf.TargetArrayBuffer, values)
	accessor := f.doc.Accessors[index]
	accessor.Type, accessor.Count = element, len(values)/element.Components()
	return index
}

// mendTangents gives them the unit length and sign that glTF asks for, and reports
// whether all have a direction. If not, an engine does better to make its own.
func mendTangents(values []float32) bool {
	for t := range slices.Chunk(values, 4) {
		unit := vec.Vec3{X: t[0], Y: t[1], Z: t[2]}.UnitOr(vec.Vec3{})
		if unit == (vec.Vec3{}) {
			return false
		}
		sign := float32(1)
		if t[3] < 0 {
			sign = -1
		}
		copy(t, []float32{unit.X, unit.Y, unit.Z, sign})
	}
	return true
}

// merged returns extras with more properties. Extras that are no object move to the key "extras".
func merged(extras any, more gltfsource.Object) any {
	if len(more) == 0 {
		return extras
	}
	object := gltfsource.Decode(extras)
	switch {
	case extras == nil:
		return more
	case object == nil:
		object = gltfsource.Object{"extras": extras}
	}
	maps.Copy(object, more)
	return object
}

func indexOr(index *int, otherwise int) int {
	if index == nil {
		return otherwise
	}
	return *index
}

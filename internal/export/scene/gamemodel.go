package scene

import (
	"cmp"
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/export/glb"
	"github.com/flaybench/flaybench/internal/gltfsource"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
)

// The custom properties that the loader reads.
const (
	kindProperty     = "flaybench_kind"
	maskProperty     = "flaybench_kind_mask"
	landmarkProperty = "flaybench_landmark"
)

// The attributes that the shader functions need. POSITION is before skinning, and may be metres from the rest pose.
const (
	restPositionAttribute = "_FLAY_REST_POSITION"
	restNormalAttribute   = "_FLAY_REST_NORMAL"
)

// GameModel returns a scene's model at rest and unwounded, with the kinds and landmarks that the scene gives it.
// The atlas is the given UV set. A set of the model's own that had that number moves to [AtlasUVSet].
func GameModel(scene replay.Scene, atlas *mesh.Atlas, uvSet int) ([]byte, error) {
	labelled, err := scene.Internal(bridge.Key{}).Body()
	if err != nil {
		return nil, err
	}
	target := scene.Script.Target
	scene.Script = &script.Script{Target: script.Target{Model: target.Model, Scale: target.Scale}}

	file := glb.New(scene.Model.Copyright)
	character := newRig(file, scene, 0)
	body := newBody(scene)
	source := file.KeepSource(gltfsource.Of(scene.Model), cmp.Or(target.Scale, 1), body.materials)
	for _, meshNode := range character.meshNodes {
		character.addWhole(meshNode, body, atlas, source)
	}
	character.addOwnClips()
	source.KeepNodes(character.root, character.firstJoint)
	source.KeepClips()
	character.labelKinds(labelled)
	character.embedKindMasks()
	character.labelLandmarks(labelled)
	file.SwapUVSets(uvSet, AtlasUVSet(scene.Model))
	return file.Encode()
}

// AtlasUVSet returns the number of the UV set that follows all of a model's own.
// It is never 0, which engines keep for a model's own textures.
func AtlasUVSet(m *model.Model) int {
	set := max(len(m.UVSets), 1)
	for i := range m.Materials {
		set = max(set, uvSetsOf(&m.Materials[i]))
	}
	return set
}

// addWhole gives a node its parts, uncut.
func (r *rig) addWhole(h *meshNode, body *body, atlas *mesh.Atlas, source *glb.Source) {
	var builders []*primitiveBuilder
	var primitives []*glb.Primitive
	for _, part := range h.parts {
		whole := body.newPrimitive(part, body.materials[part.Material])
		whole.ownUVSets, whole.hasUV = AtlasUVSet(body.Model), true
		for i := range part.Triangles {
			whole.addWhole(part.FirstTriangle+i, atlas)
		}
		whole.Colors = nil // the source has every set, as it was
		builders = append(builders, whole)
		primitives = append(primitives, &whole.Primitive)
	}
	r.setMesh(h, primitives)
	for slot, whole := range builders {
		vertices := whole.ownVertices()
		source.KeepPart(h.node, slot, body.Mesh.TrianglePart(whole.part.FirstTriangle), vertices)
		r.file.SetVectors(h.node, slot, restPositionAttribute, body.Mesh.RestPositions(), vertices)
		r.file.SetVectors(h.node, slot, restNormalAttribute, body.Mesh.RestNormals(), vertices)
	}
}

// ownVertices returns the mesh's vertex for each of a primitive whose triangles are uncut.
func (p *primitiveBuilder) ownVertices() []uint32 {
	vertices := make([]uint32, len(p.Positions))
	for v, index := range p.added {
		vertices[index] = v.at[0].index
	}
	return vertices
}

// labelKinds prefers the node, whose properties engines and Blender show, to its primitives.
func (r *rig) labelKinds(body *mesh.Mesh) {
	r.file.DeleteProperty(kindProperty)
	for _, h := range r.meshNodes {
		var kinds []string
		for _, part := range h.parts {
			kinds = append(kinds, body.TriangleKind(part.FirstTriangle).String())
		}
		if slices.Min(kinds) == slices.Max(kinds) {
			r.file.SetProperty(h.node, kindProperty, kinds[0])
			continue
		}
		for slot, kind := range kinds {
			r.file.SetPrimitiveProperty(h.node, slot, kindProperty, kind)
		}
	}
}

func (r *rig) embedKindMasks() {
	r.file.DeleteProperty(maskProperty)
	for _, h := range r.meshNodes {
		for slot, part := range h.parts {
			if part.KindMask != nil {
				r.file.SetPrimitiveImage(h.node, slot, maskProperty, part.KindMask)
			}
		}
	}
}

func (r *rig) labelLandmarks(body *mesh.Mesh) {
	r.file.DeleteProperty(landmarkProperty)
	names := map[int][]string{}
	for _, landmark := range body.Landmarks() {
		names[landmark.Joint] = append(names[landmark.Joint], landmark.Name)
	}
	for joint, onJoint := range names {
		r.file.SetProperty(r.firstJoint+joint, landmarkProperty, strings.Join(onJoint, ", "))
	}
}

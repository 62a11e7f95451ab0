package glb

import (
	"fmt"
	"math"
	"slices"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

// Mesh is what one node draws.
type Mesh struct {
	Primitives []*Primitive
	// Skin is from [File.AddSkin], or nil.
	Skin         *int
	MorphNames   []string
	MorphWeights []float32
}

// Primitive is triangles of one material. A list for the vertices has one entry
// per position or, apart from Normals, none.
type Primitive struct {
	Material           *model.Material
	Indices            []uint32
	Positions, Normals []vec.Vec3
	UVSets             [][]vec.Vec2
	Colors             [][4]float32
	// Influences count the binds of the mesh's skin.
	Influences []mesh.Influence
	Morphs     []mesh.Morph
	// Tangents asks for those of the first UV set, as a normal texture needs.
	Tangents bool
}

// SetMesh gives a node its triangles. Empty primitives are left out.
func (f *File) SetMesh(node int, m Mesh) {
	written := &gltf.Mesh{Name: f.doc.Nodes[node].Name, Weights: convert(m.MorphWeights, func(w float32) float64 { return float64(w) })}
	if len(m.MorphNames) > 0 {
		written.Extras = struct {
			TargetNames []string `json:"targetNames"`
		}{m.MorphNames}
	}
	for _, p := range m.Primitives {
		if len(p.Indices) > 0 {
			written.Primitives = append(written.Primitives, f.primitive(p))
		}
	}
	if len(written.Primitives) > 0 {
		f.doc.Nodes[node].Mesh, f.doc.Nodes[node].Skin = new(len(f.doc.Meshes)), m.Skin
		f.doc.Meshes = append(f.doc.Meshes, written)
	}
}

func (f *File) primitive(p *Primitive) *gltf.Primitive {
	normals := convert(p.Normals, func(normal vec.Vec3) vec.Vec3 { return normal.UnitOr(vec.Vec3{Y: 1}) })
	attributes := gltf.PrimitiveAttributes{
		gltf.POSITION: modeler.WritePosition(f.doc, triples(p.Positions)), gltf.NORMAL: modeler.WriteNormal(f.doc, triples(normals)),
	}
	for set, uvs := range p.UVSets {
		pairs := convert(uvs, func(uv vec.Vec2) [2]float32 { return [2]float32{uv.X, uv.Y} })
		attributes[fmt.Sprint("TEXCOORD_", set)] = modeler.WriteTextureCoord(f.doc, pairs)
	}
	if p.Tangents {
		attributes[gltf.TANGENT] = modeler.WriteTangent(f.doc, p.tangents(normals))
	}
	if slices.ContainsFunc(p.Colors, func(color [4]float32) bool { return color != [4]float32{1, 1, 1, 1} }) {
		attributes[gltf.COLOR_0] = modeler.WriteColor(f.doc, p.Colors)
	}
	if len(p.Influences) > 0 {
		influences := convert(p.Influences, tidy)
		attributes[gltf.JOINTS_0] = modeler.WriteJoints(f.doc, convert(influences, func(i mesh.Influence) [4]uint16 { return i.Binds }))
		attributes[gltf.WEIGHTS_0] = modeler.WriteWeights(f.doc, convert(influences, func(i mesh.Influence) [4]float32 { return i.Weights }))
	}
	return &gltf.Primitive{
		Attributes: attributes, Indices: new(f.indices(p)), Material: new(f.material(p.Material)), Targets: convert(p.Morphs, f.target),
	}
}

func (f *File) indices(p *Primitive) int {
	if len(p.Positions) < math.MaxUint16 {
		return modeler.WriteIndices(f.doc, convert(p.Indices, func(index uint32) uint16 { return uint16(index) }))
	}
	return modeler.WriteIndices(f.doc, p.Indices)
}

func (f *File) target(morph mesh.Morph) gltf.PrimitiveAttributes {
	target := gltf.PrimitiveAttributes{gltf.POSITION: modeler.WritePosition(f.doc, triples(morph.Offsets))}
	if len(morph.NormalOffsets) > 0 {
		target[gltf.NORMAL] = modeler.WriteNormal(f.doc, triples(morph.NormalOffsets))
	}
	return target
}

// tidy names no joint for a weight of zero, as glTF asks.
func tidy(influence mesh.Influence) mesh.Influence {
	for i, weight := range influence.Weights {
		if weight == 0 {
			influence.Binds[i] = 0
		}
	}
	return influence
}

func triples(vectors []vec.Vec3) [][3]float32 {
	return convert(vectors, func(v vec.Vec3) [3]float32 { return [3]float32{v.X, v.Y, v.Z} })
}

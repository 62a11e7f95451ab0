package scene

import (
	"github.com/flaybench/flaybench/internal/export/glb"
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

// primitiveBuilder gathers facets of one part into a primitive.
type primitiveBuilder struct {
	glb.Primitive
	body *body
	part *model.Part
	// ownUVSets of the model's come first, and then the atlas unless it is nil.
	ownUVSets int
	atlas     *mesh.Atlas
	// baked leaves out vertex colours, which are in the textures.
	baked bool
	added map[vertexKey]uint32
}

type vertexKey struct {
	at      blend
	atlasUV vec.Vec2
}

func (b *body) newPrimitive(part *model.Part, material *model.Material) *primitiveBuilder {
	return &primitiveBuilder{
		Primitive: glb.Primitive{Material: material, Morphs: make([]mesh.Morph, len(part.MorphNames))},
		body:      b, part: part, ownUVSets: max(part.UVSets, uvSetsOf(material)), added: map[vertexKey]uint32{},
	}
}

// atlasUV returns where a point of one of the mesh's triangles lies in an atlas.
func atlasUV(atlas *mesh.Atlas, triangle int, on raster.Weights) vec.Vec2 {
	first := uint32(3 * triangle)
	return mix(blendOf([]uint32{first, first + 1, first + 2}, on), atlas.CornerUVs(), 0)
}

func (p *primitiveBuilder) add(facet int) {
	b := p.body
	triangle, order := b.source(facet), [3]int{0, 1, 2}
	corners := b.corners(triangle)
	// The loader has turned mirrored triangles round, and a viewer will again.
	if b.restBinds[b.geometry.Influences[corners[0]].Binds[0]].Determinant() < 0 {
		order = [3]int{0, 2, 1}
	}
	for _, corner := range order {
		on := b.carved.Facets[facet].Corners[corner]
		key := vertexKey{at: blendOf(corners, on).canonical()}
		if p.atlas != nil {
			key.atlasUV = atlasUV(p.atlas, triangle, on)
		}
		if _, known := p.added[key]; !known {
			p.added[key] = uint32(len(p.Positions))
			p.addVertex(key, b.sunk[b.carved.Indices[3*facet+corner]])
		}
		p.Indices = append(p.Indices, p.added[key])
	}
}

// addVertex is given where the vertex must end up in the rest pose.
func (p *primitiveBuilder) addVertex(key vertexKey, sunk vec.Vec3) {
	b, at := p.body, key.at
	influence := at.influence(b.geometry.Influences)
	fromRest, _ := b.toRest(influence).Inverse() // a part scaled to nothing shows no crater
	sinking := fromRest.Direction(sunk.Sub(mix(at, b.Mesh.RestPositions(), 0)))
	p.Positions = append(p.Positions, mix(at, b.geometry.Positions, 0).Add(sinking))
	p.Normals = append(p.Normals, mix(at, b.geometry.Normals, 0))
	if skin := p.part.Skin; skin != nil {
		for i := range influence.Binds {
			influence.Binds[i] -= uint16(skin.FirstBind)
		}
		p.Influences = append(p.Influences, influence)
	}
	for i := range p.Morphs {
		own, morph := &b.geometry.Morphs[p.part.FirstMorph+i], &p.Morphs[i]
		morph.Offsets = append(morph.Offsets, mix(at, own.Offsets, own.FirstVertex))
		if len(own.NormalOffsets) > 0 {
			morph.NormalOffsets = append(morph.NormalOffsets, mix(at, own.NormalOffsets, own.FirstVertex))
		}
	}
	if !p.baked && len(b.Colors) > 0 {
		p.Colors = append(p.Colors, at.color(b.Colors))
	}
	for set := range p.ownUVSets {
		p.addUV(set, at.uv(b.UVSets, set))
	}
	if p.atlas != nil {
		p.addUV(p.ownUVSets, key.atlasUV)
	}
}

func (p *primitiveBuilder) addUV(set int, uv vec.Vec2) {
	if set == len(p.UVSets) {
		p.UVSets = append(p.UVSets, nil)
	}
	p.UVSets[set] = append(p.UVSets[set], uv)
}

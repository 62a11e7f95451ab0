package scene

import (
	"github.com/flaybench/flaybench/internal/export/glb"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

// primitiveBuilder gathers triangles of one part into a primitive.
type primitiveBuilder struct {
	glb.Primitive
	body *body
	part *model.Part
	// ownUVSets of the model's come first, and then the vertices' own if hasUV is set.
	ownUVSets int
	hasUV     bool
	// baked leaves out vertex colours, which are in the textures.
	baked bool
	// loose is set on a severed piece, which has no skin or morphs.
	loose bool
	added map[vertex]uint32
}

// vertex is a point of the model, before skinning.
type vertex struct {
	at               blend
	position, normal vec.Vec3
	influence        mesh.Influence
	uv               vec.Vec2
}

func (b *body) newPrimitive(part *model.Part, material *model.Material) *primitiveBuilder {
	return &primitiveBuilder{
		Primitive: glb.Primitive{Material: material, Morphs: make([]mesh.Morph, len(part.MorphNames))},
		body:      b, part: part, ownUVSets: max(part.UVSets, uvSetsOf(material)), added: map[vertex]uint32{},
	}
}

// addWhole adds one of the model's triangles, with its place in an atlas.
func (p *primitiveBuilder) addWhole(triangle int, atlas *mesh.Atlas) {
	g := &p.body.geometry
	for _, corner := range p.body.winding(triangle) {
		own := p.body.corners(triangle)[corner]
		p.addCorner(vertex{
			at: blend{{own, 1}, {own, 0}, {own, 0}}, position: g.Positions[own], normal: g.Normals[own],
			influence: g.Influences[own], uv: atlas.CornerUVs()[3*triangle+corner],
		})
	}
}

// addFacet takes UVs and normals from the face that the facet was baked as, unless that is nil.
func (p *primitiveBuilder) addFacet(f *facet, baked *face) {
	order := p.body.winding(f.source())
	if p.loose {
		order = [3]int{0, 1, 2}
	}
	for _, corner := range order {
		m, own := f.mesh, f.vertices()[corner]
		v := vertex{at: p.body.cornerOf(f, corner).canonical(), position: m.Positions[own], normal: m.Normals[own]}
		if !p.loose {
			v.influence = m.Influences[own]
		}
		if baked != nil {
			v.uv = baked.uvs[corner]
			v.normal = p.turnedNormal(&v, f, baked, corner)
		}
		p.addCorner(v)
	}
}

// turnedNormal takes the normal that a corner was baked against from the rest pose to its mesh's space.
func (p *primitiveBuilder) turnedNormal(v *vertex, f *facet, baked *face, corner int) vec.Vec3 {
	within := func(frame vec.Affine, d vec.Vec3) vec.Vec3 {
		return vec.Vec3{X: frame.X.Dot(d), Y: frame.Y.Dot(d), Z: frame.Z.Dot(d)}
	}
	switch {
	case f.mesh.Face || p.loose && f.sinks() == [3]vec.Vec3{}:
		return v.normal
	case p.loose:
		// A piece has the shape in which it came off, so only the triangle says how it has turned.
		turn := within(frameOf(baked.corners), baked.normals[corner].Sub(f.at(f.mesh.RestNormals)[corner]))
		return v.normal.Add(frameOf(f.at(f.mesh.Positions)).Direction(turn)).UnitOr(v.normal)
	}
	return within(p.body.toRest(v.influence), baked.normals[corner]).UnitOr(v.normal)
}

// frameOf returns axes that turn with a triangle.
func frameOf(corners [3]vec.Vec3) vec.Affine {
	along, normal := corners[1].Sub(corners[0]).UnitOr(vec.Vec3{}), areaNormal(corners).UnitOr(vec.Vec3{})
	return vec.Affine{X: along, Y: normal.Cross(along), Z: normal}
}

func (p *primitiveBuilder) addCorner(v vertex) {
	index, known := p.added[v]
	if !known {
		index = uint32(len(p.Positions))
		p.added[v] = index
		p.addVertex(v)
	}
	p.Indices = append(p.Indices, index)
}

func (p *primitiveBuilder) addVertex(v vertex) {
	b, at, influence := p.body, v.at, v.influence
	p.Positions = append(p.Positions, v.position)
	p.Normals = append(p.Normals, v.normal)
	if skin := p.part.Skin; skin != nil && !p.loose {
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
	if p.hasUV {
		p.addUV(p.ownUVSets, v.uv)
	}
}

func (p *primitiveBuilder) addUV(set int, uv vec.Vec2) {
	if set == len(p.UVSets) {
		p.UVSets = append(p.UVSets, nil)
	}
	p.UVSets[set] = append(p.UVSets[set], uv)
}

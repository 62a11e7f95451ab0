package draw

import (
	"sync"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/kernel/memo"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/internal/garment"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// body is what all the lists of one model and atlas share.
type body struct {
	model *mesh.Mesh
	atlas *mesh.Atlas // or nil
	// meshes has one for each part, with vertices split at the atlas's seams.
	meshes []*Mesh
	// partOf holds the part of each of the model's triangles.
	partOf []uint32
	// hull is how craters sink, and plainHull how they do under a preset without the
	// per-pixel look. Under dressedHull they pass through garments that tear. All need an atlas.
	hull, plainHull, dressedHull func() *hull
}

func bodyOf(model *mesh.Mesh, atlas *mesh.Atlas) *body {
	slot := model.Internal(bridge.Key{}).Memo()
	if atlas != nil {
		slot = atlas.Internal(bridge.Key{}).Memo()
	}
	return memo.In(slot, func() *body { return newBody(model, atlas) })
}

func newBody(model *mesh.Mesh, atlas *mesh.Atlas) *body {
	geometry := model.Geometry()
	b := &body{model: model, atlas: atlas, partOf: make([]uint32, model.TriangleCount())}
	restBinds := posedBinds(&geometry, model.RestPose())
	for index, part := range model.Parts() {
		b.meshes = append(b.meshes, b.partMesh(index, restBinds))
		for i := range part.Triangles {
			b.partOf[part.FirstTriangle+i] = uint32(index)
		}
	}
	woundable := func(triangle int, _ [3]float32) bool { return inAtlas(atlas, triangle) }
	b.hull = sync.OnceValue(func() *hull { return newHull(model, atlas, restBinds, woundable, true) })
	b.plainHull = sync.OnceValue(func() *hull { return newHull(model, atlas, restBinds, woundable, false) })
	b.dressedHull = sync.OnceValue(func() *hull {
		outfit := garment.New(atlas, func(part int) mesh.Kind { return model.Parts()[part].Kind })
		fleshy := func(triangle int, at [3]float32) bool {
			return inAtlas(atlas, triangle) && !outfit.At(triangle, at).Hollow
		}
		return newHull(model, atlas, restBinds, fleshy, true)
	})
	return b
}

func (b *body) hullFor(preset *presets.Preset) *hull {
	if preset.Flay.Garments.Layered && b.atlas.Version() >= mesh.PartsAtlasVersion {
		return b.dressedHull()
	}
	if preset.Flay.PerPixel {
		return b.hull()
	}
	return b.plainHull()
}

func (b *body) partMesh(index int, restBinds []vec.Affine) *Mesh {
	type corner struct {
		vertex uint32
		uv     vec.Vec2
	}
	geometry, part := b.model.Geometry(), b.model.Parts()[index]
	m := &Mesh{ID: firstPartID + index, Kind: Body, Part: index}
	numbers := make(map[corner]uint32, part.Triangles)
	for at := 3 * part.FirstTriangle; at < 3*(part.FirstTriangle+part.Triangles); at++ {
		if at%3 == 0 {
			m.Triangles = append(m.Triangles, int32(at/3))
		}
		c := corner{geometry.Indices[at], vec.Vec2{X: -1, Y: -1}}
		if inAtlas(b.atlas, at/3) {
			c.uv = b.atlas.CornerUVs()[at]
		}
		number, known := numbers[c]
		if !known {
			number = uint32(len(m.Positions))
			numbers[c] = number
			m.Positions = append(m.Positions, geometry.Positions[c.vertex])
			m.Normals = append(m.Normals, b.bindNormal(&geometry, restBinds, c.vertex))
			m.Influences = append(m.Influences, geometry.Influences[c.vertex])
			m.UVs = append(m.UVs, c.uv)
			m.RestPositions = append(m.RestPositions, b.model.RestPositions()[c.vertex])
			m.RestNormals = append(m.RestNormals, b.model.RestNormals()[c.vertex])
			m.Sources = append(m.Sources, Source{int32(at / 3), flag(at%3 == 1), flag(at%3 == 2)})
		}
		m.Indices = append(m.Indices, number)
	}
	return m
}

// inAtlas is false without an atlas, and for a part that it leaves out.
func inAtlas(atlas *mesh.Atlas, triangle int) bool {
	if atlas == nil {
		return false
	}
	uvs := atlas.CornerUVs()[3*triangle:][:3]
	return uvs[0] != uvs[1] || uvs[0] != uvs[2] || atlas.Mesh().TriangleKind(triangle).Woundable()
}

// bindNormal returns a vertex's normal before skinning, also for a model that came without.
func (b *body) bindNormal(geometry *mesh.Geometry, restBinds []vec.Affine, vertex uint32) vec.Vec3 {
	if len(geometry.Normals) > 0 {
		return geometry.Normals[vertex]
	}
	toRest, normal := blendBinds(restBinds, &geometry.Influences[vertex]), b.model.RestNormals()[vertex]
	return vec.Vec3{X: toRest.X.Dot(normal), Y: toRest.Y.Dot(normal), Z: toRest.Z.Dot(normal)}.UnitOr(normal)
}

// corners returns a triangle's vertices in its part's mesh.
func (b *body) corners(triangle int32) (*Mesh, [3]uint32) {
	m := b.meshes[b.partOf[triangle]]
	return m, [3]uint32(m.Indices[3*(triangle-m.Triangles[0]):])
}

package scene

import (
	"cmp"
	"slices"

	"github.com/flaybench/flaybench/internal/render/carve"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/vec"
)

// body is a model cut into the facets that the viewport draws.
type body struct {
	*model.Model
	geometry mesh.Geometry
	// materials are the model's, with bare skin in the preset's colour.
	materials []*model.Material
	carved    *carve.Body
	// sunk holds the carved body's vertices in the rest pose.
	sunk []vec.Vec3
	// bySource lists the facets in the order of the triangles that they came from.
	bySource []int
	// restBinds takes a vertex that follows one bind to the rest pose.
	restBinds []vec.Affine
}

// newBody leaves the triangles whole if the atlas is nil.
func newBody(scene replay.Scene, atlas *mesh.Atlas, depths *carve.Survey) *body {
	m := scene.Model.Mesh
	b := &body{Model: scene.Model, geometry: m.Geometry(), carved: carve.NewBody(m)}
	b.carved.Cut(atlas, depths, craterTriangles)
	b.sunk = b.carved.Pose(nil, m.RestPositions(), m.RestNormals())
	for facet := range b.carved.Facets {
		b.bySource = append(b.bySource, facet)
	}
	slices.SortStableFunc(b.bySource, func(i, j int) int { return cmp.Compare(b.source(i), b.source(j)) })

	rest := m.RestPose()
	for _, bind := range b.geometry.Binds {
		b.restBinds = append(b.restBinds, rest.Joints[bind.Joint].Mul(bind.InverseBind))
	}
	for _, material := range b.Materials {
		settings := &scene.Preset.Flay
		if material.BareSkin {
			skin := studio.FromSRGB(settings.SkinColor)
			material.BaseColor, material.Roughness = [4]float32{skin.R, skin.G, skin.B, 1}, settings.SkinRoughness
		}
		b.materials = append(b.materials, &material)
	}
	return b
}

func (b *body) source(facet int) int { return int(b.carved.Facets[facet].Source) }

func (b *body) corners(triangle int) []uint32 { return b.geometry.Indices[3*triangle:][:3] }

func (b *body) facetsOf(part *model.Part) []int {
	before := func(triangle int) int {
		count, _ := slices.BinarySearchFunc(b.bySource, triangle, func(facet, triangle int) int { return cmp.Compare(b.source(facet), triangle) })
		return count
	}
	return b.bySource[before(part.FirstTriangle):before(part.FirstTriangle+part.Triangles)]
}

// toRest returns the transform that skinning gives a vertex in the rest pose.
func (b *body) toRest(influence mesh.Influence) (sum vec.Affine) {
	for i, weight := range influence.Weights {
		m := b.restBinds[influence.Binds[i]]
		sum = vec.Affine{
			X: sum.X.Add(m.X.Scale(weight)), Y: sum.Y.Add(m.Y.Scale(weight)), Z: sum.Z.Add(m.Z.Scale(weight)),
			Origin: sum.Origin.Add(m.Origin.Scale(weight)),
		}
	}
	return sum
}

// uvSetsOf returns how many UV sets a material's textures need.
func uvSetsOf(m *model.Material) (sets int) {
	for _, t := range m.Textures() {
		sets = max(sets, t.UVSet+1)
	}
	return sets
}

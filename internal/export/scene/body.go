package scene

import (
	"github.com/flaybench/flaybench/internal/render/figure"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/vec"
)

// body is a model, ready to be written.
type body struct {
	*model.Model
	geometry mesh.Geometry
	// materials are the model's, with bare skin in the preset's colour.
	materials []*model.Material
	// restBinds takes a vertex that follows one bind to the rest pose.
	restBinds []vec.Affine
}

func newBody(scene replay.Scene) *body {
	m := scene.Model.Mesh
	b := &body{Model: scene.Model, geometry: m.Geometry()}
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

func (b *body) corners(triangle int) []uint32 { return b.geometry.Indices[3*triangle:][:3] }

// winding returns the order in which to write the corners of one of the model's
// triangles. The loader has turned mirrored ones round, and a viewer will again.
func (b *body) winding(triangle int) [3]int {
	first := b.corners(triangle)[0]
	if b.restBinds[b.geometry.Influences[first].Binds[0]].Determinant() < 0 {
		return [3]int{0, 2, 1}
	}
	return [3]int{0, 1, 2}
}

// tangents returns those of a texture on three vertices at rest. They are zero if the model lacks its UVs.
func (b *body) tangents(t *model.Texture, corners []uint32) figure.Tangents {
	if t.UVSet >= len(b.UVSets) {
		return figure.Tangents{}
	}
	uv := func(i int) vec.Vec2 { return transformed(t, b.UVSets[t.UVSet][corners[i]]) }
	return figure.TangentsOf(b.Mesh.RestPositions(), corners, uv(0), uv(1), uv(2))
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

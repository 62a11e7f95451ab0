package scene

import (
	"fmt"
	"slices"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/export/glb"
	"github.com/flaybench/flaybench/internal/shade"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

// addTextured adds the draw list's meshes that have textures of their own, but for the guts. The rig is nil for a slab.
func addTextured(file *glb.File, r *rig, actor *sim.Actor, mirror *shade.Mirror) {
	materials := map[*draw.Textures]*model.Material{}
	for _, m := range mirror.Meshes {
		if m.Textures == nil || len(m.Indices) == 0 || m.Internal(bridge.Key{}).IsGuts() {
			continue
		}
		name := fmt.Sprint("gore ", m.ID)
		if materials[m.Textures] == nil {
			materials[m.Textures] = materialOf(name, m)
		}
		p := &glb.Primitive{
			Material: materials[m.Textures], Indices: m.Indices, Positions: m.Positions, Normals: m.Normals,
			UVSets: [][]vec.Vec2{m.UVs}, Tangents: true,
		}
		drawn := glb.Mesh{Primitives: []*glb.Primitive{p}}
		if len(m.Influences) > 0 {
			var binds []mesh.Bind
			binds, p.Influences = r.ownSkin(m.Influences, actor.Mesh().Geometry().Binds)
			drawn.Skin = new(file.AddSkin(name, binds))
		}
		node := glb.Group(name, glb.NoParent)
		if m.OnPiece {
			node = placed(name, mirror.Pieces[m.Piece])
		}
		file.SetMesh(file.AddNode(node), drawn)
	}
}

// ownSkin returns those of a model's binds that some influences use, and the influences renumbered for them.
func (r *rig) ownSkin(influences []mesh.Influence, all []mesh.Bind) (binds []mesh.Bind, renumbered []mesh.Influence) {
	numbers := map[uint16]uint16{}
	renumbered = slices.Clone(influences)
	for i := range renumbered {
		for slot, own := range influences[i].Binds {
			if influences[i].Weights[slot] == 0 {
				continue
			}
			if _, known := numbers[own]; !known {
				numbers[own] = uint16(len(binds))
				binds = append(binds, mesh.Bind{Joint: r.firstJoint + all[own].Joint, InverseBind: all[own].InverseBind})
			}
			renumbered[i].Binds[slot] = numbers[own]
		}
	}
	return binds, renumbered
}

func materialOf(name string, m *draw.Mesh) *model.Material {
	const filmOpacity = 0.85
	material := textured(name, model.WrapRepeat, model.WrapRepeat, m.Textures.Albedo, m.Textures.Material, m.Textures.Normal)
	if m.Kind == draw.Film {
		material.DoubleSided, material.Alpha, material.BaseColor[3] = true, model.AlphaBlend, filmOpacity
	}
	return material
}

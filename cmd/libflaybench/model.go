package main

// #include "bridge.h"
import "C"

import (
	"context"
	"slices"

	"github.com/flaybench/flaybench/internal/base/suggest"
	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

func modelOf(handle C.flay_model) *model.Model {
	return bind.Find[model.Model](bind.Handle(handle), "model")
}

//export flay_model_load
func flay_model_load(path *C.const_char, scale C.float, out *C.flay_model) C.flay_status {
	return create(out, func() bind.Handle {
		return register(model.Load(context.Background(), pathOf(path), model.Options{Scale: float32(scale)}))
	})
}

//export flay_model_parse
func flay_model_parse(name *C.const_char, bytes C.const_void_array, size C.size_t, scale C.float, out *C.flay_model) C.flay_status {
	return create(out, func() bind.Handle {
		name, data := C.GoString(need(name, "the name")), list[byte](bytes, size, "bytes")
		return register(model.Parse(context.Background(), name, data, model.Options{Scale: float32(scale)}))
	})
}

//export flay_model_create
func flay_model_create(arrays *C.const_mesh, out *C.flay_model) C.flay_status {
	return create(out, func() bind.Handle {
		body, err := mesh.New(geometryOf(need(arrays, "mesh")))
		return register(&model.Model{Mesh: body}, err)
	})
}

func geometryOf(m *C.flay_mesh) (g mesh.Geometry) {
	if m.vertex_count > mesh.MaxVertices || m.index_count > 3*mesh.MaxTriangles || m.joint_count > mesh.MaxJoints {
		bind.Fail(bind.BadData, "a mesh has at most %d vertices, %d triangles and %d joints",
			mesh.MaxVertices, mesh.MaxTriangles, mesh.MaxJoints)
	}
	g.Positions = slices.Clone(list[vec.Vec3](arrayIn(&m.positions), m.vertex_count, "positions"))
	g.Indices = slices.Clone(list[uint32](arrayIn(&m.indices), m.index_count, "indices"))
	if m.normals != nil {
		g.Normals = slices.Clone(list[vec.Vec3](arrayIn(&m.normals), m.vertex_count, "normals"))
	}
	if m.influences != nil {
		g.Influences = slices.Clone(list[mesh.Influence](arrayIn(&m.influences), m.vertex_count, "influences"))
	}
	for i, joint := range list[C.flay_joint](arrayIn(&m.joints), m.joint_count, "joints") {
		g.Binds = append(g.Binds, mesh.Bind{Joint: i, InverseBind: as[vec.Affine](joint.inverse_bind)})
		g.Joints = append(g.Joints, mesh.Joint{
			Name: C.GoString(joint.name), Parent: int(joint.parent),
			Translation: as[vec.Vec3](joint.translation), Rotation: as[vec.Quat](joint.rotation), Scale: as[vec.Vec3](joint.scale),
		})
	}
	return g
}

//export flay_model_describe
func flay_model_describe(handle C.flay_model, info *C.flay_model_info) C.flay_status {
	return call(func() {
		m := modelOf(handle)
		g := m.Mesh.Geometry()
		*need(info, "info") = C.flay_model_info{
			vertex_count: C.size_t(len(g.Positions)), index_count: C.size_t(len(g.Indices)),
			joint_count: C.size_t(len(g.Joints)), morph_count: C.size_t(len(g.Morphs)), clip_count: C.size_t(len(m.Clips)),
		}
	})
}

//export flay_model_find_joint
func flay_model_find_joint(handle C.flay_model, name *C.const_char, joint *C.int32_t) C.flay_status {
	return call(func() {
		var names []string
		for _, known := range modelOf(handle).Mesh.Geometry().Joints {
			names = append(names, known.Name)
		}
		index := slices.Index(names, text(need(name, "name")))
		if index < 0 {
			bind.Fail(bind.BadArgument, "%s", suggest.Unknown("joint", text(name), names))
		}
		*need(joint, "joint") = C.int32_t(index)
	})
}

//export flay_model_indices
func flay_model_indices(handle C.flay_model, indices C.uint32_t_array, capacity C.size_t, count *C.size_t) C.flay_status {
	return call(func() { give(modelOf(handle).Mesh.Geometry().Indices, indices, capacity, count) })
}

//export flay_model_rest_positions
func flay_model_rest_positions(handle C.flay_model, positions C.flay_vec3_array, capacity C.size_t, count *C.size_t) C.flay_status {
	return call(func() { give(modelOf(handle).Mesh.RestPositions(), positions, capacity, count) })
}

//export flay_model_atlas_uvs
func flay_model_atlas_uvs(
	handle C.flay_model, preset C.flay_preset, uvs C.flay_uv_array, capacity C.size_t, count *C.size_t,
) C.flay_status {
	return call(func() {
		wanted := presetOf(preset).Character
		atlas, err := modelOf(handle).Mesh.Atlas(wanted.AtlasSizeFor(modelOf(handle).Mesh), wanted.AtlasVersion)
		bind.Check(bind.BadArgument, err)
		give(atlas.CornerUVs(), uvs, capacity, count)
	})
}

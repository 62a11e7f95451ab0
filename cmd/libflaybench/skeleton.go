package main

// #include "bridge.h"
import "C"

import (
	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

//export flay_model_joints
func flay_model_joints(handle C.flay_model, joints C.flay_joint_info_array, capacity C.size_t, count *C.size_t) C.flay_status {
	return call(func() {
		m := modelOf(handle)
		rest := m.Mesh.RestPose()
		var items []C.flay_joint_info
		for i, joint := range m.Mesh.Geometry().Joints {
			items = append(items, C.flay_joint_info{
				parent: C.int32_t(joint.Parent), node: C.int32_t(bind.NodeOfJoint(m, i)),
				name: lasting(joint.Name), rest: as[C.flay_transform](rest.Joints[i]),
			})
		}
		giveSized(items, joints, capacity, count)
	})
}

//export flay_model_binds
func flay_model_binds(handle C.flay_model, binds C.flay_bind_array, capacity C.size_t, count *C.size_t) C.flay_status {
	return call(func() {
		all := modelOf(handle).Mesh.Geometry().Binds
		out := room[C.flay_bind](len(all), binds, capacity, count)
		for i := range out {
			out[i] = C.flay_bind{joint: C.int32_t(all[i].Joint), inverse_bind: as[C.flay_transform](all[i].InverseBind)}
		}
	})
}

//export flay_model_part_source
func flay_model_part_source(handle C.flay_model, part C.int32_t, out *C.flay_part_source) C.flay_status {
	return call(func() {
		s := bind.SourceOfPart(modelOf(handle), int(part))
		fillSized(out, C.flay_part_source{
			node: C.int32_t(s.Node), mesh: C.int32_t(s.Mesh), primitive: C.int32_t(s.Primitive), material: C.int32_t(s.Material),
			joint: C.int32_t(s.Joint), first_morph: C.int32_t(s.FirstMorph), morph_count: C.int32_t(len(s.MorphNames)),
			node_name: lasting(s.NodeName), mesh_name: lasting(s.MeshName), material_name: lasting(s.MaterialName),
			skinned: C.bool(s.Skinned), bare_skin: C.bool(s.BareSkin),
		}, "source")
	})
}

//export flay_model_morph_name
func flay_model_morph_name(handle C.flay_model, part, morph C.int32_t, name **C.const_char) C.flay_status {
	return call(func() {
		all := bind.SourceOfPart(modelOf(handle), int(part)).MorphNames
		putName(name, all[bind.InRange("morph_of_part", morph, 0, len(all)-1)])
	})
}

func skeletonOf(handle C.flay_skeleton) *bind.Skeleton {
	return bind.Find[bind.Skeleton](bind.Handle(handle), "skeleton")
}

//export flay_skeleton_create
func flay_skeleton_create(model C.flay_model, given C.const_bone_array, count C.size_t, scale C.float, out *C.flay_skeleton) C.flay_status {
	return create(out, func() bind.Handle {
		bind.InRange("the number of bones", int(count), 0, mesh.MaxJoints)
		var bones []bind.Bone
		eachSized(given, count, "bones", func(bone *C.flay_bone) {
			bones = append(bones, bind.Bone{Name: C.GoString(bone.name), Parent: int(bone.parent), Rest: as[vec.Affine](bone.rest)})
		})
		return bind.Register(bind.NewSkeleton(modelOf(model), bones, float32(scale)))
	})
}

//export flay_skeleton_matches
func flay_skeleton_matches(skeleton C.flay_skeleton, bones C.int32_t_array, capacity C.size_t, count *C.size_t) C.flay_status {
	return call(func() { give(skeletonOf(skeleton).BoneOf, bones, capacity, count) })
}

//export flay_actor_pose_bones
func flay_actor_pose_bones(
	actor C.flay_actor, skeleton C.flay_skeleton, root *C.const_transform,
	bones C.const_transform_array, boneCount C.size_t, weights C.const_float_array, morphCount C.size_t,
) C.flay_status {
	return withActor(actor, func(a *bind.Actor) {
		transforms, morphWeights := list[vec.Affine](bones, boneCount, "bones"), list[float32](weights, morphCount, "morph_weights")
		a.PoseBones(skeletonOf(skeleton), as[vec.Affine](*need(root, "root")), transforms, morphWeights)
	})
}

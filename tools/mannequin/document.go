package main

import (
	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"github.com/flaybench/flaybench/sim/vec"
)

const keysPerSecond = 30

func metres(mm vec.Vec3) [3]float32 { return [3]float32{mm.X / 1000, mm.Y / 1000, mm.Z / 1000} }

func document(skin *surface, normals []vec.Vec3, influences []influence) *gltf.Document {
	doc := gltf.NewDocument()
	doc.Asset.Generator = "Flaybench"
	addSkeleton(doc)
	addMesh(doc, skin, normals, influences)
	for _, c := range clips {
		addClip(doc, c)
	}
	return doc
}

func addSkeleton(doc *gltf.Document) {
	skin := &gltf.Skin{Name: "mannequin"}
	var inverseBinds [][4][4]float32
	for joint, b := range skeleton {
		local, inverse := metres(offset(joint)), metres(b.at.Neg())
		doc.Nodes = append(doc.Nodes, &gltf.Node{Name: b.name, Translation: [3]float64{float64(local[0]), float64(local[1]), float64(local[2])}})
		if b.parent >= 0 {
			doc.Nodes[b.parent].Children = append(doc.Nodes[b.parent].Children, joint)
		}
		skin.Joints = append(skin.Joints, joint)
		inverseBinds = append(inverseBinds, [4][4]float32{{1, 0, 0, inverse[0]}, {0, 1, 0, inverse[1]}, {0, 0, 1, inverse[2]}, {0, 0, 0, 1}})
	}
	skin.InverseBindMatrices = new(modeler.WriteAccessor(doc, gltf.TargetNone, inverseBinds))
	doc.Skins = []*gltf.Skin{skin}
	doc.Scenes[0].Nodes = []int{hips}
}

func addMesh(doc *gltf.Document, skin *surface, normals []vec.Vec3, influences []influence) {
	var (
		positions, directions [][3]float32
		joints, weights       [][4]uint8
		indices               []uint16
	)
	for i, point := range skin.points {
		positions, directions = append(positions, metres(point)), append(directions, [3]float32{normals[i].X, normals[i].Y, normals[i].Z})
		joints, weights = append(joints, influences[i].joints), append(weights, influences[i].weights)
	}
	for _, t := range skin.triangles {
		indices = append(indices, uint16(t[0]), uint16(t[1]), uint16(t[2]))
	}
	doc.Meshes = []*gltf.Mesh{{Name: "mannequin", Primitives: []*gltf.Primitive{{
		Indices: new(modeler.WriteIndices(doc, indices)),
		Attributes: gltf.PrimitiveAttributes{
			gltf.POSITION: modeler.WritePosition(doc, positions), gltf.NORMAL: modeler.WriteNormal(doc, directions),
			gltf.JOINTS_0: modeler.WriteJoints(doc, joints), gltf.WEIGHTS_0: modeler.WriteWeights(doc, weights),
		},
	}}}}
	doc.Scenes[0].Nodes = append(doc.Scenes[0].Nodes, len(doc.Nodes))
	doc.Nodes = append(doc.Nodes, &gltf.Node{Name: "mannequin", Mesh: new(0), Skin: new(0)})
}

func addClip(doc *gltf.Document, c clip) {
	var (
		seconds   []float32
		places    [][3]float32
		rotations [jointCount][][4]float32
	)
	steps := int(c.seconds*keysPerSecond + 0.5)
	for step := range steps + 1 {
		p := c.pose(float32(step%steps) / float32(steps))
		seconds, places = append(seconds, float32(step)/keysPerSecond), append(places, metres(offset(hips).Add(p.shift)))
		for joint := range rotations {
			q := p.rotation(joint)
			rotations[joint] = append(rotations[joint], [4]float32{q.X(), q.Y(), q.Z(), q.W})
		}
	}
	times := modeler.WriteAccessor(doc, gltf.TargetNone, seconds)
	doc.Accessors[times].Min, doc.Accessors[times].Max = []float64{0}, []float64{float64(seconds[steps])}
	animation := &gltf.Animation{Name: c.name}
	animate := func(joint int, path gltf.TRSProperty, values int) {
		animation.Channels = append(animation.Channels,
			&gltf.AnimationChannel{Sampler: len(animation.Samplers), Target: gltf.AnimationChannelTarget{Node: &joint, Path: path}})
		animation.Samplers = append(animation.Samplers, &gltf.AnimationSampler{Input: times, Output: values})
	}
	animate(hips, gltf.TRSTranslation, modeler.WriteAccessor(doc, gltf.TargetNone, places))
	for joint := range rotations {
		animate(joint, gltf.TRSRotation, modeler.WriteAccessor(doc, gltf.TargetNone, rotations[joint]))
	}
	doc.Animations = append(doc.Animations, animation)
}

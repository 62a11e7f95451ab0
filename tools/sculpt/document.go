package main

import (
	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"github.com/flaybench/flaybench/sim/vec"
)

const keysPerSecond = 30

func metres(mm vec.Vec3) [3]float32 { return [3]float32{mm.X / 1000, mm.Y / 1000, mm.Z / 1000} }

func document(name string, parts []part, clips ...clip) *gltf.Document {
	doc := gltf.NewDocument()
	doc.Asset.Generator = "Flaybench"
	addSkeleton(doc, name)
	for _, p := range parts {
		addPart(doc, p)
	}
	for _, c := range clips {
		addClip(doc, c)
	}
	return doc
}

func addSkeleton(doc *gltf.Document, name string) {
	skin := &gltf.Skin{Name: name}
	var inverseBinds [][4][4]float32
	for joint, b := range skeleton {
		local, inverse := metres(offset(joint)), metres(b.at.Neg())
		translation := [3]float64{float64(local[0]), float64(local[1]), float64(local[2])}
		doc.Nodes = append(doc.Nodes, &gltf.Node{Name: b.name, Translation: translation})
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

func addPart(doc *gltf.Document, p part) {
	node, origin := &gltf.Node{Name: p.name, Mesh: new(len(doc.Meshes))}, vec.Vec3{}
	if p.weigh != nil {
		node.Skin = new(0)
		doc.Scenes[0].Nodes = append(doc.Scenes[0].Nodes, len(doc.Nodes))
	} else {
		origin = skeleton[p.joint].at
		doc.Nodes[p.joint].Children = append(doc.Nodes[p.joint].Children, len(doc.Nodes))
	}
	mesh := &gltf.Mesh{Name: p.name}
	for _, piece := range p.pieces {
		mesh.Primitives = append(mesh.Primitives, addPiece(doc, piece, origin, p.weigh))
	}
	doc.Nodes, doc.Meshes = append(doc.Nodes, node), append(doc.Meshes, mesh)
}

func addPiece(doc *gltf.Document, p piece, origin vec.Vec3, weigh func(*triangleMesh) []influence) *gltf.Primitive {
	var (
		positions, normals      [][3]float32
		uvs                     [][2]uint16
		colors, joints, weights [][4]uint8
		indices                 []uint16
	)
	for _, s := range p.shells {
		var influences []influence
		if weigh != nil {
			influences = weigh(s.triangleMesh)
		}
		vertices, corners := s.vertices()
		for _, corner := range corners {
			indices = append(indices, uint16(len(positions)+corner))
		}
		for _, v := range vertices {
			point, normal := s.points[v.point], s.normals[v.point]
			positions = append(positions, metres(point.Sub(origin)))
			normals = append(normals, [3]float32{normal.X, normal.Y, normal.Z})
			if s.uvs != nil {
				uvs = append(uvs, [2]uint16{uint16(v.uv.X*0xffff + 0.5), uint16(v.uv.Y*0xffff + 0.5)})
			}
			if s.tint != nil {
				tint := toRGBA(linear(s.tint(point)))
				colors = append(colors, [4]uint8{tint.R, tint.G, tint.B, tint.A})
			}
			if weigh != nil {
				joints, weights = append(joints, influences[v.point].joints), append(weights, influences[v.point].weights)
			}
		}
	}
	primitive := &gltf.Primitive{Indices: new(modeler.WriteIndices(doc, indices))}
	primitive.Attributes = gltf.PrimitiveAttributes{
		gltf.POSITION: modeler.WritePosition(doc, positions),
		gltf.NORMAL:   modeler.WriteNormal(doc, normals),
	}
	if joints != nil {
		primitive.Attributes[gltf.JOINTS_0] = modeler.WriteJoints(doc, joints)
		primitive.Attributes[gltf.WEIGHTS_0] = modeler.WriteWeights(doc, weights)
	}
	if uvs != nil {
		primitive.Attributes[gltf.TEXCOORD_0] = modeler.WriteTextureCoord(doc, uvs)
	}
	if colors != nil {
		primitive.Attributes[gltf.COLOR_0] = modeler.WriteColor(doc, colors)
	}
	if p.name != "" {
		primitive.Material = new(addMaterial(doc, p.material))
	}
	return primitive
}

func addClip(doc *gltf.Document, c clip) {
	var (
		seconds   []float32
		places    [][3]float32
		rotations [jointCount][][4]float32
	)
	steps := int(c.seconds*keysPerSecond + 0.5)
	for step := range steps + 1 {
		phase := float32(step) / float32(steps)
		if step == steps && !c.once {
			phase = 0
		}
		p := c.pose(phase)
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

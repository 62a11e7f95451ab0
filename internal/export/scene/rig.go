package scene

import (
	"math"
	"slices"

	"github.com/flaybench/flaybench/internal/export/glb"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
)

// rig is a character's nodes in a file, standing as they do at a playhead.
type rig struct {
	file     *glb.File
	scene    replay.Scene
	geometry mesh.Geometry
	// moved lists all that the script's clips animate.
	moved []animatable
	// root is the node above all joints, if they need one. Joint j is the node firstJoint + j.
	root, firstJoint int
	morphWeights     []float32
	meshNodes        []*meshNode
	bindsInUse       []bool
	skins            map[*model.Skin]*int
}

// meshNode is a node with the parts that make up its mesh.
type meshNode struct {
	node  int
	parts []*model.Part
}

func newRig(file *glb.File, scene replay.Scene, tick int) *rig {
	r := &rig{file: file, scene: scene, geometry: scene.Model.Mesh.Geometry(), root: glb.NoParent, skins: map[*model.Skin]*int{}}
	r.moved = movedBy(scene)
	now := r.frameAt(tick)
	if placesBody(scene.Script) || r.skinSpansTrees() {
		root := glb.Group("character", glb.NoParent)
		root.Translation, root.Rotation = now.root.Position, yawRotation(now.root.YawDegrees)
		r.root = file.AddNode(root)
	}
	r.firstJoint = r.root + 1
	for _, joint := range now.joints {
		joint.Parent += r.firstJoint // none becomes the root
		file.AddNode(joint)
	}
	r.morphWeights = now.morphWeights
	r.findMeshNodes()
	r.bindsInUse = bindsInUse(r.geometry)
	return r
}

func secondsAt(tick int) float32 { return float32(tick) / sim.TicksPerSecond }

// skinSpansTrees reports whether some skin lacks the common root that glTF asks for.
func (r *rig) skinSpansTrees() bool {
	tops := make([]int, len(r.geometry.Joints))
	for i, joint := range r.geometry.Joints {
		tops[i] = i
		if joint.Parent >= 0 {
			tops[i] = tops[joint.Parent]
		}
	}
	return slices.ContainsFunc(r.scene.Model.Parts, func(part model.Part) bool {
		binds := r.bindsOf(part.Skin)
		return slices.ContainsFunc(binds, func(bind mesh.Bind) bool { return tops[bind.Joint] != tops[binds[0].Joint] })
	})
}

func (r *rig) bindsOf(skin *model.Skin) []mesh.Bind {
	if skin == nil {
		return nil
	}
	return r.geometry.Binds[skin.FirstBind:][:skin.Binds]
}

// findMeshNodes puts each part on its joint. A glTF node is skinned or not as a
// whole, so if a joint has both kinds, the second goes on a child.
func (r *rig) findMeshNodes() {
	type key struct {
		joint int
		skin  *model.Skin
	}
	meshNodes, taken := map[key]*meshNode{}, map[int]bool{}
	for i := range r.scene.Model.Parts {
		part := &r.scene.Model.Parts[i]
		h := meshNodes[key{part.Joint, part.Skin}]
		if h == nil {
			h = &meshNode{node: r.firstJoint + part.Joint}
			if taken[part.Joint] {
				h.node = r.file.AddNode(glb.Group(r.geometry.Joints[part.Joint].Name+" parts", h.node))
			}
			meshNodes[key{part.Joint, part.Skin}], taken[part.Joint], r.meshNodes = h, true, append(r.meshNodes, h)
		}
		h.parts = append(h.parts, part)
	}
}

func (r *rig) setMesh(h *meshNode, primitives []*glb.Primitive) {
	part := h.parts[0]
	if part.Skin != nil && r.skins[part.Skin] == nil {
		binds := slices.Clone(r.bindsOf(part.Skin))
		matchIdleBinds(binds, r.bindsInUse[part.Skin.FirstBind:])
		for i := range binds {
			binds[i].Joint += r.firstJoint
		}
		r.skins[part.Skin] = new(r.file.AddSkin(part.Skin.Name, binds))
	}
	r.file.SetMesh(h.node, glb.Mesh{
		Primitives: primitives, Skin: r.skins[part.Skin],
		MorphNames: part.MorphNames, MorphWeights: r.morphWeights[part.FirstMorph:][:len(part.MorphNames)],
	})
}

func bindsInUse(g mesh.Geometry) []bool {
	inUse := make([]bool, len(g.Binds))
	for _, influence := range g.Influences {
		for i, bind := range influence.Binds {
			inUse[bind] = inUse[bind] || influence.Weights[i] > 0
		}
	}
	return inUse
}

// matchIdleBinds gives binds that move no vertex the units of those that do.
// Some exporters leave them as they like, and Blender then stretches the skeleton.
func matchIdleBinds(binds []mesh.Bind, inUse []bool) {
	unit := binds[slices.Index(inUse, true)].InverseBind.X.Len()
	for i := range binds {
		m := &binds[i].InverseBind
		factor := unit / m.X.Len()
		if !inUse[i] && math.Abs(math.Log2(float64(factor))) > 1 && m.X.Scale(factor).Finite() {
			m.X, m.Y, m.Z = m.X.Scale(factor), m.Y.Scale(factor), m.Z.Scale(factor)
		}
	}
}

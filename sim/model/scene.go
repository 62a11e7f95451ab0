package model

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/qmuntal/gltf"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// instance is a mesh as one node places it.
type instance struct {
	node int
	mesh *meshPlan
	skin *skinPlan
	// rigidBind holds the vertices that no skin moves.
	rigidBind  int
	firstMorph int
}

// tree is the checked hierarchy of all the file's nodes.
type tree struct {
	parents []int // −1 for a root
	// order lists every node, parents first and siblings in file order.
	order []int
}

// planScene finds the meshes of the default scene and the joints that move them.
func (l *loader) planScene() {
	nodes, ok := l.checkTree()
	if !ok {
		return
	}
	if l.readsClipsOnly() {
		l.planJoints(nodes, slices.Repeat([]bool{true}, len(nodes.order)))
		return
	}
	shown, isBone := l.sceneRoots(nodes), make([]bool, len(nodes.order))
	for _, index := range nodes.order {
		if parent := nodes.parents[index]; parent >= 0 && shown[parent] {
			shown[index] = true
		}
		if shown[index] && l.doc.Nodes[index].Mesh != nil {
			l.planInstance(index, isBone)
		}
	}
	if len(l.instances) == 0 && len(l.faults.List) == 0 {
		l.fail("", "the default scene has no triangles")
	}
	l.planJoints(nodes, isBone)
}

func (l *loader) checkTree() (tree, bool) {
	nodes := tree{parents: slices.Repeat([]int{-1}, len(l.doc.Nodes))}
	children := make([][]int, len(l.doc.Nodes))
	for index, node := range l.doc.Nodes {
		if follow(l, "", "nodes", l.doc.Nodes, index) == nil {
			continue
		}
		place := entry("nodes", index) + ".children"
		for _, child := range node.Children {
			switch {
			case l.stopIfHopeless() != nil:
				return nodes, false
			case follow(l, place, "nodes", l.doc.Nodes, child) == nil || nodes.parents[child] == index:
			case nodes.parents[child] >= 0:
				l.fail(place, "%s is already a child of %s: nodes must form a tree, without cycles or shared children",
					entry("nodes", child), entry("nodes", nodes.parents[child]))
			default:
				nodes.parents[child] = index
				children[index] = append(children[index], child)
			}
		}
	}
	nodes.order = depthFirst(nodes.parents, children)
	if len(nodes.order) < len(nodes.parents) {
		l.fail(entry("nodes", nodes.nodeInCycle()), "is its own ancestor: the nodes form a cycle")
	}
	return nodes, len(l.faults.List) == 0
}

// depthFirst lists the nodes that descend from a root.
func depthFirst(parents []int, children [][]int) []int {
	var order, stack []int
	for root, parent := range parents {
		if parent >= 0 {
			continue
		}
		for stack = append(stack, root); len(stack) > 0; {
			node := stack[len(stack)-1]
			stack, order = stack[:len(stack)-1], append(order, node)
			for _, child := range slices.Backward(children[node]) {
				stack = append(stack, child)
			}
		}
	}
	return order
}

// nodeInCycle climbs from a node that no root reaches until it comes round.
func (t tree) nodeInCycle() int {
	seen := make([]bool, len(t.parents))
	for _, node := range t.order {
		seen[node] = true
	}
	node := slices.Index(seen, false)
	for ; !seen[node]; node = t.parents[node] {
		seen[node] = true
	}
	return node
}

// sceneRoots marks the nodes that the default scene lists.
func (l *loader) sceneRoots(nodes tree) []bool {
	if len(l.doc.Scenes) == 0 {
		l.warn("scenes", "there is none, so all nodes are shown")
		return slices.Repeat([]bool{true}, len(nodes.order))
	}
	shown, index := make([]bool, len(nodes.order)), *cmp.Or(l.doc.Scene, new(0))
	if scene := follow(l, "scene", "scenes", l.doc.Scenes, index); scene != nil {
		place := entry("scenes", index) + ".nodes"
		for _, root := range scene.Nodes {
			if l.stopIfHopeless() == nil && follow(l, place, "nodes", l.doc.Nodes, root) != nil {
				shown[root] = true
			}
		}
	}
	return shown
}

func (l *loader) planInstance(index int, isBone []bool) {
	place, node := entry("nodes", index), l.doc.Nodes[index]
	placed := instance{node: index, mesh: l.mesh(place+".mesh", *node.Mesh), firstMorph: l.spent[morphLimit]}
	if placed.mesh == nil || len(placed.mesh.primitives) == 0 {
		return
	}
	if _, ok := node.Extensions[extensionInstances]; ok {
		l.warn(place, "%s is not supported, so the mesh is shown once", extensionInstances)
	}
	if node.Skin != nil {
		placed.skin = l.skin(place+".skin", *node.Skin, isBone)
	}
	targets := len(placed.mesh.morphNames)
	fits := l.spend(place, triangleLimit, placed.mesh.triangles) &&
		l.spend(place, partLimit, len(placed.mesh.primitives)) &&
		l.spend(place, bindLimit, 1) &&
		l.spend(place, morphLimit, targets) &&
		l.spend(place, numberLimit, 6*targets*placed.mesh.mostVertices)
	if fits {
		l.instances = append(l.instances, placed)
	}
}

// planJoints keeps the nodes that carry or move triangles, and the sockets that
// hang from bones. Cameras, lights and stray helpers are left out.
func (l *loader) planJoints(nodes tree, isBone []bool) {
	kept := slices.Clone(isBone)
	for _, index := range nodes.order {
		if parent := nodes.parents[index]; parent >= 0 && kept[parent] {
			kept[index] = true
		}
	}
	for _, placed := range l.instances {
		kept[placed.node] = true
	}
	for _, index := range slices.Backward(nodes.order) {
		if parent := nodes.parents[index]; parent >= 0 && kept[index] {
			kept[parent] = true
		}
	}
	l.jointOf[-1] = -1
	for _, index := range nodes.order {
		if kept[index] && l.spend("nodes", jointLimit, 1) {
			l.jointOf[index] = len(l.geometry.Joints)
			l.geometry.Joints = append(l.geometry.Joints, l.joint(index, l.jointOf[nodes.parents[index]]))
		}
	}
}

func (l *loader) joint(index, parent int) mesh.Joint {
	place, node := entry("nodes", index), l.doc.Nodes[index]
	joint := mesh.Joint{
		Name: cmp.Or(node.Name, fmt.Sprint("node", index)), Parent: parent,
		Translation: toVec3(node.Translation[:]), Scale: toVec3(node.Scale[:]),
	}
	r := node.Rotation
	joint.Rotation = unitQuat(vec.Quat{X: float32(r[0]), Y: float32(r[1]), Z: float32(r[2]), W: float32(r[3])})
	if m := node.MatrixOrDefault(); m != gltf.DefaultMatrix {
		var sheared bool
		joint.Translation = toVec3(m[12:])
		joint.Rotation, joint.Scale, sheared = decompose(toVec3(m[0:]), toVec3(m[4:]), toVec3(m[8:]))
		if sheared {
			l.warn(place+".matrix", "has a shear, which glTF doesn't allow; it is left out")
		}
	}
	if !joint.Translation.Finite() || !joint.Scale.Finite() {
		l.fail(place, "its transform is too large to compute with")
	}
	return joint
}

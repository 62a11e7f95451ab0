// Package kinds guesses what each part of a model is, from its names, its
// transparency, its winding and how it is attached.
//
// Digests under atlas version 2 depend on every decision made here.
package kinds

import (
	"slices"

	"github.com/flaybench/flaybench/sim/mesh"
)

// Clue is what a file says of a part beyond its names and triangles.
type Clue struct {
	// Node is the joint that holds the part.
	Node int
	// Material is the same number for parts that share one.
	Material    int
	DoubleSided bool
	// Glassy is true if no spot of the part is opaque.
	Glassy bool
}

type part struct {
	Clue
	shape
	detail
	node, mesh, material words
	// sharesNode is true for one of several materials of an object.
	sharesNode       bool
	isHull, isCoarse bool
}

// Guess returns a kind for each of a mesh's parts, given a clue for each.
func Guess(m *mesh.Mesh, clues []Clue) []mesh.Kind {
	parts := describe(m, clues)
	joints := newSkeleton(m, parts)
	for i := range parts {
		p := &parts[i]
		names := []words{p.node, p.mesh}
		for _, joint := range joints.above(p.Node, len(parts)) {
			names = append(names, joints.names[joint])
		}
		p.detail = readDetail(names)
	}
	markCoarse(parts)
	markHulls(parts)
	kinds := make([]mesh.Kind, len(parts))
	for i := range parts {
		kinds[i] = parts[i].kind(joints.attachment(&parts[i], len(parts)))
	}
	keepABody(parts, kinds)
	return kinds
}

func describe(m *mesh.Mesh, clues []Clue) []part {
	var nodes, meshes []words
	for _, source := range m.Parts() {
		nodes, meshes = append(nodes, split(source.Node)), append(meshes, split(source.Mesh))
	}
	dropCommonStart(nodes)
	dropCommonStart(meshes)
	// One material on everything says nothing of any part.
	oneMaterial := !slices.ContainsFunc(clues, func(c Clue) bool { return c.Material != clues[0].Material })
	parts := make([]part, len(clues))
	for i, source := range m.Parts() {
		parts[i] = part{Clue: clues[i], shape: measure(m, source), node: nodes[i], mesh: meshes[i]}
		if !oneMaterial {
			parts[i].material = split(source.Material)
		}
		if i > 0 && clues[i-1].Node == clues[i].Node {
			parts[i-1].sharesNode, parts[i].sharesNode = true, true
		}
	}
	return parts
}

func (p *part) kind(attachment verdict) mesh.Kind {
	object, material := p.objectVerdict(), p.material.verdict()
	switch {
	case p.isCoarse || p.node.mention(proxyWords):
		return mesh.Hidden
	case p.isHull || p.Glassy && (p.sharesNode || !object.is(mesh.Flesh)):
		return mesh.Passable
	case object.or(attachment).is(mesh.Prop):
		return mesh.Prop // whatever its grip is wrapped in
	case material.is(mesh.Flesh) && !p.material.mention(skinWords):
		material = verdict{} // "Body" and "Head" also name the texture sets that clothes share
	}
	if p.sharesNode || object.is(mesh.Flesh) && material.kind.Woundable() && !p.material.mention(bodyWords) {
		return material.or(object).or(attachment).kind
	}
	return object.or(material).or(attachment).kind
}

func (p *part) objectVerdict() verdict {
	name := p.node
	if !name.verdict().given {
		name = p.mesh
	}
	named := name.verdict()
	// "Axe_Warrior_Body" bends, and "Axe_Head" doesn't.
	if named.is(mesh.Prop) && p.carrier < 0 && name.mention(bodyWords) {
		return verdict{mesh.Flesh, true}
	}
	return named
}

// keepABody makes flesh of the largest part where the names left next to
// nothing to wound, or took a whole character for its armour.
func keepABody(parts []part, kinds []mesh.Kind) {
	var all, woundable float32
	largest, shown := -1, 0
	for i := range parts {
		p := &parts[i]
		if kinds[i] == mesh.Hidden || p.isHull {
			continue
		}
		all, shown = all+p.area, shown+1
		if kinds[i].Woundable() {
			woundable += p.area
		}
		if largest < 0 || p.area > parts[largest].area {
			largest = i
		}
	}
	if shown <= 1 || woundable <= float32(0.02*all) {
		kinds[max(largest, 0)] = mesh.Flesh
	}
}

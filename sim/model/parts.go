package model

import (
	"slices"
	"strings"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model/internal/kinds"
)

// namePart returns a part as the simulation knows it, still without its kind.
func (l *loader) namePart(node int, part Part) mesh.Part {
	return mesh.Part{
		FirstTriangle: part.FirstTriangle, Triangles: part.Triangles,
		Node:     l.geometry.Joints[part.Joint].Name,
		Mesh:     l.doc.Meshes[*l.doc.Nodes[node].Mesh].Name,
		Material: l.model.Materials[part.Material].Name,
	}
}

// readKinds gives each part the kind that the file's extras name or else a
// guessed one, and finds the cut-outs.
func (l *loader) readKinds() {
	parts := l.geometry.Parts
	var clues []kinds.Clue
	for _, placed := range l.instances {
		for range placed.mesh.primitives {
			part := l.model.Parts[len(clues)]
			alpha := newAlphaMap(&l.model.Looks, l.geometry.Indices, part)
			glassy := alpha.glassy(part)
			parts[len(clues)].Solid = alpha.solid(glassy)
			transmits := alpha.material.Transmission >= 0.5
			clues = append(clues, kinds.Clue{
				Node: part.Joint, Material: part.Material, DoubleSided: alpha.material.DoubleSided, Glassy: glassy || transmits,
			})
		}
	}
	l.guessKinds(clues)
	l.readGivenKinds()
}

func (l *loader) guessKinds(clues []kinds.Clue) {
	if len(clues) == 1 {
		return // the only part is the body
	}
	unscaled, err := mesh.New(l.geometry)
	if err != nil {
		return // the model's own mesh will report it
	}
	for i, kind := range kinds.Guess(unscaled.Internal(bridge.Key{}).AtFullSize(), clues) {
		l.geometry.Parts[i].Kind = kind
	}
}

// givenKind is the value of the custom property flaybench_kind, if there is one.
type givenKind struct {
	kind  mesh.Kind
	given bool
}

// readGivenKinds goes by the first to have one of a part's primitive, node,
// mesh, material and the nodes above it.
func (l *loader) readGivenKinds() {
	read := map[string]givenKind{}
	kindAt := func(place string, extras any) givenKind {
		if _, known := read[place]; !known {
			read[place] = l.kindIn(place+".extras.flaybench_kind", extras)
		}
		return read[place]
	}
	inherited := l.inheritedKinds(kindAt)
	next := 0
	for _, placed := range l.instances {
		node := l.doc.Nodes[placed.node]
		for _, p := range placed.mesh.primitives {
			found := []givenKind{
				kindAt(p.place, p.source.Extras), kindAt(entry("nodes", placed.node), node.Extras),
				kindAt(entry("meshes", *node.Mesh), l.doc.Meshes[*node.Mesh].Extras),
			}
			if index := p.source.Material; index != nil {
				found = append(found, kindAt(entry("materials", *index), l.doc.Materials[*index].Extras))
			}
			found = append(found, inherited[l.jointOf[placed.node]])
			if first := slices.IndexFunc(found, func(k givenKind) bool { return k.given }); first >= 0 {
				l.geometry.Parts[next].Kind = found[first].kind
			}
			next++
		}
	}
}

// inheritedKinds returns, for each joint, the kind of the nearest node at or above it that has one.
func (l *loader) inheritedKinds(kindAt func(place string, extras any) givenKind) []givenKind {
	inherited := make([]givenKind, len(l.geometry.Joints))
	for index, node := range l.doc.Nodes {
		if joint, ok := l.jointOf[index]; ok {
			inherited[joint] = kindAt(entry("nodes", index), node.Extras)
		}
	}
	for i, joint := range l.geometry.Joints {
		if !inherited[i].given && joint.Parent >= 0 {
			inherited[i] = inherited[joint.Parent]
		}
	}
	return inherited
}

func (l *loader) kindIn(place string, extras any) givenKind {
	var property struct {
		Kind *string `json:"flaybench_kind"`
	}
	if !mentions(extras, `"flaybench_kind"`) || !l.decodeKept(place, extras, &property) || property.Kind == nil {
		return givenKind{}
	}
	kind, err := mesh.ParseKind(strings.ToLower(strings.TrimSpace(*property.Kind)))
	if err != nil {
		l.warn(place, "is ignored: %v", err)
	}
	return givenKind{kind, err == nil}
}

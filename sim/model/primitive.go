package model

import (
	"fmt"

	"github.com/qmuntal/gltf"
)

// meshPlan is a checked glTF mesh, without the primitives that draw no triangles.
type meshPlan struct {
	primitives []*primitive
	triangles  int
	// mostVertices is an upper bound, as unused vertices are dropped later.
	mostVertices int
	morphNames   []string
	morphWeights []float64
}

// primitive holds checked accessors, each at least as long as positions.
// Only positions is never nil.
type primitive struct {
	place                               string
	source                              *gltf.Primitive
	mode                                gltf.PrimitiveMode
	triangles, material                 int
	positions, indices, normals, colors *accessor
	uvs, joints, weights                []*accessor
	targets                             []morphTarget
}

type morphTarget struct{ positions, normals *accessor }

func (l *loader) mesh(place string, index int) *meshPlan {
	if planned, known := l.meshes[index]; known {
		return planned
	}
	source := follow(l, place, "meshes", l.doc.Meshes, index)
	if source == nil {
		return nil
	}
	place = entry("meshes", index)
	planned, targets := &meshPlan{morphWeights: source.Weights}, 0
	for i := 0; i < len(source.Primitives) && l.stopIfHopeless() == nil; i++ {
		p := l.primitive(place+".primitives", source.Primitives, i)
		if p == nil {
			continue
		}
		planned.primitives = append(planned.primitives, p)
		planned.triangles += p.triangles
		planned.mostVertices += p.mostVertices()
		targets = max(targets, len(p.targets))
	}
	var extras struct {
		TargetNames []string `json:"targetNames"`
	}
	if targets > 0 {
		l.decodeKept(place+".extras", source.Extras, &extras)
	}
	for i := len(extras.TargetNames); i < targets; i++ {
		extras.TargetNames = append(extras.TargetNames, fmt.Sprint("morph", i))
	}
	planned.morphNames = extras.TargetNames[:targets]
	l.meshes[index] = planned
	return planned
}

// primitive returns nil for one that is broken or has no triangles.
func (l *loader) primitive(listName string, list []*gltf.Primitive, index int) *primitive {
	place, source := entry(listName, index), follow(l, listName, listName, list, index)
	if source == nil {
		return nil
	}
	p := &primitive{place: place, source: source, mode: source.Mode}
	if !l.planTriangles(p, source) {
		return nil
	}
	attribute := func(name string, types ...gltf.AccessorType) *accessor {
		return l.attribute(p, place+".attributes", source.Attributes, name, types...)
	}
	p.normals = attribute(gltf.NORMAL, gltf.AccessorVec3)
	p.colors = attribute(gltf.COLOR_0, gltf.AccessorVec3, gltf.AccessorVec4)
	for set := range maxUVSets {
		if uvs := attribute(fmt.Sprint("TEXCOORD_", set), gltf.AccessorVec2); uvs != nil {
			p.uvs = append(append(p.uvs, make([]*accessor, set-len(p.uvs))...), uvs)
		}
	}
	for set := range maxInfluenceSets {
		joints, weights := attribute(fmt.Sprint("JOINTS_", set), gltf.AccessorVec4), attribute(fmt.Sprint("WEIGHTS_", set), gltf.AccessorVec4)
		if joints == nil || weights == nil {
			break
		}
		p.joints, p.weights = append(p.joints, joints), append(p.weights, weights)
	}
	for i, target := range source.Targets {
		place := entry(place+".targets", i)
		p.targets = append(p.targets, morphTarget{
			positions: l.attribute(p, place, target, gltf.POSITION, gltf.AccessorVec3),
			normals:   l.attribute(p, place, target, gltf.NORMAL, gltf.AccessorVec3),
		})
	}
	p.material = l.material(place+".material", source.Material, p.colors != nil)
	return p
}

// planTriangles finds a primitive's positions and indices, and reports whether
// they make any triangles.
func (l *loader) planTriangles(p *primitive, source *gltf.Primitive) bool {
	positions, ok := source.Attributes[gltf.POSITION]
	if !ok || p.mode != gltf.PrimitiveTriangles && p.mode != gltf.PrimitiveTriangleStrip && p.mode != gltf.PrimitiveTriangleFan {
		l.warn(p.place, "is left out: it draws points, lines or nothing")
		return false
	}
	p.positions = l.accessor(p.place+".attributes.POSITION", positions, gltf.AccessorVec3)
	if p.positions == nil {
		return false
	}
	if _, compressed := source.Extensions[extensionDraco]; compressed && p.positions.view == nil {
		l.refuseExtension(p.place, extensionDraco)
		return false
	}
	corners := p.positions.count
	if source.Indices != nil {
		p.indices = l.accessor(p.place+".indices", *source.Indices, gltf.AccessorScalar)
		if p.indices == nil {
			return false
		}
		corners = p.indices.count
	}
	if p.positions.blank() || p.indices != nil && p.indices.blank() {
		l.warn(p.place, "is left out: its positions or indices have no data")
		return false
	}
	p.triangles = corners - 2
	if p.mode == gltf.PrimitiveTriangles {
		p.triangles = corners / 3
		if corners%3 != 0 {
			l.warn(p.place, "its last triangle is incomplete, and is left out")
		}
	}
	return p.triangles > 0
}

// attribute returns nil for one that is absent or broken.
func (l *loader) attribute(p *primitive, place string, all gltf.PrimitiveAttributes, name string, types ...gltf.AccessorType) *accessor {
	index, ok := all[name]
	if !ok {
		return nil
	}
	a := l.accessor(place+"."+name, index, types...)
	if a != nil && a.count < p.positions.count {
		l.fail(place+"."+name, "has %d elements for %d positions", a.count, p.positions.count)
		return nil
	}
	return a
}

func (p *primitive) mostVertices() int {
	if p.normals == nil {
		return 3 * p.triangles
	}
	return min(3*p.triangles, p.positions.count)
}

// corners returns a triangle's indices into the positions, unchecked.
func (p *primitive) corners(triangle int) [3]int {
	corners := [3]int{3 * triangle, 3*triangle + 1, 3*triangle + 2}
	switch p.mode {
	case gltf.PrimitiveTriangleStrip:
		corners = [3]int{triangle, triangle + 1 + triangle%2, triangle + 2 - triangle%2}
	case gltf.PrimitiveTriangleFan:
		corners = [3]int{triangle + 1, triangle + 2, 0}
	}
	if p.indices != nil {
		for i, corner := range corners {
			corners[i] = p.indices.index(corner, 0)
		}
	}
	return corners
}

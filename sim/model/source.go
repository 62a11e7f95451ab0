package model

import (
	"maps"
	"slices"
	"strings"

	"github.com/qmuntal/gltf"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/internal/gltfsource"
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
)

func init() {
	gltfsource.Of = func(m any) *gltfsource.File { return m.(*Model).source }
}

// partSource is where a part came from.
type partSource struct {
	node      int
	primitive *primitive
	// vertices has the primitive's index of each of the part's vertices.
	vertices []int32
}

// keepSource sets aside what only an export needs. A fault in that is no reason
// to refuse the model, and becomes a warning.
func (l *loader) keepSource() {
	doc := l.doc
	source := &gltfsource.File{Doc: &doc, TextureImages: map[int]int{}, Images: map[int][]byte{}}
	l.keepNodes(source)
	l.keepChannels(source)
	l.keepParts(source)
	l.keepMaterials(source)
	for _, fault := range l.faults.List {
		l.warn(fault.Key, "%s; an export leaves it out", fault.Cause)
	}
	l.faults = jsonfile.Faults{}

	doc.Accessors, doc.BufferViews, doc.Buffers = nil, nil, nil
	for _, image := range doc.Images {
		if image != nil {
			image.URI = "" // it may be the whole file
		}
	}
	l.model.source = source
}

func (l *loader) keepNodes(source *gltfsource.File) {
	source.Joints = make([]int, len(l.geometry.Joints))
	nodes, _ := l.checkTree() // it has passed once
	kept := l.sceneRoots(nodes)
	for _, index := range nodes.order {
		joint, isJoint := l.jointOf[index]
		parent := nodes.parents[index]
		kept[index] = kept[index] || isJoint || parent >= 0 && kept[parent]
		switch {
		case isJoint:
			source.Joints[joint] = index
		case kept[index]:
			empty := gltfsource.Empty{Node: index, Joint: l.joint(index, parent)}
			empty.Name = l.doc.Nodes[index].Name
			if empty.Translation.Finite() && empty.Scale.Finite() {
				source.Empties = append(source.Empties, empty)
			}
		}
	}
}

func (l *loader) keepChannels(source *gltfsource.File) {
	isEmpty := make([]bool, len(l.doc.Nodes))
	for _, empty := range source.Empties {
		isEmpty[empty.Node] = true
	}
	for _, clip := range l.clips {
		var channels []mesh.Channel
		animated := map[[2]int]bool{}
		for _, c := range clip.channels {
			key := [2]int{c.node, int(c.first.Property)}
			if !isEmpty[c.node] || animated[key] || c.first.Property == mesh.MorphWeight || c.values.count < c.groups() {
				continue
			}
			if !l.spend(c.place, numberLimit, c.groups()*c.values.width) {
				break
			}
			animated[key] = true
			c.first.Target, c.targets = c.node, 1
			seconds, ok := l.readTimes(c.times)
			if ok {
				channels = append(channels, l.readChannels(c, seconds)...)
			}
		}
		source.EmptyChannels = append(source.EmptyChannels, channels)
	}
}

func (l *loader) keepParts(source *gltfsource.File) {
	firstVertex := 0
	for _, from := range l.partSources {
		part := gltfsource.Part{Node: l.doc.Nodes[from.node], Primitive: from.primitive.source, FirstVertex: firstVertex}
		for _, name := range slices.Sorted(maps.Keys(part.Primitive.Attributes)) {
			attribute, ok := l.keepAttribute(from, name)
			if ok {
				part.Attributes = append(part.Attributes, attribute)
			}
		}
		source.Parts = append(source.Parts, part)
		firstVertex += len(from.vertices)
	}
}

func (l *loader) keepAttribute(from partSource, name string) (kept gltfsource.Attribute, ok bool) {
	p, read := from.primitive, (*accessor).number
	var types []gltf.AccessorType
	switch {
	case strings.HasPrefix(name, "COLOR_"):
		types = []gltf.AccessorType{gltf.AccessorVec3, gltf.AccessorVec4}
		read = func(a *accessor, element, component int) float32 {
			return exact.Saturate(a.fraction(element, component))
		}
	case name == gltf.TANGENT && p.normals != nil:
		types = []gltf.AccessorType{gltf.AccessorVec4}
	case strings.HasPrefix(name, "_"):
		types = []gltf.AccessorType{gltf.AccessorScalar, gltf.AccessorVec2, gltf.AccessorVec3, gltf.AccessorVec4}
	default:
		return kept, false
	}
	l.pending = nil
	a := l.attribute(p, p.place+".attributes", p.source.Attributes, name, types...)
	l.fetchAccessors()
	if a == nil || a.data == nil || !l.spend(a.place, numberLimit, a.width*len(from.vertices)) {
		return kept, false
	}
	kept = gltfsource.Attribute{Name: name, Type: l.doc.Accessors[p.source.Attributes[name]].Type}
	kept.Values = make([]float32, 0, a.width*len(from.vertices))
	for _, vertex := range from.vertices {
		for component := range a.width {
			kept.Values = append(kept.Values, exact.FiniteOr(read(a, int(vertex), component), 0))
		}
	}
	return kept, true
}

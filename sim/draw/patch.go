package draw

import (
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// patch is triangles that cuts divide: a stretch of skin, or a face.
type patch struct {
	part, piece int
	face        bool
	vertices    []vertex
	// indices and triangles are as in a [Mesh].
	indices   []uint32
	triangles []int32
}

// anchor is what places a vertex. Two with the same one stay together in every pose.
type anchor struct {
	position  vec.Vec3
	influence mesh.Influence
}

// vertex is one entry of each of a [Crater]'s arrays.
type vertex struct {
	anchor
	normal, rest, restNormal, sink vec.Vec3
	uv                             vec.Vec2
	source                         Source
	// drawn is where it is in the rest pose, with its crater.
	drawn vec.Vec3
	// inner is set within a face, where it lies on no skin, and shared if the face of a later cut meets it there.
	inner, shared bool
}

// excerpt copies some of a mesh's triangles.
func excerpt(m *Mesh, triangles []int32) *patch {
	p := &patch{part: m.Part}
	var used []uint32
	p.indices, used = renumber(nil, m, triangles)
	p.triangles, p.vertices = gather(nil, m.Triangles, triangles), make([]vertex, len(used))
	for i, at := range used {
		v := &p.vertices[i]
		v.anchor, v.normal, v.uv, v.source = anchor{m.Positions[at], m.Influences[at]}, m.Normals[at], m.UVs[at], m.Sources[at]
		v.rest, v.restNormal = m.RestPositions[at], m.RestNormals[at]
		if len(m.Sinks) > 0 {
			v.sink = m.Sinks[at]
		}
		v.drawn = v.rest.Add(v.sink)
	}
	return p
}

// renumber appends the corners of some triangles, as places in the list of the vertices that they use.
func renumber(indices []uint32, m *Mesh, triangles []int32) (_, used []uint32) {
	numbers := make([]uint32, len(m.Positions)) // from 1
	indices, used = slices.Grow(indices, 3*len(triangles)), make([]uint32, 0, min(len(numbers), 3*len(triangles)))
	for _, triangle := range triangles {
		for _, index := range m.Indices[3*triangle:][:3] {
			if numbers[index] == 0 {
				used = append(used, index)
				numbers[index] = uint32(len(used))
			}
			indices = append(indices, numbers[index]-1)
		}
	}
	return indices, used
}

// gather appends some entries of a list.
func gather[T any, Index int32 | uint32](to, from []T, entries []Index) []T {
	to = slices.Grow(to, len(entries))
	for _, entry := range entries {
		to = append(to, from[entry])
	}
	return to
}

func (p *patch) addVertex(v *vertex) uint32 {
	p.vertices = append(p.vertices, *v)
	return uint32(len(p.vertices) - 1)
}

func (p *patch) addTriangle(a, b, c uint32, source int32) {
	p.indices, p.triangles = append(p.indices, a, b, c), append(p.triangles, source)
}

// appendTo takes the part of each of the model's triangles.
func (p *patch) appendTo(m *Mesh, partOf []uint32) {
	for _, index := range p.indices {
		m.Indices = append(m.Indices, uint32(len(m.Positions))+index)
	}
	m.Triangles = append(m.Triangles, p.triangles...)
	for i := range p.vertices {
		v := &p.vertices[i]
		m.Positions, m.Normals = append(m.Positions, v.position), append(m.Normals, v.normal)
		m.RestPositions, m.RestNormals = append(m.RestPositions, v.rest), append(m.RestNormals, v.restNormal)
		m.Sinks, m.UVs, m.Influences = append(m.Sinks, v.sink), append(m.UVs, v.uv), append(m.Influences, v.influence)
		// The rim of a face may run over several parts, but a mesh reads the attributes of one.
		source := v.source
		if int(partOf[source.Triangle]) != p.part {
			source = Source{Triangle: p.triangles[0]}
		}
		m.Sources = append(m.Sources, source)
	}
}

// towards blends two vertices. If their sources name different triangles, it keeps the first.
func (v *vertex) towards(to *vertex, share float32) vertex {
	blend := vertex{
		anchor: anchor{v.position.Lerp(to.position, share), mixInfluences(v.influence, to.influence, share)},
		normal: unit(v.normal.Lerp(to.normal, share)), restNormal: unit(v.restNormal.Lerp(to.restNormal, share)),
		rest: v.rest.Lerp(to.rest, share), sink: v.sink.Lerp(to.sink, share), drawn: v.drawn.Lerp(to.drawn, share),
		uv: v.uv.Add(to.uv.Sub(v.uv).Scale(share)), source: v.source,
	}
	if v.source.Triangle == to.source.Triangle {
		blend.source.Second = exact.Mix(v.source.Second, to.source.Second, share)
		blend.source.Third = exact.Mix(v.source.Third, to.source.Third, share)
	}
	return blend
}

func mixInfluences(a, b mesh.Influence, share float32) mesh.Influence {
	if a == b {
		return a
	}
	return blendInfluences([]mesh.Influence{a, b}, [3]uint32{0, 1}, [3]float32{1 - share, share})
}

// on returns the same point as one of another triangle, whose edge or corner it lies on.
func (s Source) on(triangle int32, indices []uint32) Source {
	var shares [3]float32
	for i, share := range [...]float32{1 - s.Second - s.Third, s.Second, s.Third} {
		if at := slices.Index(indices[3*triangle:][:3], indices[3*int(s.Triangle)+i]); at >= 0 {
			shares[at] += share
		}
	}
	return Source{triangle, shares[1], shares[2]}
}

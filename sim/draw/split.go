package draw

import (
	"slices"

	"github.com/flaybench/flaybench/sim/internal/sever"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// vertex is one entry of each of a [Crater]'s arrays.
type vertex struct {
	position, normal       vec.Vec3
	rest, restNormal, sink vec.Vec3
	uv                     vec.Vec2
	influence              mesh.Influence
	source                 Source
}

func (m *Mesh) vertexAt(i uint32) vertex {
	v := vertex{m.Positions[i], m.Normals[i], m.RestPositions[i], m.RestNormals[i], vec.Vec3{}, m.UVs[i], m.Influences[i], m.Sources[i]}
	if len(m.Sinks) > 0 {
		v.sink = m.Sinks[i]
	}
	return v
}

func (m *Mesh) addVertex(v *vertex) uint32 {
	m.Positions, m.Normals = append(m.Positions, v.position), append(m.Normals, v.normal)
	m.RestPositions, m.RestNormals = append(m.RestPositions, v.rest), append(m.RestNormals, v.restNormal)
	m.Sinks, m.UVs = append(m.Sinks, v.sink), append(m.UVs, v.uv)
	m.Influences, m.Sources = append(m.Influences, v.influence), append(m.Sources, v.source)
	return uint32(len(m.Positions) - 1)
}

// drawn returns where the vertex is in the rest pose, with its crater.
func (v *vertex) drawn() vec.Vec3 { return v.rest.Add(v.sink) }

// towards blends two vertices whose sources name one triangle.
func (v *vertex) towards(to *vertex, share float32) vertex {
	return vertex{
		position: v.position.Lerp(to.position, share), normal: unit(v.normal.Lerp(to.normal, share)),
		rest: v.rest.Lerp(to.rest, share), restNormal: unit(v.restNormal.Lerp(to.restNormal, share)),
		sink: v.sink.Lerp(to.sink, share), uv: v.uv.Add(to.uv.Sub(v.uv).Scale(share)),
		influence: mixInfluences(v.influence, to.influence, share),
		source:    Source{v.source.Triangle, mix(v.source.Second, to.source.Second, share), mix(v.source.Third, to.source.Third, share)},
	}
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

// excerpt is a mesh made of some of another's triangles.
type excerpt struct {
	*Mesh
	whole *Mesh
	// numbers holds, for each of the whole's vertices, its own plus 1.
	numbers []uint32
}

func newExcerpt(whole *Mesh, piece int) *excerpt {
	return &excerpt{&Mesh{Kind: Crater, Part: whole.Part, Face: whole.Face, Piece: piece}, whole, make([]uint32, len(whole.Positions))}
}

func (e *excerpt) number(index uint32) uint32 {
	if e.numbers[index] == 0 {
		v := e.whole.vertexAt(index)
		e.numbers[index] = e.addVertex(&v) + 1
	}
	return e.numbers[index] - 1
}

// reserve saves growing each array step by step.
func (e *excerpt) reserve(triangles int) {
	vertices := 3 * triangles / 4
	e.Indices, e.Triangles = make([]uint32, 0, 3*triangles), make([]int32, 0, triangles)
	for _, array := range [...]*[]vec.Vec3{&e.Positions, &e.Normals, &e.RestPositions, &e.RestNormals, &e.Sinks} {
		*array = make([]vec.Vec3, 0, vertices)
	}
	e.UVs, e.Influences, e.Sources = make([]vec.Vec2, 0, vertices), make([]mesh.Influence, 0, vertices), make([]Source, 0, vertices)
}

func (e *excerpt) copyTriangle(triangle int) {
	for _, index := range e.whole.Indices[3*triangle:][:3] {
		e.Indices = append(e.Indices, e.number(index))
	}
	e.Triangles = append(e.Triangles, e.whole.Triangles[triangle])
}

// addPolygon takes the numbers of its corners, in order, and where they lie in the triangle that it is part of.
func (e *excerpt) addPolygon(numbers []uint32, places []vec.Vec2, source int32) {
	for i, corner := range clipEars(places) {
		e.Indices = append(e.Indices, numbers[corner])
		if i%3 == 0 {
			e.Triangles = append(e.Triangles, source)
		}
	}
}

// divide makes one cut in the meshes of its parent, and closes both sides.
func divide(meshes []*Mesh, faces *faceMaker) (divided []*Mesh) {
	for _, m := range meshes {
		if m.Piece != faces.cut.Parent {
			divided = append(divided, m)
			continue
		}
		s := splitter{faceMaker: faces, whole: m}
		divided = s.split(divided)
	}
	return faces.appendFaces(divided)
}

// splitter makes one cut in one mesh.
type splitter struct {
	*faceMaker
	whole       *Mesh
	stays, goes *excerpt
}

func (s *splitter) split(meshes []*Mesh) []*Mesh {
	has := func(side sever.Side) bool {
		return slices.ContainsFunc(s.whole.Triangles, func(source int32) bool { return s.cut.Side(int(source)) == side })
	}
	stays, goes, crossed := has(sever.Stays), has(sever.Goes), has(sever.Split)
	if !crossed && stays != goes {
		moved := *s.whole
		if goes {
			moved.Piece = s.piece
		}
		return append(meshes, &moved)
	}
	s.stays, s.goes = newExcerpt(s.whole, s.cut.Parent), newExcerpt(s.whole, s.piece)
	s.goes.reserve(len(s.whole.Triangles))
	for triangle, source := range s.whole.Triangles {
		// An earlier face has no triangles of the model to go by.
		switch side := s.cut.Side(int(source)); {
		case side == sever.Split || s.whole.Face:
			s.splitTriangle(triangle)
		case side == sever.Goes:
			s.goes.copyTriangle(triangle)
		default:
			s.stays.copyTriangle(triangle)
		}
	}
	for _, half := range [...]*excerpt{s.stays, s.goes} {
		if len(half.Triangles) > 0 {
			meshes = append(meshes, half.Mesh)
		}
	}
	return meshes
}

func (s *splitter) heightOf(v *vertex) float32 {
	shares := [3]float32{1 - v.source.Second - v.source.Third, v.source.Second, v.source.Third}
	// The rim of an earlier face must be cut where the skin is that it meets.
	if s.whole.Face {
		skin := s.list.body.model.HitAt(int(v.source.Triangle), shares, mesh.Pose{}).RestPoint
		if skin.Sub(v.drawn()).Len() > s.step/100 {
			return s.cut.Height(v.drawn())
		}
	}
	h := s.cut.Heights(int(v.source.Triangle))
	return float32(h[0]*shares[0]) + float32(h[1]*shares[1]) + float32(h[2]*shares[2])
}

func (s *splitter) splitTriangle(triangle int) {
	indices, source := s.whole.Indices[3*triangle:][:3], s.whole.Triangles[triangle]
	var (
		corners [3]vertex
		heights [3]float32
		beyond  int
	)
	for i, index := range indices {
		corners[i] = s.whole.vertexAt(index)
		heights[i] = s.heightOf(&corners[i])
		beyond += int(flag(heights[i] > 0))
		if !s.whole.Face {
			corners[i].source = corners[i].source.on(source, s.geometry.Indices)
		}
	}
	tip, base := s.goes, s.stays
	if beyond >= 2 {
		tip, base = base, tip
	}
	if beyond%3 == 0 {
		base.copyTriangle(triangle)
		return
	}
	// The apex is the corner that is alone on its side.
	apex := slices.IndexFunc(heights[:], func(h float32) bool { return h > 0 == (beyond == 1) })
	second, third := (apex+1)%3, (apex+2)%3
	turned := [3]*vertex{&corners[apex], &corners[second], &corners[third]}
	rim, places := s.rimOf(turned, [3]float32{heights[apex], heights[second], heights[third]})
	s.addRim(rim, s.whole)

	first, around := tip.number(indices[apex]), []uint32{base.number(indices[third]), base.number(indices[second])}
	for i := range rim {
		number := tip.addVertex(&rim[i])
		if i > 0 {
			tip.Indices, tip.Triangles = append(tip.Indices, first, number-1, number), append(tip.Triangles, source)
		}
		around = append(around, base.addVertex(&rim[i]))
	}
	places = append([]vec.Vec2{{Y: 1}, {X: 1}}, places...)
	slices.Reverse(around)
	slices.Reverse(places)
	base.addPolygon(around, places, source)
}

// rimOf returns the line of the cut through a triangle, from its first edge to its
// last, with each point's shares of the second and third corner.
func (s *splitter) rimOf(corners [3]*vertex, heights [3]float32) (rim []vertex, places []vec.Vec2) {
	const mostSteps = 64
	// Always from the same end, so that the triangle across the edge gets the same bits.
	cross := func(a, b int) vertex {
		if heights[a] > 0 {
			a, b = b, a
		}
		return corners[a].towards(corners[b], heights[a]/(heights[a]-heights[b]))
	}
	start, end := cross(0, 1), cross(0, 2)
	from, to := heights[0]/(heights[0]-heights[1]), heights[0]/(heights[0]-heights[2])
	rim, places = append(rim, start), append(places, vec.Vec2{X: from})
	steps := 1 + int(mostSteps*saturate(end.drawn().Sub(start.drawn()).Len()/s.step/mostSteps))
	for step := 1; step < steps; step++ {
		share := float32(step) / float32(steps)
		v, place := start.towards(&end, share), vec.Vec2{X: from * (1 - share), Y: to * share}
		if s.cut.Ragged > 0 && !s.whole.Face && place.X+place.Y > 0 {
			// A tear wanders within a large triangle too.
			reach := min(atLeast(1+s.cut.Height(v.rest)/heights[0], 0.2), 0.2+0.8/(place.X+place.Y))
			v, place = corners[0].towardsPast(&v, reach), place.Scale(reach)
		}
		rim, places = append(rim, v), append(places, place)
	}
	return append(rim, end), append(places, vec.Vec2{Y: to})
}

// towardsPast is [vertex.towards] for a share that may be over 1, and keeps the influence of the other.
func (v vertex) towardsPast(to *vertex, share float32) vertex {
	v.influence = to.influence
	return v.towards(to, share)
}

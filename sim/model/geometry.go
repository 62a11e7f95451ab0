package model

import (
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// assembler joins all placed primitives into one triangle list.
type assembler struct {
	*loader
	mirrored []bool // by bind
	// slots holds, for each of the current primitive's positions, its place
	// among the used vertices plus 1. It is all zeros between primitives.
	slots []int32
}

func (l *loader) readGeometry() {
	l.readBinds()
	a := assembler{loader: l, mirrored: mirroredBinds(&l.geometry)}
	for _, placed := range l.instances {
		a.startMorphs(placed)
		for _, p := range placed.mesh.primitives {
			if l.ctx.Err() != nil {
				return
			}
			a.addPart(placed, p)
		}
	}
}

func (a *assembler) addPart(placed instance, p *primitive) {
	g := &a.geometry
	firstVertex, firstIndex := len(g.Positions), len(g.Indices)
	vertices, ok := a.readTriangles(p)
	if !ok {
		return
	}
	g.Positions, g.Influences = slices.Grow(g.Positions, len(vertices)), slices.Grow(g.Influences, len(vertices))
	for _, vertex := range vertices {
		g.Positions = append(g.Positions, p.positions.vec3(int(vertex), 0))
	}
	bad := slices.IndexFunc(g.Positions[firstVertex:], func(v vec.Vec3) bool { return !v.Finite() })
	if bad >= 0 {
		a.fail(p.positions.place, "position %d is not a number", vertices[bad])
	}
	a.partSources = append(a.partSources, partSource{placed.node, p, vertices})
	part := Part{
		FirstTriangle: firstIndex / 3, Triangles: p.triangles, Material: p.material, Joint: a.jointOf[placed.node],
		UVSets: len(p.uvs), MorphNames: placed.mesh.morphNames, FirstMorph: placed.firstMorph,
	}
	if placed.skin != nil && len(p.joints) > 0 {
		part.Skin = placed.skin.skin
		a.readInfluences(p, part.Skin, vertices)
	} else {
		for range vertices {
			g.Influences = append(g.Influences, rigidInfluence(placed.rigidBind))
		}
	}
	a.readNormals(p, vertices, g.Indices[firstIndex:])
	a.faceOutwards(g.Indices[firstIndex:])
	a.readMorphs(placed, p, vertices)
	a.readLooks(p, vertices, firstVertex)
	a.model.Parts = append(a.model.Parts, part)
	g.Parts = append(g.Parts, a.namePart(placed.node, part))
}

// readTriangles appends a primitive's indices and returns the vertices that
// they use. Without normals glTF asks for flat shading, so none is shared.
func (a *assembler) readTriangles(p *primitive) (vertices []int32, ok bool) {
	g := &a.geometry
	if missing := p.positions.count - len(a.slots); missing > 0 {
		a.slots = append(a.slots, make([]int32, missing)...)
	}
	defer func() {
		for _, vertex := range vertices {
			a.slots[vertex] = 0
		}
	}()
	g.Indices = slices.Grow(g.Indices, 3*p.triangles)
	for triangle := range p.triangles {
		for _, vertex := range p.corners(triangle) {
			if vertex >= p.positions.count {
				a.fail(p.place+".indices", "triangle %d uses vertex %d, but there are %d", triangle, vertex, p.positions.count)
				return vertices, false
			}
			if a.slots[vertex] == 0 || p.normals == nil {
				vertices = append(vertices, int32(vertex))
				a.slots[vertex] = int32(len(vertices))
			}
			g.Indices = append(g.Indices, uint32(len(g.Positions))+uint32(a.slots[vertex])-1)
		}
	}
	return vertices, true
}

// readNormals gives a vertex without a usable normal that of its first triangle.
func (a *assembler) readNormals(p *primitive, vertices []int32, indices []uint32) {
	g := &a.geometry
	first := len(g.Normals)
	g.Normals = append(g.Normals, make([]vec.Vec3, len(vertices))...)
	if p.normals != nil {
		for i, vertex := range vertices {
			g.Normals[first+i] = p.normals.vec3(int(vertex), 0).UnitOr(vec.Vec3{})
		}
		if !slices.Contains(g.Normals[first:], vec.Vec3{}) {
			return
		}
		a.warn(p.place, "some normals have no direction, and were computed")
	}
	for corners := range slices.Chunk(indices, 3) {
		origin := g.Positions[corners[0]]
		flat := g.Positions[corners[1]].Sub(origin).Cross(g.Positions[corners[2]].Sub(origin)).UnitOr(vec.Vec3{Y: 1})
		for _, corner := range corners {
			if g.Normals[corner] == (vec.Vec3{}) {
				g.Normals[corner] = flat
			}
		}
	}
}

// faceOutwards turns the triangles that a negative scale would show from inside.
func (a *assembler) faceOutwards(indices []uint32) {
	for corners := range slices.Chunk(indices, 3) {
		if a.mirrored[a.geometry.Influences[corners[0]].Binds[0]] {
			corners[1], corners[2] = corners[2], corners[1]
		}
	}
}

// startMorphs adds an instance's morphs, each of which will span all its primitives.
func (a *assembler) startMorphs(placed instance) {
	weights := a.doc.Nodes[placed.node].Weights
	if len(weights) == 0 {
		weights = placed.mesh.morphWeights
	}
	for i := range placed.mesh.morphNames {
		morph := mesh.Morph{FirstVertex: len(a.geometry.Positions)}
		if i < len(weights) {
			morph.RestWeight = exact.FiniteOr(float32(weights[i]), 0)
		}
		a.geometry.Morphs = append(a.geometry.Morphs, morph)
	}
}

func (a *assembler) readMorphs(placed instance, p *primitive, vertices []int32) {
	for i := range placed.mesh.morphNames {
		var target morphTarget
		if i < len(p.targets) {
			target = p.targets[i]
		}
		morph := &a.geometry.Morphs[placed.firstMorph+i]
		before := len(morph.Offsets)
		morph.Offsets = a.appendOffsets(morph.Offsets, target.positions, vertices)
		if target.normals != nil && morph.NormalOffsets == nil {
			morph.NormalOffsets = make([]vec.Vec3, before)
		}
		if morph.NormalOffsets != nil {
			morph.NormalOffsets = a.appendOffsets(morph.NormalOffsets, target.normals, vertices)
		}
	}
}

func (a *assembler) appendOffsets(offsets []vec.Vec3, source *accessor, vertices []int32) []vec.Vec3 {
	first, forgiven := len(offsets), false
	offsets = append(offsets, make([]vec.Vec3, len(vertices))...)
	if source == nil {
		return offsets
	}
	for i, vertex := range vertices {
		if offset := source.vec3(int(vertex), 0); offset.Finite() {
			offsets[first+i] = offset
		} else {
			forgiven = true
		}
	}
	if forgiven {
		a.warn(source.place, "some morph offsets are not numbers, and are ignored")
	}
	return offsets
}

func (a *assembler) readLooks(p *primitive, vertices []int32, first int) {
	looks := &a.model.Looks
	for len(looks.UVSets) < len(p.uvs) {
		looks.UVSets = append(looks.UVSets, nil)
	}
	if p.colors != nil && looks.Colors == nil {
		looks.Colors = [][4]float32{}
	}
	a.padLooks(first + len(vertices))
	for set, source := range p.uvs {
		for i := 0; source != nil && i < len(vertices); i++ {
			u, v := source.number(int(vertices[i]), 0), source.number(int(vertices[i]), 1)
			looks.UVSets[set][first+i] = vec.Vec2{X: exact.FiniteOr(u, 0), Y: exact.FiniteOr(v, 0)}
		}
	}
	for i := 0; p.colors != nil && i < len(vertices); i++ {
		for channel := range p.colors.width {
			looks.Colors[first+i][channel] = exact.Saturate(p.colors.fraction(int(vertices[i]), channel))
		}
	}
}

// padLooks extends each attribute that some part has to all vertices.
func (a *assembler) padLooks(vertices int) {
	looks := &a.model.Looks
	for set, uvs := range looks.UVSets {
		looks.UVSets[set] = append(uvs, make([]vec.Vec2, vertices-len(uvs))...)
	}
	for looks.Colors != nil && len(looks.Colors) < vertices {
		looks.Colors = append(looks.Colors, white)
	}
}

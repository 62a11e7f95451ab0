package viscera

import "github.com/flaybench/flaybench/sim/vec"

// Mesh is an indexed list of triangles in world space, whose fronts wind
// anticlockwise. Filling one reuses its slices.
type Mesh struct {
	Positions, Normals []vec.Vec3
	UVs                []vec.Vec2
	// Along says how far along the strand each vertex lies, in nodes, for
	// skinning it to them.
	Along   []float32
	Indices []uint32
}

func (m *Mesh) reset() {
	*m = Mesh{m.Positions[:0], m.Normals[:0], m.UVs[:0], m.Along[:0], m.Indices[:0]}
}

func (m *Mesh) next() uint32 { return uint32(len(m.Positions)) }

func (m *Mesh) addVertex(position, normal vec.Vec3, uv vec.Vec2, along float32) {
	m.Positions = append(m.Positions, position)
	m.Normals = append(m.Normals, normal)
	m.UVs = append(m.UVs, uv)
	m.Along = append(m.Along, along)
}

// addBand joins two rows of quads+1 vertices, given their first indices.
func (m *Mesh) addBand(row, nextRow uint32, quads int) {
	for j := range uint32(quads) {
		a, b := row+j, nextRow+j
		m.Indices = append(m.Indices, a, a+1, b, a+1, b+1, b)
	}
}

// joinRows joins each row of quads+1 vertices to the next, from the given
// vertex to the last.
func (m *Mesh) joinRows(first uint32, quads int) {
	width := uint32(quads + 1)
	for row := first; row+width < m.next(); row += width {
		m.addBand(row, row+width, quads)
	}
}

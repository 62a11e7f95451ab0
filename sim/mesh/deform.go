package mesh

import (
	"github.com/flaybench/flaybench/sim/mesh/internal/surface"
	"github.com/flaybench/flaybench/sim/vec"
)

// Deform writes each vertex's position and unit normal in a pose, in world
// space. Both slices need one entry per vertex, but normals may be nil. Joints
// and morphs that the pose lacks stay at rest.
func (m *Mesh) Deform(pose Pose, positions, normals []vec.Vec3) {
	g := &m.geometry
	ownNormals := normals
	if len(g.Normals) == 0 {
		ownNormals = nil
	}
	m.morph(pose, positions, ownNormals)

	// Neighbouring vertices mostly share their binds, and rigid parts their blend.
	var (
		palette   bindPalette
		influence Influence
		blend     vec.Affine
	)
	for vertex := range g.Positions {
		if g.Influences[vertex] != influence {
			influence = g.Influences[vertex]
			blend = palette.blend(m, pose, influence)
		}
		positions[vertex] = blend.Point(positions[vertex])
		if ownNormals != nil {
			normals[vertex] = transformNormal(blend, normals[vertex])
		}
	}
	if normals != nil && ownNormals == nil {
		m.deriveNormals(pose, positions, normals)
	}
}

func (m *Mesh) morph(pose Pose, positions, normals []vec.Vec3) {
	copy(positions, m.geometry.Positions)
	copy(normals, m.geometry.Normals)
	for i, morph := range m.geometry.Morphs {
		weight := m.morphWeightIn(pose, i)
		if weight == 0 {
			continue
		}
		addScaled(positions[morph.FirstVertex:], morph.Offsets, weight)
		if normals != nil {
			addScaled(normals[morph.FirstVertex:], morph.NormalOffsets, weight)
		}
	}
}

func (m *Mesh) morphWeightIn(pose Pose, morph int) float32 {
	if morph < len(pose.MorphWeights) {
		return pose.MorphWeights[morph]
	}
	return m.geometry.Morphs[morph].RestWeight
}

func addScaled(sums, offsets []vec.Vec3, weight float32) {
	for i, offset := range offsets {
		sums[i] = sums[i].Add(offset.Scale(weight))
	}
}

// bindPalette remembers the posed transforms of the binds last used. It is
// small enough for the stack, and large enough for most skeletons.
type bindPalette [256]struct {
	bindPlusOne int32
	transform   vec.Affine
}

func (p *bindPalette) blend(m *Mesh, pose Pose, influence Influence) (sum vec.Affine) {
	for i, weight := range influence.Weights {
		if weight == 0 {
			continue
		}
		transform := p.transform(m, pose, influence.Binds[i])
		sum.X = sum.X.Add(transform.X.Scale(weight))
		sum.Y = sum.Y.Add(transform.Y.Scale(weight))
		sum.Z = sum.Z.Add(transform.Z.Scale(weight))
		sum.Origin = sum.Origin.Add(transform.Origin.Scale(weight))
	}
	return sum
}

func (p *bindPalette) transform(m *Mesh, pose Pose, index uint16) *vec.Affine {
	entry := &p[int(index)%len(p)]
	if entry.bindPlusOne != int32(index)+1 {
		bind := &m.geometry.Binds[index]
		entry.bindPlusOne, entry.transform = int32(index)+1, m.jointIn(pose, bind.Joint).Mul(bind.InverseBind)
	}
	return &entry.transform
}

func (m *Mesh) jointIn(pose Pose, joint int) vec.Affine {
	if joint < len(pose.Joints) {
		return pose.Joints[joint]
	}
	return m.restJoints[joint]
}

// transformNormal applies the inverse transpose, which keeps a normal upright
// under uneven scale and outward under a mirror.
func transformNormal(transform vec.Affine, normal vec.Vec3) vec.Vec3 {
	x, y, z := transform.X, transform.Y, transform.Z
	cofactors := vec.Affine{X: y.Cross(z), Y: z.Cross(x), Z: x.Cross(y)}
	if x.Dot(cofactors.X) < 0 {
		normal = normal.Neg()
	}
	return cofactors.Direction(normal).UnitOr(vec.Vec3{Y: 1})
}

// deriveNormals averages the triangles round each vertex, by area.
func (m *Mesh) deriveNormals(pose Pose, positions, normals []vec.Vec3) {
	normals = normals[:len(m.geometry.Positions)]
	clear(normals)
	for triangle := range m.TriangleCount() {
		normal, area := surface.Facing(m.corners(triangle, positions))
		for _, vertex := range m.vertices(triangle) {
			normals[vertex] = normals[vertex].Add(normal.Scale(area))
		}
	}
	for vertex, sum := range normals {
		if m.mirrored(pose, int(m.vertexJoints[vertex])) {
			sum = sum.Neg()
		}
		normals[vertex] = sum.UnitOr(vec.Vec3{Y: 1})
	}
}

// mirrored reports whether a pose turns a joint's triangles inside out.
func (m *Mesh) mirrored(pose Pose, joint int) bool {
	return (m.jointIn(pose, joint).Determinant() < 0) != (m.restJoints[joint].Determinant() < 0)
}

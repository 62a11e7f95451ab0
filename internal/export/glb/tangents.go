package glb

import (
	"slices"

	"github.com/flaybench/flaybench/internal/render/figure"
	"github.com/flaybench/flaybench/sim/vec"
)

// tangents averages those of the triangles round each vertex.
func (p *Primitive) tangents(normals []vec.Vec3) [][4]float32 {
	sums, uvs := make([]figure.Tangents, len(normals)), p.UVSets[0]
	for corners := range slices.Chunk(p.Indices, 3) {
		face := figure.TangentsOf(p.Positions, corners, uvs[corners[0]], uvs[corners[1]], uvs[corners[2]])
		for _, vertex := range corners {
			sums[vertex] = figure.Tangents{Right: sums[vertex].Right.Add(face.Right), Up: sums[vertex].Up.Add(face.Up)}
		}
	}
	tangents := make([][4]float32, len(normals))
	for i, normal := range normals {
		anyWay, _ := normal.Frame()
		right := sums[i].Right.Sub(normal.Scale(sums[i].Right.Dot(normal))).UnitOr(anyWay)
		tangents[i] = [4]float32{right.X, right.Y, right.Z, 1}
		if normal.Cross(right).Dot(sums[i].Up) < 0 {
			tangents[i][3] = -1
		}
	}
	return tangents
}

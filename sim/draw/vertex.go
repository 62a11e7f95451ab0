package draw

import (
	"cmp"
	"slices"

	"github.com/flaybench/flaybench/internal/shade/layout"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// vertex returns the number in a mesh of a facet's corner, adding it if need be.
// One point has several vertices where it lies on a seam or a crease.
func (c *carver) vertex(m *Mesh, source int32, at *corner) uint32 {
	part, corners := c.body.corners(source)
	shares := [3]float32{1 - at.on.X - at.on.Y, at.on.X, at.on.Y}
	// The point, and the vertices of the part that it is blended from, tell it apart.
	var blended uint32
	for i, share := range shares {
		if share > 0 {
			blended += layout.Scramble(corners[i])
		}
	}
	number, known := c.vertices.find(at.point, blended)
	if known {
		return number
	}
	number = uint32(len(m.Positions))
	c.vertices.add(at.point, blended, number)

	blend := func(values []vec.Vec3) vec.Vec3 {
		return values[corners[0]].Scale(shares[0]).Add(values[corners[1]].Scale(shares[1])).Add(values[corners[2]].Scale(shares[2]))
	}
	p := &c.points[at.point]
	sink := p.sink()
	m.Positions = append(m.Positions, blend(part.Positions).Add(p.bindInward.Scale(sink)).Add(p.toBind.Direction(p.floor)))
	m.Normals = append(m.Normals, unit(blend(part.Normals)))
	m.Influences = append(m.Influences, blendInfluences(part.Influences, corners, shares))
	m.UVs = append(m.UVs, at.uv)
	m.RestPositions = append(m.RestPositions, p.rest)
	m.RestNormals = append(m.RestNormals, unit(blend(part.RestNormals)))
	m.Sinks = append(m.Sinks, p.inward.Scale(sink).Add(p.floor))
	m.Sources = append(m.Sources, Source{source, at.on.X, at.on.Y})
	return number
}

// blendInfluences keeps the four greatest weights.
func blendInfluences(influences []mesh.Influence, corners [3]uint32, shares [3]float32) (blend mesh.Influence) {
	type weighted struct {
		bind   uint16
		weight float32
	}
	if whole := slices.Index(shares[:], 1); whole >= 0 {
		return influences[corners[whole]]
	}
	all := make([]weighted, 0, 12)
	for i, share := range shares {
		influence := &influences[corners[i]]
		for slot, weight := range influence.Weights {
			if weight == 0 || share == 0 {
				continue
			}
			at := slices.IndexFunc(all, func(w weighted) bool { return w.bind == influence.Binds[slot] })
			if at < 0 {
				at, all = len(all), append(all, weighted{bind: influence.Binds[slot]})
			}
			all[at].weight += float32(weight * share) // unfused, or the order of corners would count
		}
	}
	// In one order, both sides of a seam skin to the same bits.
	slices.SortFunc(all, func(a, b weighted) int { return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(a.bind, b.bind)) })
	all = all[:min(len(all), len(blend.Weights))]
	var sum float32
	for _, w := range all {
		sum += w.weight
	}
	for slot, w := range all {
		blend.Binds[slot], blend.Weights[slot] = w.bind, w.weight/sum
	}
	return blend
}

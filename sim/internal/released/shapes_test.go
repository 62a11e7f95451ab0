package released

import (
	"slices"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"github.com/flaybench/flaybench/sim/vec"
)

// The pins depend on every bit of these shapes, so they use exact arithmetic and never change.

type triangle [3]vec.Vec3

type shape []triangle

func at(x, y, z float32) vec.Vec3 { return vec.Vec3{X: x, Y: y, Z: z} }

// sheet fills a parallelogram with quads.
func sheet(corner, across, up vec.Vec3, columns, rows int) (s shape) {
	point := func(column, row int) vec.Vec3 {
		return corner.Add(across.Scale(float32(column) / float32(columns))).Add(up.Scale(float32(row) / float32(rows)))
	}
	for row := range rows {
		for column := range columns {
			a, b, c, d := point(column, row), point(column+1, row), point(column+1, row+1), point(column, row+1)
			s = append(s, triangle{a, b, c}, triangle{a, c, d})
		}
	}
	return s
}

// cube spans -1 to 1. Each face has its own number of cells, repeating the list.
func cube(cells ...int) (s shape) {
	axes := []vec.Vec3{{X: 1}, {Y: 1}, {Z: 1}}
	for face := range 6 {
		out, across, up := axes[face%3], axes[(face+1)%3], axes[(face+2)%3]
		if face >= 3 {
			out, across, up = out.Neg(), up, across
		}
		n := cells[face%len(cells)]
		s = append(s, sheet(out.Sub(across).Sub(up), across.Scale(2), up.Scale(2), n, n)...)
	}
	return s
}

func ball(center vec.Vec3, radius float32) shape {
	return cube(8).moved(func(p vec.Vec3) vec.Vec3 { return p.UnitOr(p).Scale(radius).Add(center) })
}

func (s shape) moved(move func(vec.Vec3) vec.Vec3) (out shape) {
	for _, t := range s {
		out = append(out, triangle{move(t[0]), move(t[1]), move(t[2])})
	}
	return out
}

func (s shape) placed(center vec.Vec3, scale float32) shape {
	return s.moved(func(p vec.Vec3) vec.Vec3 { return p.Scale(scale).Add(center) })
}

// flipped reverses every nth triangle.
func (s shape) flipped(every int) shape {
	s = slices.Clone(s)
	for i := 0; i < len(s); i += every {
		s[i][1], s[i][2] = s[i][2], s[i][1]
	}
	return s
}

// holed drops every nth triangle.
func (s shape) holed(every int) (out shape) {
	for i, t := range s {
		if i%every != 0 {
			out = append(out, t)
		}
	}
	return out
}

// splintered splits a needle off each triangle, and adds one without area.
func (s shape) splintered() (out shape) {
	for _, t := range s {
		middle := t[0].Lerp(t[1], 0.5).Lerp(t[2], 1.0/4096)
		out = append(out, triangle{t[0], t[1], middle}, triangle{t[1], t[2], middle}, triangle{t[2], t[0], middle}, triangle{t[0], t[0], t[1]})
	}
	return out
}

// roughened moves each point by up to about a distance, and equal points alike.
func (s shape) roughened(distance float32) shape {
	return s.moved(func(p vec.Vec3) vec.Vec3 {
		hash := uint32(int32(p.X*9973))*0x9e3779b9 ^ uint32(int32(p.Y*9973))*0x85ebca6b ^ uint32(int32(p.Z*9973))*0xc2b2ae35
		offset := at(float32(int8(hash>>8)), float32(int8(hash>>16)), float32(int8(hash>>24)))
		return p.Add(offset.Scale(distance / 128))
	})
}

// document has a node with the shape for each scale. No vertex is shared, as in a flat-shaded export.
func (s shape) document(scales ...[3]float64) *gltf.Document {
	var positions [][3]float32
	for _, t := range s {
		for _, p := range t {
			positions = append(positions, [3]float32{p.X, p.Y, p.Z})
		}
	}
	doc := gltf.NewDocument()
	attributes := gltf.PrimitiveAttributes{gltf.POSITION: modeler.WritePosition(doc, positions)}
	doc.Meshes = []*gltf.Mesh{{Primitives: []*gltf.Primitive{{Attributes: attributes}}}}
	if len(scales) == 0 {
		scales = [][3]float64{{1, 1, 1}}
	}
	for i, scale := range scales {
		doc.Nodes = append(doc.Nodes, &gltf.Node{Mesh: new(0), Scale: scale})
		doc.Scenes[0].Nodes = append(doc.Scenes[0].Nodes, i)
	}
	return doc
}

func awkwardModels() map[string]*gltf.Document {
	middle, tall := at(0, 1, 0), at(0, 0.25, 0)
	round := ball(middle, 0.125)
	half := slices.DeleteFunc(slices.Clone(round), func(t triangle) bool { return min(t[0].X, t[1].X, t[2].X) < 0 })
	card := sheet(middle, at(0.25, 0, 0), tall, 5, 5)
	fins := slices.Concat(card, sheet(middle, at(-0.25, 0, 0.125), tall, 5, 5), sheet(middle, at(-0.125, 0, -0.25), tall, 5, 5))
	var gaps shape
	for i, gap := range []float32{0, 0.00002, 0.0003, 0.001, 0.003, 0.01} {
		gaps = append(gaps, sheet(at(float32(i)/16, 1, 0), at(0.0625-gap, 0, 0), tall, 2, 3+i)...)
	}
	return map[string]*gltf.Document{
		"open-edges":         round.holed(7).document(),
		"non-manifold":       fins.document(),
		"touching-corners":   slices.Concat(cube(2).placed(middle, 0.0625), cube(2).placed(at(0.125, 1.125, 0), 0.0625)).document(),
		"overlapping-shells": slices.Concat(round, ball(at(0.1, 1.05, 0.02), 0.09), ball(middle, 0.123)).document(),
		"t-junctions":        cube(1, 2, 3, 5, 4, 7).placed(middle, 0.1).document(),
		"gaps":               gaps.document(),
		"slivers":            round.splintered().document(),
		"long-triangles":     sheet(middle, at(0.25, 0, 0.05), tall, 300, 1).document(),
		"crumpled":           round.roughened(0.015).document(),
		"two-sided":          slices.Concat(card, card.flipped(1)).document(),
		"mixed-winding":      round.flipped(3).document(),
		"inside-out":         round.flipped(1).document(),
		"mirrored":           half.document([3]float64{1, 1, 1}, [3]float64{-1, 1, 1}),
		"negative-scale":     round.roughened(0.004).document([3]float64{-1.5, 1, 0.5}),
		"far-from-origin":    ball(at(300, 1, -200), 0.125).document(),
	}
}

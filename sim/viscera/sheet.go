package viscera

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/noise"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	sheetSteps = 3 // rows per segment
	sheetQuads = 4 // from the gut to the sheet's far edge
)

// Sheet fills the mesh with a strand's mesentery: a membrane stretched from
// the strand to its whole links, and a ragged fringe where they have torn.
// Draw both its faces. U runs from the strand outwards and V along it, for
// [Look.SheetTexture].
//
// The mesh is empty without Look.Sheet, and for a strand that never had links.
func (s *Scene) Sheet(strand int, mesh *Mesh) {
	mesh.reset()
	target := s.Strand(strand)
	if target == nil || !s.settings.Look.Sheet || len(target.links) == 0 {
		return
	}
	for first, last := range target.pieces() {
		start := mesh.next()
		for at := range target.stations(first, last, sheetSteps) {
			root, reach := target.sheetRoot(at.node, first, last, &s.rules)
			target.addSheetRow(&at, root, reach, s.drawnFloorY(target), mesh)
		}
		mesh.joinRows(start, sheetQuads)
		mesh.shadeRows(start, sheetQuads)
	}
	target.allToWorld(mesh.Positions)
}

// sheetRoot returns the point that the membrane is drawn towards, a number of
// nodes along a piece, and the share of the way there that it covers.
func (s *Strand) sheetRoot(node float32, first, last int, r *rules) (root vec.Vec3, reach float32) {
	var before, after *link
	for i := range s.links {
		switch l := &s.links[i]; {
		case l.node < first || l.node > last:
		case float32(l.node) <= node && (before == nil || l.node > before.node):
			before = l
		case float32(l.node) > node && (after == nil || l.node < after.node):
			after = l
		}
	}
	held := func(l *link) bool { return l != nil && s.holds(l) }
	// The free edge beside a lone link falls away within a few nodes.
	web := func(l *link) float32 {
		left := exact.Saturate(1 - float32(exact.Abs(node-float32(l.node))/2))
		return float32(left * left)
	}
	switch {
	case held(before) && held(after):
		t := (node - float32(before.node)) / float32(after.node-before.node)
		// A rip opens between two links as they near their end.
		rip := exact.Smoothstep(max(s.distress(before, r), s.distress(after, r)))
		return before.point.Lerp(after.point, t), exact.Mix(1, max(web(before), web(after)), rip)
	case held(before):
		return before.point, web(before)
	case held(after):
		return after.point, web(after)
	}
	return vec.Vec3{}, 0
}

// distress goes from 0 to 1 over the last half of a link's strength.
func (s *Strand) distress(l *link, r *rules) float32 {
	return float32(2*(s.wear(l, r)+exact.Saturate(s.strain(l)/r.linkTearStrain))) - 1
}

func (s *Strand) addSheetRow(at *station, root vec.Vec3, reach, floorY float32, mesh *Mesh) {
	vary := noise.Plane{Key: s.seed}
	rag, pleat := vary.Smooth(float32(at.node*1.3), 3), vary.Smooth(float32(at.node*1.1), 4)-0.5
	across := at.along.Cross(at.side)
	// The fringe droops round the gut, and ripples.
	droop := at.side.Add(across.Scale(pleat)).Add(down.Scale(0.45)).UnitOr(at.side)
	fringe := at.center.Add(droop.Scale(float32(s.radius * exact.Mix(1, 1.9, float32(rag*rag)))))
	edge := fringe.Lerp(root, reach)

	span := edge.Sub(at.center)
	fold := span.Cross(at.along).Scale(float32(0.16 * pleat))
	// A fringe shows only the part of the texture next to the gut.
	width := exact.Mix(0.2, 1, reach)
	for j := range sheetQuads + 1 {
		t := float32(float32(j) / sheetQuads)
		position := at.center.Add(span.Scale(t)).Add(fold.Scale(float32(float32(4*t) * (1 - t))))
		position.Y = max(position.Y, floorY+float32(s.radius/8))
		mesh.addVertex(position, up, vec.Vec2{X: float32(t * width), Y: s.textureV(at.node)}, at.node)
	}
}

// shadeRows gives rows of quads+1 vertices the normals of the surface they form.
func (m *Mesh) shadeRows(first uint32, quads int) {
	points, width := m.Positions[first:], quads+1
	for i := range points {
		column := i % width
		left, right := i-min(column, 1), i+min(quads-column, 1)
		behind, ahead := max(i-width, column), min(i+width, len(points)-width+column)
		m.Normals[int(first)+i] = points[right].Sub(points[left]).Cross(points[ahead].Sub(points[behind])).UnitOr(up)
	}
}

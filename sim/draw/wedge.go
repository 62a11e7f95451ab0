package draw

import (
	"cmp"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/sever"
	"github.com/flaybench/flaybench/sim/vec"
)

// wedge is a triangle that a cut crosses. Its first corner is alone on its side.
type wedge struct {
	corners [3]vertex
	heights [3]float32
	onFace  bool
}

func (s *splitter) splitTriangle(p *patch, triangle int, halves *[2]half) {
	indices, source := p.indices[3*triangle:][:3], p.triangles[triangle]
	var heights [3]float32
	var sides [3]sever.Side
	for i, index := range indices {
		heights[i] = s.heightOf(&p.vertices[index], p.face)
		sides[i] = sideAt(heights[i])
	}
	if sides[0] == sides[1] && sides[1] == sides[2] {
		halves[sides[0]].copyTriangle(triangle)
		return
	}
	apex := 0
	for sides[(apex+1)%3] != sides[(apex+2)%3] {
		apex++
	}
	// The back of a double-sided triangle must be split as its front is, so corners go by their places.
	order := [3]int{apex, (apex + 1) % 3, (apex + 2) % 3}
	b, c := p.vertices[indices[order[1]]].position, p.vertices[indices[order[2]]].position
	mirrored := cmp.Or(cmp.Compare(b.X, c.X), cmp.Compare(b.Y, c.Y), cmp.Compare(b.Z, c.Z)) > 0
	if mirrored {
		order[1], order[2] = order[2], order[1]
	}
	add := func(to *half, a, b, c uint32) {
		if mirrored {
			b, c = c, b
		}
		to.addTriangle(a, b, c, source)
	}
	w := wedge{onFace: p.face}
	for i, corner := range order {
		w.corners[i], w.heights[i] = p.vertices[indices[corner]], heights[corner]
		if !p.face {
			w.corners[i].source = w.corners[i].source.on(source, s.geometry.Indices)
		}
	}
	rim, places := s.rimOf(&w)

	tip, base := &halves[sides[apex]], &halves[1-sides[apex]]
	first, around := tip.number(indices[apex]), make([]uint32, 0, len(rim)+2)
	for i := range rim {
		if number := tip.addVertex(&rim[i]); i > 0 {
			add(tip, first, number-1, number)
		}
		around = append(around, base.addVertex(&rim[i]))
	}
	around = append(around, base.number(indices[order[2]]), base.number(indices[order[1]]))
	places = append(places, vec.Vec2{Y: 1}, vec.Vec2{X: 1})
	slices.Reverse(around)
	slices.Reverse(places)
	for corners := range slices.Chunk(clipEars(places), 3) {
		add(base, around[corners[0]], around[corners[1]], around[corners[2]])
	}

	if (sides[apex] == sever.Goes) == mirrored {
		slices.Reverse(rim)
	}
	s.stretches = append(s.stretches, stretch{rim, s.list.actor.PartKind(p.part), p.face})
}

// rimOf returns the line of the cut through a triangle, from its first edge to its
// last, with each point's shares of the second and third corner.
func (s *splitter) rimOf(w *wedge) (rim []vertex, places []vec.Vec2) {
	const mostSteps = 64
	start, end, apex := s.crossing(w, 1), s.crossing(w, 2), w.heights[0]
	from, to := apex/(apex-w.heights[1]), apex/(apex-w.heights[2])
	steps := 1 + int(mostSteps*exact.Saturate(end.drawn.Sub(start.drawn).Len()/s.rimStep()/mostSteps))
	rim, places = append(make([]vertex, 0, steps+1), start), append(make([]vec.Vec2, 0, steps+3), vec.Vec2{X: from})
	for step := 1; step < steps; step++ {
		share := float32(step) / float32(steps)
		v, place := start.towards(&end, share), vec.Vec2{X: from * (1 - share), Y: to * share}
		if s.cut.Ragged > 0 && !s.cut.Bent() && !w.onFace && place.X+place.Y > 0 && apex != 0 {
			// A tear wanders within a large triangle too.
			reach := min(exact.AtLeast(1+s.cut.Height(v.rest)/apex, 0.2), 0.2+0.8/(place.X+place.Y))
			corner := w.corners[0]
			corner.influence = v.influence
			v, place = corner.towards(&v, reach), place.Scale(reach)
		}
		v.inner, v.shared = w.onFace, w.onFace
		rim, places = append(rim, v), append(places, place)
	}
	return append(rim, end), append(places, vec.Vec2{Y: to})
}

// crossing returns the point of the cut on the edge from the first corner to another.
func (s *splitter) crossing(w *wedge, corner int) vertex {
	// Always from the same end, so that the triangle across the edge gets the same bits.
	a, b := 0, corner
	if w.heights[a] > 0 {
		a, b = b, a
	}
	v := w.corners[a].towards(&w.corners[b], w.heights[a]/(w.heights[a]-w.heights[b]))
	edge := [2]anchor{w.corners[a].anchor, w.corners[b].anchor}
	if !w.onFace {
		s.crossings[edge] = v.source
	} else if source, onSkin := s.crossings[edge]; onSkin {
		v.source = source
	} else {
		v.inner, v.shared = true, true
	}
	return v
}

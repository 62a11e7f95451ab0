package draw_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/internal/sever"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// surface is what a character was like while it was whole.
type surface struct {
	*cutScene
	area float64
	// mostStretch is how many times as much as its rim a face may stretch.
	mostStretch float32
	// open holds, by the model's triangle, the edges at rest that nothing is fastened to.
	open map[int32][][2]vec.Vec3
}

// side is one edge of a triangle.
type side struct {
	mesh     *draw.Mesh
	source   int32
	from, to uint32
	world    [2]vec.Vec3
}

func (e *side) rest() [2]vec.Vec3 {
	return [2]vec.Vec3{e.mesh.RestPositions[e.from], e.mesh.RestPositions[e.to]}
}

// openEdges returns the edges that only one triangle has, by a key for their ends, and the area of the skin at rest.
func openEdges[Key comparable](s *cutScene, keyOf func(m *draw.Mesh, vertex uint32) Key) (open []side, area float64) {
	numbers, count := map[Key]int32{}, s.actor.Mesh().TriangleCount()
	uses, sides, edges := make(map[[2]int32]int, 2*count), make([]side, 0, 4*count), make([][2]int32, 0, 4*count)
	s.visit(func(m *draw.Mesh, triangle int) {
		v := m.Indices[3*triangle:][:3]
		if a, b, c := m.RestPositions[v[0]], m.RestPositions[v[1]], m.RestPositions[v[2]]; !m.Face {
			area += float64(b.Sub(a).Cross(c.Sub(a)).Len()) / 2
		}
		var corners [3]int32
		for i, vertex := range v {
			key := keyOf(m, vertex)
			if corners[i] = numbers[key]; corners[i] == 0 {
				corners[i] = int32(len(numbers) + 1)
				numbers[key] = corners[i]
			}
		}
		if corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0] {
			return
		}
		for i, a := range corners {
			b, from, to := corners[(i+1)%3], v[i], v[(i+1)%3]
			edges = append(edges, [2]int32{min(a, b), max(a, b)})
			sides = append(sides, side{m, m.Triangles[triangle], from, to, [2]vec.Vec3{s.posed[from], s.posed[to]}})
			uses[edges[len(edges)-1]]++
		}
	})
	for i, edge := range edges {
		if uses[edge] == 1 {
			open = append(open, sides[i])
		}
	}
	return open, area
}

func (s *cutScene) newSurface() *surface {
	type fastening struct {
		position  vec.Vec3
		influence mesh.Influence
	}
	open, area := openEdges(s, func(m *draw.Mesh, vertex uint32) fastening {
		return fastening{m.Positions[vertex], m.Influences[vertex]}
	})
	whole := &surface{s, area, 2, map[int32][][2]vec.Vec3{}}
	for _, e := range open {
		whole.open[e.source] = append(whole.open[e.source], e.rest())
	}
	return whole
}

// place is a point in the world, to the bit, on the body or one piece.
type place struct {
	piece int
	at    vec.Vec3
}

// faults lists what the cuts so far have lost, doubled, left open or stretched.
func (s *surface) faults() (faults []string) {
	open, area := openEdges(s.cutScene, func(m *draw.Mesh, vertex uint32) place { return place{ownerOf(m), s.posed[vertex]} })
	if math.Abs(area/s.area-1) > 1e-5 {
		faults = append(faults, fmt.Sprintf("the area went from %g to %g", s.area, area))
	}
	// A face spans the holes that the model had, and has nothing to be fastened to there.
	open = slices.DeleteFunc(open, func(e side) bool { return e.mesh.Face && len(s.open) > 0 || s.wasOpen(&e) })
	for len(open) > 0 {
		var line []side
		if line, open = s.takeLine(open); !s.isSheet(line) {
			faults = append(faults, fmt.Sprintf("%d edges of part %d are open on piece %d, from %v",
				len(line), line[0].mesh.Part, ownerOf(line[0].mesh), line[0].rest()[0]))
		}
	}
	if face, rim := s.stretch(); face > s.mostStretch*rim {
		faults = append(faults, fmt.Sprintf("an edge of a face is stretched %.1f times, and none of the skin round it more than %.1f", face, rim))
	}
	return faults
}

func (s *surface) wasOpen(e *side) bool {
	low, high := s.actor.Mesh().Bounds()
	slack, ends := 1e-5*high.Sub(low).Len(), e.rest()
	return slices.ContainsFunc(s.open[e.source], func(old [2]vec.Vec3) bool {
		along := old[1].Sub(old[0]).UnitOr(vec.Vec3{})
		return max(ends[0].Sub(old[0]).Cross(along).Len(), ends[1].Sub(old[0]).Cross(along).Len()) < slack
	})
}

// cutAlong returns the cut that passes nearest an edge.
func (s *surface) cutAlong(e *side) *sever.Cut {
	middle := e.rest()[0].Lerp(e.rest()[1], 0.5)
	away := func(c *sever.Cut) float64 { return math.Abs(float64(c.Height(middle))) }
	return slices.MinFunc(s.cuts(), func(a, b *sever.Cut) int { return cmp.Compare(away(a), away(b)) })
}

// takeLine splits off the edges of one cut that the first is joined to.
func (s *surface) takeLine(edges []side) (line, others []side) {
	line, others = []side{edges[0]}, edges[1:]
	for i := 0; i < len(line); i++ {
		others = slices.DeleteFunc(others, func(e side) bool {
			meets := slices.Contains(e.world[:], line[i].world[0]) || slices.Contains(e.world[:], line[i].world[1])
			meets = meets && ownerOf(e.mesh) == ownerOf(line[i].mesh) && s.cutAlong(&e) == s.cutAlong(&line[i])
			if meets {
				line = append(line, e)
			}
			return meets
		})
	}
	return line, others
}

// isSheet reports whether a line crosses a surface without an inside: its ends are
// farther apart than a share of its length, which the manual gives for each kind.
func (s *surface) isSheet(line []side) bool {
	var length float32
	uses, atRest := map[vec.Vec3]int{}, map[vec.Vec3]vec.Vec3{}
	for _, e := range line {
		rest := e.rest()
		length += rest[1].Sub(rest[0]).Len()
		for i, end := range e.world {
			uses[end], atRest[end] = uses[end]+1, rest[i]
		}
	}
	var gap float32
	for a := range uses {
		for b := range uses {
			if uses[a] == 1 && uses[b] == 1 {
				gap = max(gap, atRest[a].Sub(atRest[b]).Len())
			}
		}
	}
	widest := cmp.Or(map[mesh.Kind]float32{mesh.Flesh: 0.8, mesh.Cloth: 0.4, mesh.Armor: 0.4}[s.actor.PartKind(line[0].mesh.Part)], 0.01)
	return len(s.open) > 0 && gap > widest*length
}

// stretch returns the most that the pose lengthens an edge of a stump's face, and one of the skin that cuts run through.
func (s *surface) stretch() (face, rim float32) {
	low, high := s.actor.Mesh().Bounds()
	shortest, rim := high.Sub(low).Len()/1000, 1
	s.visit(func(m *draw.Mesh, triangle int) {
		if m.Kind != draw.Crater || m.OnPiece {
			return
		}
		v := m.Indices[3*triangle:][:3]
		for i, from := range v {
			to := v[(i+1)%3]
			atRest := m.RestPositions[from].Add(m.Sinks[from]).Sub(m.RestPositions[to].Add(m.Sinks[to])).Len()
			if ratio := s.posed[from].Sub(s.posed[to]).Len() / max(atRest, shortest); m.Face {
				face = max(face, ratio)
			} else {
				rim = max(rim, ratio)
			}
		}
	})
	return face, rim
}

// ownerOf returns 0 for a mesh of the body, and 1 for one of the first piece.
func ownerOf(m *draw.Mesh) int {
	if m.OnPiece {
		return m.Piece + 1
	}
	return 0
}

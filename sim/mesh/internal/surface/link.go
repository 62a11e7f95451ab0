package surface

import (
	"cmp"
	"slices"

	"github.com/flaybench/flaybench/sim/mesh/internal/lists"
	"github.com/flaybench/flaybench/sim/vec"
)

// mostCandidates bounds the search for a partner where very many triangles share an edge.
const mostCandidates = 8

func (s *Surface) weld() {
	first := make(map[vec.Vec3]uint32, len(s.Areas)/2)
	s.Welded = make([]uint32, len(s.Positions))
	for vertex, position := range s.Positions {
		welded, seen := first[position]
		if !seen {
			welded = uint32(vertex)
			first[position] = welded
		}
		s.Welded[vertex] = welded
	}
}

// sharedEdge is an edge filed under its lower welded vertex.
type sharedEdge struct {
	upperVertex uint32
	edge        int32
}

// pairEdges joins the edges that share both ends, and lists those that are left open.
func (s *Surface) pairEdges() (pairs [][2]int32, open []int32) {
	pairs = make([][2]int32, 0, len(s.Indices)/2)
	byVertex := lists.Group(len(s.Positions), s.sharedEdges)
	for vertex := range s.Positions {
		edges := byVertex.Of(vertex)
		slices.SortFunc(edges, func(a, b sharedEdge) int {
			return cmp.Or(cmp.Compare(a.upperVertex, b.upperVertex), cmp.Compare(a.edge, b.edge))
		})
		for len(edges) > 0 {
			candidates := 1
			for candidates < min(len(edges), mostCandidates) && edges[candidates].upperVertex == edges[0].upperVertex {
				candidates++
			}
			if candidates == 1 {
				open, edges = append(open, edges[0].edge), edges[1:]
				continue
			}
			s.smoothestFirst(edges[:candidates])
			pairs, edges = append(pairs, [2]int32{edges[0].edge, edges[1].edge}), edges[2:]
		}
	}
	return pairs, open
}

func (s *Surface) setLinks(pairs [][2]int32) {
	s.Links = lists.Group(len(s.Indices), func(yield func(int, int32) bool) {
		for _, pair := range pairs {
			if !yield(int(pair[0]), pair[1]) || !yield(int(pair[1]), pair[0]) {
				return
			}
		}
	})
}

// sharedEdges leaves out triangles with two corners in one place. Their
// neighbours meet without them.
func (s *Surface) sharedEdges(yield func(int, sharedEdge) bool) {
	for edge := range s.Indices {
		from, to := s.Welded[s.Indices[edge]], s.Welded[s.Indices[next(edge)]]
		third := s.Welded[s.Indices[next(next(edge))]]
		if from != to && from != third && to != third && !yield(int(min(from, to)), sharedEdge{max(from, to), int32(edge)}) {
			return
		}
	}
}

// smoothestFirst moves to the front the two triangles that best continue each
// other, which keeps the two sides of a sheet apart.
func (s *Surface) smoothestFirst(candidates []sharedEdge) {
	if len(candidates) == 2 {
		return
	}
	first, second, best := 0, 1, float32(-5)
	for i, a := range candidates {
		for j, b := range candidates[:i] {
			smoothness := s.Normals[a.edge/3].Dot(s.Normals[b.edge/3])
			if !s.Opposed(int(a.edge), int(b.edge)) {
				smoothness = -smoothness - 3
			}
			if s.labels != nil && s.labels[a.edge/3].Layer == s.labels[b.edge/3].Layer {
				smoothness += 2 // a shirt may share vertices with the body under it
			}
			if smoothness > best {
				first, second, best = j, i, smoothness
			}
		}
	}
	candidates[0], candidates[first] = candidates[first], candidates[0]
	candidates[1], candidates[second] = candidates[second], candidates[1]
}

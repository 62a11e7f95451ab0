package surface

import (
	"github.com/flaybench/flaybench/sim/internal/disjoint"
	"github.com/flaybench/flaybench/sim/mesh/internal/lists"
	"github.com/flaybench/flaybench/sim/vec"
)

// widestGap is how far apart two surfaces may be and still be joined: a
// millimetre, and a little for rounding.
const widestGap = 1.05e-3

// Label says what a triangle belongs to.
type Label struct {
	Part int32
	// Layer tells flesh from cloth, say. Layers are joined only where one goes
	// on from the edge of another, never where one lies over or dips into another.
	Layer uint8
}

// NewOfParts is [New] for atlas version 2, in which the surface also goes on
// over small gaps, and from one shell to another that it runs into.
func NewOfParts(positions []vec.Vec3, indices []uint32, labels []Label) *Surface {
	s := measure(positions, indices)
	s.labels = labels
	pairs, open := s.pairEdges()
	pairs = s.bridge(pairs, open)
	pairs = s.withoutLinings(pairs)
	s.setLinks(pairs)

	s.Shells = shellsOf(len(s.Areas), pairs)
	s.setLinks(append(pairs, s.bridgeGaps()...))
	s.findSeams()
	s.findMounts()
	return s
}

// withoutLinings drops the joins at which one layer folds back over another, as
// a sleeve does that ends where its arm ends.
func (s *Surface) withoutLinings(pairs [][2]int32) [][2]int32 {
	const foldedBack = 0.9
	kept := pairs[:0]
	for _, pair := range pairs {
		sameLayer := s.labels[pair[0]/3].Layer == s.labels[pair[1]/3].Layer
		if sameLayer || s.Inward(int(pair[0])).Dot(s.Inward(int(pair[1]))) < foldedBack {
			kept = append(kept, pair)
		}
	}
	return kept
}

// Inward returns the unit direction from an edge into its triangle.
func (s *Surface) Inward(edge int) vec.Vec3 { return s.Normals[edge/3].Cross(s.Heading(edge)) }

// Apart returns the surface with no links between shells or parts, so that no chart
// spans two. A surface without parts stays as it is.
func (s *Surface) Apart() *Surface {
	if s.labels == nil {
		return s
	}
	apart := *s
	apart.Links = lists.Group(len(s.Indices), func(yield func(int, int32) bool) {
		for edge := range s.Indices {
			for _, link := range s.Links.Of(edge) {
				together := s.labels[edge/3] == s.labels[link/3] && s.Shells[edge/3] == s.Shells[link/3]
				if together && !yield(edge, link) {
					return
				}
			}
		}
	})
	return &apart
}

// shellsOf gives each triangle the least one that it reaches over pairs of edges.
func shellsOf(triangles int, pairs [][2]int32) []int32 {
	var shells disjoint.Sets
	shells.Reset(triangles)
	for _, pair := range pairs {
		shells.Join(pair[0]/3, pair[1]/3)
	}
	for i := range shells {
		shells[i] = shells.Root(int32(i))
	}
	return shells
}

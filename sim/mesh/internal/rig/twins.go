package rig

import (
	"cmp"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh/internal/tree"
	"github.com/flaybench/flaybench/sim/vec"
)

// Shares of the whole skin.
const (
	smallestLimb = 0.008
	largestLimb  = 0.45
)

// twins are two branches that mirror each other.
type twins struct {
	roots [2]int
	// likeness is 1 for a perfect match.
	likeness float32
	// apart runs from the first to the second.
	apart  vec.Vec3
	center vec.Vec3
	box    tree.Box
}

func (t twins) height() float32 { return t.box.High.Y - t.box.Low.Y }

// findTwins returns the outermost pairs that lie across one plane of symmetry.
// Bare asks for chains without skin, and otherwise they must have some.
func (s *skeleton) findTwins(bare bool) []twins {
	const mostSiblings, mostPairs = 32, 256
	var pairs []twins
	for _, children := range s.children {
		var siblings []int
		for _, joint := range children {
			if len(siblings) < mostSiblings && s.couldBeLimb(joint, bare) {
				siblings = append(siblings, joint)
			}
		}
		for i, a := range siblings {
			for _, b := range siblings[i+1:] {
				if pair, ok := s.match(a, b); ok && len(pairs) < mostPairs {
					pairs = append(pairs, pair)
				}
			}
		}
	}
	// Of four like legs, those side by side are nearer than those in line.
	grade := func(pair twins) float32 { return exact.Round(float32(20 * pair.likeness)) }
	slices.SortStableFunc(pairs, func(a, b twins) int {
		return cmp.Or(cmp.Compare(grade(b), grade(a)), cmp.Compare(a.apart.Len(), b.apart.Len()))
	})
	pairs = slices.DeleteFunc(slices.Clone(pairs), func(inner twins) bool {
		return slices.ContainsFunc(pairs, func(outer twins) bool { return s.encloses(outer, inner) })
	})
	var kept []twins
	for _, pair := range pairs {
		taken := slices.ContainsFunc(kept, func(other twins) bool {
			return slices.Contains(other.roots[:], pair.roots[0]) || slices.Contains(other.roots[:], pair.roots[1])
		})
		if !taken && (len(kept) == 0 || exact.Abs(cosine(pair.apart, kept[0].apart)) > 0.6) {
			kept = append(kept, pair)
		}
	}
	return kept
}

// encloses tells fingers from limbs. A spine that happens to match a tail
// encloses nothing, since the limbs on it match better and lie across it.
func (s *skeleton) encloses(outer, inner twins) bool {
	holds := func(root int) bool { return s.within(inner.roots[0], root) && s.within(inner.roots[1], root) }
	large := s.share(inner.roots[0]) > 4*smallestLimb && inner.likeness > outer.likeness
	return (holds(outer.roots[0]) || holds(outer.roots[1])) && !large
}

func (s *skeleton) couldBeLimb(joint int, bare bool) bool {
	if bare {
		return s.branches[joint].Area == 0 && len(s.chain(joint)) >= 3
	}
	return s.share(joint) > smallestLimb && s.share(joint) < largestLimb
}

// match compares two siblings. Bone lengths see through a pose and a held
// weapon, and areas serve for limbs of one bone.
func (s *skeleton) match(a, b int) (twins, bool) {
	const bonesCompared = 3
	first, second := s.chain(a), s.chain(b)
	pair := twins{
		roots: [2]int{a, b}, likeness: likeness(s.branches[a].Area, s.branches[b].Area),
		apart: s.center(b).Sub(s.center(a)), center: s.center(a).Lerp(s.center(b), 0.5), box: s.extent(first),
	}
	pair.box.Include(s.extent(second))
	if bones := min(len(first), len(second), bonesCompared+1) - 1; bones >= 2 {
		lengths := float32(1)
		for i := range bones {
			lengths = min(lengths, likeness(s.distance(first[i], first[i+1]), s.distance(second[i], second[i+1])))
		}
		pair.likeness = exact.Mix(pair.likeness, lengths, 0.8)
	} else if max(len(first), len(second)) > min(len(first), len(second))+1 {
		return pair, false
	}
	// A stance moves the skin of limbs farther than their first joints.
	for i := range min(len(first), len(second), 2) {
		if apart := s.origin(second[i]).Sub(s.origin(first[i])); apart.Len() > pair.apart.Len()/8 {
			pair.apart = apart
			break
		}
	}
	sideBySide := exact.Abs(pair.apart.Y) < pair.apart.Len()/2
	return pair, pair.likeness > 0.8 && sideBySide
}

// extent returns the box round a chain's skin or, without any, its joints.
func (s *skeleton) extent(chain []int) tree.Box {
	if branch := s.branches[chain[0]]; branch.Area > 0 {
		return branch.Box
	}
	box := tree.Empty()
	for _, joint := range chain {
		box.Include(tree.Around(s.origin(joint)))
	}
	return box
}

// skipGirdles moves down a pair of chains to where the limbs leave the trunk.
func (s *skeleton) skipGirdles(pair twins) [2]int {
	first, second := s.chain(pair.roots[0]), s.chain(pair.roots[1])
	for len(first) > 1 && len(second) > 1 {
		// A girdle starts near the spine, and is short.
		inward := s.distance(first[0], second[0]) / s.distance(first[1], second[1])
		isGirdle := inward < 0.1 && s.bones[first[0]].Skin.Area == 0
		if len(first) > 3 {
			length := s.distance(first[0], first[1]) / s.distance(first[1], first[2])
			isGirdle = inward < 0.3 || inward < 0.5 && length < 0.8 || length < 0.25
		}
		if !isGirdle {
			break
		}
		first, second = first[1:], second[1:]
	}
	return [2]int{first[0], second[0]}
}

// completeLimb finds the joints below a limb's first that are not yet known.
func (s *skeleton) completeLimb(limb Limb) Limb {
	if limb.Upper == None || limb.Lower == limb.Upper {
		return Limb{limb.Upper, None, limb.End}
	}
	chain := s.withoutHalves(s.chain(limb.Upper))
	if limb.Lower == None && len(chain) > 1 && chain[1] != limb.End && s.branches[chain[1]].Area > 0 {
		limb.Lower = chain[1]
	}
	if limb.End != None || limb.Lower == None {
		return limb
	}
	if !slices.Contains(chain, limb.Lower) {
		chain = s.chain(limb.Lower)
	}
	if i := slices.Index(chain, limb.Lower); i+1 < len(chain) {
		limb.End = chain[i+1]
	}
	return limb
}

// withoutHalves drops the joints that only cut a limb's two bones in half, so
// that they twist smoothly.
func (s *skeleton) withoutHalves(chain []int) []int {
	halves := func(i int) bool {
		before, after := s.origin(chain[i]).Sub(s.origin(chain[i-1])), s.origin(chain[i+1]).Sub(s.origin(chain[i]))
		return cosine(before, after) > 0.99 && likeness(before.Len(), after.Len()) > 0.75
	}
	if len(chain) >= 5 && halves(1) && halves(3) {
		return append([]int{chain[0], chain[2]}, chain[4:]...)
	}
	return chain
}

func cosine(a, b vec.Vec3) float32 { return a.UnitOr(vec.Vec3{}).Dot(b.UnitOr(vec.Vec3{})) }

package viscera

import (
	"cmp"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/fnv"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	maxSegments     = 31
	maxNodes        = maxSegments + 1
	maxLinks        = 64
	maxActingLinks  = 32
	shortestSegment = 0.0001
	noJoint         = -1
)

var down = vec.Vec3{Y: -1}

// Strand is one length of gut. Segment i joins nodes i and i+1.
type Strand struct {
	segments   int
	restLength float32
	radius     float32
	seed       uint32

	// Every position in a strand counts from its origin.
	origin     vec.Vec3
	worldNodes [maxNodes]vec.Vec3 // kept only if the origin is not the world's

	nodes   [maxNodes]vec.Vec3
	earlier [maxNodes]vec.Vec3 // one substep ago: the difference is the velocity

	torn      uint32 // one bit per segment
	announced uint32 // the torn segments that Tears has listed

	links    []link
	unsorted bool
	age      int // ticks for which the links have been weakening

	joint int // that the links and the mouth follow
	mouth mouth

	footing footing
	groundY [maxNodes]float32 // under each node, unless the strand is on the floor

	// These matter only while the strand is in a lane.
	packed      [maxActingLinks]packedLink
	packedCount int

	// These are cleared before a tick ends.
	touching uint32 // the nodes that something has pushed in this substep
	stirred  bool   // a node has gone faster than the rest speed
}

// link ties a node to a point outside the strand.
type link struct {
	anchor
	node      int
	slack     float32 // distance up to which it does not pull
	torn      bool
	announced bool
}

// Link describes one tie of the mesentery.
type Link struct {
	Node   int
	Point  vec.Vec3 // where the other end is fixed
	Strain float32  // stretch in segment lengths, like Settings.TearStrain; 0 once torn
	Torn   bool
}

// lay makes the strand new, straight and untied.
func (s *Strand) lay(start, direction vec.Vec3, segments int, restLength, radius float32) {
	*s = Strand{
		segments:   min(max(segments, 1), maxSegments),
		restLength: exact.AtLeast(signed(restLength), shortestSegment),
		radius:     positive(radius),
		links:      s.links[:0],
		joint:      noJoint,
	}
	start, direction = place(start), direction.UnitOr(down)
	for i := range s.segments + 1 {
		s.nodes[i] = start.Add(direction.Scale(float32(s.restLength * float32(i))))
	}
	s.earlier = s.nodes
}

// Nodes returns the positions of the nodes, which the caller must not change.
// Those of a poured strand that are still to come out are at the wound.
func (s *Strand) Nodes() []vec.Vec3 {
	if s.shifted() {
		return s.worldNodes[:s.segments+1]
	}
	return s.localNodes()
}

// Radius returns the radius in metres.
func (s *Strand) Radius() float32 { return s.radius }

// SegmentTorn reports whether the segment after the given node is torn.
func (s *Strand) SegmentTorn(segment int) bool { return s.hasSegment(segment) && has(s.torn, segment) }

// LinkCount returns the number of links, torn ones included.
func (s *Strand) LinkCount() int { return len(s.links) }

// Link returns link i, which must be less than LinkCount.
// Each step puts the links in the order of their nodes.
func (s *Strand) Link(i int) Link {
	l := &s.links[i]
	return Link{Node: l.node, Point: s.toWorld(l.point), Strain: s.strain(l), Torn: l.torn}
}

// Digest returns FNV-1a over the bits of the nodes' positions.
func (s *Strand) Digest() uint64 {
	hash := fnv.Empty
	for _, node := range s.Nodes() {
		hash = hash.Vec3(node)
	}
	return uint64(hash)
}

func (s *Strand) hasNode(node int) bool       { return node >= 0 && node <= s.segments }
func (s *Strand) hasSegment(segment int) bool { return segment >= 0 && segment < s.segments }

// holds reports whether a link is whole and has a node to pull on.
func (s *Strand) holds(l *link) bool {
	return !l.torn && l.node >= s.mouth.inside && l.node <= s.segments
}

func (s *Strand) strain(l *link) float32 {
	if !s.holds(l) {
		return 0
	}
	return exact.AtLeast(s.nodes[l.node].Sub(l.point).Len()-l.slack, 0) / s.restLength
}

// actingLinks returns the links that the solver looks at.
func (s *Strand) actingLinks() []link { return s.links[:min(len(s.links), maxActingLinks)] }

// whole returns a bit for each segment that is out of the wound and not torn.
func (s *Strand) whole() uint32 {
	return below(s.segments) &^ below(max(s.mouth.inside-1, 0)) &^ s.torn
}

func (s *Strand) sortLinks() {
	if s.unsorted {
		slices.SortStableFunc(s.links, func(a, b link) int { return cmp.Compare(a.node, b.node) })
		s.unsorted = false
	}
}

// weakenLinks ages a tied strand by one tick, and tears the links that have
// become too weak for their strain.
func (s *Strand) weakenLinks(r *rules) {
	if r.hangTicks == 0 || !s.tied() {
		return
	}
	s.age++
	for i := range s.links {
		l := &s.links[i]
		if s.holds(l) && s.strain(l) >= float32(r.linkTearStrain*(1-s.wear(l, r))) {
			l.torn = true
		}
	}
}

// wear is the share of its strength that a link has lost. It comes late in
// the link's life, and that life is shorter the farther it is from the root.
func (s *Strand) wear(l *link, r *rules) float32 {
	if r.hangTicks == 0 {
		return 0
	}
	// The first strand to go is a tenth early.
	life := float32(r.hangTicks * exact.Mix(0.9, 1, s.draw(pourDraws, 3)))
	life = float32(life * exact.Mix(1, 0.3, exact.Sqrt(float32(l.node)/maxNodes)))
	spent := exact.Saturate(float32(s.age) / life)
	spent = float32(spent * spent)
	return float32(spent * spent)
}

func has(set uint32, i int) bool { return set>>(i&31)&1 != 0 }

// below returns the set of all indices less than n.
func below(n int) uint32 { return uint32(uint64(1)<<n - 1) }

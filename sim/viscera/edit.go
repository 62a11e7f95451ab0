package viscera

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// AddStrand lays one straight, untied strand of 1 to 31 segments and returns
// its index, or -1 if the scene is full. Lengths are in metres.
func (s *Scene) AddStrand(origin, direction vec.Vec3, segments int, segmentLength, radius float32) int {
	start := place(origin)
	origin = s.originFor(start)
	strand := s.grow()
	if strand == nil {
		return -1
	}
	strand.lay(start.Sub(origin), direction, segments, segmentLength, radius)
	strand.origin = origin
	strand.findFooting(&s.ground)
	strand.seed = uint32(len(s.strands))
	strand.unbalance(&s.rules)
	strand.publish()
	return len(s.strands) - 1
}

// AddLink ties a node to a point in the world. A strand takes 64 links, of
// which the 32 on the lowest nodes act.
func (s *Scene) AddLink(strand, node int, point vec.Vec3) {
	if target := s.Strand(strand); target != nil && node >= 0 && len(target.links) < maxLinks {
		added := link{node: min(node, maxNodes), anchor: s.body.anchorAt(target, place(point))}
		target.links, target.unsorted = append(target.links, added), true
		s.wake()
	}
}

// MoveLink moves the fixed end of a link to a point in the world.
func (s *Scene) MoveLink(strand, link int, point vec.Vec3) {
	if l := s.link(strand, link); l != nil {
		l.anchor = s.body.anchorAt(&s.strands[strand], place(point))
		s.wake()
	}
}

// CutLink tears a link. Like every edit, it ignores an index out of range.
func (s *Scene) CutLink(strand, link int) {
	if l := s.link(strand, link); l != nil {
		l.torn = true
		s.wake()
	}
}

// CutSegment tears the segment after the node of the same number.
func (s *Scene) CutSegment(strand, segment int) {
	if target := s.Strand(strand); target != nil && target.hasSegment(segment) {
		target.torn |= 1 << segment
		s.wake()
	}
}

func (s *Scene) link(strand, index int) *link {
	if target := s.Strand(strand); target != nil && index >= 0 && index < len(target.links) {
		return &target.links[index]
	}
	return nil
}

// hand holds one node of a scene.
type hand struct {
	holding      bool
	strand, node int
	target       vec.Vec3
}

// Grab takes hold of a node, letting go of any other, and draws it to a point
// at up to 3 m/s. Call it again to pull elsewhere. What will not follow tears.
func (s *Scene) Grab(strand, node int, to vec.Vec3) {
	if target := s.Strand(strand); target != nil && target.hasNode(node) && to.Finite() {
		s.hand = hand{holding: true, strand: strand, node: node, target: place(to)}
		s.wake()
	}
}

// Release lets go of the grabbed node, which keeps its speed.
func (s *Scene) Release() {
	if s.hand.holding {
		s.hand = hand{}
		s.wake()
	}
}

// pull moves the held node one substep towards the target. The hand eases in
// and has a top speed, or a jump of the mouse would snap the strand.
func (h *hand) pull(s *Strand, r *rules) {
	const topSpeed, easePerSecond, mostOfSegment = 3, 30, 0.3
	if h.node < s.mouth.inside {
		return
	}
	from, target := s.earlier[h.node], h.target.Sub(s.origin)
	target.Y = max(target.Y, s.floorY(r)+s.radius)
	way := target.Sub(from)
	speed := min(float32(way.Len()*easePerSecond), topSpeed)
	reach := min(float32(speed*r.seconds), float32(s.restLength*mostOfSegment))
	node := from.Add(way.UnitOr(vec.Vec3{}).Scale(reach))
	node.Y = exact.AtLeast(node.Y, s.floorY(r)+s.radius)
	s.nodes[h.node] = node
}

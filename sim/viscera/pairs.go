package viscera

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// findPairs lists what may touch in this tick, judging by its first substep.
func (c *contacts) findPairs(s *Scene) {
	c.rods, c.pairs, c.colliders, c.grid.boxes = c.rods[:0], c.pairs[:0], c.colliders[:0], c.grid.boxes[:0]
	if !s.rules.collide && len(s.body.to) == 0 {
		return
	}
	for _, strand := range c.strands {
		c.addSegments(strand, &s.rules)
	}
	c.segments = len(c.rods)
	if c.segments == 0 {
		return
	}
	if s.rules.collide {
		c.grid.eachOverlap(c.pairSegments)
	}
	c.addColliders(&s.body)
	c.stale = c.stale[:0]
	for i := range int32(len(c.pairs)) {
		c.stale = append(c.stale, i)
	}
	c.measureStale()
}

func (c *contacts) addSegments(s *Strand, r *rules) {
	whole, rooted := s.whole(), s.rooted()
	for i := s.mouth.inside; i < s.segments; i++ {
		rod := rod{(*[2]vec.Vec3)(s.nodes[i:]), (*[2]vec.Vec3)(s.earlier[i:]), s.radius, 0, 0, s, i}
		if !has(whole, i) {
			continue
		}
		if rooted {
			// Strands are squeezed together in the wound that they share.
			rod.radius = min(s.radius, float32(s.fromMouth(i)/4))
		}
		ahead := float32(r.substeps)
		swept := boxAround(rod.earlier[0], rod.earlier[1]).union(boxAround(
			rod.earlier[0].Lerp(rod.now[0], ahead), rod.earlier[1].Lerp(rod.now[1], ahead)))
		c.rods = append(c.rods, rod)
		c.grid.boxes = append(c.grid.boxes, swept.grown(float32(s.radius*(1+skin))))
	}
}

// rooted reports whether the strand's first node is still in the wound.
func (s *Strand) rooted() bool {
	return s.mouth.inside > 0 || len(s.links) > 0 && s.links[0].node == 0 && !s.links[0].torn
}

// fromMouth returns the length of strand between the wound and a free node.
func (s *Strand) fromMouth(node int) float32 {
	return float32(s.restLength * float32(node-max(s.mouth.inside-1, 0)))
}

func (c *contacts) pairSegments(first, second int32) {
	a, b := &c.rods[first], &c.rods[second]
	if s := a.strand; s == b.strand {
		// Neighbours along a strand overlap even where it is straight.
		between := float32(s.restLength * float32(b.index-a.index-1))
		if between < float32(2.5*s.radius) && s.torn&below(b.index)>>a.index == 0 {
			return
		}
	}
	if clearance := a.radius + b.radius; clearance > 0 {
		c.addPair(first, second, clearance)
	}
}

func (c *contacts) addPair(a, b int32, clearance float32) {
	c.pairs = append(c.pairs, pair{})
	added := &c.pairs[len(c.pairs)-1] // filled in place, as copying a fresh value stalls the processor
	added.a, added.b, added.clearance = a, b, clearance
}

func (c *contacts) addColliders(b *body) {
	if len(b.to) == 0 {
		return
	}
	for _, from := range b.from {
		from = c.local(from)
		ends := [2]vec.Vec3{from.A, from.B}
		c.colliders = append(c.colliders, colliderEnds{ends, ends})
	}
	all := c.grid.boxes[0]
	for _, segment := range c.grid.boxes {
		all = all.union(segment)
	}
	for i, to := range b.to {
		swept := sweptBox(c.local(b.from[i]), c.local(to))
		if to.Radius == 0 || !swept.overlaps(all) {
			continue
		}
		ends := &c.colliders[i]
		c.rods = append(c.rods, rod{now: &ends.now, earlier: &ends.earlier, radius: to.Radius})
		for k, segment := range c.grid.boxes {
			if swept.overlaps(segment) {
				c.addPair(int32(k), int32(len(c.rods)-1), c.rods[k].clearance(&c.rods[len(c.rods)-1]))
			}
		}
	}
}

// clearance returns how far a segment must stay from a collider's axis. A
// wound is often inside the capsule that stands for the body, so a strand
// that is rooted there is given room to climb out.
func (segment *rod) clearance(collider *rod) float32 {
	s := segment.strand
	full := s.radius + collider.radius
	if !s.rooted() {
		return full
	}
	root := s.mouth.point
	if s.mouth.inside == 0 {
		root = s.links[0].point
	}
	_, along := nearestPoints(&[2]vec.Vec3{root, root}, collider.earlier)
	depth := root.Sub(collider.earlier[0].Lerp(collider.earlier[1], along)).Len()
	return exact.Clamp(depth+float32(s.fromMouth(segment.index)/2), 0, full)
}

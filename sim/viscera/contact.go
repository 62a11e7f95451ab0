package viscera

import (
	"slices"

	"github.com/flaybench/flaybench/sim/vec"
)

const (
	contactPasses = 3
	// partingSpeed, in m/s, is how fast things that overlap are eased apart.
	partingSpeed = 0.4
	// skin, in radii, is the gap below which two things may touch in a substep
	// just because a third pushes them.
	skin = 0.2
)

// contacts is the scratch space of collision, for the strands that share an origin.
type contacts struct {
	origin    vec.Vec3
	strands   []*Strand
	rods      []rod // the segments, and then the colliders
	segments  int
	colliders []colliderEnds
	grid      grid
	pairs     []pair    // that may touch in this tick
	close     []contact // the pairs that may touch in this substep
	// narrowed and stale number the pairs that may have used up their gap, and those to measure again.
	narrowed, stale []int32
}

// rod is a capsule that collides: a segment or a collider.
type rod struct {
	now, earlier *[2]vec.Vec3 // at the end and the start of the substep
	radius       float32
	// The farthest that any point of it can have moved in this tick, up to the
	// start and the end of the substep.
	hadMoved, moved float32

	strand *Strand // nil for a collider
	index  int
}

type colliderEnds struct{ now, earlier [2]vec.Vec3 }

// pair is a segment and a rod that may touch.
//
// Their nearest points, and the normal between those, are taken from before a
// substep's move. So however fast a segment comes, it is stopped on the side
// that it came from.
type pair struct {
	a, b      int32
	clearance float32 // how far apart the axes must stay

	alongA, alongB float32
	normal         vec.Vec3 // from b to a
	gap            float32  // when the above were measured
	measuredAt     float32  // the sum of the rods' moves then
}

func (s *Scene) hasContacts() bool {
	return s.rules.collide || s.rules.floorFriction > 0 || len(s.body.to) > 0 || s.teleported || s.ground.given()
}

// collide pushes strands out of each other, the colliders and the ground.
func (s *Scene) collide(substep int) {
	if substep == 0 {
		s.groupByOrigin()
	}
	for i := range s.contacts {
		s.contacts[i].collide(s, substep)
	}
}

func (s *Scene) groupByOrigin() {
	s.contacts = s.contacts[:0]
	for i := range s.strands {
		strand := &s.strands[i]
		group := 0
		for group < len(s.contacts) && s.contacts[group].origin != strand.origin {
			group++
		}
		if group == len(s.contacts) {
			s.contacts = slices.Grow(s.contacts, 1)[:group+1] // with the memory of an earlier tick
			s.contacts[group].origin = strand.origin
			s.contacts[group].strands = s.contacts[group].strands[:0]
		}
		s.contacts[group].strands = append(s.contacts[group].strands, strand)
	}
}

func (c *contacts) collide(s *Scene, substep int) {
	r := &s.rules
	if substep == 0 {
		c.findPairs(s)
	}
	c.moveColliders(&s.body, float32(substep+1)/float32(r.substeps))
	c.chooseClose(r)
	for range contactPasses {
		c.pressOnGround(s)
		for i := range c.close {
			c.close[i].solve(r.friction)
		}
		if len(c.close) == 0 {
			return
		}
	}
	c.pressOnGround(s)
}

func (c *contacts) pressOnGround(s *Scene) {
	for _, strand := range c.strands {
		strand.pressOnGround(&s.ground, &s.rules)
	}
}

// local counts a collider from the strands' origin.
func (c *contacts) local(collider vec.Capsule) vec.Capsule {
	return vec.Capsule{A: collider.A.Sub(c.origin), B: collider.B.Sub(c.origin), Radius: collider.Radius}
}

func (c *contacts) moveColliders(b *body, way float32) {
	for i := range c.colliders {
		ends, from, to := &c.colliders[i], c.local(b.from[i]), c.local(b.to[i])
		ends.earlier, ends.now = ends.now, [2]vec.Vec3{from.A.Lerp(to.A, way), from.B.Lerp(to.B, way)}
	}
}

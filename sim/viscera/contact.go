package viscera

import (
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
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
	pairs     []pair  // that may touch in this tick
	close     []int32 // the pairs that may touch in this substep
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

	least          float32 // the distance to be reached in this substep
	shareA, shareB [2]float32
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
		for _, i := range c.close {
			p := &c.pairs[i]
			p.solve(&c.rods[p.a], &c.rods[p.b], r.friction)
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

// chooseClose lists the pairs that have moved enough to use up their gap.
func (c *contacts) chooseClose(r *rules) {
	c.close = c.close[:0]
	if len(c.pairs) == 0 {
		return
	}
	for i := range c.rods {
		rod := &c.rods[i]
		first, second := rod.now[0].Sub(rod.earlier[0]), rod.now[1].Sub(rod.earlier[1])
		rod.hadMoved = rod.moved
		rod.moved += exact.Sqrt(max(first.Dot(first), second.Dot(second)))
	}
	parting := float32(partingSpeed * r.seconds)
	for i := range c.pairs {
		p := &c.pairs[i]
		a, b := &c.rods[p.a], &c.rods[p.b]
		margin := float32(a.radius * skin)
		if p.gap-(a.moved+b.moved-p.measuredAt) > margin {
			continue
		}
		if a.hadMoved+b.hadMoved-p.measuredAt > margin {
			p.measure(a, b)
		}
		if p.prepare(a, b, margin, parting) {
			c.close = append(c.close, int32(i))
		}
	}
}

// between returns the vector from b's nearest point to a's.
func (p *pair) between(a, b *[2]vec.Vec3) vec.Vec3 {
	return a[0].Lerp(a[1], p.alongA).Sub(b[0].Lerp(b[1], p.alongB))
}

func (p *pair) measure(a, b *rod) {
	p.alongA, p.alongB = nearestPoints(a.earlier, b.earlier)
	between := p.between(a.earlier, b.earlier)
	distance := between.Len()
	p.gap, p.measuredAt, p.normal = distance-p.clearance, a.hadMoved+b.hadMoved, up
	if distance > noDirection {
		p.normal = between.Scale(1 / distance)
	}
}

// nearestPoints returns how far along each of two segments it comes nearest
// to the other.
func nearestPoints(a, b *[2]vec.Vec3) (alongA, alongB float32) {
	u, v, w := a[1].Sub(a[0]), b[1].Sub(b[0]), a[0].Sub(b[0])
	uu, uv, vv, uw, vw := u.Dot(u), u.Dot(v), v.Dot(v), u.Dot(w), v.Dot(w)
	// Saturate turns the NaN of parallel or empty segments into 0, which serves.
	alongA = exact.Saturate((float32(uv*vw) - float32(vv*uw)) / (float32(uu*vv) - float32(uv*uv)))
	alongB = exact.Saturate((float32(uv*alongA) + vw) / vv)
	return exact.Saturate((float32(uv*alongB) - uw) / uu), alongB
}

// prepare reports whether the pair needs solving in this substep.
func (p *pair) prepare(a, b *rod, margin, parting float32) bool {
	if p.between(a.now, b.now).Dot(p.normal)-p.clearance > margin {
		return false
	}
	p.least = min(p.clearance, p.between(a.earlier, b.earlier).Dot(p.normal)+parting)
	p.shareA, p.shareB = [2]float32{1 - p.alongA, p.alongA}, [2]float32{}
	if b.strand != nil {
		p.shareB = [2]float32{1 - p.alongB, p.alongB}
	}
	var sum float32
	for i := range 2 {
		sum += float32(p.shareA[i]*p.shareA[i]) + float32(p.shareB[i]*p.shareB[i])
	}
	inverse := 1 / sum
	for i := range 2 {
		p.shareA[i], p.shareB[i] = p.shareA[i]*inverse, p.shareB[i]*inverse
	}
	return true
}

func (p *pair) solve(a, b *rod, friction float32) {
	between := p.between(a.now, b.now)
	depth := p.least - between.Dot(p.normal)
	if depth <= 0 {
		return
	}
	slip := between.Sub(p.between(a.earlier, b.earlier))
	slip = slip.Sub(p.normal.Scale(slip.Dot(p.normal)))
	move := p.normal.Scale(depth).Sub(slip.Scale(grip(slip.Dot(slip), float32(depth*friction))))
	a.now[0], a.now[1] = a.now[0].Add(move.Scale(p.shareA[0])), a.now[1].Add(move.Scale(p.shareA[1]))
	a.strand.touching |= 3 << a.index
	if b.strand != nil {
		b.now[0], b.now[1] = b.now[0].Sub(move.Scale(p.shareB[0])), b.now[1].Sub(move.Scale(p.shareB[1]))
		b.strand.touching |= 3 << b.index
	}
}

// grip returns the share of a slip that friction takes back, given the most
// that it can.
func grip(slipSquared, most float32) float32 {
	if slipSquared <= float32(most*most) {
		return 1
	}
	return most / exact.Sqrt(slipSquared)
}

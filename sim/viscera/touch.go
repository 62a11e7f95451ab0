package viscera

import (
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// In a pile, no processor can foretell which pairs touch. So lists are sifted
// without branches, and each kind of work then has a loop of its own.

// contact is a pair that is solved in one substep.
type contact struct {
	a, b           *rod
	alongA, alongB float32
	normal         vec.Vec3
	// before is the vector from b's nearest point to a's at the start of the substep.
	before vec.Vec3
	// least is the distance to be reached.
	least          float32
	shareA, shareB [2]float32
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
	c.siftByMoves()
	c.measureStale()
	c.siftByDistance()
	c.close = slices.Grow(c.close, len(c.narrowed))[:len(c.narrowed)]
	parting := float32(partingSpeed * r.seconds)
	for slot, i := range c.narrowed {
		p := &c.pairs[i]
		c.close[slot].prepare(p, &c.rods[p.a], &c.rods[p.b], parting)
	}
}

func (c *contacts) siftByMoves() {
	pairs, rods := c.pairs, c.rods
	narrowed, stale := slices.Grow(c.narrowed[:0], len(pairs))[:len(pairs)], slices.Grow(c.stale[:0], len(pairs))[:len(pairs)]
	narrowedCount, staleCount := 0, 0
	for i := range pairs {
		p := &pairs[i]
		a, b := &rods[p.a], &rods[p.b]
		margin := float32(a.radius * skin)
		near := 1 - oneIf(p.gap-(a.moved+b.moved-p.measuredAt) > margin)
		narrowed[narrowedCount], stale[staleCount] = int32(i), int32(i)
		narrowedCount += near
		staleCount += near & oneIf(a.hadMoved+b.hadMoved-p.measuredAt > margin)
	}
	c.narrowed, c.stale = narrowed[:narrowedCount], stale[:staleCount]
}

func (c *contacts) siftByDistance() {
	narrowed, kept := c.narrowed, 0
	for _, i := range narrowed {
		p := &c.pairs[i]
		a, b := &c.rods[p.a], &c.rods[p.b]
		between := a.now[0].Lerp(a.now[1], p.alongA).Sub(b.now[0].Lerp(b.now[1], p.alongB))
		narrowed[kept] = i
		kept += 1 - oneIf(between.Dot(p.normal)-p.clearance > float32(a.radius*skin))
	}
	c.narrowed = narrowed[:kept]
}

func oneIf(set bool) int {
	if set {
		return 1
	}
	return 0
}

func (t *contact) prepare(p *pair, a, b *rod, parting float32) {
	t.a, t.b, t.alongA, t.alongB, t.normal = a, b, p.alongA, p.alongB, p.normal
	before := a.earlier[0].Lerp(a.earlier[1], p.alongA).Sub(b.earlier[0].Lerp(b.earlier[1], p.alongB))
	t.before, t.least = before, min(p.clearance, before.Dot(p.normal)+parting)
	startA, endA := 1-p.alongA, p.alongA
	var startB, endB float32
	if b.strand != nil {
		startB, endB = 1-p.alongB, p.alongB
	}
	starts, ends := float32(startA*startA)+float32(startB*startB), float32(endA*endA)+float32(endB*endB)
	inverse := 1 / (starts + ends)
	t.shareA[0], t.shareA[1] = startA*inverse, endA*inverse
	t.shareB[0], t.shareB[1] = startB*inverse, endB*inverse
}

func (t *contact) solve(friction float32) {
	a, b := t.a.now, t.b.now
	between := a[0].Lerp(a[1], t.alongA).Sub(b[0].Lerp(b[1], t.alongB))
	depth := t.least - between.Dot(t.normal)
	if depth <= 0 {
		return
	}
	slip := between.Sub(t.before)
	slip = slip.Sub(t.normal.Scale(slip.Dot(t.normal)))
	move := t.normal.Scale(depth).Sub(slip.Scale(grip(slip.Dot(slip), float32(depth*friction))))
	a[0], a[1] = a[0].Add(move.Scale(t.shareA[0])), a[1].Add(move.Scale(t.shareA[1]))
	t.a.strand.touching |= 3 << t.a.index
	if t.b.strand != nil {
		b[0], b[1] = b[0].Sub(move.Scale(t.shareB[0])), b[1].Sub(move.Scale(t.shareB[1]))
		t.b.strand.touching |= 3 << t.b.index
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

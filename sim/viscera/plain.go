package viscera

import (
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera/internal/lanes"
)

// This file defines the solver: XPBD distance constraints, one strand and one
// constraint at a time. Every faster path must give the same bits.

// noDirection is the length up to which a constraint has no way to push.
const noDirection = 1e-9

// multipliers hold what each constraint has pushed so far in one substep.
type multipliers struct {
	stretch, bend [maxNodes]float32
	link          [maxActingLinks]float32
}

func solvePlainly(_ *lanes.Blocks, members []member, substeps int) {
	for _, m := range members {
		for range substeps {
			m.substep(m.rules)
		}
	}
}

func (s *Strand) substep(r *rules) {
	s.advance(r)
	var pushed multipliers
	for range r.iterations {
		s.solveStretch(r, &pushed)
		s.solveBend(r, &pushed)
		for slot := range s.actingLinks() {
			s.solveLink(&s.links[slot], r, &pushed.link[slot])
		}
		s.liftTo(s.sweepFloorY(r) + s.radius)
	}
}

func (s *Strand) advance(r *rules) {
	gravity := vec.Vec3{Y: r.fall}
	for i, node := range s.localNodes() {
		velocity := node.Sub(s.earlier[i]).Scale(r.perSecond).Scale(r.keep)
		s.nodes[i], s.earlier[i] = node.Add(velocity.Scale(r.seconds).Add(gravity)), node
	}
}

func (s *Strand) solveStretch(r *rules, pushed *multipliers) {
	whole, limit := s.whole(), float32(s.restLength*r.segmentTearStrain)
	for i := range s.segments {
		p, q := &s.nodes[i], &s.nodes[i+1]
		span := q.Sub(*p)
		length := span.Len()
		switch excess := length - s.restLength; {
		case !has(whole, i) || length <= noDirection:
		case excess > limit:
			s.torn |= 1 << i
		default:
			move := span.Div(length).Scale(push(excess, 2, r.stretchSoftness, &pushed.stretch[i]))
			*p, *q = p.Sub(move), q.Add(move)
		}
	}
}

func (s *Strand) solveBend(r *rules, pushed *multipliers) {
	whole, rest := s.whole(), float32(s.restLength*2)
	for i := 1; i < s.segments; i++ {
		p, q := &s.nodes[i-1], &s.nodes[i+1]
		span := q.Sub(*p)
		length := span.Len()
		if !has(whole, i-1) || !has(whole, i) || length <= noDirection {
			continue
		}
		move := span.Div(length).Scale(push(length-rest, 2, r.bendSoftness, &pushed.bend[i]))
		*p, *q = p.Sub(move), q.Add(move)
	}
}

func (s *Strand) solveLink(l *link, r *rules, multiplier *float32) {
	if !s.holds(l) {
		return
	}
	q := &s.nodes[l.node]
	span := q.Sub(l.point)
	length := span.Len()
	switch excess := length - l.slack; {
	case length <= noDirection || length <= l.slack:
	case excess > float32(s.restLength*r.linkTearStrain):
		l.torn = true
	default:
		*q = q.Add(span.Div(length).Scale(push(excess, 1, r.linkSoftness, multiplier)))
	}
}

// push returns how far each free end of a constraint moves outwards, and adds
// that to its multiplier.
func push(excess, freeEnds, softness float32, multiplier *float32) float32 {
	distance := (-excess - float32(softness**multiplier)) / (freeEnds + softness)
	*multiplier += distance
	return distance
}

func (s *Strand) liftTo(height float32) {
	for i, node := range s.localNodes() {
		if node.Y < height {
			s.nodes[i].Y = height
		}
	}
}

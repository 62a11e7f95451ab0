package viscera

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// mouth is the wound that a poured strand slides out of, last node first.
type mouth struct {
	anchor
	aim, localAim vec.Vec3
	speed         float32 // m/s; 0 for a strand that was not poured
	inside        int     // nodes not yet let go; the last of them is on its way
	paidOut       float32 // how far that one has come, negative while it waits
}

// tuckIn puts a newly laid strand back into the wound at its first node, and
// roots its links there.
func (s *Strand) tuckIn(aim vec.Vec3, speed, mesenteryLength float32, r *rules) {
	const slowest, longestWait = 0.1, 0.2
	wound := s.nodes[0]
	// Strands that all came at once and at one pace would look machine-made.
	speed = float32(max(speed, slowest) * exact.Mix(0.8, 1.2, s.draw(pourDraws, 0)))
	s.mouth = mouth{
		anchor:  anchor{point: wound},
		aim:     aim.UnitOr(down),
		speed:   speed,
		inside:  s.segments + 1,
		paidOut: -float32(float32(speed*longestWait) * s.draw(pourDraws, 1)),
	}
	for i := range s.links {
		l := &s.links[i]
		slack := float32(mesenteryLength * exact.Mix(0.6, 1.4, s.draw(slackDraws, i)))
		l.point, l.slack = wound, min(slack, float32(s.restLength*float32(l.node)))
	}
	s.holdInside(r)
	s.earlier = s.nodes
}

// pour feeds the strand out by one substep.
func (s *Strand) pour(r *rules) {
	m := &s.mouth
	m.paidOut += min(float32(m.speed*r.seconds), float32(s.restLength/2))
	s.holdInside(r)
	if m.paidOut < s.restLength {
		return
	}
	m.paidOut -= s.restLength
	m.inside--
	s.holdInside(r)
	if m.inside == 1 {
		m.inside = 0 // the first node has arrived: its place is the wound itself
	}
}

// holdInside puts the nodes that are not yet free where the wound has them.
func (s *Strand) holdInside(r *rules) {
	m := &s.mouth
	for i := range m.inside {
		node := m.point
		if i == m.inside-1 {
			node = node.Add(s.waveringAim(i).Scale(max(m.paidOut, 0)))
		} else {
			s.earlier[i] = node
		}
		node.Y = max(node.Y, s.floorY(r)+s.radius)
		s.nodes[i] = node
	}
}

// waveringAim is the way that a node leaves. It circles the mouth's aim, so
// that the strand comes out in curves.
func (s *Strand) waveringAim(node int) vec.Vec3 {
	const sway, turnsPerNode = 0.35, 0.09
	turns := s.draw(pourDraws, 2) + float32(turnsPerNode*float32(node))
	sin, cos := exact.SinCos(float32(exact.TwoPi * turns))
	u, v := s.mouth.aim.Frame()
	return s.mouth.aim.Add(u.Scale(cos).Add(v.Scale(sin)).Scale(sway)).UnitOr(down)
}

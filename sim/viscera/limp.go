package viscera

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// gather curls the strand by drawing nodes a few places apart towards each
// other, as a mesentery shorter than its gut does. An even arc is the gentlest
// way to give in, and the pulls have a state of rest, so nothing writhes.
func (s *Strand) gather(r *rules) {
	const span, stiffness = 4, 500 // nodes; per second squared
	firmness := min(float32(float32(stiffness*r.seconds)*r.seconds), 0.1)
	straight, whole := float32(s.restLength*span), s.whole()
	for i := max(s.mouth.inside, 0); i+span <= s.segments; i++ {
		if whole>>i&below(span) != below(span) {
			continue
		}
		// Every third pull or so is a strong one.
		share := exact.Mix(0.2, 0.8, s.draw(curlDraws, i/2))
		rest := float32(straight * (1 - float32(r.curl*share)))
		p, q := &s.nodes[i], &s.nodes[i+span]
		apart := q.Sub(*p)
		if length := apart.Len(); length > rest {
			part(p, q, apart.Scale(float32(firmness*(rest-length))/length))
		}
	}
}

// deaden evens out the velocities of neighbouring nodes.
func (s *Strand) deaden(r *rules) {
	const fastest = 60 // per second
	// More than a quarter would reverse a zigzag in place of calming it.
	share := float32(r.viscosity * min(float32(fastest*r.seconds), 0.25))
	whole := s.whole()
	var move, next vec.Vec3
	next = s.nodes[0].Sub(s.earlier[0])
	for i := range s.segments {
		move, next = next, s.nodes[i+1].Sub(s.earlier[i+1])
		if has(whole, i) {
			part(&s.nodes[i], &s.nodes[i+1], move.Sub(next).Scale(share))
		}
	}
}

// part moves the two ends of a constraint opposite ways.
func part(p, q *vec.Vec3, move vec.Vec3) { *p, *q = p.Sub(move), q.Add(move) }

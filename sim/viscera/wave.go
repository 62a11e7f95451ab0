package viscera

import (
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera/internal/lanes"
)

// solveAsWaves is the portable solver. It takes one strand at a time, with its
// sweeps overlapped as package lanes describes.
func solveAsWaves(_ *lanes.Block, members []member, substeps int) {
	for _, m := range members {
		for range substeps {
			m.advance(m.rules)
			m.sweepAsWave(m.rules)
		}
	}
}

func (s *Strand) sweepAsWave(r *rules) {
	var pushed multipliers
	var slots [maxNodes]struct{ first, end uint8 } // of the links that hold each node
	links := s.actingLinks()
	for slot := range links {
		if l := &links[slot]; s.holds(l) {
			if slots[l.node].end == 0 {
				slots[l.node].first = uint8(slot)
			}
			slots[l.node].end = uint8(slot + 1)
		}
	}
	whole, lowest := s.whole(), r.sweepFloorY+s.radius
	limit, bendRest := float32(s.restLength*r.segmentTearStrain), float32(s.restLength*2)

	for lead, unfinished := 0, r.iterations; unfinished > 0; {
		for at := lead; at >= max(0, lead-lanes.SweepLag*(unfinished-1)); at -= lanes.SweepLag {
			if i := uint(at); i < maxSegments && whole>>i&1 != 0 {
				p, q := &s.nodes[i], &s.nodes[i+1]
				span := q.Sub(*p)
				length := span.Len()
				switch excess := length - s.restLength; {
				case length <= noDirection:
				case excess > limit:
					s.torn, whole = s.torn|1<<i, whole&^(1<<i)
				default:
					part(p, q, span.Div(length).Scale(push(excess, 2, r.stretchSoftness, &pushed.stretch[i])))
				}
			}
			if i := uint(at - lanes.BendLag - 1); i < maxSegments-1 && whole>>i&3 == 3 {
				p, q := &s.nodes[i], &s.nodes[i+2]
				span := q.Sub(*p)
				if length := span.Len(); length > noDirection {
					part(p, q, span.Div(length).Scale(push(length-bendRest, 2, r.bendSoftness, &pushed.bend[i+1])))
				}
			}
			if i := uint(at - lanes.LinkLag); i < maxNodes {
				for slot := slots[i].first; slot < slots[i].end; slot++ {
					s.solveLink(&s.links[slot], r, &pushed.link[slot])
				}
				if s.nodes[i].Y < lowest {
					s.nodes[i].Y = lowest
				}
			}
		}
		if lead++; lead-lanes.LinkLag > s.segments {
			lead, unfinished = lead-lanes.SweepLag, unfinished-1
		}
	}
}

// part moves the two ends of a constraint opposite ways.
func part(p, q *vec.Vec3, move vec.Vec3) { *p, *q = p.Sub(move), q.Add(move) }

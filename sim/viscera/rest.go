package viscera

const ticksToSleep = 30

// Asleep reports whether the strands have come to rest, which takes a
// RestSpeed above zero. Their meshes then stay as they are, and a step costs
// next to nothing, until an edit, a joint or a collider disturbs them.
func (s *Scene) Asleep() bool { return s.stillTicks == ticksToSleep }

func (s *Scene) wake() { s.stillTicks = 0 }

// settle stops the nodes that lie on something and hardly move. Contacts are
// never solved in full, and without this what is left over would make a pile creep.
func (s *Strand) settle(r *rules) {
	if r.restMove == 0 {
		return
	}
	limit, lowest := float32(r.restMove*r.restMove), s.floorY(r)+s.radius
	for i, node := range s.localNodes() {
		earlier := s.earlier[i]
		if move := node.Sub(earlier); move.Dot(move) >= limit {
			s.stirred = true
		} else if (has(s.touching, i) || node.Y <= lowest) && earlier.Y >= lowest && i >= s.mouth.inside {
			s.nodes[i] = earlier
		}
	}
	s.touching = 0
}

// drowse counts the ticks for which nothing has moved or is about to.
func (s *Scene) drowse() {
	still := s.rules.restMove > 0 && len(s.strands) > 0 && len(s.tears) == 0
	for i := range s.strands {
		strand := &s.strands[i]
		still = still && !strand.stirred && strand.mouth.inside == 0 && (s.rules.hangTicks == 0 || !strand.tied())
		strand.stirred = false
	}
	if still {
		s.stillTicks = min(s.stillTicks+1, ticksToSleep)
	} else {
		s.wake()
	}
}

// nudged reports whether a moving collider comes near any strand in this tick.
func (s *Scene) nudged() bool {
	for i, to := range s.body.to {
		if from := s.body.from[i]; from != to && s.near(sweptBox(from, to)) {
			return true
		}
	}
	return false
}

func (s *Scene) near(region box) bool {
	for i := range s.strands {
		strand := &s.strands[i]
		reach := region.from(strand.origin).grown(float32(strand.radius * 1.5))
		for k := range strand.segments {
			if reach.overlaps(boxAround(strand.nodes[k], strand.nodes[k+1])) {
				return true
			}
		}
	}
	return false
}

package viscera

const ticksToSleep = 30

// Step advances the scene by one tick, a sixtieth of a second, on the calling
// goroutine. It allocates nothing once warm.
func (s *Scene) Step() {
	r := &s.rules
	for i := range s.strands {
		s.strands[i].sortLinks()
	}
	for substep := range r.substeps {
		for i := range s.strands {
			strand := &s.strands[i]
			if joint := s.body.joint(strand.joint); joint != nil {
				strand.follow(joint, 1/float32(r.substeps-substep))
			}
			strand.substep(r)
			if strand.mouth.inside > 0 {
				strand.pour(r)
			}
		}
		if s.hand.holding {
			s.hand.pull(&s.strands[s.hand.strand], r)
		}
	}
	s.finishTick()
}

func (s *Scene) finishTick() {
	s.body.arrive()
	s.tears = s.tears[:0]
	for i := range s.strands {
		strand := &s.strands[i]
		strand.weakenLinks(&s.rules)
		s.tears = strand.listTears(s.tears, i)
	}
}

func (s *Scene) wake() { s.stillTicks = 0 }

// Batch steps many scenes together, with the result of stepping each alone.
// The zero value is ready to use, by one goroutine at a time.
type Batch struct{}

// Step advances each scene by one tick. No scene may be listed twice.
func (b *Batch) Step(scenes ...*Scene) {
	for _, scene := range scenes {
		scene.Step()
	}
}

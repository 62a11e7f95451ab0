package viscera

import "github.com/flaybench/flaybench/sim/viscera/internal/lanes"

// Step advances the scene by one tick, a sixtieth of a second, on the calling
// goroutine. It allocates nothing once warm.
func (s *Scene) Step() {
	if s.startTick() {
		s.workspace.step(fastestSolver(), job{scenes: []*Scene{s}})
	}
	s.finishTick()
}

// member is a strand with the rules of its scene.
type member struct {
	*Strand
	rules *rules
}

// A solver takes strands that agree in their iterations through some substeps.
// All give the same bits.
type solver func(scratch *lanes.Blocks, members []member, substeps int)

func fastestSolver() solver {
	if lanes.Available {
		return solveInAssembly
	}
	return solveInGo
}

// job is one tick of work that shares nothing with any other: whole scenes, or
// some strands of scenes in which each strand goes its own way. All agree in
// their substeps and iterations.
type job struct {
	scenes  []*Scene
	members []member
}

// workspace is what one goroutine needs to do jobs.
type workspace struct {
	blocks  lanes.Blocks
	members []member
}

func (c *workspace) step(solve solver, j job) {
	c.members = append(c.members[:0], j.members...)
	coupled := false
	for _, scene := range j.scenes {
		c.members = scene.appendMembers(c.members)
		coupled = coupled || scene.coupled()
	}
	substeps := c.members[0].rules.substeps
	if !coupled {
		solve(&c.blocks, c.members, substeps)
		return
	}
	for substep := range substeps {
		for _, scene := range j.scenes {
			scene.followJoints(substep)
		}
		solve(&c.blocks, c.members, 1)
		for _, scene := range j.scenes {
			scene.finishSubstep(substep)
		}
	}
}

func (s *Scene) appendMembers(members []member) []member {
	for i := range s.strands {
		members = append(members, member{&s.strands[i], &s.rules})
	}
	return members
}

// coupled reports whether anything happens between the solver's substeps.
func (s *Scene) coupled() bool {
	r := &s.rules
	if s.hasContacts() || s.hand.holding || r.curl > 0 || r.viscosity > 0 || r.restMove > 0 {
		return true
	}
	for i := range s.strands {
		if strand := &s.strands[i]; strand.mouth.inside > 0 || s.body.joint(strand.joint) != nil {
			return true
		}
	}
	return false
}

// startTick reports whether there is anything to move.
func (s *Scene) startTick() bool {
	for i := range s.strands {
		s.strands[i].sortLinks()
	}
	if s.Asleep() && s.nudged() {
		s.wake()
	}
	if len(s.strands) == 0 || s.Asleep() {
		return false
	}
	if s.floats() {
		s.recenter()
	}
	for i := range s.strands {
		s.strands[i].findFooting(&s.ground)
		if s.teleported {
			s.strands[i].unbury(&s.rules)
		}
	}
	return true
}

func (s *Scene) followJoints(substep int) {
	for i := range s.strands {
		strand := &s.strands[i]
		if joint := s.body.joint(strand.joint); joint != nil && strand.tied() {
			local := strand.localJoint(*joint)
			strand.follow(&local, 1/float32(s.rules.substeps-substep))
		}
	}
}

// finishSubstep adds all that is beyond the reference model. What must hold
// most firmly comes last.
func (s *Scene) finishSubstep(substep int) {
	r := &s.rules
	for i := range s.strands {
		strand := &s.strands[i]
		if r.curl > 0 {
			strand.gather(r)
		}
		if r.viscosity > 0 {
			strand.deaden(r)
		}
		if strand.mouth.inside > 0 {
			strand.pour(r)
		}
	}
	if s.hand.holding {
		s.hand.pull(&s.strands[s.hand.strand], r)
	}
	if s.hasContacts() {
		s.collide(substep)
	}
	for i := range s.strands {
		// Curl and viscosity act after the sweeps' floor, and there may be no contacts to undo that.
		s.strands[i].liftTo(s.strands[i].floorY(r) + s.strands[i].radius)
		s.strands[i].settle(r)
	}
}

func (s *Scene) finishTick() {
	s.body.arrive()
	s.tears = s.tears[:0]
	for i := range s.strands {
		strand := &s.strands[i]
		strand.weakenLinks(&s.rules)
		s.tears = strand.listTears(s.tears, i)
		strand.publish()
	}
	s.drowse()
}

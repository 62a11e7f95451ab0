package viscera

import (
	"math"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// footing says what keeps a strand from falling for ever.
type footing uint8

const (
	onFloor    footing = iota // the level floor of the settings
	onGround                  // the scene's ground
	leftBehind                // the levels in groundY, from before a teleport
)

// noFloor is a height that nothing reaches.
const noFloor = -math.MaxFloat32

// floorY returns the height of the settings' floor, if the strand is on that.
func (s *Strand) floorY(r *rules) float32 {
	if s.footing != onFloor {
		return noFloor
	}
	return r.floorY - s.origin.Y
}

// sweepFloorY is the floor as the solver's sweeps see it. Friction needs to
// know how hard a node presses, which the sweeps' own floor would hide.
func (s *Strand) sweepFloorY(r *rules) float32 {
	if r.floorFriction > 0 {
		return noFloor
	}
	return s.floorY(r)
}

// drawnFloorY is the height at which the strand's meshes are flattened.
func (s *Scene) drawnFloorY(strand *Strand) float32 {
	if strand.footing == onGround && s.ground.Normal == up {
		return s.ground.Point.Y - strand.origin.Y
	}
	return strand.floorY(&s.rules)
}

// findFooting notes what lies under each node.
func (s *Strand) findFooting(g *Ground) {
	switch {
	case s.footing == leftBehind:
	case !g.given():
		s.footing = onFloor
	default:
		base := g.Point.Sub(s.origin)
		for i, node := range s.localNodes() {
			p := node.Sub(base)
			if s.footing == onFloor || g.covers(p) {
				s.groundY[i] = base.Y + g.heightAt(p)
			}
		}
		s.footing = onGround
	}
}

func (s *Strand) leaveBehind(r *rules) {
	if s.footing == onFloor {
		for i := range s.groundY {
			s.groundY[i] = s.floorY(r)
		}
	}
	s.footing = leftBehind
}

// unbury lifts what a teleport has put under the floor, and gives it no speed.
func (s *Strand) unbury(r *rules) {
	lowest := s.floorY(r) + s.radius
	for i, node := range s.localNodes() {
		if node.Y < lowest {
			s.nodes[i].Y, s.earlier[i].Y = lowest, lowest
		}
	}
}

// pressOnGround pushes the nodes out of whatever the strand lies on.
func (s *Strand) pressOnGround(g *Ground, r *rules) {
	if s.footing == onFloor {
		s.pressOnFloor(r)
		return
	}
	base := g.Point.Sub(s.origin)
	for i, node := range s.localNodes() {
		switch p := node.Sub(base); {
		case s.footing == leftBehind || !g.covers(p):
			s.pushOut(i, up, s.groundY[i]+s.radius-node.Y, r)
		case g.isGrid():
			s.pressOnGrid(i, g, base, r)
		default:
			s.pushOut(i, g.Normal, s.radius-p.Dot(g.Normal), r)
		}
	}
}

func (s *Strand) pressOnFloor(r *rules) {
	lowest := s.floorY(r) + s.radius
	for i := range s.localNodes() {
		if node := &s.nodes[i]; node.Y < lowest {
			slip := node.Sub(s.earlier[i])
			slip.Y = 0
			*node = node.Sub(slip.Scale(grip(slip.Dot(slip), float32((lowest-node.Y)*r.floorFriction))))
			node.Y = lowest
			s.touching |= 1 << i
		}
	}
}

// pressOnGrid treats a node as a ball, so that it stops at the face of a step
// and rolls over its edge. The facet beneath goes first: on even ground that
// leaves the edges of its neighbours nothing to push sideways.
func (s *Strand) pressOnGrid(i int, g *Ground, base vec.Vec3, r *rules) {
	const mostCellsAround = 4
	p := s.nodes[i].Sub(base)
	beneath := g.facetAt(p)
	distance := beneath.distance(p)
	switch {
	case distance < -max(s.radius, s.restLength):
		// The ground has changed round the node, and only upwards is sure to lead out.
		s.pushOut(i, up, beneath.heightAt(p)+s.radius-p.Y, r)
	case distance < noDirection:
		s.pushOut(i, beneath.normal, -distance+float32(s.radius/2), r)
	default:
		s.pressOnFacet(i, beneath, base, r)
	}

	p = s.nodes[i].Sub(base)
	reach := min(s.radius, float32(mostCellsAround*g.Spacing))
	firstColumn, firstRow := g.cellAt(p.X-reach, p.Z-reach)
	lastColumn, lastRow := g.cellAt(p.X+reach, p.Z+reach)
	for row := firstRow; row <= lastRow; row++ {
		for column := firstColumn; column <= lastColumn; column++ {
			if g.cellTop(column, row) > p.Y-float32(s.radius*touchShare) {
				s.pressOnFacet(i, g.facet(column, row, 0), base, r)
				s.pressOnFacet(i, g.facet(column, row, 1), base, r)
			}
		}
	}
}

// touchShare of the radius lets a node that just rests on a tread pass over its cells.
const touchShare = 0.999

func (s *Strand) pressOnFacet(i int, f facet, base vec.Vec3, r *rules) {
	p := s.nodes[i].Sub(base)
	distance := f.distance(p)
	if distance <= 0 || distance >= s.radius {
		return
	}
	away := p.Sub(f.nearest(p))
	s.pushOut(i, away.UnitOr(f.normal), s.radius-away.Len(), r)
}

// pushOut moves a node out of the ground, with friction. The push may stop the
// node but never speeds it up, so ground that jumps throws nothing.
func (s *Strand) pushOut(i int, normal vec.Vec3, depth float32, r *rules) {
	if depth <= 0 {
		return
	}
	move := s.nodes[i].Sub(s.earlier[i])
	outwards := move.Dot(normal)
	slip := move.Sub(normal.Scale(outwards))
	held := slip.Scale(grip(slip.Dot(slip), float32(depth*r.floorFriction)))
	s.nodes[i] = s.nodes[i].Add(normal.Scale(depth)).Sub(held)
	s.earlier[i] = s.earlier[i].Add(normal.Scale(exact.Clamp(outwards+depth, 0, depth)))
	s.touching |= 1 << i
}

package viscera

import (
	"github.com/flaybench/flaybench/sim/internal/wire"
	"github.com/flaybench/flaybench/sim/vec"
)

// saveVersion returns the version of what [Scene.AppendBinary] would write now:
// 1, or 2 for a scene with a ground, a teleport or a strand with an origin of
// its own. Version 2 is version 1 with those added.
func (s *Scene) saveVersion() int {
	inUse := s.teleported || s.ground.given()
	for i := range s.strands {
		inUse = inUse || s.strands[i].shifted() || s.strands[i].footing != onFloor
	}
	if inUse {
		return 2
	}
	return 1
}

func (s *Scene) saveWorld(w *wire.Writer) {
	w.Bool(s.teleported)
	s.ground.save(w)
	for i := range s.strands {
		strand := &s.strands[i]
		w.Vec3(strand.origin)
		w.Int(int(strand.footing))
		for _, y := range strand.groundLevels() {
			w.Float(y)
		}
	}
}

func (s *Scene) loadWorld(r *wire.Reader) {
	s.teleported = r.Bool()
	s.ground.load(r)
	for i := range s.strands {
		strand := &s.strands[i]
		strand.origin = loadPlace(r)
		strand.footing = footing(r.Int(0, int(leftBehind)))
		for k := range strand.groundLevels() {
			strand.groundY[k] = r.Float()
			r.Require(within(vec.Vec3{Y: strand.groundY[k]}, allowance*farthest))
		}
		strand.publish()
	}
}

func (s *Scene) forgetWorld() {
	s.teleported, s.ground = false, Ground{Heights: s.ground.Heights[:0]}
}

// groundLevels returns as much of groundY as means anything.
func (s *Strand) groundLevels() []float32 {
	if s.footing == onFloor {
		return nil
	}
	return s.groundY[:s.segments+1]
}

func (g *Ground) save(w *wire.Writer) {
	w.Vec3(g.Point)
	w.Vec3(g.Normal)
	w.Int(g.Columns)
	w.Float(g.Spacing)
	w.Int(len(g.Heights))
	for _, height := range g.Heights {
		w.Float(height)
	}
}

func (g *Ground) load(r *wire.Reader) {
	*g = Ground{Point: r.Vec3(), Normal: r.Vec3(), Columns: r.Int(0, maxHeights), Spacing: r.Float(), Heights: g.Heights[:0]}
	for range r.Count(4) {
		g.Heights = append(g.Heights, r.Float())
	}
	r.Require(g.check() == nil && g.Normal.Len() < 1.001)
}

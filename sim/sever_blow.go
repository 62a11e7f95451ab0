package sim

import (
	"cmp"
	"slices"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// gash is a wound that may take off the part that it lies on.
type gash struct {
	blow RestBlow
	rest vec.Vec3
	// edge is the length of blade that passed, in metres, or 0 if the weapon has none.
	edge float32
	// depthMM is the weapon's, less what garments took.
	depthMM float32
	impact  Impact
}

func (g *gash) beside(other gash) bool {
	return g.impact.Joint == other.impact.Joint || g.rest.Sub(other.rest).Len() < float32(0.6*(g.edge+other.edge))
}

// noteShot remembers the entry wound of a shot, whose ray and blade are in the stroke's pose.
func (s *stroke) noteShot(entry mesh.Hit, direction, blade vec.Vec3, impact *Impact) {
	c := s.actor.character
	if c.severing == nil || !impact.Landed {
		return
	}
	path := unit(direction)
	if s.atRest {
		path = c.directionInPose(entry, path)
	} else {
		direction = c.directionAtRest(entry, path)
	}
	s.actor.pushPiece(impact, path)
	g := gash{blow: RestBlow{At: skinPointOf(entry), Direction: unit(direction), Seed: s.seed}, rest: entry.RestPoint, impact: *impact}
	g.depthMM = float32(s.weapon.DepthMM * s.passed)
	if s.weapon.Shape == flay.Slash {
		g.blow.Blade, g.edge = blade, s.weapon.LengthMM/1000
	}
	c.severing.gashes = append(c.severing.gashes, g)
}

func (s *stroke) noteCut(stretch *cut, impact *Impact) {
	if c := s.actor.character; c.severing != nil {
		impact.OnPiece, impact.Piece = c.owner > 0, max(c.owner-1, 0)
		blow := c.blowAlong(stretch)
		blow.Seed = s.seed
		g := gash{blow, stretch.middle.RestPoint, blow.Blade.Len(), float32(s.weapon.DepthMM * s.passed), *impact}
		c.severing.gashes = append(c.severing.gashes, g)
	}
}

// pushPiece lets the piece in focus, if there is one, feel a blow along a path in the world.
func (a *Actor) pushPiece(impact *Impact, path vec.Vec3) {
	c := a.character
	if c.owner == 0 {
		return
	}
	impact.OnPiece, impact.Piece = true, c.owner-1
	impact.Push = path.Scale(a.preset.Sever.LaunchSpeed / (2 + c.severing.Pieces()[impact.Piece].MassKG))
	c.severing.Push(impact.Piece, impact.Position, impact.Push)
}

// takeParts cuts off what the stroke's wounds call for, and reports whether there was any.
func (s *stroke) takeParts() (severed bool) {
	severing := s.actor.character.severing
	if severing == nil {
		return false
	}
	gashes := severing.gashes
	severing.gashes = gashes[:0]
	// One stroke may cross a part in several stretches, and only its deepest counts.
	slices.SortStableFunc(gashes, func(a, b gash) int { return cmp.Compare(b.impact.DepthMM, a.impact.DepthMM) })
	for i := range gashes {
		g := &gashes[i]
		if slices.ContainsFunc(gashes[:i], g.beside) {
			continue
		}
		if parted, torn := s.parts(g); parted && s.actor.Sever(g.blow, torn) == nil {
			severed = true
		}
	}
	return severed
}

// parts reports whether a blade has gone right through, or else too little is left to hold.
func (s *stroke) parts(g *gash) (parted, torn bool) {
	// The ends of a sweep graze the part, and so fall short of its width.
	const leastWidth = 0.7
	a, c, settings := s.actor, s.actor.character, &s.actor.preset.Sever
	reach := float32(float32(settings.BladeReach*g.depthMM) / 1000)
	mayCut := g.edge > 0 && s.weapon.Shape == flay.Slash && reach > 0 && (a.canvas == nil || g.impact.DepthMM > 0)
	mayTear := settings.TearBelow > 0 && a.canvas != nil && g.impact.DeepestLayer >= tissue.Cortex
	mayTear = mayTear && a.canvas.Internal(bridge.Key{}).ShowsBone(g.impact.Region)
	if !g.impact.Kind.Woundable() || !mayCut && !mayTear || len(c.cuts()) >= settings.MaxPieces {
		return false, false
	}
	at, normal, path := c.planeOf(&g.blow)
	// The wounds that took a part must not go on to shave its stump.
	if c.cuts().Beside(at.RestPoint) {
		return false, false
	}
	gauge, found := c.severing.Gauge(at, normal, path, a.floorUnder)
	switch {
	case !found:
		return false, false
	case mayCut && reach >= gauge.Thickness && g.edge >= float32(leastWidth*gauge.Width):
		return true, false
	}
	return mayTear && c.severing.crack(at.RestPoint, normal, gauge.Width) && gauge.Left < settings.TearBelow, true
}

const mostCracks = 32

// crack notes a blow on bone, and reports whether one has landed on that stretch of
// it before. So bone always holds against the blow that first bares it.
func (s *severing) crack(at, normal vec.Vec3, width float32) (again bool) {
	s.cracks = slices.DeleteFunc(s.cracks, func(old vec.Vec3) bool {
		near := exact.Abs(old.Sub(at).Dot(normal)) < float32(0.5*width) && old.Sub(at).Len() < float32(1.5*width)
		again = again || near
		return near
	})
	s.cracks = append(slices.Delete(s.cracks, 0, len(s.cracks)/mostCracks), at)
	return again
}

// floorUnder returns the step from a point of the skin to the floor of its wound.
func (a *Actor) floorUnder(triangle int, weights [3]float32) vec.Vec3 {
	c := a.character
	if a.canvas == nil || !c.mesh.TriangleKind(triangle).Woundable() {
		return vec.Vec3{}
	}
	hit, size := c.mesh.HitAt(triangle, weights, mesh.Pose{}), c.atlas.Size()
	uv := c.atlas.UV(hit).Scale(float32(size))
	x, y := int(exact.Clamp(uv.X, 0, float32(size-1))), int(exact.Clamp(uv.Y, 0, float32(size-1)))
	if a.anatomy() != nil {
		return a.canvas.Internal(bridge.Key{}).FloorMM(y*size + x).Div(1000)
	}
	depthMM, _, _ := a.canvas.At(x, y)
	return hit.Normal.Scale(-depthMM / 1000)
}

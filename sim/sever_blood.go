package sim

import (
	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/sim/internal/liquid"
	"github.com/flaybench/flaybench/sim/internal/sever"
	"github.com/flaybench/flaybench/sim/internal/terrain"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// faceDepthMM is that of a wound which bleeds as a face does.
const faceDepthMM = 60

// bleedCut soaks the cloth at the newest cut, and makes its piece ooze and a stump of the body spurt.
func (a *Actor) bleedCut(cut *sever.Cut) {
	const stumpVessels, pieceVessels = 2, 0.25
	c := a.character
	if a.blood.flow == nil {
		return
	}
	a.blood.flow.SoakEdge(cut.Edge(), cut.Radius)
	radiusMM := float32(1000 * cut.Radius)
	for _, owner := range [...]int{len(c.cuts()), cut.Parent} {
		rim := c.severing.Rim(len(c.cuts())-1, owner)
		if len(rim) == 0 {
			continue
		}
		wound := liquid.Wound{AreaMM2: discMM2(radiusMM), DepthMM: faceDepthMM, Vessels: pieceVessels, Face: true}
		for i := range wound.Outlets {
			hit := rim[i*len(rim)/len(wound.Outlets)]
			wound.Outlets[i] = terrain.Place{Triangle: hit.Triangle, Point: hit.RestPoint}
		}
		if owner == 0 {
			wound.Vessels, wound.Jet = stumpVessels, cut.Normal
			wound.Spray, wound.Direction = liquid.Forward, c.stumpOf(len(c.cuts())-1).Normal
		}
		a.blood.flow.Open(wound)
	}
}

// skin returns what blood runs on.
func (c *character) skin() terrain.Skin {
	if c.severing == nil {
		return c.atlas.Internal(bridge.Key{}).Skin(&c.pose, c.takesWounds)
	}
	s := &cutSkin{character: c}
	s.Skin = s.newOwner(0).Skin
	return s
}

// cutSkin carries the blood on each piece along with it, and ends runs at the cuts.
// What it doesn't say otherwise is the body's.
type cutSkin struct {
	terrain.Skin
	character *character
	owners    []*ownerSkin
}

type ownerSkin struct {
	terrain.Skin
	pose mesh.Pose
	// A piece's pose holds for one cut and one transform.
	cut       *sever.Cut
	transform vec.Affine
}

func (s *cutSkin) newOwner(owner int) *ownerSkin {
	c, o := s.character, &ownerSkin{pose: s.character.pose}
	if owner > 0 {
		o.pose = mesh.Pose{}
	}
	o.Skin = c.atlas.Internal(bridge.Key{}).Skin(&o.pose, func(triangle int, weights [3]float32) bool {
		return c.kindAt(triangle).Woundable() && c.stopsIfWhole(triangle, weights) && c.cuts().Sharers(triangle)>>owner&1 != 0
	})
	s.owners = append(s.owners, o)
	return o
}

func (s *cutSkin) ownerAt(at terrain.Place) int {
	return s.character.cuts().OwnerAt(at.Triangle, at.Point)
}

func (s *cutSkin) of(at terrain.Place) terrain.Skin {
	owner := s.ownerAt(at)
	for len(s.owners) <= owner {
		s.newOwner(len(s.owners))
	}
	o := s.owners[owner]
	if owner == 0 {
		return o
	}
	if piece := &s.character.severing.Pieces()[owner-1]; piece.Cut != o.cut || piece.Transform != o.transform {
		o.cut, o.transform = piece.Cut, piece.Transform
		piece.WorldPose(&o.pose)
	}
	return o
}

func (s *cutSkin) Present(at terrain.Place) bool       { return s.of(at).Present(at) }
func (s *cutSkin) Pose(at terrain.Place) terrain.Posed { return s.of(at).Pose(at) }

func (s *cutSkin) Turn(at terrain.Place, direction vec.Vec3) vec.Vec3 {
	return s.of(at).Turn(at, direction)
}

func (s *cutSkin) Cast(from, step vec.Vec3) (terrain.Place, bool) {
	at, found := s.Skin.Cast(from, step)
	return at, found && s.ownerAt(at) == 0
}

func (s *cutSkin) Walk(from terrain.Place, heading vec.Vec3, distance float32) (terrain.Place, vec.Vec3, bool) {
	to, turned, blocked := s.of(from).Walk(from, heading, distance)
	if s.ownerAt(to) != s.ownerAt(from) {
		return from, heading, true
	}
	return to, turned, blocked
}

func (s *cutSkin) Over(at terrain.Place) (terrain.Place, bool) {
	over, found := s.of(at).Over(at)
	return over, found && s.ownerAt(over) == s.ownerAt(at)
}

func (s *cutSkin) Beside(at terrain.Place, point vec.Vec3, reach float32) (terrain.Place, bool) {
	beside, found := s.of(at).Beside(at, point, reach)
	return beside, found && s.ownerAt(beside) == s.ownerAt(at)
}

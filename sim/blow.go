package sim

import (
	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// Spot is a place on a body.
type Spot struct {
	Position, Normal vec.Vec3
	// UV is the place on the canvas, if there is one.
	UV vec.Vec2
	// Joint is the joint that carries a character's skin there.
	Joint int
}

// Impact says what a blow did. A miss gives the zero value.
type Impact struct {
	Landed bool
	Spot
	Region tissue.Region
	// DeepestLayer and DepthMM are the deepest under the blow, old wounds included.
	// With anatomy, the layer may be [tissue.Cavity].
	DeepestLayer tissue.Layer
	DepthMM      float32
	// BoneReached is true for the first blow to bare the bone of a region.
	BoneReached bool
	// Spilled is true if the blow let out the guts.
	Spilled bool
	// SpilledAt is where: the blow's own spot, unless a slash cut deeper elsewhere.
	SpilledAt Spot
	// Severed is true if it took off a part: see [Actor.Pieces].
	Severed bool
	// OnPiece is true if it struck one of [Actor.Pieces]. Piece is then its index, and Push what was added to its velocity.
	OnPiece bool
	Piece   int
	Push    vec.Vec3
	// Kind is that of the part that the blow landed on. A prop comes to no harm.
	Kind mesh.Kind
	// Part is its index among the [mesh.Mesh.Parts].
	Part int
	// Zone names the zone there. It is empty under a preset without fitted anatomy.
	Zone string

	// bowel is where the blow has left that bare, if showsBowel.
	showsBowel bool
	bowel      Spot
}

func (a *Actor) newImpact(report flay.Report, spot Spot) Impact {
	impact := Impact{
		Landed: true, Spot: spot, Region: report.Region,
		DeepestLayer: report.DeepestLayer, DepthMM: report.DepthMM, BoneReached: report.BoneReached,
	}
	if texel, shows := a.canvas.Internal(bridge.Key{}).BowelTexel(&report); shows {
		impact.showsBowel, impact.bowel = true, a.bowelSpot(texel)
	}
	return impact
}

// Shoot wounds the actor where a ray first meets it, in its present pose.
func (a *Actor) Shoot(ray vec.Ray, weapon presets.Weapon) Impact {
	if a.slab != nil {
		return a.shootSlab(ray, weapon)
	}
	return a.shootCharacter(ray, weapon)
}

// Slash cuts from where one ray meets the actor to where another does. If only
// one of them lands, it is a shot.
//
// On a character under atlas version 2 it cuts instead the first surface that
// each ray between the two meets, so every limb in its way. It returns the
// impact of the deepest cut, at that cut's middle.
func (a *Actor) Slash(from, to vec.Ray, weapon presets.Weapon) Impact {
	if a.slab != nil {
		return a.slashSlab(from, to, weapon)
	}
	a.character.focusBetween(from, to)
	defer a.character.focus(0)
	if a.character.parts != nil {
		return a.slashEveryLimb(from, to, weapon)
	}
	return a.slashCharacter(from, to, weapon)
}

// Pick returns where a shot along a ray would land, and does no harm.
func (a *Actor) Pick(ray vec.Ray) (Spot, bool) {
	if a.slab != nil {
		uv, ok := a.slab.pick(ray)
		if !ok {
			return Spot{}, false
		}
		return a.slab.spot(uv), true
	}
	c := a.character
	first, met := c.meet(ray)
	defer c.focus(0)
	switch {
	case !met:
		return Spot{}, false
	case first.onFace:
		return c.spotOn(first.face), true
	}
	return c.spot(first.Hit), true
}

// wound remembers where a blow landed.
type wound struct {
	made bool
	uv   vec.Vec2
	// On a character the place is kept in its joint's space, so that it moves along.
	joint            int
	position, normal vec.Vec3
}

// LatestWound returns where the last blow that landed is now, or false if
// there has been none.
func (a *Actor) LatestWound() (Spot, bool) {
	switch w := &a.latest; {
	case !w.made:
		return Spot{}, false
	case a.slab != nil:
		return a.slab.spot(w.uv), true
	default:
		joint := a.character.pose.Joints[w.joint]
		return Spot{joint.Point(w.position), joint.Direction(w.normal).UnitOr(vec.Vec3{Z: 1}), w.uv, w.joint}, true
	}
}

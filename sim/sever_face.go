package sim

import (
	"math"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/internal/liquid"
	"github.com/flaybench/flaybench/sim/internal/sever"
	"github.com/flaybench/flaybench/sim/internal/terrain"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// firstFace is the Triangle of a [SkinPoint] on the first cut's stump. Its piece's face
// comes next, and so on. U and V then count across a square round the face's middle.
const firstFace = 1 << 31

func (c *character) skinPointOn(f sever.Face) SkinPoint {
	cut := c.cuts()[f.Cut]
	u, v := cut.Normal.Frame()
	offset := f.Point.Sub(cut.Center).Div(float32(2 * sever.FaceRadii * cut.Radius))
	steps := func(share float32) uint16 {
		return uint16(exact.Round(float32(exact.Saturate(0.5+share) * math.MaxUint16)))
	}
	at := SkinPoint{firstFace + 2*uint32(f.Cut), steps(offset.Dot(u)), steps(offset.Dot(v))}
	if f.Beyond {
		at.Triangle++
	}
	return at
}

// faceUnder reports false for a blow on skin, and for one on the face of a cut that hasn't been made.
func (c *character) faceUnder(blow *RestBlow) (sever.Face, bool) {
	number := blow.At.Triangle - firstFace
	if blow.CutCount > 0 || number/2 >= uint32(len(c.cuts())) {
		return sever.Face{}, false
	}
	cut := c.cuts()[number/2]
	u, v := cut.Normal.Frame()
	share := func(steps uint16) float32 { return float32(steps)/math.MaxUint16 - 0.5 }
	offset := u.Scale(share(blow.At.U)).Add(v.Scale(share(blow.At.V))).Scale(float32(2 * sever.FaceRadii * cut.Radius))
	return sever.Face{Cut: int(number / 2), Beyond: number%2 == 1, Point: cut.Center.Add(offset)}, true
}

// hitOn returns a point of a face, in the pose in focus, as a hit on no triangle.
func (c *character) hitOn(f sever.Face) mesh.Hit {
	cut := c.cuts()[f.Cut]
	move, outwards := c.carrier(cut.Joint), cut.Normal
	if f.Beyond {
		outwards = outwards.Neg()
	}
	return mesh.Hit{Point: move.Point(f.Point), RestPoint: f.Point, Normal: move.Direction(outwards).UnitOr(outwards), Joint: cut.Joint}
}

func (c *character) spotOn(f sever.Face) Spot {
	hit := c.hitOn(f)
	return Spot{Position: hit.Point, Normal: hit.Normal, Joint: hit.Joint}
}

// strikeFace digs nothing, as a face has no texels. It draws blood, and pushes a piece.
func (a *Actor) strikeFace(f sever.Face, direction vec.Vec3, weapon *presets.Weapon) Impact {
	c := a.character
	c.focus(c.cuts().OwnerOf(f))
	defer c.focus(0)
	joint := c.cuts()[f.Cut].Joint
	path := unit(c.carrier(joint).Direction(unit(direction)))
	impact := Impact{Landed: true, Spot: c.spotOn(f), Region: c.regions[joint], DeepestLayer: tissue.Muscle}
	impact.Zone = a.zoneAt(joint, f.Point, impact.Region)
	a.pushPiece(&impact, path)

	nearest, found := nearestOf(c.severing.Rim(f.Cut, c.owner), f.Point)
	if !found {
		return impact
	}
	impact.Part = c.mesh.TrianglePart(nearest.Triangle)
	if c.atlas != nil {
		impact.UV = c.atlas.UV(nearest)
	}
	a.rememberWound(impact.Spot)
	if a.blood.flow != nil {
		wound := liquid.Wound{AreaMM2: discMM2(weapon.RadiusMM), Vessels: 1, Spray: liquid.Back, Direction: path}
		wound.DepthMM = exact.Clamp(weapon.DepthMM, 0, faceDepthMM)
		for i := range wound.Outlets {
			wound.Outlets[i] = terrain.Place{Triangle: nearest.Triangle, Point: nearest.RestPoint}
		}
		a.blood.flow.Open(wound)
	}
	return impact
}

// leavesByFace reports whether a shot comes out through a face on its way from one point of the
// skin to another. The picker knows no faces, and would give the far side of the next limb.
func (s *stroke) leavesByFace(entry, exit vec.Vec3) bool {
	c := s.actor.character
	for index, cut := range c.cuts() {
		from, to := entry, exit
		if !s.atRest {
			toRest, _ := c.carrier(cut.Joint).Inverse()
			from, to = toRest.Point(entry), toRest.Point(exit)
		}
		back := from.Sub(to)
		face, crosses := c.severing.Enter(index, c.owner, vec.Ray{Origin: to, Direction: unit(back)})
		if crosses && face.Point.Sub(to).Len() < back.Len() {
			return true
		}
	}
	return false
}

func nearestOf(hits []mesh.Hit, rest vec.Vec3) (nearest mesh.Hit, found bool) {
	for _, hit := range hits {
		if !found || hit.RestPoint.Sub(rest).Len() < nearest.RestPoint.Sub(rest).Len() {
			nearest, found = hit, true
		}
	}
	return nearest, found
}

// discMM2 is 0 for a radius that is not finite.
func discMM2(radiusMM float32) float32 {
	return exact.FiniteOr(float32(3.14*float32(radiusMM*radiusMM)), 0)
}

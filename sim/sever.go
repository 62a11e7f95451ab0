package sim

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/internal/sever"
	"github.com/flaybench/flaybench/sim/masks"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// ErrCutOff means that an aim names a part that has been cut off. A blow at it is a miss.
var ErrCutOff = errors.New("that part has been cut off")

// Sever cuts a character, or one of its pieces, right through where a blow
// lands, and takes the side away from the hips. The cut holds the blow's direction
// and blade or, without a blade, lies square across the part. Torn makes it ragged.
//
// The new piece is the last of [Actor.Pieces]. A cut that can't be made changes
// nothing, and the error says why.
func (a *Actor) Sever(blow RestBlow, torn bool) error {
	c := a.character
	switch {
	case c == nil:
		return errors.New("a slab has nothing to cut off")
	case c.severing == nil:
		return errors.New("the preset allows no cuts: its sever.max_pieces is 0")
	case len(c.severing.Cuts()) >= a.preset.Sever.MaxPieces:
		return fmt.Errorf("the actor has as many pieces as sever.max_pieces allows, which is %d", a.preset.Sever.MaxPieces)
	}
	if _, onFace := c.faceUnder(&blow); onFace {
		return errors.New("the blow lands on the face of an earlier cut")
	}
	if err := blow.check(c.mesh); err != nil {
		return fmt.Errorf("invalid blow: %w", err)
	}
	at, normal, path := c.planeOf(&blow)
	if kind := c.mesh.TriangleKind(at.Triangle); !kind.Woundable() {
		return fmt.Errorf("the blow lands on a part whose kind is %s", kind)
	}
	plane := sever.Plane{Normal: normal, Seed: blow.Seed ^ blow.At.Triangle}
	if torn {
		plane.Ragged = a.preset.Sever.RaggedMM / 1000
	}
	if err := c.severing.Sever(at, plane, c.bodyPose(), a.tick); err != nil {
		return err
	}
	c.severing.notes = append(c.severing.notes, cutNote{blow: blow, torn: torn, zone: a.zoneOfCut(at), fresh: true})
	a.afterCut(at, path)
	return nil
}

// planeOf returns where a blow lands, the normal of its cut and its path, all in the rest pose.
func (c *character) planeOf(blow *RestBlow) (at mesh.Hit, normal, path vec.Vec3) {
	if blow.CutCount > 0 {
		points := blow.Cuts[0]
		stretch := cut{c.restHit(points[0]), c.restHit(points[1]), c.restHit(points[2])}
		swept := c.blowAlong(&stretch)
		blow = &swept
	}
	at, path = c.restHit(blow.At), unit(blow.Direction)
	return at, unit(blow.Blade).Cross(path).UnitOr(sever.Axis(c.mesh, at)), path
}

// blowAlong returns the blow whose blade and direction lie in the plane of a slash.
func (c *character) blowAlong(stretch *cut) RestBlow {
	blow := RestBlow{At: skinPointOf(stretch.middle), Blade: stretch.end.RestPoint.Sub(stretch.start.RestPoint)}
	// Round a limb the three points give the plane. On a flat side they can't.
	along, toMiddle := unit(blow.Blade), stretch.middle.RestPoint.Sub(stretch.start.RestPoint)
	inward := along.Scale(toMiddle.Dot(along)).Sub(toMiddle)
	if float32(10*inward.Len()) <= blow.Blade.Len() || along == (vec.Vec3{}) {
		inward = c.restHit(blow.At).Normal.Neg()
	}
	blow.Direction = cmp.Or(unit(inward), vec.Vec3{Z: -1})
	return blow
}

// zoneOfCut needs no anatomy, which an actor without an atlas lacks.
func (a *Actor) zoneOfCut(at mesh.Hit) string {
	region := a.character.regions[at.Joint]
	return cmp.Or(a.zoneAt(at.Joint, at.RestPoint, region), region.String())
}

// afterCut throws the newest piece, bloodies both sides of the cut and opens a belly.
func (a *Actor) afterCut(at mesh.Hit, path vec.Vec3) {
	c := a.character
	index := len(c.cuts()) - 1
	piece := &c.severing.Pieces()[index]
	defer c.focus(c.owner)
	c.focus(piece.Cut.Parent)
	face := c.stumpOf(index)
	c.severing.notes[index].face = face.Position

	throw := unit(c.directionInPose(at, path)).Add(face.Normal.Scale(0.35)).Add(vec.Vec3{Y: 0.3})
	speed := float32(a.preset.Sever.LaunchSpeed * launchShare(piece, face.Normal))
	c.severing.Push(index, piece.WorldCenter().Lerp(face.Position, 0.2), throw.Scale(speed))

	const marginMM = 45
	stain := presets.Weapon{Mask: masks.Gore, MaskRadiusMM: float32(1300*piece.Cut.Radius) + marginMM, MaskHardness: 0.2}
	a.leaveMask(mesh.Hit{Point: face.Position, RestPoint: piece.Cut.Center, Joint: face.Joint}, &stain)
	a.bleedCut(piece.Cut)
	a.divideGuts()
	if piece.Cut.Parent == 0 {
		a.rememberWound(face)
		a.spillStump(index)
	}
}

// launchShare is less for a heavy piece, unless that sits on a wide stump, which it must clear before it comes down.
func launchShare(piece *sever.Piece, stumpNormal vec.Vec3) float32 {
	const usualRadius = 0.15
	heaviness := min(exact.Sqrt(exact.Sqrt(1+float32(piece.MassKG/8))), 1.3)
	return max(1/heaviness, float32(stumpNormal.Y*exact.Sqrt(piece.Cut.Radius/usualRadius)))
}

// carrier takes the rest pose to the present one, as a joint moves.
func (c *character) carrier(joint int) vec.Affine {
	fromRest, _ := c.rest.Joints[joint].Inverse()
	return c.pose.Joints[joint].Mul(fromRest)
}

// stumpOf returns the middle of the stump that a cut leaves, by its index, in the pose in focus.
func (c *character) stumpOf(index int) Spot {
	return c.spotOn(sever.Face{Cut: index, Point: c.cuts()[index].Center})
}

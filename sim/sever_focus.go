package sim

import (
	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/sim/internal/sever"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// focus makes the character one of its pieces, by number, or with 0 its body
// again. Rays then meet that alone, and the pose is the one that puts it where it lies.
func (c *character) focus(owner int) {
	if owner == c.owner {
		return
	}
	s := c.severing
	if c.owner == 0 {
		s.aside = c.pose
	}
	c.owner, c.pose, c.pickerPosed = owner, s.aside, false
	if owner == 0 {
		c.masks.Follow(c.pose)
		return
	}
	s.Pieces()[owner-1].WorldPose(&s.piecePose)
	c.pose = s.piecePose
}

func (c *character) bodyPose() mesh.Pose {
	if c.owner > 0 {
		return c.severing.aside
	}
	return c.pose
}

// focusOn focuses on the owner of a point of the skin.
func (c *character) focusOn(at mesh.Hit) { c.focus(c.cuts().Owner(at.Triangle, at.Weights)) }

// meeting is where a ray meets a character: on the skin, or else on the face of a cut.
type meeting struct {
	mesh.Hit
	onFace bool
	face   sever.Face
}

// meet returns the first that a ray meets of the body and its pieces, and focuses on that.
func (c *character) meet(ray vec.Ray) (first meeting, met bool) {
	nearest := 0
	consider := func(m meeting) {
		if !met || m.Distance < first.Distance {
			first, nearest, met = m, c.owner, true
		}
	}
	for owner := range len(c.cuts()) + 1 {
		c.focus(owner)
		if hit, ok := c.posedPicker().PickWhere(ray, c.stops); ok {
			consider(meeting{Hit: hit})
		}
		for index, cut := range c.cuts() {
			toRest, _ := c.carrier(cut.Joint).Inverse()
			atRest := vec.Ray{Origin: toRest.Point(ray.Origin), Direction: toRest.Direction(unit(ray.Direction))}
			if face, ok := c.severing.Enter(index, owner, atRest); ok {
				hit := c.hitOn(face)
				hit.Distance = hit.Point.Sub(ray.Origin).Len()
				consider(meeting{hit, true, face})
			}
		}
	}
	c.focus(nearest)
	return first, met
}

// focusBetween focuses on what a slash meets nearest its middle.
func (c *character) focusBetween(from, to vec.Ray) {
	const rays = 32
	for i := 1; i <= rays && len(c.cuts()) > 0; i++ {
		share := 0.5 + float32(float32(i/2*(1-i%2*2))/rays)
		ray := vec.Ray{Origin: from.Origin.Lerp(to.Origin, share), Direction: unit(from.Direction).Lerp(unit(to.Direction), share)}
		if _, met := c.meet(ray); met {
			return
		}
	}
}

// confineWounds keeps the next blow on the canvas to the owner in focus. Texels on the
// other side of a cut lie next to its own, but only in the rest pose.
func (a *Actor) confineWounds() {
	c := a.character
	var owns func(texel int) bool
	if len(c.cuts()) > 0 {
		owns = c.ownsTexel
	}
	a.canvas.Internal(bridge.Key{}).Confine(owns)
}

func (c *character) ownsTexel(texel int) bool {
	triangle := c.atlas.Triangle(texel)
	if triangle < 0 {
		return false
	}
	own := uint32(1) << c.owner
	if sharers := c.cuts().Sharers(triangle); sharers == own || sharers&own == 0 {
		return sharers == own
	}
	point, _ := c.atlas.Locate(texel)
	return c.cuts().OwnerAt(triangle, point) == c.owner
}

// maskRadiusAt keeps a blow's mask short of every cut, for the same reason. It is in millimetres.
func (c *character) maskRadiusAt(rest vec.Vec3, radiusMM float32) float32 {
	for _, cut := range c.cuts() {
		radiusMM = min(radiusMM, float32(1000*cut.DistanceToFace(rest)))
	}
	return radiusMM
}

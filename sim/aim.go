package sim

import (
	"errors"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/sim/internal/sever"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

var errNoBody = errors.New("a slab has no body to aim at")

// Aim returns the blow that lands on a named part of a character, for [Actor.Strike].
// A part that has been cut off gives [ErrCutOff].
func (a *Actor) Aim(aim mesh.Aim) (RestBlow, error) {
	hit, path, blade, err := a.locateAtRest(aim)
	if err != nil {
		return RestBlow{}, err
	}
	blow := a.newRestBlow(hit, path)
	blow.Blade = blade
	return blow, nil
}

// Locate returns where an aim leads in the present pose, and does no harm. The
// vector is the way in which a blow arrives there.
func (a *Actor) Locate(aim mesh.Aim) (Spot, vec.Vec3, error) {
	hit, path, _, err := a.locateAtRest(aim)
	if err != nil {
		return Spot{}, vec.Vec3{}, err
	}
	c := a.character
	return c.spot(c.inPose(hit)), c.directionInPose(hit, path), nil
}

// AimOf returns the aim that repeats a shot along a ray at any scale, in any
// pose and on any model. The character is whole, and the ray passes what the cuts take.
func (a internalActor) AimOf(ray vec.Ray, cuts sever.Cuts) (mesh.Aim, bool) {
	c := a.character
	if c == nil {
		return mesh.Aim{}, false
	}
	hit, met := c.posedPicker().PickWhere(ray, func(triangle int, weights [3]float32) bool {
		return c.stops(triangle, weights) && cuts.Owner(triangle, weights) == 0
	})
	if !met {
		return mesh.Aim{}, false
	}
	return c.mesh.Internal(bridge.Key{}).AimAt(hit, c.directionAtRest(hit, hit.Point.Sub(ray.Origin)))
}

func (a *Actor) locateAtRest(aim mesh.Aim) (hit mesh.Hit, path, blade vec.Vec3, err error) {
	if a.character == nil {
		return hit, path, blade, errNoBody
	}
	c := a.character
	bearing, err := c.mesh.Internal(bridge.Key{}).Locate(aim, c.stopsIfWhole)
	if err == nil && c.cuts().Owner(bearing.Hit.Triangle, bearing.Hit.Weights) > 0 {
		err = ErrCutOff
	}
	return bearing.Hit, bearing.Direction, bearing.Blade, err
}

// inPose moves a hit on the rest pose to the present one, on the same side of the skin.
func (c *character) inPose(rest mesh.Hit) mesh.Hit {
	posed := c.mesh.HitAt(rest.Triangle, rest.Weights, c.pose)
	posed.Normal = c.directionInPose(rest, rest.Normal).UnitOr(rest.Normal)
	return posed
}

func (c *character) directionInPose(at mesh.Hit, direction vec.Vec3) vec.Vec3 {
	return c.mesh.Internal(bridge.Key{}).Carry(at, direction, mesh.Pose{}, c.pose)
}

func (c *character) directionAtRest(at mesh.Hit, direction vec.Vec3) vec.Vec3 {
	return c.mesh.Internal(bridge.Key{}).Carry(at, direction, c.pose, mesh.Pose{})
}

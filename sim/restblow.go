package sim

import (
	"errors"
	"fmt"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/internal/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// SkinPoint is a place on a mesh in any pose: a triangle, and the shares of its
// second and third corners.
type SkinPoint struct {
	Triangle int32
	U, V     float32
}

// RestBlow names a blow in the rest pose. Actors of one mesh and preset that are
// struck with the same blows get the same wounds, whatever their poses and
// ticks. It holds no pointer, so it can be sent as it is.
type RestBlow struct {
	// At is where it lands, coming along Direction.
	At        SkinPoint
	Direction vec.Vec3
	// Blade is the line of the cut that a slashing weapon leaves at At. With zero
	// the seed picks one.
	Blade vec.Vec3
	// Seed picks the pattern of pellets and tatters. With 0 that follows from the
	// actor's tick.
	Seed uint32
	// A drawn slash has Cuts, one for each limb in its way, from start to end.
	CutCount int32
	Cuts     [4][2]SkinPoint
}

func (a *Actor) newRestBlow(at mesh.Hit, direction vec.Vec3) RestBlow {
	seed := exact.Scramble(exact.Scramble(uint32(at.Triangle)) ^ uint32(a.tick))
	return RestBlow{At: skinPointOf(at), Direction: direction.UnitOr(at.Normal.Neg()), Seed: max(seed, 1)}
}

func skinPointOf(hit mesh.Hit) SkinPoint {
	return SkinPoint{int32(hit.Triangle), hit.Weights[1], hit.Weights[2]}
}

// RestShot returns the blow of a shot at a character in its present pose, and
// does no harm. It reports false for a miss.
func (a *Actor) RestShot(ray vec.Ray) (RestBlow, bool) {
	c := a.character
	if c == nil {
		return RestBlow{}, false
	}
	hit, ok := c.posedPicker().PickWhere(ray, a.stopsBlows())
	if !ok {
		return RestBlow{}, false
	}
	return a.newRestBlow(hit, c.directionAtRest(hit, ray.Direction.UnitOr(hit.Normal.Neg()))), true
}

// Strike wounds a character. The blow may come from anyone: one that doesn't
// fit the mesh is an error, and changes nothing.
func (a *Actor) Strike(blow RestBlow, weapon presets.Weapon) (Impact, error) {
	c := a.character
	if c == nil {
		return Impact{}, errNoBody
	}
	if err := blow.check(c.mesh); err != nil {
		return Impact{}, fmt.Errorf("invalid blow: %w", err)
	}
	direction := blow.Direction.UnitOr(vec.Vec3{})
	entry := c.restHit(blow.At, direction)
	wound := flay.Blow{At: entry, Direction: direction, Blade: blow.Blade, Seed: blow.Seed}
	wound.Down = c.directionAtRest(entry, vec.Vec3{Y: -1})
	posed := c.inPose(entry)
	impact := a.strikeCharacter(wound, posed, &weapon)
	impact.Spot = c.spot(posed)
	return a.settleOnCharacter(impact), nil
}

// restHit returns a point in the rest pose, with its normal against a direction.
func (c *character) restHit(at SkinPoint, direction vec.Vec3) mesh.Hit {
	hit := c.mesh.HitAt(int(at.Triangle), [3]float32{max(1-(at.U+at.V), 0), at.U, at.V}, mesh.Pose{})
	if hit.Normal.Dot(direction) > 0 {
		hit.Normal = hit.Normal.Neg()
	}
	return hit
}

func (b *RestBlow) check(body *mesh.Mesh) error {
	if b.Direction.UnitOr(vec.Vec3{}) == (vec.Vec3{}) {
		return fmt.Errorf("%v is no direction", b.Direction)
	}
	if !b.Blade.Finite() {
		return errors.New("its blade is not finite")
	}
	if b.CutCount < 0 || int(b.CutCount) > len(b.Cuts) {
		return fmt.Errorf("it has %d cuts, and the limit is %d", b.CutCount, len(b.Cuts))
	}
	faults := []error{b.At.check(body)}
	for _, cut := range b.Cuts[:b.CutCount] {
		faults = append(faults, cut[0].check(body), cut[1].check(body))
	}
	return errors.Join(faults...)
}

func (p SkinPoint) check(body *mesh.Mesh) error {
	const rounding = 1e-5
	if p.Triangle < 0 || int(p.Triangle) >= body.TriangleCount() {
		return fmt.Errorf("it names triangle %d, and the mesh has %d", p.Triangle, body.TriangleCount())
	}
	if !(p.U >= 0 && p.V >= 0 && p.U+p.V <= 1+rounding) {
		return fmt.Errorf("the shares %g and %g lie outside triangle %d", p.U, p.V, p.Triangle)
	}
	return nil
}

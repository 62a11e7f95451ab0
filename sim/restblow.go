package sim

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/internal/sever"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// SkinPoint is a place on a mesh in any pose: a triangle, and the shares of its
// second and third corners, in 65535ths. Triangles from 2³¹ up stand for the faces of cuts.
type SkinPoint struct {
	Triangle uint32
	U, V     uint16
}

// RestBlow names a blow in the rest pose. Actors of one mesh and preset that are
// struck with the same blows get the same wounds, whatever their poses and
// ticks. [RestBlow.AppendBinary] makes it fit to send.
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
	// A drawn slash has Cuts instead, one for each limb in its way: start, middle and end.
	CutCount uint32
	Cuts     [6][3]SkinPoint
}

func (a *Actor) newRestBlow(at mesh.Hit, direction vec.Vec3) RestBlow {
	seed := exact.Scramble(exact.Scramble(uint32(at.Triangle)) ^ uint32(a.tick))
	return RestBlow{At: skinPointOf(at), Direction: cmp.Or(unit(direction), vec.Vec3{Z: -1}), Seed: max(seed, 1)}
}

func skinPointOf(hit mesh.Hit) SkinPoint {
	u := uint16(exact.Round(float32(exact.Saturate(hit.Weights[1]) * math.MaxUint16)))
	v := uint16(exact.Round(float32(exact.Saturate(hit.Weights[2]) * math.MaxUint16)))
	return SkinPoint{uint32(hit.Triangle), u, min(v, math.MaxUint16-u)}
}

// RestShot returns the blow of a shot at a character in its present pose, and
// does no harm. It reports false for a miss.
func (a *Actor) RestShot(ray vec.Ray) (RestBlow, bool) {
	c := a.character
	if c == nil {
		return RestBlow{}, false
	}
	first, met := c.meet(ray)
	defer c.focus(0)
	if !met {
		return RestBlow{}, false
	}
	return a.blowAt(&first, ray), true
}

// blowAt returns the blow of a ray that has met what is in focus.
func (a *Actor) blowAt(m *meeting, ray vec.Ray) RestBlow {
	c := a.character
	if !m.onFace {
		return a.newRestBlow(m.Hit, c.directionAtRest(m.Hit, unit(ray.Direction)))
	}
	toRest, _ := c.carrier(m.Joint).Inverse()
	blow := a.newRestBlow(m.Hit, toRest.Direction(unit(ray.Direction)))
	blow.At = c.skinPointOn(m.face)
	return blow
}

// RestSlash is [Actor.RestShot] for a slash between two rays. Under any preset it
// cuts each limb in its way; of more than it can hold, the longest.
func (a *Actor) RestSlash(from, to vec.Ray) (RestBlow, bool) {
	c := a.character
	if c == nil || !isRay(from) || !isRay(to) {
		return RestBlow{}, false
	}
	c.focusBetween(from, to)
	defer c.focus(0)
	cuts := c.traceCuts(from, to)
	if len(cuts) == 0 {
		return RestBlow{}, false
	}
	worth := func(stretch cut) float32 {
		if !c.kindAt(stretch.middle.Triangle).Woundable() {
			return 0
		}
		return stretch.length()
	}
	slices.SortStableFunc(cuts, func(a, b cut) int { return cmp.Compare(worth(b), worth(a)) })
	middle := cuts[0].middle
	blow := a.newRestBlow(middle, c.directionAtRest(middle, middle.Normal.Neg()))
	blow.CutCount = uint32(min(len(cuts), len(blow.Cuts)))
	for i, stretch := range cuts[:blow.CutCount] {
		blow.Cuts[i] = [3]SkinPoint{skinPointOf(stretch.start), skinPointOf(stretch.middle), skinPointOf(stretch.end)}
	}
	return blow, true
}

// Strike wounds a character. The blow may come from anyone: one that doesn't
// fit the mesh is an error, and changes nothing.
func (a *Actor) Strike(blow RestBlow, weapon presets.Weapon) (Impact, error) {
	c := a.character
	if c == nil {
		return Impact{}, errNoBody
	}
	face, onFace := c.faceUnder(&blow)
	if onFace {
		blow.At = SkinPoint{}
	}
	if err := blow.check(c.mesh); err != nil {
		return Impact{}, fmt.Errorf("invalid blow: %w", err)
	}
	if onFace {
		return a.strikeFace(face, blow.Direction, &weapon), nil
	}
	defer c.focus(0)
	s := stroke{actor: a, weapon: weapon, atRest: true, seed: blow.Seed}
	if blow.CutCount == 0 {
		entry := c.restHit(blow.At)
		c.focusOn(entry)
		return s.shootAtRest(entry, unit(blow.Direction), unit(blow.Blade)), nil
	}
	for _, points := range blow.Cuts[:blow.CutCount] {
		stretch := cut{c.restHit(points[0]), c.restHit(points[1]), c.restHit(points[2])}
		if c.kindAt(stretch.middle.Triangle).Stops() {
			c.focusOn(stretch.middle)
			s.cut(&stretch)
		}
		if s.seed != 0 {
			s.seed = max(exact.Scramble(s.seed), 1)
		}
	}
	return s.finishCuts(), nil
}

// shootAtRest starts the ray just outside the entry, so that nothing else is in its way.
func (s *stroke) shootAtRest(entry mesh.Hit, direction, blade vec.Vec3) Impact {
	c := s.actor.character
	if !c.kindAt(entry.Triangle).Stops() {
		return Impact{}
	}
	if entry.Normal.Dot(direction) > 0 {
		entry.Normal = entry.Normal.Neg()
	}
	low, high := c.mesh.Bounds()
	standOff := float32(1e-3 * high.Sub(low).Len())
	ray := vec.Ray{Origin: entry.Point.Sub(direction.Scale(standOff)), Direction: direction}
	entry.Distance = float32(0.9 * standOff) // a little short, for rounding
	return s.shoot(mesh.NewPicker(c.mesh), ray, entry, blade)
}

func (c *character) restHit(at SkinPoint) mesh.Hit {
	shares := vec.Vec3{X: float32(math.MaxUint16 - at.U - at.V), Y: float32(at.U), Z: float32(at.V)}.Div(math.MaxUint16)
	return c.mesh.HitAt(int(at.Triangle), [3]float32{shares.X, shares.Y, shares.Z}, mesh.Pose{})
}

func (b *RestBlow) check(body *mesh.Mesh) error {
	switch {
	case !b.Direction.Finite() || unit(b.Direction) == vec.Vec3{}:
		return fmt.Errorf("%v is no direction", b.Direction)
	case !b.Blade.Finite():
		return errors.New("its blade is not finite")
	case b.CutCount > uint32(len(b.Cuts)):
		return fmt.Errorf("it has %d cuts, and the limit is %d", b.CutCount, len(b.Cuts))
	}
	err := b.At.check(body)
	for _, points := range b.Cuts[:b.CutCount] {
		err = cmp.Or(err, points[0].check(body), points[1].check(body), points[2].check(body))
	}
	return err
}

func (p SkinPoint) check(body *mesh.Mesh) error {
	if p.Triangle-firstFace < 2*sever.MaxPieces {
		return fmt.Errorf("it names a face of cut %d, which hasn't been made", (p.Triangle-firstFace)/2)
	}
	if p.Triangle >= uint32(body.TriangleCount()) {
		return fmt.Errorf("it names triangle %d, and the mesh has %d", p.Triangle, body.TriangleCount())
	}
	if p.V > math.MaxUint16-p.U {
		return fmt.Errorf("the shares %d and %d lie outside triangle %d", p.U, p.V, p.Triangle)
	}
	return nil
}

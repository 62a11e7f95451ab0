package mesh

import (
	"errors"
	"fmt"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh/internal/rig"
	"github.com/flaybench/flaybench/sim/vec"
)

// Aim names a place on a body, whatever its model, scale, pose or facing.
type Aim struct {
	// At is one of [LandmarkNames], or the name of a joint.
	At string
	// Along runs over the part's flesh, from 0 at the end nearer the hips to 1.
	Along float32
	// AroundDegrees is 0 at the part's [Landmark.Front], and turns right-handedly
	// about the way in which Along grows.
	AroundDegrees float32
	// SlashDegrees turns a blade anticlockwise from square across the part.
	SlashDegrees float32
	// Offset moves on to places that face no axis, such as a hand or the top of a
	// shoulder. X runs round the part, Y along it and Z out of it, in lengths of
	// the part. The surface nearest to its end is taken.
	Offset vec.Vec3
	// Heading is the blow's path up to the skin, measured as Offset is. With zero
	// it comes straight at the part's axis.
	Heading vec.Vec3
}

// bearing is where an [Aim] leads, in the rest pose.
type bearing struct {
	Hit Hit
	// Direction is the blow's path up to the hit: a metre of it, without a Heading.
	Direction vec.Vec3
	// Blade is the unit vector along which a slash lies.
	Blade vec.Vec3
}

// maxOffset is far beyond any body, in lengths of a part.
const maxOffset = 1000

func (a Aim) check() error {
	switch {
	case !(a.Along >= 0 && a.Along <= 1):
		return fmt.Errorf("along must be from 0 to 1, not %g", a.Along)
	case !exact.Finite(a.AroundDegrees) || !exact.Finite(a.SlashDegrees) || !exact.Finite(a.Heading.Len()):
		return errors.New("an aim's angles and heading must be finite")
	case !(a.Offset.Len() <= 2*maxOffset):
		return fmt.Errorf("an offset must be within %d lengths of the part, and %v is not", maxOffset, a.Offset)
	}
	return nil
}

// CheckAim returns the error that [internalMesh.Locate] has for a name, if any.
func (m internalMesh) CheckAim(at string) error {
	_, err := m.body().target(at)
	return err
}

// Locate finds the outermost surface of a part, its own clothes included, on the
// side that an aim names or else the nearest side that has one. Props and the
// flesh of other landmarks are ignored, and so is all that keep, if not nil, refuses.
func (m internalMesh) Locate(aim Aim, keep Filter) (bearing, error) {
	if err := aim.check(); err != nil {
		return bearing{}, err
	}
	b := m.body()
	s, err := b.target(aim.At)
	if err != nil {
		return bearing{}, err
	}
	keepFirst := keep
	if aim.Offset != (vec.Vec3{}) {
		keepFirst = nil // an offset always starts from the same place
	}
	bearing := s.locate(aim.Along, aim.AroundDegrees, keepFirst)
	frame := s.frame(aim.AroundDegrees, bearing.Hit.Point)
	sin, cos := exact.SinCosDegrees(aim.SlashDegrees)
	bearing.Blade = bearing.Direction.Cross(s.axis).Scale(cos).Add(s.axis.Scale(sin))
	if aim.Offset != (vec.Vec3{}) {
		hit, ok := m.nearestWhere(frame.Point(aim.Offset), b.belongingTo(s, keep))
		if ok {
			bearing.Hit, bearing.Direction = hit, hit.Normal.Neg().UnitOr(bearing.Direction)
		}
	}
	if heading := frame.Direction(aim.Heading); heading.Len() > 0 && exact.Finite(heading.Len()) {
		bearing.Direction = heading
	}
	return bearing, nil
}

// belongingTo keeps a segment's surface, and all that hangs from it.
func (b *body) belongingTo(s *segment, keep Filter) Filter {
	return func(triangle int, weights [3]float32) bool {
		joint := b.mesh.TriangleJoint(triangle)
		belongs := s.skin.joints[joint] || s.role != rig.None && b.plan.Roles[joint].Landmark == s.role
		return belongs && (keep == nil || keep(triangle, weights))
	}
}

// AimAt is the reverse of [internalMesh.Locate], in numbers of a few digits. The hit may
// be on any pose, and the path is in the rest pose. It reports false for a place
// that no landmark or joint can name.
func (m internalMesh) AimAt(hit Hit, path vec.Vec3) (Aim, bool) {
	if hit.Triangle < 0 || hit.Triangle >= m.TriangleCount() {
		return Aim{}, false
	}
	b, joint := m.body(), m.TriangleJoint(hit.Triangle)
	aim := Aim{At: m.geometry.Joints[joint].Name}
	if landmark, _ := m.LandmarkAt(joint, hit.RestPoint); landmark >= 0 {
		aim.At = b.landmarks[landmark].Name
	} else if m.jointNamed(aim.At) != joint || b.segment(aim.At) != nil {
		return Aim{}, false
	}
	s, err := b.target(aim.At)
	if err != nil || aim.At == "" {
		return Aim{}, false
	}
	offset := hit.RestPoint.Sub(s.From)
	aim.Along = roundTo(exact.Saturate(s.along(hit.RestPoint)), 1e4)
	aim.AroundDegrees = roundTo(degreesOf(offset.Dot(s.Front), offset.Dot(s.axis.Cross(s.Front))), 1e2)

	frame := s.frame(aim.AroundDegrees, s.locate(aim.Along, aim.AroundDegrees, nil).Hit.Point)
	toFrame, _ := frame.Inverse()
	aim.Heading = roundEachTo(toFrame.Direction(path), 1e3)
	const negligible = 5e-4
	if remainder := toFrame.Direction(hit.RestPoint.Sub(frame.Origin)); remainder.Len() > negligible {
		aim.Offset = roundEachTo(remainder, 1e4)
	}
	return aim, aim.check() == nil
}

func roundTo(x, steps float32) float32 { return exact.Round(float32(x*steps))/steps + 0 }

func roundEachTo(v vec.Vec3, steps float32) vec.Vec3 {
	return vec.Vec3{X: roundTo(v.X, steps), Y: roundTo(v.Y, steps), Z: roundTo(v.Z, steps)}
}

// degreesOf returns the angle of a point from the x axis, by bisection, as
// [math.Atan2] differs between processors.
func degreesOf(x, y float32) float32 {
	degrees := float32(0)
	for step := float32(90); step > 1e-4; step = float32(step / 2) {
		sin, cos := exact.SinCosDegrees(degrees)
		if float32(y*cos) < float32(x*sin) {
			degrees -= step
		} else {
			degrees += step
		}
	}
	return degrees
}

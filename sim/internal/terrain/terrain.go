// Package terrain is the surface of an actor as something that creeps over it sees
// it. Lengths are in metres, and in the rest pose unless said otherwise.
package terrain

import "github.com/flaybench/flaybench/sim/vec"

// Place is a point on a triangle.
type Place struct {
	Triangle int
	Point    vec.Vec3
}

// Posed is a place in the present pose.
type Posed struct {
	// Point and Normal are in world space.
	Point, Normal vec.Vec3
	// Downhill runs along the skin at rest. Its length is the sine of the slope.
	Downhill vec.Vec3
}

// Texel is one that lies near a line.
type Texel struct {
	X, Y     uint16
	Distance float32
}

// Skin follows the pose of one actor.
type Skin interface {
	// Triangles returns how many there are.
	Triangles() int
	// Present is false on a part that is hidden, cut away or takes no wounds.
	Present(at Place) bool
	// PlaceOf returns the middle of a texel that lies on the surface.
	PlaceOf(texel int) Place
	// TexelAt returns the texel under a place, which may lie a little beside its triangle.
	TexelAt(at Place) int
	// Normal has length 1.
	Normal(at Place) vec.Vec3

	// Pose skins the one triangle that holds a place.
	Pose(at Place) Posed
	// Turn takes a direction at a place into world space, with length 1.
	Turn(at Place, direction vec.Vec3) vec.Vec3
	// Cast returns the first place on a line through the present pose, from a point to that plus a step.
	Cast(from, step vec.Vec3) (Place, bool)

	// Walk goes straight along the skin, over seams and small gaps. The heading has
	// length 1, and turns with the skin. It is blocked where the skin ends.
	Walk(from Place, heading vec.Vec3, distance float32) (to Place, turned vec.Vec3, blocked bool)
	// Over returns the outermost surface that covers a place closely, such as a sleeve.
	Over(at Place) (Place, bool)
	// Beside returns the nearest place within reach of a point that is on another shell than at.
	Beside(at Place, point vec.Vec3, reach float32) (Place, bool)
	// AppendNear appends the texels within a radius of the short line from a place
	// to a point, on both sides of any seam.
	AppendNear(texels []Texel, at Place, to vec.Vec3, radius float32) []Texel
}

// Line is a segment, prepared for measuring distances.
type Line struct {
	from, step vec.Vec3
	perSquare  float32
}

// NewLine allows the two ends to be one point.
func NewLine(from, to vec.Vec3) Line {
	step := to.Sub(from)
	return Line{from, step, 1 / (step.Dot(step) + 1e-20)}
}

// Nearest returns the point of the line that is nearest to another.
func (l *Line) Nearest(point vec.Vec3) vec.Vec3 { return point.Sub(l.away(point)) }

// SquaredDistance returns that of a point from the line.
func (l *Line) SquaredDistance(point vec.Vec3) float32 {
	away := l.away(point)
	return away.Dot(away)
}

func (l *Line) away(point vec.Vec3) vec.Vec3 {
	offset := point.Sub(l.from)
	along := float32(offset.Dot(l.step) * l.perSquare)
	switch {
	case along >= 1:
		return offset.Sub(l.step)
	case along > 0:
		return offset.Sub(l.step.Scale(along))
	}
	return offset
}

// Spine is a line in the offsets of a patch of skin that is laid flat, with a width.
type Spine struct {
	From, To vec.Vec2
	RadiusMM float32
}

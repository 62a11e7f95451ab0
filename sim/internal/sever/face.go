package sever

import (
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// FaceRadii is how far a face is looked for from its middle, in radii of its cut.
const FaceRadii = 4

// Face is a point on the surface that closes one side of a cut, taken as flat.
type Face struct {
	// Cut is an index, and Beyond is set for the side that it took off.
	Cut    int
	Beyond bool
	// Point is in the rest pose.
	Point vec.Vec3
}

// Carries reports whether the cut takes from its parent a point of the rest pose that moves with a joint.
func (c *Cut) Carries(joint int, point vec.Vec3) bool {
	return c.fates[joint] == Goes || c.fates[joint] == Split && c.Height(point) > 0
}

// OwnerOf returns the owner of a face, which a later cut may have taken along.
func (cuts Cuts) OwnerOf(f Face) int {
	c := cuts[f.Cut]
	owner := c.Parent
	if f.Beyond {
		owner = f.Cut + 1
	}
	for i := f.Cut + 1; i < len(cuts); i++ {
		if cuts[i].Parent == owner && cuts[i].Carries(c.Joint, f.Point) {
			owner = i + 1
		}
	}
	return owner
}

// beyond reports whether an owner is the piece of a cut, by its index, or came from that.
func (cuts Cuts) beyond(cut, owner int) bool {
	for owner > cut+1 {
		owner = cuts[owner-1].Parent
	}
	return owner == cut+1
}

// DistanceToFace returns about how far a point of the rest pose lies from the cut's face.
func (c *Cut) DistanceToFace(point vec.Vec3) float32 {
	offset := point.Sub(c.Center)
	aside := offset.Cross(c.Normal).Len() - float32(1.5*c.Radius) // few faces are round
	return vec.Vec2{X: offset.Dot(c.Normal), Y: exact.AtLeast(aside, 0)}.Len()
}

// Enter returns where a ray in the rest pose enters an owner through a face of a cut, by its index.
func (b *Body) Enter(cut, owner int, ray vec.Ray) (Face, bool) {
	c := b.cuts[cut]
	approach := ray.Direction.Dot(c.Normal)
	along := c.Center.Sub(ray.Origin).Dot(c.Normal) / approach
	f := Face{cut, approach > 0, ray.Origin.Add(ray.Direction.Scale(along))}
	near := along > 0 && f.Point.Sub(c.Center).Len() < float32(FaceRadii*c.Radius)
	return f, near && b.cuts.OwnerOf(f) == owner && surrounds(b.Rim(cut, owner), c.Normal, f.Point)
}

// surrounds reports whether a rim has a point on every side of another, seen along a normal.
func surrounds(rim []mesh.Hit, normal, point vec.Vec3) bool {
	const sides = 24
	u, v := normal.Frame()
	for side := range sides {
		sin, cos := exact.SinCos(float32(float32(side) * (exact.TwoPi / sides)))
		outwards := u.Scale(cos).Add(v.Scale(sin))
		if !slices.ContainsFunc(rim, func(hit mesh.Hit) bool { return hit.RestPoint.Sub(point).Dot(outwards) > 0 }) {
			return false
		}
	}
	return true
}

package flay

import (
	"github.com/flaybench/flaybench/sim/internal/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// aimFromMiddle sets up the site of a slash that has a start and an end. Laid
// flat from its middle, it can't take a short cut round the back of a limb.
func (c *Canvas) aimFromMiddle(blow *Blow, direction vec.Vec3) bool {
	middle := *blow
	middle.HasEnd = false
	if !c.aimAtBody(&middle, direction) {
		return false
	}
	// Half a slash goes a quarter of the way round a limb, or round one corner of a box.
	const detour = 1.5
	surface := &c.body.patch.surface
	chordTo := func(end mesh.Hit) float32 { return end.RestPoint.Sub(blow.At.RestPoint).Len() }
	reachMM := float32(detour * mmPerMetre * max(chordTo(blow.Start), chordTo(blow.End)))
	surface.Cover(c.body.atlas, blow.At, exact.FiniteOr(reachMM, 0))
	place := func(end mesh.Hit) vec.Vec2 {
		offsetMM, reached := surface.OffsetMM(end)
		if !reached {
			chord := end.Point.Sub(blow.At.Point)
			offsetMM = surface.Along(chord.UnitOr(vec.Vec3{})).Scale(float32(chord.Len() * mmPerMetre))
		}
		return offsetMM.Scale(1 / c.mmPerTexel)
	}
	c.site.start, c.site.end = place(blow.Start), place(blow.End)
	return exact.Finite(c.site.start.Len() + c.site.end.Len())
}

// passThrough lays a gash from one offset to another, bowed so as to pass through the origin.
func (k *cut) passThrough(start, end vec.Vec2) {
	half := end.Sub(start).Scale(0.5)
	k.center, k.axis = start.Add(half), unitOr(half, k.axis)
	k.halfLength = max(half.Len(), k.radius)
	along := k.center.Dot(k.axis) / k.halfLength
	bow := -k.center.Dot(across(k.axis)) / max(1-float32(along*along), 0.25)
	k.bow = exact.Clamp(exact.FiniteOr(bow, 0), -k.halfLength, k.halfLength)
}

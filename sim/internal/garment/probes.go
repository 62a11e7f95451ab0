package garment

import (
	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	mmPerMetre = 1000
	// Probes lie about ringSpacingMM apart round a shot, and lineSpacingMM along a slash.
	ringSpacingMM, lineSpacingMM = 24, 10
	// mostRings and mostOnHalfLine bound their number.
	mostRings, mostOnHalfLine = 3, 24
	// bulk is how far a collar or a helmet stands off the surface beside it, in metres.
	bulk = 0.04
)

// Through finds the surfaces under one point alone.
func (s *Stack) Through(scene Scene, entry mesh.Hit, direction vec.Vec3) {
	s.begin(scene)
	s.direction = direction
	s.follow(entry, direction, vec.Vec2{})
	s.rank()
}

// Around finds the surfaces within a radius of a shot, which has a direction of length 1.
func (s *Stack) Around(scene Scene, entry mesh.Hit, direction vec.Vec3, radiusMM float32) {
	s.Through(scene, entry, direction)
	// How far a shot grazes depends on the flesh, and not on a pleat or a brim.
	normal := entry.Normal
	if last := len(s.Layers) - 1; last > 0 && !s.Layers[last].Hollow {
		s.Base, normal = last, s.Layers[last].At.Normal
	}
	// An axis square to the shot is the same on every surface, however that leans.
	anyAxis, _ := normal.Frame()
	s.X = direction.Cross(normal)
	if s.X.Len() < 0.05 {
		s.X = anyAxis
	}
	s.X = s.X.UnitOr(anyAxis)
	s.Y = s.X.Cross(normal)
	radiusMM = exact.Clamp(radiusMM, 0, float32(scene.size*mmPerMetre))
	rings := int(exact.Clamp(radiusMM/ringSpacingMM+0.5, 1, mostRings))
	for ring := 1; ring <= rings; ring++ {
		probes, awayMM := 4+2*ring, float32(radiusMM*float32(ring))/float32(rings)
		for probe := range probes {
			sin, cos := exact.SinCos(float32(exact.TwoPi*float32(probe)) / float32(probes))
			offsetMM := vec.Vec2{X: cos, Y: sin}.Scale(awayMM)
			point := entry.Point.Add(s.X.Scale(offsetMM.X / mmPerMetre)).Add(s.Y.Scale(offsetMM.Y / mmPerMetre))
			if hit, ok := s.land(point, direction, bulk+awayMM/mmPerMetre); ok {
				s.follow(hit, direction, offsetMM)
			}
		}
	}
	s.rank()
}

// Beside reports whether a triangle that a layer's patch holds is of a garment beside the middle
// of the blow. Such a one, a collar or a buckle, lies at any angle, and laid flat it would not line up.
func (s *Stack) Beside(layer *Layer, triangle int) bool {
	return layer.OffsetMM != (vec.Vec2{}) || layer.Hollow && s.scene.shells[triangle] != layer.key.shell
}

// Projection returns the vectors that take a step from a garment's hit, in the rest pose, to one
// in the frame. It reports false under a slash, and a shot that only grazes.
func (s *Stack) Projection(layer *Layer) (toX, toY vec.Vec3, ok bool) {
	if layer.Kind == mesh.Flesh || layer.IsRibbon() {
		return toX, toY, false
	}
	normal := s.X.Cross(s.Y)
	slant := s.direction.Dot(normal)
	if exact.Abs(slant) < 0.3 {
		return toX, toY, false
	}
	atRest := func(axis vec.Vec3) vec.Vec3 {
		alongProbes := axis.Sub(normal.Scale(s.direction.Dot(axis) / slant))
		return s.scene.mesh.Internal(bridge.Key{}).Carry(layer.At, alongProbes, s.scene.Pose, mesh.Pose{}).Scale(mmPerMetre)
	}
	return atRest(s.X), atRest(s.Y), true
}

// land returns the first hit of a probe, if that is within a distance of a point on it.
func (s *Stack) land(point, direction vec.Vec3, within float32) (mesh.Hit, bool) {
	hit, ok := s.scene.Picker.PickWhere(vec.Ray{Origin: point.Sub(direction.Scale(within)), Direction: direction}, s.scene.Stops)
	return hit, ok && hit.Distance < float32(2*within)
}

// Along finds the surfaces under a slash.
func (s *Stack) Along(scene Scene, start, middle, end mesh.Hit) {
	back, forth := start.Point.Sub(middle.Point), end.Point.Sub(middle.Point)
	anyAxis, _ := middle.Normal.Frame()
	s.X = forth.Sub(back).UnitOr(anyAxis)
	// The blade's plane holds all three points, unless they nearly line up or it would only graze.
	s.Y = back.UnitOr(vec.Vec3{}).Cross(forth.UnitOr(vec.Vec3{}))
	if s.Y.Len() < 0.01 || exact.Abs(s.Y.UnitOr(s.X).Dot(middle.Normal)) > 0.9 {
		s.Y = s.X.Cross(middle.Normal)
	}
	s.Y = s.Y.UnitOr(anyAxis)
	direction := s.X.Cross(s.Y).UnitOr(middle.Normal)
	if direction.Dot(middle.Normal) > 0 {
		direction = direction.Neg()
	}
	s.Through(scene, middle, direction)
	s.sweep(middle.Point, back, direction, -1, &s.StartMM)
	s.sweep(middle.Point, forth, direction, 1, &s.EndMM)
	s.rank()
}

// sweep probes one half of a slash, and measures its length over the outermost surface.
func (s *Stack) sweep(middle, half, direction vec.Vec3, side float32, reachedMM *float32) {
	probes := int(exact.Clamp(float32(half.Len()*mmPerMetre)/lineSpacingMM+1, 1, mostOnHalfLine))
	last := middle
	for probe := 1; probe <= probes; probe++ {
		point := middle.Add(half.Scale(float32(probe) / float32(probes)))
		hit, ok := s.land(point, direction, bulk+float32(0.25*half.Len()))
		if ok {
			point = hit.Point
		}
		*reachedMM += float32(side * float32(point.Sub(last).Len()*mmPerMetre))
		last = point
		if ok {
			s.follow(hit, direction, vec.Vec2{X: *reachedMM})
		}
	}
}

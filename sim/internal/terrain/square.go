package terrain

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// Square is the skin of a slab: upright, facing +Z, and never moving.
type Square struct {
	// Corner is the top left one.
	Corner vec.Vec3
	Edge   float32
	Texels int
}

// Triangles implements [Skin].
func (*Square) Triangles() int { return 1 }

// Present implements [Skin].
func (*Square) Present(Place) bool { return true }

// PlaceOf implements [Skin].
func (s *Square) PlaceOf(texel int) Place {
	return Place{Point: s.center(texel%s.Texels, texel/s.Texels)}
}

func (s *Square) center(x, y int) vec.Vec3 {
	return s.Corner.Add(vec.Vec3{X: float32(x) + 0.5, Y: -float32(y) - 0.5}.Scale(s.Edge / float32(s.Texels)))
}

func (s *Square) cell(point vec.Vec3) (x, y int) {
	at, last := point.Sub(s.Corner).Scale(float32(s.Texels)/s.Edge), float32(s.Texels-1)
	return int(exact.Clamp(at.X, 0, last)), int(exact.Clamp(-at.Y, 0, last))
}

// TexelAt implements [Skin].
func (s *Square) TexelAt(at Place) int {
	x, y := s.cell(at.Point)
	return y*s.Texels + x
}

// Normal implements [Skin].
func (*Square) Normal(Place) vec.Vec3 { return vec.Vec3{Z: 1} }

// Pose implements [Skin].
func (*Square) Pose(at Place) Posed { return Posed{at.Point, vec.Vec3{Z: 1}, vec.Vec3{Y: -1}} }

// Turn implements [Skin].
func (*Square) Turn(_ Place, direction vec.Vec3) vec.Vec3 { return direction.UnitOr(vec.Vec3{Z: 1}) }

// Cast implements [Skin]. What leaves a flat face never comes back to it.
func (*Square) Cast(_, _ vec.Vec3) (Place, bool) { return Place{}, false }

// Walk implements [Skin]. It slides along the sides, and is blocked at the bottom.
func (s *Square) Walk(from Place, heading vec.Vec3, distance float32) (to Place, turned vec.Vec3, blocked bool) {
	point, bottom := from.Point.Add(heading.Scale(distance)), s.Corner.Y-s.Edge
	to.Point = vec.Vec3{X: exact.Clamp(point.X, s.Corner.X, s.Corner.X+s.Edge), Y: exact.Clamp(point.Y, bottom, s.Corner.Y)}
	return to, heading, point.Y < bottom
}

// Over implements [Skin].
func (*Square) Over(Place) (Place, bool) { return Place{}, false }

// Beside implements [Skin].
func (*Square) Beside(Place, vec.Vec3, float32) (Place, bool) { return Place{}, false }

// AppendNear implements [Skin].
func (s *Square) AppendNear(texels []Texel, at Place, to vec.Vec3, radius float32) []Texel {
	line, margin := NewLine(at.Point, to), vec.Vec3{X: radius, Y: radius}
	left, bottom := s.cell(at.Point.Min(to).Sub(margin))
	right, top := s.cell(at.Point.Max(to).Add(margin))
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x++ {
			squared := line.SquaredDistance(s.center(x, y))
			if squared < float32(radius*radius) {
				texels = append(texels, Texel{uint16(x), uint16(y), exact.Sqrt(squared)})
			}
		}
	}
	return texels
}

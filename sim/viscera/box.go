package viscera

import "github.com/flaybench/flaybench/sim/vec"

// box is square to the axes.
type box struct{ low, high vec.Vec3 }

func boxAround(a, b vec.Vec3) box { return box{a.Min(b), a.Max(b)} }

// sweptBox holds a capsule all through a move.
func sweptBox(from, to vec.Capsule) box {
	return boxAround(from.A, from.B).union(boxAround(to.A, to.B)).grown(max(from.Radius, to.Radius))
}

func (b box) union(other box) box { return box{b.low.Min(other.low), b.high.Max(other.high)} }

// from returns the box as counted from another origin.
func (b box) from(origin vec.Vec3) box { return box{b.low.Sub(origin), b.high.Sub(origin)} }

func (b box) grown(margin float32) box {
	all := vec.Vec3{X: margin, Y: margin, Z: margin}
	return box{b.low.Sub(all), b.high.Add(all)}
}

func (b box) overlaps(other box) bool {
	return b.low.X <= other.high.X && other.low.X <= b.high.X &&
		b.low.Y <= other.high.Y && other.low.Y <= b.high.Y &&
		b.low.Z <= other.high.Z && other.low.Z <= b.high.Z
}

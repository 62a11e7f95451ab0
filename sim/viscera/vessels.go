package viscera

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// vessels is a picture of branching blood vessels that tiles both ways.
// It is one unit wide and two high.
type vessels struct {
	size  int       // texels per unit
	cover []float32 // 0 to 1 in each texel
	draws uint32
}

func newVessels(size int) *vessels {
	return &vessels{size: size, cover: make([]float32, 2*size*size)}
}

// random returns the next number from low to high.
func (v *vessels) random(low, high float32) float32 {
	v.draws++
	return exact.Mix(low, high, exact.Draw(1, v.draws))
}

// grow draws a vessel that wanders, thins and forks. Its heading is in radians.
func (v *vessels) grow(at vec.Vec2, heading, length, radius float32) {
	const stride, finest = 0.003, 0.0011
	if radius < finest {
		return
	}
	var turn float32
	for range int(length / stride) {
		turn = float32(turn*0.8) + v.random(-0.07, 0.07)
		heading += turn
		sin, cos := exact.SinCos(heading + float32(turn*3))
		heading -= float32(turn * 0.6)
		at = at.Add(vec.Vec2{X: cos, Y: sin}.Scale(stride))
		v.dab(at, radius)
	}
	side := float32(1 - 2*int(v.random(0, 1.99)))
	v.grow(at, heading+float32(side*v.random(0.1, 0.3)), float32(length*v.random(0.65, 0.95)), float32(radius*0.78))
	v.grow(at, heading-float32(side*v.random(0.4, 0.9)), float32(length*v.random(0.5, 0.85)), float32(radius*0.6))
}

// dab paints a soft dot. One finer than a texel comes out faint.
func (v *vessels) dab(at vec.Vec2, radius float32) {
	at, radius = at.Scale(float32(v.size)), float32(radius*float32(v.size))
	reach := max(float32(radius*1.7), 1.2)
	strength := float32(radius*1.7) / reach
	for y := int(at.Y - reach - 1); float32(y) <= at.Y+reach; y++ {
		for x := int(at.X - reach - 1); float32(x) <= at.X+reach; x++ {
			distance := vec.Vec2{X: float32(x), Y: float32(y)}.Sub(at).Len()
			texel := &v.cover[v.index(x, y)]
			*texel = max(*texel, float32(strength*exact.Smoothstep(1-distance/reach)))
		}
	}
}

func (v *vessels) index(x, y int) int {
	wrap := func(n, period int) int { return (n%period + period) % period }
	return wrap(y, 2*v.size)*v.size + wrap(x, v.size)
}

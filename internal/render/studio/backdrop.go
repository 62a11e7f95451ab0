package studio

import (
	"math"

	"github.com/flaybench/flaybench/internal/base/texel"
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	// backdropLevels is the length of the ramp from black past the floor's
	// colour, on which the wall and the floor have these places.
	backdropLevels = 1024
	wallLevel      = 400
	floorLevel     = 900
)

// backdrop is a seamless room: a floor with a pool of light and a faint grid,
// which fades into the wall. It fills most of most pictures, so it is worked
// out as a single level per pixel.
type backdrop struct {
	ramp [backdropLevels]texel.Texel
	// pool is where the floor is lit.
	pool Sphere
	// gridPerMetre is the number of grid lines in a metre.
	gridPerMetre float32
	// vignette is the light lost per squared pixel from the picture's middle.
	vignette float32
}

func (b *backdrop) prepare(rig *Rig, view *View, floorY float32) {
	opaque := func(c [3]float32) texel.Texel {
		return texel.New(uint8(c[0]*255), uint8(c[1]*255), uint8(c[2]*255), 255)
	}
	black, wall, floor := opaque([3]float32{}), opaque(rig.Wall), opaque(rig.Floor)
	for level := range uint32(backdropLevels) {
		if level < wallLevel {
			b.ramp[level] = black.Mix(wall, level*texel.Whole/wallLevel)
		} else {
			b.ramp[level] = wall.Mix(floor, min((level-wallLevel)*texel.Whole/(floorLevel-wallLevel), texel.Whole))
		}
	}
	span := max(view.Focus.Radius, exact.Abs(view.Focus.Center.Y-floorY))
	b.pool = Sphere{view.Focus.Center, 2.4 * span}
	b.gridPerMetre = 4 / float32(math.Pow(4, math.Round(math.Log2(float64(span))/2)))
	b.vignette = 0.3 / view.center.Dot(view.center)
}

// wall returns the level of the wall at an offset from the picture's middle.
func (b *backdrop) wall(offset vec.Vec2) float32 {
	return wallLevel * (1.1 - b.vignette*offset.Dot(offset))
}

// floor returns the level of the floor at a point where a pixel spans so many metres.
func (b *backdrop) floor(wall float32, point vec.Vec3, pixelMetres float32, exposed exposure) float32 {
	dx, dz := point.X-b.pool.Center.X, point.Z-b.pool.Center.Z
	lit := 1 / (1 + (dx*dx+dz*dz)/(b.pool.Radius*b.pool.Radius))
	lit *= lit
	lit *= lit
	fromLine := min(exact.Abs(Fraction(point.X*b.gridPerMetre+0.5)-0.5), exact.Abs(Fraction(point.Z*b.gridPerMetre+0.5)-0.5))
	line := Saturate(1 - fromLine/(pixelMetres*b.gridPerMetre))
	level := wall + (floorLevel-wallLevel*1.1)*lit*(1-0.09*line)
	return level * (0.5 + 0.5*exposed.key) * (0.35 + 0.65*exposed.ambient)
}

// color dithers a level, so that the slow gradients show no bands.
func (b *backdrop) color(level, column, row int) texel.Texel {
	noise := (column*5 + row*3 + column*row) & 7
	return b.ramp[min(max(level+noise-4, 0), backdropLevels-1)]
}

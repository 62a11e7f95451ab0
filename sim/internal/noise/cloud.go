package noise

import (
	"sync"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// A sheet is a repeating picture of fractal noise. One look-up in it costs less
// than one octave worked out afresh.
const (
	sheetSize     = 256
	pointsPerLump = 16
	octaves       = 4
)

// sheet repeats its first row and column at the far side.
type sheet [sheetSize + 1][sheetSize + 1]int16

// sheets holds the sum of one octave, of two, and so on.
var sheets = sync.OnceValue(func() *[octaves]sheet {
	all := new([octaves]sheet)
	for y := range int32(sheetSize + 1) {
		for x := range int32(sheetSize + 1) {
			sum, strength := float32(0), float32(1.55)
			for octave := range all {
				sum += float32(strength * gradient(x, y, octave))
				all[octave][y][x] = int16(float32(exact.Clamp(sum, -1, 1) * cloudUnit))
				strength = float32(strength * 0.5)
			}
		}
	}
	return all
})

const cloudUnit = 1<<15 - 1

// gradient returns one octave of Perlin's noise at a point of a sheet.
func gradient(x, y int32, octave int) float32 {
	// The octaves are shifted, so that their zeros don't line up.
	perPoint, lead := float32(int(1)<<octave)/pointsPerLump, float32(0.37*float32(octave))
	i, across := split(float32(float32(x)*perPoint) + lead)
	j, down := split(float32(float32(y)*perPoint) + lead)
	wrap := int32(sheetSize/pointsPerLump)<<octave - 1
	slope := func(di, dj int32) float32 {
		bits := permute(spreadX*uint32((i+di)&wrap) ^ spreadY*uint32((j+dj)&wrap) ^ spreadKey*uint32(octave+1))
		rise := vec.Vec2{X: float32(int16(bits)), Y: float32(int16(bits >> 16))}
		return float32(rise.Dot(vec.Vec2{X: across - float32(di), Y: down - float32(dj)}) / cloudUnit)
	}
	return square{slope(0, 0), slope(1, 0), slope(0, 1), slope(1, 1)}.at(ease(across), ease(down))
}

// Cloud is fractal noise over texels, from −1 to 1. It is a plain value.
type Cloud struct {
	sheet           *sheet
	toX, toY, shift vec.Vec2
}

// NewCloud returns noise with lumps of a given size in texels, and with finer
// ones down to what texels can show.
func NewCloud(key uint32, lumpSize float32) Cloud {
	lumpSize = exact.AtLeast(lumpSize, 2)
	finest := 0
	for size := lumpSize; finest < octaves-1 && size >= 5; size /= 2 {
		finest++
	}
	// Each key sees the sheet from another place, and turned another way.
	sin, cos := exact.SinCos(float32(exact.Draw(key, 0) * exact.TwoPi))
	return Cloud{
		sheet: &sheets()[finest],
		toX:   vec.Vec2{X: cos, Y: sin}.Scale(pointsPerLump / lumpSize),
		toY:   vec.Vec2{X: -sin, Y: cos}.Scale(pointsPerLump / lumpSize),
		shift: vec.Vec2{X: exact.Draw(key, 1), Y: exact.Draw(key, 2)}.Scale(sheetSize),
	}
}

// Drawn returns the cloud with its lumps drawn out along a direction of length 1
// at most. A share of 0 leaves them round, and 1 makes endless streaks.
func (c Cloud) Drawn(along vec.Vec2, share float32) Cloud {
	c.toX = c.toX.Sub(along.Scale(float32(share * c.toX.Dot(along))))
	c.toY = c.toY.Sub(along.Scale(float32(share * c.toY.Dot(along))))
	return c
}

// At returns the noise at a position in texels.
func (c *Cloud) At(at vec.Vec2) float32 {
	// Fixed point, with eight bits below a point of the sheet.
	x := int32(bounded(float32((c.toX.Dot(at) + c.shift.X) * 256)))
	y := int32(bounded(float32((c.toY.Dot(at) + c.shift.Y) * 256)))
	column, row := int(uint8(x>>8)), int(uint8(y>>8))
	top, bottom := &c.sheet[row], &c.sheet[row+1]
	across, down := int(x&255), int(y&255)
	above := int(top[column])*(256-across) + int(top[column+1])*across
	below := int(bottom[column])*(256-across) + int(bottom[column+1])*across
	return float32(float32(above*(256-down)+below*down) * (1.0 / (cloudUnit << 16)))
}

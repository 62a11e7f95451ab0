package figure

import (
	"math/rand/v2"

	"github.com/flaybench/flaybench/internal/base/texel"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim/vec"
)

// skinMarks stand in for the skin texture that the mannequin lacks, from broad
// flushes down to pores.
var skinMarks = [...]struct {
	perMetre float32
	// flush reddens, tone darkens, dull roughens and tilt leans the normal.
	flush, tone, dull, tilt float32
}{
	{perMetre: 17, flush: 0.13, tone: 0.07, dull: 0.04},
	{perMetre: 110, flush: 0.07, tone: 0.03, dull: 0.05, tilt: 0.035},
	{perMetre: 620, flush: 0.04, tone: 0.045, dull: 0.07, tilt: 0.085},
}

// addComplexion varies plain skin at a point of the rest pose.
func addComplexion(m *studio.Material, rest vec.Vec3, detail, pixelMetres float32) {
	// Turned off the axes, the lattice doesn't line up with the body.
	turned := vec.Vec3{
		X: 0.8*rest.X + 0.36*rest.Y - 0.48*rest.Z,
		Y: -0.6*rest.X + 0.48*rest.Y - 0.64*rest.Z,
		Z: 0.8*rest.Y + 0.6*rest.Z,
	}
	for i := range skinMarks {
		mark := &skinMarks[i]
		strength := detail * studio.Saturate(2-2*pixelMetres*mark.perMetre) / 128
		if strength == 0 {
			break
		}
		noise := solidNoise(turned.Scale(mark.perMetre))
		lean := decodeNormal(noise).Scale(strength)
		flush, tone := mark.flush*strength*(float32(noise.A())-127.5), 1-mark.tone*lean.X
		m.Albedo = m.Albedo.Mul(studio.RGB{R: tone - 0.2*flush, G: tone - flush, B: tone - 0.9*flush})
		m.Roughness += mark.dull * lean.Y
		m.Normal = m.Normal.Add(lean.Scale(mark.tilt))
	}
	m.Normal, m.Roughness = studio.Unit(m.Normal), studio.Saturate(m.Roughness)
}

const latticeSide = 16

var lattice = func() (points [latticeSide][latticeSide][latticeSide]texel.Texel) {
	random := rand.NewPCG(1, 1)
	for i := range latticeSide * latticeSide * latticeSide {
		bits := random.Uint64()
		z, y, x := i/latticeSide/latticeSide, i/latticeSide%latticeSide, i%latticeSide
		points[z][y][x] = texel.New(uint8(bits), uint8(bits>>8), uint8(bits>>16), uint8(bits>>24))
	}
	return points
}()

// solidNoise returns four unrelated value noises, with cells of size 1.
func solidNoise(at vec.Vec3) texel.Texel {
	split := func(position float32) (cell, next, weight uint32) {
		fixed := uint32(int64(position * texel.Whole))
		return fixed >> 8 % latticeSide, (fixed>>8 + 1) % latticeSide, fixed & 0xff
	}
	x0, x1, x := split(at.X)
	y0, y1, y := split(at.Y)
	z0, z1, z := split(at.Z)
	near, far := &lattice[z0], &lattice[z1]
	front := near[y0][x0].Mix(near[y0][x1], x).Mix(near[y1][x0].Mix(near[y1][x1], x), y)
	back := far[y0][x0].Mix(far[y0][x1], x).Mix(far[y1][x0].Mix(far[y1][x1], x), y)
	return front.Mix(back, z)
}

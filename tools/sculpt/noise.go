package main

import (
	"math"

	"github.com/flaybench/flaybench/sim/vec"
)

// random is a fixed number from -1 to 1 for each cell.
func random(x, y, z int32) float32 {
	h := uint32(x)*0x9e3779b9 ^ uint32(y)*0x85ebca6b ^ uint32(z)*0xc2b2ae35
	h = (h ^ h>>16) * 0x7feb352d
	h = (h ^ h>>15) * 0x846ca68b
	return float32(int32(h^h>>16)) / (1 << 31)
}

func floor(x float32) float32 { return float32(math.Floor(float64(x))) }

// streaks is smooth noise from -1 to 1, in cells of the given size along each axis.
func streaks(p vec.Vec3, sizeX, sizeY, sizeZ float32) float32 {
	x, y, z := p.X/sizeX, p.Y/sizeY, p.Z/sizeZ
	i, j, k := int32(floor(x)), int32(floor(y)), int32(floor(z))
	u, v, w := ramp(0, 1, x-floor(x)), ramp(0, 1, y-floor(y)), ramp(0, 1, z-floor(z))
	row := func(j, k int32) float32 { return mix(random(i, j, k), random(i+1, j, k), u) }
	return mix(mix(row(j, k), row(j+1, k), v), mix(row(j, k+1), row(j+1, k+1), v), w)
}

// offAxis keeps the noise's lattice from lining up with the body.
var offAxis = placement(at(3, 5, 7), at(37, 53, 21))

// blotches is noise without a direction.
func blotches(p vec.Vec3, size float32) float32 { return streaks(offAxis.Point(p), size, size, size) }

// clouds adds finer blotches to coarse ones.
func clouds(p vec.Vec3, size float32) float32 {
	return 0.55*blotches(p, size) + 0.3*blotches(p, size/2.3) + 0.15*blotches(p, size/5.1)
}

// folds are the wandering ridges of slack cloth, from about -1 to 1. They lie
// level with a coordinate, about a spacing apart, and each fades after a length.
func folds(p vec.Vec3, across, spacing, length float32) float32 {
	sin, _ := sinCos((across/spacing + 0.75*blotches(p, length)) / 2)
	crest := 1 - 1.5*sqrt(sin*sin+0.04)
	return 1.6 * (crest + 0.05) * ramp(-0.7, 0.6, blotches(p.Add(at(91, 37, 53)), 0.8*length))
}

// seam is the relief at a distance from where two panels meet: a groove, and a row of stitches on each side.
func seam(distance, along float32) float32 {
	if abs(distance) > 14 {
		return 0
	}
	stitch, _ := sinCos(along / 5)
	pucker := streaks(at(along, 0, 0), 5, 1, 1)
	return -0.9*bell(distance/2.2) - 0.22*bell((abs(distance)-5)/1.6)*(1+stitch) + 0.35*pucker*bell(distance/14)
}

// wrinkles is the relief of cloth that has been worn for a day.
func wrinkles(p vec.Vec3) float32 {
	crease := bell(streaks(p.Add(at(0, 0.5*p.X+0.4*p.Z, 0)), 75, 26, 75) / 0.3)
	return 0.7*crease*ramp(-0.1, 0.7, blotches(p, 48)) + 0.7*blotches(p, 27) + 0.18*blotches(p, 9)
}

// Package noise holds seeded smooth and cellular noise that gives the same bits
// on every processor. Positions are in cells.
package noise

import "github.com/flaybench/flaybench/internal/kernel/exact"

// Odd multipliers that spread each coordinate over all the bits of a hash.
const (
	spreadX   = 0x9E3779B9
	spreadY   = 0x85EBCA6B
	spreadZ   = 0x27D4EB2F
	spreadKey = 0xC2B2AE35
)

// Limit bounds coordinates and periods, so that they always fit an integer.
const Limit = 1 << 30

// permute is O'Neill's PCG output function RXS-M-XS.
func permute(n uint32) uint32 {
	n = 747796405*n + 2891336453
	n = 277803737 * (n ^ n>>(4+n>>28))
	return n ^ n>>22
}

// Hash maps n to a number from 0 to 1, both included.
func Hash(n uint32) float32 { return float32(float32(permute(n)) / (1 << 32)) }

// split returns the cell that holds a coordinate, and the way through it.
func split(x float32) (cell int32, fraction float32) {
	x = bounded(x)
	cell = int32(x)
	if float32(cell) > x {
		cell--
	}
	return cell, x - float32(cell)
}

// bounded puts 0 in place of a coordinate past the limit, or NaN.
func bounded(x float32) float32 {
	if x >= -Limit && x <= Limit {
		return x
	}
	return 0
}

// Plane is noise in two dimensions.
type Plane struct {
	Key uint32
	// Period is the number of rows after which the noise repeats; 0 for never.
	Period int32
}

func (p Plane) row(j int32) uint32 {
	if p.Period > 0 && uint32(j) >= uint32(p.Period) {
		j %= p.Period
		if j < 0 {
			j += p.Period
		}
	}
	return spreadY * uint32(j)
}

// square holds the values at a cell's corners: left and right, top and bottom.
type square struct{ topLeft, topRight, bottomLeft, bottomRight float32 }

func hashSquare(i int32, top, bottom uint32) square {
	left, right := spreadX*uint32(i), spreadX*uint32(i+1)
	return square{Hash(left ^ top), Hash(right ^ top), Hash(left ^ bottom), Hash(right ^ bottom)}
}

func (s square) at(across, down float32) float32 {
	return exact.Mix(exact.Mix(s.topLeft, s.topRight, across), exact.Mix(s.bottomLeft, s.bottomRight, across), down)
}

// ease is [exact.Smoothstep] for a number known to lie from 0 to 1.
func ease(t float32) float32 { return float32(float32(t*t) * (3 - float32(2*t))) }

func (p Plane) square(i, j int32) square {
	return hashSquare(i, p.row(j)^spreadKey*p.Key, p.row(j+1)^spreadKey*p.Key)
}

// Smooth returns value noise, from 0 to 1.
func (p Plane) Smooth(x, y float32) float32 {
	i, across := split(x)
	j, down := split(y)
	return p.square(i, j).at(ease(across), ease(down))
}

// site returns the point that a cell owns.
func (p Plane) site(i, j int32) (x, y float32) {
	cell := spreadX*uint32(i) ^ p.row(j)
	return float32(i) + Hash(cell^spreadKey*p.Key), float32(j) + Hash(cell^spreadKey*(p.Key^0x55555555))
}

// Cells returns the distances to the two nearest sites of Worley's noise.
func (p Plane) Cells(x, y float32) (nearest, next float32) {
	i, _ := split(x)
	j, _ := split(y)
	found := noSites()
	for n := j - 1; n <= j+1; n++ {
		for m := i - 1; m <= i+1; m++ {
			siteX, siteY := p.site(m, n)
			found = found.with(squared(x-siteX, y-siteY))
		}
	}
	return found.distances()
}

func squared(dx, dy float32) float32 { return float32(dx*dx) + float32(dy*dy) }

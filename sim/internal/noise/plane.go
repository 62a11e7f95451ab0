// Package noise holds seeded smooth and cellular noise that gives the same bits
// on every processor. Positions are in cells.
package noise

import "github.com/flaybench/flaybench/sim/internal/exact"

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
	x = exact.Clamp(x, -Limit, Limit)
	if cell = int32(x); float32(cell) > x {
		cell--
	}
	return cell, x - float32(cell)
}

// Plane is noise in two dimensions.
type Plane struct {
	Key uint32
	// Period is the number of rows after which the noise repeats; 0 for never.
	Period int32
}

func (p Plane) row(j int32) uint32 {
	if p.Period > 0 && uint32(j) >= uint32(p.Period) {
		if j %= p.Period; j < 0 {
			j += p.Period
		}
	}
	return spreadY * uint32(j)
}

// Smooth returns value noise, from 0 to 1.
func (p Plane) Smooth(x, y float32) float32 {
	i, across := split(x)
	j, down := split(y)
	key := spreadKey * p.Key
	left, right := spreadX*uint32(i)^key, spreadX*uint32(i+1)^key
	top, bottom := p.row(j), p.row(j+1)
	across = exact.Smoothstep(across)
	return exact.Mix(
		exact.Mix(Hash(left^top), Hash(right^top), across),
		exact.Mix(Hash(left^bottom), Hash(right^bottom), across),
		exact.Smoothstep(down))
}

// Cells returns the distances to the two nearest sites of Worley's noise.
func (p Plane) Cells(x, y float32) (nearest, next float32) {
	i, _ := split(x)
	j, _ := split(y)
	keyX, keyY := spreadKey*p.Key, spreadKey*(p.Key^0x55555555)
	found := noSites()
	for n := j - 1; n <= j+1; n++ {
		row := p.row(n)
		for m := i - 1; m <= i+1; m++ {
			cell := spreadX*uint32(m) ^ row
			dx := x - (float32(m) + Hash(cell^keyX))
			dy := y - (float32(n) + Hash(cell^keyY))
			found = found.with(float32(dx*dx) + float32(dy*dy))
		}
	}
	return found.distances()
}

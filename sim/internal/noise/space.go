package noise

import (
	"github.com/flaybench/flaybench/sim/internal/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// Space is noise in three dimensions, which has no seam on any surface.
type Space struct{ Key uint32 }

// slice returns the plane that holds the lattice points at one height.
func (s Space) slice(k int32) Plane { return Plane{Key: permute(s.Key ^ spreadZ*uint32(k))} }

// Smooth returns value noise, from 0 to 1.
func (s Space) Smooth(at vec.Vec3) float32 {
	k, up := split(at.Z)
	return exact.Mix(s.slice(k).Smooth(at.X, at.Y), s.slice(k+1).Smooth(at.X, at.Y), exact.Smoothstep(up))
}

// Cells returns the distances to the two nearest sites of Worley's noise.
func (s Space) Cells(at vec.Vec3) (nearest, next float32) {
	// One hash places a site, with ten bits for each coordinate.
	const steps = 1 << 10
	i, x := split(at.X)
	j, y := split(at.Y)
	k, z := split(at.Z)
	x, y, z = float32(x*steps), float32(y*steps), float32(z*steps)
	found := noSites()
	for dk := int32(-1); dk <= 1; dk++ {
		for dj := int32(-1); dj <= 1; dj++ {
			row := spreadKey*s.Key ^ spreadZ*uint32(k+dk) ^ spreadY*uint32(j+dj)
			for di := int32(-1); di <= 1; di++ {
				site := int32(permute(row ^ spreadX*uint32(i+di)))
				to := vec.Vec3{
					X: float32(di*steps+site&(steps-1)) - x,
					Y: float32(dj*steps+site>>10&(steps-1)) - y,
					Z: float32(dk*steps+site>>20&(steps-1)) - z,
				}
				found = found.with(float32(to.Dot(to) / (steps * steps)))
			}
		}
	}
	return found.distances()
}

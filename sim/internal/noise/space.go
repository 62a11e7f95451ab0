package noise

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// Space is noise in three dimensions, which has no seam on any surface.
type Space struct{ Key uint32 }

func (s Space) row(j, k int32) uint32 {
	return spreadKey*s.Key ^ spreadY*uint32(j) ^ spreadZ*uint32(k)
}

func (s Space) square(i, j, k int32) square { return hashSquare(i, s.row(j, k), s.row(j+1, k)) }

// Smooth returns value noise, from 0 to 1.
func (s Space) Smooth(at vec.Vec3) float32 {
	i, x := split(at.X)
	j, y := split(at.Y)
	k, z := split(at.Z)
	x, y = ease(x), ease(y)
	return exact.Mix(s.square(i, j, k).at(x, y), s.square(i, j, k+1).at(x, y), ease(z))
}

// sites finds the points that a cell and its 26 neighbours own, measured from
// its corner.
func (s Space) sites(i, j, k int32, into *[27]vec.Vec3) {
	// One hash places a site, with ten bits for each coordinate.
	const steps = 1 << 10
	n := 0
	for dk := int32(-1); dk <= 1; dk++ {
		for dj := int32(-1); dj <= 1; dj++ {
			row := s.row(j+dj, k+dk)
			for di := int32(-1); di <= 1; di, n = di+1, n+1 {
				site := int32(permute(row ^ spreadX*uint32(i+di)))
				into[n] = vec.Vec3{
					X: float32(di*steps + site&(steps-1)),
					Y: float32(dj*steps + site>>10&(steps-1)),
					Z: float32(dk*steps + site>>20&(steps-1)),
				}.Scale(1.0 / steps)
			}
		}
	}
}

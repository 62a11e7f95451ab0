package noise

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// Probe samples a [Plane], or the [Space] of the same key. It remembers the
// cells that it was last in, which the next texel mostly shares. Its results
// don't depend on what it remembers.
type Probe struct {
	Plane
	smoothIn, sitesIn cell
	near, far         square
	columns           [32]column
	sites             [27]vec.Vec3
}

// cell says what a probe remembers. The zero value is no cell at all.
type cell struct{ i, j, k, dimensions int32 }

// column holds the sites of a cell and of those above and below it.
type column struct {
	tag  uint64
	x, y [3]float32
}

// Smooth is [Plane.Smooth].
func (p *Probe) Smooth(x, y float32) float32 {
	i, across := split(x)
	j, down := split(y)
	if in := (cell{i, j, 0, 2}); in != p.smoothIn {
		p.smoothIn, p.near = in, p.square(i, j)
	}
	return p.near.at(ease(across), ease(down))
}

// SolidSmooth is [Space.Smooth].
func (p *Probe) SolidSmooth(at vec.Vec3) float32 {
	i, x := split(at.X)
	j, y := split(at.Y)
	k, z := split(at.Z)
	if in, space := (cell{i, j, k, 3}), (Space{p.Key}); in != p.smoothIn {
		p.smoothIn, p.near, p.far = in, space.square(i, j, k), space.square(i, j, k+1)
	}
	x, y = ease(x), ease(y)
	return exact.Mix(p.near.at(x, y), p.far.at(x, y), ease(z))
}

// Cells is [Plane.Cells].
func (p *Probe) Cells(x, y float32) (nearest, next float32) {
	i, _ := split(x)
	j, _ := split(y)
	found := noSites()
	row := uint64(uint32(j+Limit)+1) << 32 // never 0, which marks an unused column
	for m := i - 1; m <= i+1; m++ {
		c := &p.columns[uint32(m)%uint32(len(p.columns))]
		if tag := row | uint64(uint32(m)); tag != c.tag {
			c.tag = tag
			for n := range int32(3) {
				c.x[n], c.y[n] = p.site(m, j+n-1)
			}
		}
		found = found.with(squared(x-c.x[0], y-c.y[0])).with(squared(x-c.x[1], y-c.y[1])).with(squared(x-c.x[2], y-c.y[2]))
	}
	return found.distances()
}

// SolidCells returns the distances to the two nearest sites of Worley's noise
// in space.
func (p *Probe) SolidCells(at vec.Vec3) (nearest, next float32) {
	i, x := split(at.X)
	j, y := split(at.Y)
	k, z := split(at.Z)
	if in := (cell{i, j, k, 3}); in != p.sitesIn {
		p.sitesIn = in
		Space{p.Key}.sites(i, j, k, &p.sites)
	}
	found := noSites()
	for n := range p.sites {
		to := p.sites[n].Sub(vec.Vec3{X: x, Y: y, Z: z})
		found = found.with(to.Dot(to))
	}
	return found.distances()
}

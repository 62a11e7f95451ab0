package draw

import (
	"math"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/liquid"
	"github.com/flaybench/flaybench/sim/vec"
)

// poolField is a group of pools as one shape, sampled on a level grid.
type poolField struct {
	pools         []drawnPool
	corner        vec.Vec2
	cell          float32
	columns, rows int
	points        []fieldPoint
}

// drawnPool is a pool with how far it has faded and dried.
type drawnPool struct {
	*liquid.Pool
	size, age float32
	// Its outline lies between these two distances from its centre.
	core, reach float32
}

type fieldPoint struct {
	// within is how far the point lies inside the outline, which is only true near that. Inland is true everywhere.
	within, inland float32
	// y is the height of the ground, and age is in drying times.
	y, age float32
}

// fillet is the width over which two outlines blend.
const fillet = 0.02

// sample lays the grid out on lines that stay where they are as the pools grow.
func (f *poolField) sample() {
	const finestCell, mostCells, coarser = 0.003, 48, 1.3
	low, high := vec.Vec3{X: math.MaxFloat32, Z: math.MaxFloat32}, vec.Vec3{X: -math.MaxFloat32, Z: -math.MaxFloat32}
	for i := range f.pools {
		p := &f.pools[i]
		p.reach, p.core = 1.1*p.size*slices.Max(p.Radii[:])+fillet/2, 0.9*p.size*slices.Min(p.Radii[:])
		low, high = low.Min(p.Center.Sub(grey(p.reach))), high.Max(p.Center.Add(grey(p.reach)))
	}
	f.cell = finestCell
	for f.cell*mostCells < max(high.X-low.X, high.Z-low.Z) {
		f.cell *= coarser
	}
	snap := func(x float32) float32 { return f.cell * float32(math.Floor(float64(x/f.cell))-1) }
	count := func(length float32) int { return int(mostCells*exact.Saturate(length/(f.cell*mostCells))) + 5 }
	f.corner, f.columns, f.rows = vec.Vec2{X: snap(low.X), Y: snap(low.Z)}, count(high.X-low.X), count(high.Z-low.Z)
	f.points = f.points[:0]
	for i := range f.columns * f.rows {
		f.points = append(f.points, f.at(f.place(i)))
	}
	f.measureInland()
}

func (f *poolField) place(point int) vec.Vec2 {
	return f.corner.Add(vec.Vec2{X: float32(point % f.columns), Y: float32(point / f.columns)}.Scale(f.cell))
}

// at joins the pools' outlines by a smooth maximum.
func (f *poolField) at(place vec.Vec2) fieldPoint {
	point, weights := fieldPoint{within: -fillet - 2*f.cell}, float32(0)
	for i := range f.pools {
		p := &f.pools[i]
		offset := vec.Vec2{X: place.X - p.Center.X, Y: place.Y - p.Center.Z}
		within := p.reach - offset.Len()
		if within > -f.cell {
			within = p.core - offset.Len()
			if within < 2*fillet+f.cell {
				within = p.within(offset)
			}
			near := exact.AtLeast(fillet-exact.Abs(within-point.within), 0)
			point.within = max(within, point.within) + near*near/(4*fillet)
		}
		weight := 1e-6 + exact.Smoothstep(1.05-offset.Len()/p.reach)
		point.y += weight * (p.Center.Y - (offset.X*p.Normal.X+offset.Y*p.Normal.Z)/exact.AtLeast(p.Normal.Y, 0.05))
		point.age, weights = point.age+weight*p.age, weights+weight
	}
	point.y, point.age = point.y/weights, point.age/weights
	return point
}

// within returns about how far an offset from the centre lies inside the outline, a Catmull-Rom spline through the spokes.
func (p *drawnPool) within(offset vec.Vec2) float32 {
	const perRadian = liquid.Spokes / (2 * math.Pi)
	around := exact.AtLeast(float32(math.Atan2(float64(offset.Y), float64(offset.X)))*perRadian+liquid.Spokes, 1)
	spoke := int(around)
	radius := func(step int) float32 { return p.Radii[(spoke+step)%liquid.Spokes] * p.size }
	a, b, c, d, t := radius(-1), radius(0), radius(1), radius(2), around-float32(spoke)
	first, second, third := (c-a)/2, a-2.5*b+2*c-d/2, (d-a)/2+1.5*(b-c)
	reach, rise := b+t*(first+t*(second+t*third)), (first+t*(2*second+3*t*third))*perRadian
	return (reach - offset.Len()) * reach / exact.Sqrt(reach*reach+rise*rise+1e-12)
}

// measureInland is a chamfer distance transform.
func (f *poolField) measureInland() {
	for i := range f.points {
		p := &f.points[i]
		p.inland = math.MaxFloat32
		if p.within < f.cell {
			p.inland = p.within
		}
	}
	relax := func(i, way int) {
		straight := min(f.points[i-way].inland, f.points[i-way*f.columns].inland) + f.cell
		aslant := min(f.points[i-way*f.columns-1].inland, f.points[i-way*f.columns+1].inland) + math.Sqrt2*f.cell
		f.points[i].inland = min(f.points[i].inland, straight, aslant)
	}
	for i := f.columns + 1; i < len(f.points); i++ {
		relax(i, 1)
	}
	for i := len(f.points) - f.columns - 2; i >= 0; i-- {
		relax(i, -1)
	}
}

// outward returns the unit direction across the outline at a place near it.
func (f *poolField) outward(place vec.Vec2) vec.Vec3 {
	const step = 0.001
	here := f.at(place).within
	return unit(vec.Vec3{X: here - f.at(place.Add(vec.Vec2{X: step})).within, Z: here - f.at(place.Add(vec.Vec2{Y: step})).within})
}

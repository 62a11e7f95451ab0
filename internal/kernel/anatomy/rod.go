package anatomy

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// rod is a bone: a shaft that swells to a knob at each end. Without length it is a ball.
type rod struct {
	from, axis vec.Vec3
	length     float32
	// shaft and ends are radii, and room holds the greatest that fit under the skin: at the middle, then at each end.
	shaft float32
	ends  [2]float32
	room  [3]float32
}

func newRod(from, to vec.Vec3, shaft, start, end float32) rod {
	// Unless the skin was measured, a bone may grow by this much.
	const growth = 1.5
	return rod{
		from: from, axis: to.Sub(from).UnitOr(vec.Vec3{Y: 1}), length: to.Sub(from).Len(),
		shaft: shaft, ends: [2]float32{start, end}, room: [3]float32{growth * shaft, growth * start, growth * end},
	}
}

func newBall(center vec.Vec3, radius float32) rod {
	return newRod(center, center, radius, radius, radius)
}

func (r *rod) at(share float32) vec.Vec3 { return r.from.Add(r.axis.Scale(float32(share * r.length))) }

func (r rod) scaled(scale float32) rod {
	r.shaft = min(float32(r.shaft*scale), r.room[0])
	for i := range r.ends {
		r.ends[i] = min(float32(r.ends[i]*scale), r.room[1+i])
	}
	return r
}

func (r *rod) widest() float32 { return max(r.shaft, r.ends[0], r.ends[1]) }

func (r *rod) distance(point vec.Vec3) float32 {
	offset := point.Sub(r.from)
	along := exact.Clamp(offset.Dot(r.axis), 0, r.length)
	toAxis := offset.Sub(r.axis.Scale(along)).Len()
	end, fromEnd := r.ends[0], along
	if float32(2*along) > r.length {
		end, fromEnd = r.ends[1], r.length-along
	}
	flare := lesser(float32(4*end), float32(0.5*r.length)) + 1e-6
	return toAxis - exact.Mix(r.shaft, end, square(exact.Smoothstep(1-fromEnd/flare)))
}

// grid lists, for each cell of a box, the rods that come within [farMM] of it.
type grid struct {
	low     vec.Vec3
	perCell float32
	cells   [3]int
	// starts holds where each cell begins in rods, and then their end.
	starts []int32
	rods   []int32
}

func newGrid(rods []rod) (g grid) {
	const leastCellMM, mostCells = 32, 48
	if len(rods) == 0 {
		return g
	}
	low, high := rods[0].bounds()
	for i := range rods {
		own, other := rods[i].bounds()
		low, high = low.Min(own), high.Max(other)
	}
	size := high.Sub(low)
	cellMM := max(leastCellMM, max(size.X, size.Y, size.Z)/mostCells)
	g.low, g.perCell = low, 1/cellMM
	last := g.cellOf(high)
	g.cells = [3]int{last[0] + 1, last[1] + 1, last[2] + 1}

	lists := make([][]int32, g.cells[0]*g.cells[1]*g.cells[2])
	for i := range rods {
		g.visit(&rods[i], cellMM, func(cell int) { lists[cell] = append(lists[cell], int32(i)) })
	}
	for _, list := range lists {
		g.starts, g.rods = append(g.starts, int32(len(g.rods))), append(g.rods, list...)
	}
	g.starts = append(g.starts, int32(len(g.rods)))
	return g
}

func (r *rod) bounds() (low, high vec.Vec3) {
	reach := vec.Vec3{X: 1, Y: 1, Z: 1}.Scale(r.widest() + farMM)
	return r.from.Min(r.at(1)).Sub(reach), r.from.Max(r.at(1)).Add(reach)
}

func (g *grid) visit(r *rod, cellMM float32, add func(cell int)) {
	const halfDiagonal = 0.9
	low, high := r.bounds()
	first, last := g.cellOf(low), g.cellOf(high)
	for z := first[2]; z <= last[2]; z++ {
		for y := first[1]; y <= last[1]; y++ {
			for x := first[0]; x <= last[0]; x++ {
				center := g.low.Add(vec.Vec3{X: float32(x) + 0.5, Y: float32(y) + 0.5, Z: float32(z) + 0.5}.Scale(cellMM))
				if r.distance(center) < farMM+float32(halfDiagonal*cellMM) {
					add((z*g.cells[1]+y)*g.cells[0] + x)
				}
			}
		}
	}
}

// cellOf gives −1 for what lies before the grid or is no number.
func (g *grid) cellOf(point vec.Vec3) [3]int {
	at := point.Sub(g.low).Scale(g.perCell)
	whole := func(x float32) int { return int(exact.Clamp(x+1, 0, 1<<20)) - 1 }
	return [3]int{whole(at.X), whole(at.Y), whole(at.Z)}
}

func (g *grid) near(point vec.Vec3) []int32 {
	at := g.cellOf(point)
	if uint(at[0]) >= uint(g.cells[0]) || uint(at[1]) >= uint(g.cells[1]) || uint(at[2]) >= uint(g.cells[2]) {
		return nil
	}
	cell := (at[2]*g.cells[1]+at[1])*g.cells[0] + at[0]
	return g.rods[g.starts[cell]:g.starts[cell+1]]
}

package viscera

import (
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// These bound the work for each box, however many are crammed into one place.
// Strands that have had time to part stay well below them.
const (
	mostCellsAcross = 3
	mostLooks       = 512 // at other boxes in one cell
	mostOverlaps    = 48  // in one cell
)

// A corner is three whole-number coordinates in one word, each under a guard
// bit. One subtraction then compares all three, with no branch to mispredict.
const (
	fieldBits = 20
	fieldMask = 1<<(fieldBits-1) - 1
	cellBits  = 7 // of a coordinate lie within its cell
	guards    = 1<<(fieldBits-1) | 1<<(2*fieldBits-1) | 1<<(3*fieldBits-1)
	allFirsts = 7
)

// grid is a spatial hash that finds the boxes that overlap. Their order
// depends on nothing but the list of boxes.
type grid struct {
	boxes []box

	cells           map[uint64]int32 // numbered as they are met; never iterated
	ends            []int32          // of each cell's entries in byCell
	entries, byCell []entry
}

// entry is a box's presence in one cell.
type entry struct {
	low, high   uint64 // corners; the high one has its guards set
	firsts      uint64 // a bit for each axis on which this is the box's first cell
	index, cell int32
}

// eachOverlap visits each pair that overlaps or nearly does, once, with the
// lower index first.
func (g *grid) eachOverlap(visit func(first, second int32)) {
	g.enter()
	g.sortByCell()
	var found [mostLooks]int32
	start := 0
	for _, end := range g.ends {
		cell := g.byCell[start:end]
		for i := range cell {
			count := cell[i].findAmong(cell[max(i-mostLooks, 0):i], &found)
			for _, other := range found[max(count-mostOverlaps, 0):count] {
				visit(other, cell[i].index)
			}
		}
		start = int(end)
	}
}

func (e *entry) findAmong(others []entry, found *[mostLooks]int32) (count int) {
	low, high, firsts := e.low, e.high, e.firsts
	for i := range others {
		other := &others[i]
		found[count&(mostLooks-1)] = other.index
		// Of all the cells that two boxes share, only the first reports them.
		if (high-other.low)&(other.high-low)&guards|firsts|other.firsts == guards|allFirsts {
			count++
		}
	}
	return count
}

// enter lists each box under every cell that it touches, and counts each cell's entries.
func (g *grid) enter() {
	if g.cells == nil {
		g.cells = map[uint64]int32{}
	}
	clear(g.cells)
	g.entries, g.ends = g.entries[:0], g.ends[:0]
	middle, perMetre := g.boxes[0].low, (1<<cellBits)/g.cellSize()
	for i, b := range g.boxes {
		low, high := quantise(b.low.Sub(middle).Scale(perMetre)), quantise(b.high.Sub(middle).Scale(perMetre))
		e := entry{low: corner(low), high: corner(high) | guards, index: int32(i)}
		across := func(axis int) uint64 { return min(high[axis]>>cellBits-low[axis]>>cellBits+1, mostCellsAcross) }
		first := corner([3]uint64{low[0] >> cellBits, low[1] >> cellBits, low[2] >> cellBits})
		for x := range across(0) {
			for y := range across(1) {
				for z := range across(2) {
					e.firsts = allFirsts ^ (min(x, 1) | min(y, 1)<<1 | min(z, 1)<<2)
					e.cell = g.number(first + corner([3]uint64{x, y, z}))
					g.entries = append(g.entries, e)
					g.ends[e.cell]++
				}
			}
		}
	}
}

func (g *grid) number(cell uint64) int32 {
	number, known := g.cells[cell]
	if !known {
		number = int32(len(g.ends))
		g.cells[cell], g.ends = number, append(g.ends, 0)
	}
	return number
}

// sortByCell is a counting sort, which keeps each cell's entries in order.
func (g *grid) sortByCell() {
	var start int32
	for cell, count := range g.ends {
		g.ends[cell], start = start, start+count
	}
	g.byCell = slices.Grow(g.byCell[:0], len(g.entries))[:len(g.entries)]
	for _, e := range g.entries {
		g.byCell[g.ends[e.cell]] = e
		g.ends[e.cell]++
	}
}

// cellSize is large, because a look at a box costs far less than an entry.
func (g *grid) cellSize() float32 {
	const boxesAcross = 4
	var sum float32
	for _, b := range g.boxes {
		size := b.high.Sub(b.low)
		sum += max(size.X, size.Y, size.Z)
	}
	return max(float32(boxesAcross*sum)/float32(len(g.boxes)), shortestSegment)
}

// quantise keeps the order of coordinates, so boxes that overlap still do.
func quantise(p vec.Vec3) [3]uint64 {
	const middle = fieldMask/2 + 1<<(cellBits-1)
	whole := func(x float32) uint64 { return uint64(int32(exact.Clamp(x+middle, 0, fieldMask))) }
	return [3]uint64{whole(p.X), whole(p.Y), whole(p.Z)}
}

func corner(p [3]uint64) uint64 { return p[0] | p[1]<<fieldBits | p[2]<<(2*fieldBits) }

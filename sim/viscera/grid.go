package viscera

import (
	"math/bits"
	"slices"

	"github.com/flaybench/flaybench/sim/internal/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// These bound the work for each box, however many are crammed into one place.
// Strands that have had time to part stay well below them.
const (
	mostCellsAcross = 4
	mostLooks       = 128 // at other boxes in one cell
	mostOverlaps    = 48
)

// grid is a spatial hash that finds the boxes that overlap. Their order
// depends on nothing but the list of boxes.
type grid struct {
	boxes   []box
	buckets []int32 // each one's latest entry, from 1
	entries []entry
}

// entry is a box's presence in one cell.
type entry struct {
	box
	cell     uint64
	index    int32
	previous int32 // in the bucket, from 1
	firsts   uint8 // a bit for each axis on which this is the box's first cell
}

// eachOverlap visits each overlapping pair once, with the lower index first.
func (g *grid) eachOverlap(visit func(first, second int32)) {
	size := 1 << bits.Len(uint(4*len(g.boxes)))
	g.buckets, g.entries = slices.Grow(g.buckets[:0], size)[:size], g.entries[:0]
	clear(g.buckets)
	perMetre := 1 / g.cellSize()
	for i, b := range g.boxes {
		low, high := cellOf(b.low.Scale(perMetre)), cellOf(b.high.Scale(perMetre))
		room := mostOverlaps
		for x := range min(high[0]-low[0]+1, mostCellsAcross) {
			for y := range min(high[1]-low[1]+1, mostCellsAcross) {
				for z := range min(high[2]-low[2]+1, mostCellsAcross) {
					cell := (low[0]+x)<<42 | (low[1]+y)<<21 | (low[2] + z)
					firsts := 7 ^ uint8(min(x, 1)|min(y, 1)<<1|min(z, 1)<<2)
					room = g.insert(entry{box: b, cell: cell, index: int32(i), firsts: firsts}, room, visit)
				}
			}
		}
	}
}

// cellSize is such that most boxes lie in one or two cells each way.
func (g *grid) cellSize() float32 {
	var sum float32
	for _, b := range g.boxes {
		size := b.high.Sub(b.low)
		sum += max(size.X, size.Y, size.Z)
	}
	return max(float32(1.5*sum)/float32(len(g.boxes)), shortestSegment)
}

func cellOf(p vec.Vec3) [3]uint64 {
	const middle = 1 << 20
	index := func(x float32) uint64 { return uint64(int32(exact.Clamp(x+middle, 0, 2*middle-1))) }
	return [3]uint64{index(p.X), index(p.Y), index(p.Z)}
}

// insert adds an entry, and visits at most room of the boxes that it meets.
// It returns the room that is left.
func (g *grid) insert(e entry, room int, visit func(first, second int32)) int {
	bucket := &g.buckets[e.cell*0x9e3779b97f4a7c15>>32&uint64(len(g.buckets)-1)]
	for next, looks := *bucket, 0; next != 0 && looks < mostLooks && room > 0; looks++ {
		other := &g.entries[next-1]
		// Of all the cells that two boxes share, only the first reports them.
		if e.firsts|other.firsts == 7 && e.cell == other.cell && e.overlaps(other.box) {
			visit(other.index, e.index)
			room--
		}
		next = other.previous
	}
	e.previous = *bucket
	g.entries = append(g.entries, e)
	*bucket = int32(len(g.entries))
	return room
}

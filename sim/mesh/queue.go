package mesh

import (
	"math"

	"github.com/flaybench/flaybench/sim/vec"
)

// placementQueue gives out the placement with the nearest gate first, and of
// equals the earliest. It is a heap of plain numbers, since container/heap over
// the placements themselves took a fifth of a patch's time.
type placementQueue struct {
	pushed []queuedPlacement
	// Each key is the bits of a distance, which sort as it does, above an index into pushed.
	keys []uint64
}

type queuedPlacement struct {
	placement placement
	// gate is the nearest point of the edge over which the triangle is reached.
	gate vec.Vec2
}

func (q *placementQueue) reset()      { q.pushed, q.keys = q.pushed[:0], q.keys[:0] }
func (q *placementQueue) empty() bool { return len(q.keys) == 0 }

func (q *placementQueue) push(f *placement, gate vec.Vec2) {
	key := uint64(math.Float32bits(f.distance(gate)))<<32 | uint64(len(q.pushed))
	q.pushed, q.keys = append(q.pushed, queuedPlacement{*f, gate}), append(q.keys, key)
	q.rise(len(q.keys)-1, key)
}

// rise puts a key at or above a free slot.
func (q *placementQueue) rise(slot int, key uint64) {
	for slot > 0 && q.keys[(slot-1)/2] > key {
		q.keys[slot] = q.keys[(slot-1)/2]
		slot = (slot - 1) / 2
	}
	q.keys[slot] = key
}

// pop returns an entry that is valid until the next push.
func (q *placementQueue) pop() *queuedPlacement {
	keys, last := q.keys, len(q.keys)-1
	top, slot := keys[0], 0
	for child := 1; child < last; child = 2*slot + 1 {
		if keys[child+1] < keys[child] {
			child++
		}
		keys[slot], slot = keys[child], child
	}
	q.rise(slot, keys[last])
	q.keys = keys[:last]
	return &q.pushed[uint32(top)]
}

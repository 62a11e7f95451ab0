// Package tree is a hierarchy of boxes. Its shape is kept apart from the boxes
// themselves, so that all poses of a mesh share one shape.
package tree

import (
	"math"
	"slices"

	"github.com/flaybench/flaybench/sim/vec"
)

const (
	leafSize = 4
	// Below evenDepth a node splits by count, which bounds the depth however
	// unevenly the items lie.
	evenDepth = 36
	maxDepth  = evenDepth + 28
)

// Tree groups numbered items that lie close together. Node 0 is the root.
type Tree struct {
	nodes []node
	items []int32
}

// node is a leaf of count items from first or, with count 0, the parent of the
// next node and of node first.
type node struct{ first, count int32 }

type placedItem struct {
	center vec.Vec3
	item   int32
}

// New groups items 0 to count − 1 by their boxes.
func New(count int, boxOf func(item int) Box) *Tree {
	placed := make([]placedItem, count)
	for item := range placed {
		placed[item] = placedItem{boxOf(item).Center(), int32(item)}
	}
	t := &Tree{items: make([]int32, 0, count)}
	if count > 0 {
		t.grow(placed, 0)
	}
	return t
}

func (t *Tree) grow(placed []placedItem, depth int) {
	at := len(t.nodes)
	if len(placed) <= leafSize {
		t.nodes = append(t.nodes, node{int32(len(t.items)), int32(len(placed))})
		for _, p := range placed {
			t.items = append(t.items, p.item)
		}
		return
	}
	middle := splitInSpace(placed)
	if middle == 0 || middle == len(placed) || depth >= evenDepth {
		middle = len(placed) / 2
	}
	t.nodes = append(t.nodes, node{})
	t.grow(placed[:middle], depth+1)
	t.nodes[at].first = int32(len(t.nodes))
	t.grow(placed[middle:], depth+1)
}

// splitInSpace moves to the front the items in the lower half of their longest
// axis, and counts them.
func splitInSpace(placed []placedItem) (lower int) {
	bounds := Empty()
	for _, p := range placed {
		bounds.Include(Box{p.center, p.center})
	}
	axis := vec.Vec3{Z: 1}
	if size := bounds.Size(); size.X >= max(size.Y, size.Z) {
		axis = vec.Vec3{X: 1}
	} else if size.Y >= size.Z {
		axis = vec.Vec3{Y: 1}
	}
	middle := bounds.Center().Dot(axis)
	for i, p := range placed {
		if p.center.Dot(axis) < middle {
			placed[i], placed[lower] = placed[lower], p
			lower++
		}
	}
	return lower
}

// Fit returns the box round the items of each node.
func (t *Tree) Fit(boxOf func(item int) Box) []Box {
	leaf := func(items []int32) Box {
		box := Empty()
		for _, item := range items {
			box.Include(boxOf(int(item)))
		}
		return box
	}
	return Fold(t, leaf, func(a, b Box) Box {
		a.Include(b)
		return a
	})
}

// Fold returns a value for each node: a leaf's from its items, and a parent's
// from its children's.
func Fold[T any](t *Tree, leaf func(items []int32) T, join func(a, b T) T) []T {
	values := make([]T, len(t.nodes))
	for i, n := range slices.Backward(t.nodes) {
		if n.count == 0 {
			values[i] = join(values[i+1], values[n.first])
		} else {
			values[i] = leaf(t.items[n.first:][:n.count])
		}
	}
	return values
}

// Search looks for the item of least cost. The cost of no item under a node may
// be below that node's bound, which is +Inf for a node not worth entering.
// Visit returns the greatest cost that is still of interest.
func (t *Tree) Search(bound func(node int) float64, visit func(item int) (limit float64)) {
	if len(t.nodes) == 0 {
		return
	}
	type branch struct {
		node  int
		bound float64
	}
	var stack [maxDepth]branch
	limit := math.MaxFloat64
	for waiting := 1; waiting > 0; {
		waiting--
		top := stack[waiting]
		if top.bound > limit {
			continue
		}
		n := t.nodes[top.node]
		if n.count > 0 {
			for _, item := range t.items[n.first:][:n.count] {
				limit = visit(int(item))
			}
			continue
		}
		near, far := branch{top.node + 1, bound(top.node + 1)}, branch{int(n.first), bound(int(n.first))}
		if far.bound < near.bound {
			near, far = far, near
		}
		stack[waiting], stack[waiting+1] = far, near
		waiting += 2
	}
}

package mesh

import (
	"math"
	"slices"

	"github.com/flaybench/flaybench/sim/mesh/internal/tree"
	"github.com/flaybench/flaybench/sim/vec"
)

// mostNodeBinds is how many binds a node may have before it is quicker to enter
// it than to bound it.
const mostNodeBinds = 24

// skinBounds bounds each node of the rest tree in any pose, without skinning it.
// A skinned vertex is a mean of the places to which its binds carry it, so it
// lies within the box round the carried boxes of those binds.
type skinBounds struct {
	nodes []skinNode
	boxes []bindBox
	// morphReaches holds each morph's longest offset along each axis.
	morphReaches []vec.Vec3
	// padding is the share of a coordinate by which skinning may be off, through
	// rounding and through weights that don't quite sum to 1.
	padding float32
}

// skinNode is a run of boxes. One with none has too many binds to be bounded.
type skinNode struct {
	first   int32
	count   uint8
	morphed bool
}

// bindBox holds the unposed vertices that one bind moves.
type bindBox struct {
	tree.Box
	bind uint16
}

func (m *Mesh) measureSkinBounds() *skinBounds {
	g := &m.geometry
	b := &skinBounds{padding: 64*rounding + worstWeightSum(g.Influences)}
	positions := make([]vec.Vec3, len(g.Positions))
	m.morph(Pose{}, positions, nil)
	morphed := b.measureMorphs(g)
	shape, _ := m.restTree()
	b.nodes = tree.Fold(shape, func(triangles []int32) skinNode {
		node := skinNode{first: int32(len(b.boxes))}
		for _, triangle := range triangles {
			for _, vertex := range m.vertices(int(triangle)) {
				b.includeVertex(node, positions[vertex], &g.Influences[vertex])
				node.morphed = node.morphed || morphed[vertex]
			}
		}
		return b.finish(node)
	}, b.join)
	b.boxes = slices.Clone(b.boxes) // drops the spare capacity
	return b
}

// worstWeightSum returns how far from 1 any vertex's weights sum.
func worstWeightSum(influences []Influence) float32 {
	var worst float64
	for _, influence := range influences {
		w := influence.Weights
		worst = max(worst, math.Abs(float64(w[0])+float64(w[1])+float64(w[2])+float64(w[3])-1))
	}
	return float32(worst)
}

// measureMorphs returns which vertices some morph moves.
func (b *skinBounds) measureMorphs(g *Geometry) (morphed []bool) {
	morphed = make([]bool, len(g.Positions))
	for _, morph := range g.Morphs {
		var reach vec.Vec3
		for i, offset := range morph.Offsets {
			if offset != (vec.Vec3{}) {
				reach = reach.Max(sizes(offset))
				morphed[morph.FirstVertex+i] = true
			}
		}
		b.morphReaches = append(b.morphReaches, reach)
	}
	return morphed
}

func (b *skinBounds) includeVertex(node skinNode, position vec.Vec3, influence *Influence) {
	for i, weight := range influence.Weights {
		if weight != 0 {
			b.include(node, bindBox{tree.Around(position), influence.Binds[i]})
		}
	}
}

// include adds a box to the node whose run is the last.
func (b *skinBounds) include(node skinNode, box bindBox) {
	for i := int(node.first); i < len(b.boxes); i++ {
		if b.boxes[i].bind == box.bind {
			b.boxes[i].Include(box.Box)
			return
		}
	}
	b.boxes = append(b.boxes, box)
}

func (b *skinBounds) finish(node skinNode) skinNode {
	if len(b.boxes)-int(node.first) > mostNodeBinds {
		b.boxes = b.boxes[:node.first]
	}
	node.count = uint8(len(b.boxes) - int(node.first))
	return node
}

func (b *skinBounds) join(left, right skinNode) skinNode {
	if left.count == 0 || right.count == 0 {
		return skinNode{}
	}
	node := skinNode{first: int32(len(b.boxes)), morphed: left.morphed || right.morphed}
	b.boxes = append(b.boxes, b.boxesOf(left)...)
	for _, box := range b.boxesOf(right) {
		b.include(node, box)
	}
	return b.finish(node)
}

func (b *skinBounds) boxesOf(node skinNode) []bindBox { return b.boxes[node.first:][:node.count] }

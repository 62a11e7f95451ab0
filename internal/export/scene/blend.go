package scene

import (
	"cmp"
	"slices"

	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/sim/vec"
)

// blend is a point of a triangle, as shares of its vertices.
type blend [3]share

type share struct {
	index  uint32
	weight float32
}

func blendOf(corners []uint32, on raster.Weights) blend {
	return blend{{corners[0], on.A}, {corners[1], on.B}, {corners[2], on.C}}
}

// canonical makes a point on an edge or a vertex equal from every triangle that has it.
func (b blend) canonical() blend {
	slices.SortFunc(b[:], strongestFirst)
	for i := range b {
		if b[i].weight == 0 {
			b[i].index = b[0].index
		}
	}
	return b
}

func strongestFirst(a, b share) int {
	return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(a.index, b.index))
}

type linear[V any] interface {
	Add(V) V
	Scale(float32) V
}

// mix interpolates a list whose entries start at the given vertex.
func mix[V linear[V]](b blend, values []V, first int) V {
	term := func(i int) V { return values[int(b[i].index)-first].Scale(b[i].weight) }
	return term(0).Add(term(1)).Add(term(2))
}

// uv gives zero for a set that the model lacks, as the loader does.
func (b blend) uv(sets [][]vec.Vec2, set int) vec.Vec2 {
	if set >= len(sets) {
		return vec.Vec2{}
	}
	return mix(b, sets[set], 0)
}

func (b blend) color(colors [][4]float32) (color [4]float32) {
	if len(colors) == 0 {
		return [4]float32{1, 1, 1, 1}
	}
	for i := range color {
		color[i] = min(colors[b[0].index][i]*b[0].weight+colors[b[1].index][i]*b[1].weight+colors[b[2].index][i]*b[2].weight, 1)
	}
	return color
}

package texture

import (
	"image"
	"slices"
)

// Padding holds, for each texel of an image, the nearest that is in use.
// With the gaps filled from there, no mipmap blends a chart with the background.
type Padding []int32

// NewPadding floods outwards from the texels in use. If there is none, each
// texel stands for itself.
func NewPadding(size image.Point, inUse func(texel int) bool) Padding {
	const unreached = -1
	nearest, queue := slices.Repeat(Padding{unreached}, size.X*size.Y), make([]int32, 0, size.X*size.Y)
	for texel := range nearest {
		if inUse(texel) {
			nearest[texel], queue = int32(texel), append(queue, int32(texel))
		}
	}
	if len(queue) == 0 {
		return NewPadding(size, func(int) bool { return true })
	}
	for i := 0; i < len(queue); i++ {
		from := int(queue[i])
		spread := func(to int, inside bool) {
			if inside && nearest[to] == unreached {
				nearest[to], queue = nearest[from], append(queue, int32(to))
			}
		}
		column := from % size.X
		spread(from-1, column > 0)
		spread(from+1, column < size.X-1)
		spread(from-size.X, from >= size.X)
		spread(from+size.X, from+size.X < len(nearest))
	}
	return nearest
}

package model

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// alphaMap reads how opaque the points of one part are.
type alphaMap struct {
	material Material
	indices  []uint32
	uvs      []vec.Vec2
	colors   [][4]float32
	texture  *Texture // nil without pixels
}

func newAlphaMap(looks *Looks, indices []uint32, part Part) *alphaMap {
	a := &alphaMap{material: looks.Materials[part.Material], indices: indices, uvs: looks.UVs, colors: looks.Colors}
	if t := a.material.BaseColorTexture; t != nil && t.Image != nil && t.Image.Pixels != nil {
		a.texture = t
	}
	return a
}

// glassy reports whether a part is seen through everywhere, judging by some hundreds of points.
func (a *alphaMap) glassy(part Part) bool {
	const opaque, samples = 0.9, 512
	if a.material.Alpha == AlphaOpaque {
		return false
	}
	if a.material.Alpha == AlphaMask {
		return a.material.BaseColor[3] < a.material.AlphaCutoff
	}
	for i := range uint32(samples) {
		second, third := exact.Draw(i, 0), exact.Draw(i, 1)
		if second+third > 1 {
			second, third = 1-second, 1-third
		}
		triangle := part.FirstTriangle + int(int64(i)*int64(part.Triangles)/samples)
		if a.at(triangle, [3]float32{1 - second - third, second, third}) >= opaque {
			return false
		}
	}
	return true
}

// solid returns nil for a part that has no holes. In glass, only what can't be seen at all is one.
func (a *alphaMap) solid(glassy bool) mesh.Filter {
	least := a.material.AlphaCutoff
	switch {
	case a.material.Alpha == AlphaOpaque || a.texture == nil && a.colors == nil:
		return nil
	case a.material.Alpha == AlphaBlend && glassy:
		least = 0.02
	case a.material.Alpha == AlphaBlend:
		least = 0.5
	}
	return func(triangle int, weights [3]float32) bool { return a.at(triangle, weights) >= least }
}

func (a *alphaMap) at(triangle int, weights [3]float32) float32 {
	alpha, painted := a.material.BaseColor[3], float32(0)
	var uv vec.Vec2
	for corner, vertex := range a.indices[3*triangle:][:3] {
		uv = uv.Add(a.uvs[vertex].Scale(weights[corner]))
		if a.colors != nil {
			painted += float32(weights[corner] * (1 - a.colors[vertex][3]))
		}
	}
	if a.texture != nil {
		alpha = float32(alpha * a.texture.alphaAt(uv))
	}
	return float32(alpha * (1 - painted))
}

// alphaAt filters as a GPU does when it magnifies.
func (t *Texture) alphaAt(uv vec.Vec2) float32 {
	pixels := t.Image.Pixels
	size := pixels.Rect.Size()
	texel := func(x, y int) float32 {
		return float32(pixels.Pix[t.WrapV.apply(y, size.Y)*pixels.Stride+4*t.WrapU.apply(x, size.X)+3]) / 255
	}
	const farthest = 1 << 24
	u := exact.Clamp(float32(uv.X*float32(size.X)), -farthest, farthest)
	v := exact.Clamp(float32(uv.Y*float32(size.Y)), -farthest, farthest)
	if t.Nearest {
		return texel(int(exact.Floor(u)), int(exact.Floor(v)))
	}
	left, top := exact.Floor(u-0.5), exact.Floor(v-0.5)
	x, y, right, down := int(left), int(top), u-0.5-left, v-0.5-top
	return exact.Mix(exact.Mix(texel(x, y), texel(x+1, y), right), exact.Mix(texel(x, y+1), texel(x+1, y+1), right), down)
}

func (w Wrap) apply(index, size int) int {
	if w == WrapClamp {
		return min(max(index, 0), size-1)
	}
	index = (index%(2*size) + 2*size) % (2 * size)
	if w == WrapMirror && index >= size {
		return 2*size - 1 - index
	}
	return index % size
}

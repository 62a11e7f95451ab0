package scene

import (
	"cmp"
	"errors"
	"image"
	"math"
	"slices"

	"github.com/flaybench/flaybench/sim/vec"
)

const (
	// maxBakeSize is the most texels on a side of a baked texture.
	maxBakeSize = 4096
	// mipBlock is how many texels one of mip level 4 spans. Cells lie on a grid of it, and
	// a chart keeps half of it from its cell's edge, so no level up to that mixes two charts.
	mipBlock = 16
)

// layOut gives each chart a cell and each face its UVs, and returns the texture's
// size. If the charts don't fit, their texels grow until they do.
func layOut(charts []*chart, faces []face) (image.Point, error) {
	block := mipBlock
	for block > 2 && len(charts)*4*block*block > maxBakeSize*maxBakeSize/2 {
		block /= 2
	}
	const mostTries = 40
	for range mostTries {
		size := pack(charts, block)
		excess := float64(max(size.X, size.Y)) / maxBakeSize
		if excess <= 1 {
			for _, c := range charts {
				c.setUVs(faces, size)
			}
			return size, nil
		}
		for _, c := range charts {
			c.texelMetres *= float32(1.03 * math.Sqrt(excess))
		}
	}
	return image.Point{}, errors.New("the wounds lie on too many separate triangles to bake")
}

// pack puts the cells on shelves, tallest first.
func pack(charts []*chart, block int) (size image.Point) {
	blocks := func(texels float64) int { return block * int(math.Ceil(min(texels, 1<<20)/float64(block))) }
	var area float64
	for _, c := range charts {
		extent := c.high.Sub(c.low).Scale(1 / c.texelMetres)
		c.cell = image.Rect(0, 0, block+blocks(float64(extent.X)), block+blocks(float64(extent.Y)))
		area += float64(c.cell.Dx()) * float64(c.cell.Dy())
		size.X = max(size.X, c.cell.Dx())
	}
	size.X = max(size.X, min(blocks(1.1*math.Sqrt(area)), maxBakeSize))
	tallestFirst := slices.Clone(charts)
	slices.SortStableFunc(tallestFirst, func(a, b *chart) int { return cmp.Compare(b.cell.Dy(), a.cell.Dy()) })
	var at image.Point
	for _, c := range tallestFirst {
		if at.X+c.cell.Dx() > size.X {
			at = image.Pt(0, size.Y)
		}
		c.cell = c.cell.Add(at)
		at.X, size.Y = c.cell.Max.X, max(size.Y, c.cell.Max.Y)
	}
	return size
}

// outline returns where a face lies in the texture. The chart is in the middle of its cell.
func (c *chart) outline(f *face) (t triangle) {
	twice := c.cell.Min.Add(c.cell.Max)
	middle := vec.Vec2{X: float32(twice.X) / 2, Y: float32(twice.Y) / 2}
	for i, corner := range f.corners {
		t[i] = c.project(corner).Sub(c.low.Add(c.high).Scale(0.5)).Scale(1 / c.texelMetres).Add(middle)
	}
	return t
}

func (c *chart) setUVs(faces []face, size image.Point) {
	for _, index := range c.faces {
		f := &faces[index]
		for i, texel := range c.outline(f) {
			f.uvs[i] = vec.Vec2{X: texel.X / float32(size.X), Y: texel.Y / float32(size.Y)}
		}
	}
}

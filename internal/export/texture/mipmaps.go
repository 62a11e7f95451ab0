package texture

import (
	"image"
	"slices"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// CoverageMipmaps returns an atlas's coverage, followed by ever smaller levels. Charts that lie
// side by side in an atlas may be far apart on the body, so plain averages would show ghosts of wounds.
// Here a texel is 0 if bilinear filtering can carry it to a chart that is clean there.
func CoverageMipmaps(coverage *image.Gray, atlas *mesh.Atlas) []*image.Gray {
	m := mipmapper{coverage: coverage, atlas: atlas, chartOf: chartsOf(atlas)}
	levels := []*image.Gray{coverage}
	for size := atlas.Size() / 2; size > 0; size /= 2 {
		level := image.NewGray(image.Rect(0, 0, size, size))
		for texel := range level.Pix {
			level.Pix[texel] = m.texel(texel%size, texel/size, size)
		}
		levels = append(levels, level)
	}
	return levels
}

type mipmapper struct {
	coverage *image.Gray
	atlas    *mesh.Atlas
	chartOf  []int
	// seen and covered are scratch lists of charts.
	seen, covered []int
}

func (m *mipmapper) texel(x, y, size int) uint8 {
	full := m.atlas.Size()
	block := image.Rect(x*full/size, y*full/size, (x+1)*full/size, (y+1)*full/size)
	sum := 0
	for row := block.Min.Y; row < block.Max.Y; row++ {
		for _, value := range m.coverage.Pix[row*full+block.Min.X:][:block.Dx()] {
			sum += int(value)
		}
	}
	if sum == 0 || m.hasCleanChart(block.Inset(-(block.Dx()+1)/2).Intersect(m.coverage.Rect)) {
		return 0
	}
	area := block.Dx() * block.Dy()
	return uint8((sum + area/2) / area)
}

func (m *mipmapper) hasCleanChart(within image.Rectangle) bool {
	m.seen, m.covered = m.seen[:0], m.covered[:0]
	note := func(charts []int, chart int) []int {
		if len(charts) > 0 && charts[len(charts)-1] == chart {
			return charts
		}
		return append(charts, chart)
	}
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for texel := y*m.atlas.Size() + within.Min.X; texel < y*m.atlas.Size()+within.Max.X; texel++ {
			triangle := m.atlas.Triangle(texel)
			if triangle < 0 {
				continue
			}
			m.seen = note(m.seen, m.chartOf[triangle])
			if m.coverage.Pix[texel] > 0 {
				m.covered = note(m.covered, m.chartOf[triangle])
			}
		}
	}
	slices.Sort(m.seen)
	slices.Sort(m.covered)
	return len(slices.Compact(m.seen)) > len(slices.Compact(m.covered))
}

// chartsOf gives the same number to all triangles that are joined by their corners in an atlas.
func chartsOf(atlas *mesh.Atlas) []int {
	uvs := atlas.CornerUVs()
	leaders, firstAt := make([]int, len(uvs)/3), map[vec.Vec2]int{}
	for triangle := range leaders {
		leaders[triangle] = triangle
	}
	find := func(triangle int) int {
		for leaders[triangle] != triangle {
			leaders[triangle] = leaders[leaders[triangle]]
			triangle = leaders[triangle]
		}
		return triangle
	}
	for corner, uv := range uvs {
		if other, shared := firstAt[uv]; shared {
			leaders[find(corner/3)] = find(other)
		} else {
			firstAt[uv] = corner / 3
		}
	}
	for triangle := range leaders {
		leaders[triangle] = find(triangle)
	}
	return leaders
}

package unwrap

import (
	"math"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh/internal/surface"
	"github.com/flaybench/flaybench/sim/mesh/internal/tree"
	"github.com/flaybench/flaybench/sim/vec"
)

// lump brings the number of charts down to a limit, for an atlas with too few
// texels to keep them apart. The triangles of the smallest charts are pooled
// with others that lie near them and face the same way, and may share texels.
// No limit below six can be met.
func lump(s *surface.Surface, charts []chart, limit, size int) []chart {
	bounds, lengths := tree.Empty(), make([]float64, len(charts))
	for i, c := range charts {
		box := tree.Empty()
		for _, triangle := range c.triangles {
			corners := s.Corners(int(triangle))
			box.Include(tree.AroundTriangle(&corners[0], &corners[1], &corners[2]))
		}
		lengths[i] = float64(box.Size().Len())
		bounds.Include(box)
	}
	whole := float64(bounds.Size().Len())
	for cell := max(float64(8*math.Sqrt(s.Area))/float64(size), float64(whole*0x1p-20)); ; cell = float64(2 * cell) {
		p := chartBuckets{Surface: s, low: bounds.Low, cell: cell, numbers: map[bucketKey]int{}}
		for i := 0; i < len(charts) && len(p.charts) <= max(limit, 6); i++ {
			if lengths[i] > cell {
				p.charts = append(p.charts, charts[i])
				continue
			}
			for _, triangle := range charts[i].triangles {
				p.add(triangle)
			}
		}
		if len(p.charts) <= max(limit, 6) {
			return p.charts
		}
	}
}

// chartBuckets sorts triangles into charts by the cube of space that they start in and
// the axis that they face.
type chartBuckets struct {
	*surface.Surface
	low     vec.Vec3
	cell    float64
	numbers map[bucketKey]int
	charts  []chart
}

type bucketKey struct {
	x, y, z int32
	axis    vec.Vec3
}

func (p *chartBuckets) add(triangle int32) {
	corner := p.Corners(int(triangle))[0]
	cell := func(offset float32) int32 { return int32(float64(offset) / p.cell) }
	at := corner.Sub(p.low)
	key := bucketKey{cell(at.X), cell(at.Y), cell(at.Z), chiefAxis(p.Normals[triangle])}
	number, known := p.numbers[key]
	if !known {
		number = len(p.charts)
		p.numbers[key] = number
		p.charts = append(p.charts, chart{view: viewAlong(key.axis, corner)})
	}
	p.charts[number].triangles = append(p.charts[number].triangles, triangle)
}

func chiefAxis(normal vec.Vec3) vec.Vec3 {
	switch x, y, z := exact.Abs(normal.X), exact.Abs(normal.Y), exact.Abs(normal.Z); {
	case x >= y && x >= z:
		return vec.Vec3{X: normal.X / x}
	case y >= z:
		return vec.Vec3{Y: normal.Y / y}
	default:
		return vec.Vec3{Z: normal.Z / z}
	}
}

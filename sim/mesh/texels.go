package mesh

import (
	"cmp"
	"image"
	"iter"
	"math"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh/internal/lists"
	"github.com/flaybench/flaybench/sim/mesh/internal/unwrap"
)

// texelRun is the texels of row y from start up to but not including end.
type texelRun struct{ y, start, end uint16 }

// around lists a texel's neighbours, the nearest first.
var around = [...]image.Point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}

func (a *Atlas) assignTexels() {
	count := a.size * a.size
	a.triangles, a.areasMM2, a.joints = slices.Repeat([]int32{-1}, count), make([]float32, count), make([]uint16, count)
	largestShares := make([]uint16, count)
	for triangle, area := range a.surface.Areas {
		if area > 0 {
			a.cover(triangle, largestShares)
		}
	}
	for _, area := range a.areasMM2 {
		if area > 0 {
			a.surfaceTexels++
		}
	}
	for range unwrap.Gutter {
		a.widenGutters()
	}
	a.runs = lists.Group(len(a.surface.Areas), a.allRuns)
	for triangle := range a.surface.Areas {
		a.assignJoints(triangle)
	}
}

// cover deals out a triangle's true area among the texels that it touches, and
// claims those of which it has the largest share.
func (a *Atlas) cover(triangle int, largestShares []uint16) {
	// Less of a texel than this is rounding.
	const negligible = 1e-9
	var flat unwrap.Triangle
	for corner, uv := range a.layout.UVs[3*triangle:][:3] {
		flat[corner] = unwrap.Point{X: float64(float64(uv.X) * float64(a.size)), Y: float64(float64(uv.Y) * float64(a.size))}
	}
	areaMM2, texels := float64(float64(a.surface.Areas[triangle])*(mmPerMetre*mmPerMetre)), flat.Area()
	claimed := false
	claim := func(x, y int, share, mm2 float64) {
		texel := min(max(y, 0), a.size-1)*a.size + min(max(x, 0), a.size-1)
		a.areasMM2[texel] += exact.AtLeast(float32(mm2), 0x1p-100)
		rank := 1 + uint16(float64(min(share, 1)*(math.MaxUint16-1)))
		if rank > largestShares[texel] {
			a.triangles[texel], largestShares[texel] = int32(triangle), rank
		}
		claimed = true
	}
	for x, y := range flat.Cells {
		share := flat.AreaIn(x, y)
		if share > negligible && texels > negligible {
			claim(x, y, share, float64(areaMM2*(share/texels)))
		}
	}
	if !claimed {
		claim(int(flat[0].X), int(flat[0].Y), 0, areaMM2)
	}
}

// widenGutters gives each unused texel beside a used one to that one's triangle.
func (a *Atlas) widenGutters() {
	type grant struct{ texel, triangle int32 }
	var grants []grant
	for y := range a.size {
		for x, owner := range a.triangles[y*a.size:][:a.size] {
			for i := 0; owner < 0 && i < len(around); i++ {
				near, ok := a.texelAt(x+around[i].X, y+around[i].Y)
				if ok && a.triangles[near] >= 0 {
					owner = a.triangles[near]
					grants = append(grants, grant{int32(y*a.size + x), owner})
				}
			}
		}
	}
	for _, g := range grants {
		a.triangles[g.texel] = g.triangle
	}
}

func (a *Atlas) texelAt(x, y int) (texel int, ok bool) {
	return y*a.size + x, uint(x) < uint(a.size) && uint(y) < uint(a.size)
}

func (a *Atlas) allRuns(yield func(triangle int, run texelRun) bool) {
	for y := range a.size {
		row := a.triangles[y*a.size:][:a.size]
		for start, end := 0, 0; start < len(row); start = end {
			for end < len(row) && row[end] == row[start] {
				end++
			}
			if row[start] >= 0 && !yield(int(row[start]), texelRun{uint16(y), uint16(start), uint16(end)}) {
				return
			}
		}
	}
}

// runsWithin yields the parts of a triangle's runs that lie within a rectangle. Some may be empty.
func (a *Atlas) runsWithin(triangle int, within image.Rectangle) iter.Seq[texelRun] {
	return func(yield func(texelRun) bool) {
		runs := a.runs.Of(triangle)
		if len(runs) > 0 && int(runs[0].y) < within.Min.Y {
			first, _ := slices.BinarySearchFunc(runs, within.Min.Y, func(run texelRun, y int) int { return cmp.Compare(int(run.y), y) })
			runs = runs[first:]
		}
		for _, run := range runs {
			run.start, run.end = max(run.start, uint16(within.Min.X)), min(run.end, uint16(within.Max.X))
			if int(run.y) >= within.Max.Y || !yield(run) {
				return
			}
		}
	}
}

func (a *Atlas) assignJoints(triangle int) {
	runs := a.runs.Of(triangle)
	if len(runs) == 0 {
		return
	}
	m, plane := a.mesh, a.planeOf(triangle)
	vertices, corners := m.vertices(triangle), a.surface.Corners(triangle)
	joint := m.vertexJoints[vertices[0]]
	mixed := joint != m.vertexJoints[vertices[1]] || joint != m.vertexJoints[vertices[2]]
	for _, run := range runs {
		for x := int(run.start); x < int(run.end); x++ {
			if mixed {
				weights := nearestWeights(corners, plane.corner.Add(plane.toTexel(x, int(run.y))))
				joint = uint16(m.chiefJoint(vertices, weights))
			}
			a.joints[int(run.y)*a.size+x] = joint
		}
	}
}

// texelUnder returns the texel on the surface that holds a hit.
func (a *Atlas) texelUnder(hit Hit) int {
	at := a.UV(hit).Scale(float32(a.size))
	x, y := min(int(at.X), a.size-1), min(int(at.Y), a.size-1)
	texel := y*a.size + x
	// A hit on the very edge of a chart may round into the gutter.
	for i := 0; a.areasMM2[texel] == 0 && i < len(around); i++ {
		near, ok := a.texelAt(x+around[i].X, y+around[i].Y)
		if ok && a.areasMM2[near] > 0 {
			return near
		}
	}
	return texel
}

package model

import (
	"fmt"
	"math"
	"runtime"
	"testing"

	"github.com/flaybench/flaybench/sim/mesh"
)

// column is a lumpy, skinned tube of a person's size, with about so many triangles.
func column(triangles int) sample {
	side := int(math.Sqrt(float64(triangles) / 2))
	var positions, normals, uvs, weights []float32
	var joints []uint16
	var indices []uint32
	for vertex := range (side + 1) * (side + 1) {
		row, around := vertex/(side+1), vertex%(side+1)
		u, v := float64(around)/float64(side), float64(row)/float64(side)
		sin, cos := math.Sincos(2 * math.Pi * u)
		radius := 0.16 + 0.03*math.Sin(10*math.Pi*u)*math.Sin(25*v)
		positions = append(positions, float32(radius*sin), float32(1.8*v), float32(radius*cos))
		normals = append(normals, float32(sin), 0, float32(cos))
		uvs, joints, weights = append(uvs, float32(u), float32(v)), append(joints, 0, 1, 0, 0), append(weights, float32(1-v), float32(v), 0, 0)
		if a, b := uint32(vertex), uint32(vertex+side+1); row < side && around < side {
			indices = append(indices, a, a+1, b, a+1, b+1, b)
		}
	}
	count := len(positions) / 3
	return sample{
		keys:      `"scenes":[{"nodes":[0,1]}],"nodes":[{"mesh":0,"skin":0},{"children":[2]},{}],"skins":[{"joints":[1,2]}]`,
		primitive: `"attributes":{"POSITION":1,"NORMAL":2,"TEXCOORD_0":3,"WEIGHTS_0":4,"JOINTS_0":5},"indices":6`,
		accessors: floats(1, count, "VEC3") + floats(2, count, "VEC3") + floats(3, count, "VEC2") + floats(4, count, "VEC4") +
			fmt.Sprintf(`{"bufferView":5,"componentType":5123,"count":%d,"type":"VEC4"},`, count) +
			fmt.Sprintf(`{"bufferView":6,"componentType":5125,"count":%d,"type":"SCALAR"}`, len(indices)),
		data: []any{positions, normals, uvs, weights, joints, indices},
	}
}

// BenchmarkLoadWithAtlas is all that a character costs before its first wound.
// Bytes per operation count garbage too, and so bound the peak.
func BenchmarkLoadWithAtlas(b *testing.B) {
	for _, triangles := range []int{50_000, 500_000} {
		b.Run(fmt.Sprint(triangles), func(b *testing.B) {
			path := save(b.TempDir(), "column.glb", column(triangles).glb())
			b.ReportAllocs()
			var atlas *mesh.Atlas
			for b.Loop() {
				var err error
				atlas, err = mustLoad(b, path).Mesh.Atlas(1024, mesh.AtlasVersion)
				must(err)
			}
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.HeapAlloc)/1e6, "MB-kept")
			b.ReportMetric(float64(atlas.MMPerTexel()), "mm/texel")
		})
	}
}

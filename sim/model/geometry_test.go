package model

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/sim/vec"
)

var square = []float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}

// skinned has a joint at y = 2 whose bind pose was at y = 1.
func skinned(weights ...float32) sample {
	return sample{
		keys: `"scenes":[{"nodes":[0,1]}],"skins":[{"joints":[1,2],"inverseBindMatrices":3}],
			"nodes":[{"mesh":0,"skin":0,"translation":[9,9,9]},{"children":[2]},{"translation":[0,2,0]}]`,
		primitive: `"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}`,
		accessors: `{"bufferView":1,"componentType":5121,"count":3,"type":"VEC4"},` + floats(2, 3, "VEC4") + floats(3, 2, "MAT4"),
		data: []any{
			slices.Repeat([]uint8{0, 1, 7, 0}, 3), slices.Repeat(weights, 3),
			[]float32{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1},
		},
	}
}

// animated has keys at 0 and 2 seconds.
func animated(path, interpolation, kind string, count int, values ...float32) sample {
	return sample{
		keys: `"animations":[{"channels":[{"sampler":0,"target":{"node":0,"path":"` + path + `"}}],
			"samplers":[{"input":1,"output":2,"interpolation":"` + interpolation + `"}]}]`,
		primitive: `"attributes":{"POSITION":0},"targets":[{"POSITION":0}]`,
		accessors: floats(1, 2, "SCALAR") + floats(2, count, kind), data: []any{[]float32{0, 2}, values},
	}
}

func lifted(y float32) []float32 { return []float32{0, y, 0, 1, y, 0, 0, 1 + y, 0} }

// shapes gives each file's corners, half a second into its clip if it has one.
var shapes = []struct {
	name    string
	file    sample
	corners []float32
	warning string
}{
	{"plain", sample{}, triangle, ""},
	{"whole numbers with a point", sample{keys: `"nodes":[{"mesh":0.0}],"scene":0e0`,
		primitive: `"attributes":{"POSITION":0.0},"mode":4.0`}, triangle, ""},
	{"indexed", sample{
		primitive: `"attributes":{"POSITION":0},"indices":1`,
		accessors: `{"bufferView":1,"componentType":5121,"count":3,"type":"SCALAR"}`, data: []any{[]uint8{1, 2, 0}},
	}, []float32{1, 0, 0, 0, 1, 0, 0, 0, 0}, ""},
	{"strip", sample{primitive: `"attributes":{"POSITION":1},"mode":5`, accessors: floats(1, 4, "VEC3"), data: []any{square}},
		[]float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}, ""},
	{"fan", sample{primitive: `"attributes":{"POSITION":1},"mode":6`, accessors: floats(1, 4, "VEC3"), data: []any{square}},
		[]float32{1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 1, 1, 0, 0, 0, 0}, ""},
	{"quantised and interleaved", sample{
		keys: `"extensionsRequired":["KHR_mesh_quantization"],"bufferViews":[{"buffer":0,"byteOffset":36,"byteLength":24,"byteStride":8}],
			"accessors":[{"bufferView":0,"byteOffset":2,"componentType":5122,"normalized":true,"count":3,"type":"VEC3"}]`,
		data: []any{[]int16{9, 0, 0, 0, 9, 32767, 0, 0, 9, 0, -32768, 0}},
	}, []float32{0, 0, 0, 1, 0, 0, 0, -1, 0}, ""},
	{"sparse over nothing", sample{
		primitive: `"attributes":{"POSITION":1}`,
		accessors: `{"componentType":5126,"count":3,"type":"VEC3",
			"sparse":{"count":2,"indices":{"bufferView":1,"componentType":5123},"values":{"bufferView":0,"byteOffset":12}}}`,
		data: []any{[]uint16{1, 2}},
	}, triangle, ""},
	{"hierarchy", sample{keys: `"nodes":[{"children":[1],"scale":[2,3,1]},
		{"mesh":0,"translation":[1,0,0],"rotation":[0,0,0.70710678,0.70710678]}]`},
		[]float32{2, 0, 0, 2, 3, 0, 0, 0, 0}, ""},
	{"a mirroring matrix keeps the front", sample{keys: `"nodes":[{"mesh":0,"matrix":[1,0,0,0,0,-1,0,0,0,0,1,0,0,0,5,1]}]`},
		[]float32{0, 0, 5, 0, -1, 5, 1, 0, 5}, ""},
	{"instances, in the default scene only", sample{
		keys: `"scene":1,"scenes":[{"nodes":[0]},{"nodes":[1,2]}],
			"nodes":[{"mesh":0},{"mesh":0,"translation":[0,1,0]},{"mesh":0,"translation":[0,2,0]}]`,
	}, append(lifted(1), lifted(2)...), ""},
	{"no scene", sample{keys: `"scenes":[]`}, triangle, "all nodes are shown"},
	{"lines beside triangles", sample{primitive: `"attributes":{"POSITION":0},"mode":1},{"attributes":{"POSITION":0}`}, triangle, "lines"},
	{"a skin ignores its node", skinned(0.75, 0.25, 0, 0), lifted(0.25), ""},
	{"weights over 1", skinned(1, 1, 0, 0), lifted(0.5), "don't sum to 1"},
	{"no weights", skinned(0, 0, 0, 0), triangle, "no skin weight"},
	{"a stray joint", skinned(0, 0.5, 0.5, 0), lifted(1), "joints that the skin lacks"},
	{"a morph at rest", sample{keys: `"nodes":[{"mesh":0,"weights":[1]}]`,
		primitive: `"attributes":{"POSITION":0},"targets":[{"POSITION":0}]`},
		[]float32{0, 0, 0, 2, 0, 0, 0, 2, 0}, ""},
	{"an animated morph", animated("weights", "LINEAR", "SCALAR", 2, 0, 8), []float32{0, 0, 0, 3, 0, 0, 0, 3, 0}, ""},
	{"linear", animated("translation", "LINEAR", "VEC3", 2, 0, 0, 0, 0, 4, 0), lifted(1), ""},
	{"step", animated("translation", "STEP", "VEC3", 2, 0, 3, 0, 0, 4, 0), lifted(3), ""},
	{"cubic", animated("translation", "CUBICSPLINE", "VEC3", 6, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32, 0, 0, 0, 0), lifted(5), ""},
	{"rotations of any length", animated("rotation", "STEP", "VEC4", 2, 0, 0, 3, 0, 0, 0, 0, 1), []float32{0, 0, 0, -1, 0, 0, 0, -1, 0}, ""},
	{"too few values", animated("translation", "LINEAR", "VEC3", 1, 0, 4, 0), triangle, "1 values for 2 keys"},
	{"keys that are not numbers", animated("scale", "LINEAR", "VEC3", 2, 1, 1, 1, 1, 1, float32(math.NaN())), triangle, "not numbers"},
}

func TestShapes(t *testing.T) {
	for _, want := range shapes {
		t.Run(want.name, func(t *testing.T) {
			for _, contents := range [][]byte{want.file.glb(), want.file.gltf()} {
				m := mustLoad(t, save(t.TempDir(), "model", contents))
				positions := m.Mesh.RestPositions()
				if clip, err := m.Clip("clip0"); err == nil {
					positions = posed(m, clip, 0.5)
				}
				var corners []float32
				for _, vertex := range m.Mesh.Geometry().Indices {
					corners = append(corners, positions[vertex].X, positions[vertex].Y, positions[vertex].Z)
				}
				if !slices.EqualFunc(corners, want.corners, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-5 }) {
					t.Errorf("the corners are %v, want %v", corners, want.corners)
				}
				if got := strings.Join(m.Warnings, "\n"); !strings.Contains(got, want.warning) || (got == "") != (want.warning == "") {
					t.Errorf("the warnings are %q, want %q", got, want.warning)
				}
			}
		})
	}
}

func TestScaleMultipliesEveryLength(t *testing.T) {
	for _, shape := range shapes {
		path := save(t.TempDir(), "model.glb", shape.file.glb())
		plain := mustLoad(t, path)
		halved, err := Load(t.Context(), path, Options{Scale: 0.5})
		if err != nil {
			t.Fatal(err)
		}
		plainClip, _ := plain.Clip("clip0")
		halvedClip, _ := halved.Clip("clip0")
		if !slices.EqualFunc(posed(plain, plainClip, 0.5), posed(halved, halvedClip, 0.5),
			func(a, b vec.Vec3) bool { return a.Scale(0.5) == b }) {
			t.Errorf("%s is not halved", shape.name)
		}
	}
}

func TestDecomposeUndoesCompose(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		part := func() float32 { return float32(rapid.IntRange(-9, 9).Draw(t, "part")) }
		rotation := unitQuat(vec.Quat{X: part(), Y: part(), Z: part(), W: part()})
		want := vec.Compose(vec.Vec3{}, rotation, vec.Vec3{X: part() + 0.5, Y: part() + 0.5, Z: part()})
		rotation, scale, sheared := decompose(want.X, want.Y, want.Z)
		got := vec.Compose(vec.Vec3{}, rotation, scale)
		if sheared || got.X.Sub(want.X).Len()+got.Y.Sub(want.Y).Len()+got.Z.Sub(want.Z).Len() > 1e-4 {
			t.Errorf("got %v (sheared: %t), want %v", got, sheared, want)
		}
	})
}

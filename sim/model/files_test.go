package model

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// sample is a small glTF file: one triangle, changed by a test. Each entry of
// data becomes the buffer view with its index, after the triangle's own.
type sample struct {
	// keys holds top-level keys, which replace the triangle's.
	keys string
	// primitive replaces what the only primitive holds, and accessors follow the triangle's own.
	primitive, accessors string
	data                 []any
}

var triangle = []float32{0, 0, 0, 1, 0, 0, 0, 1, 0}

// floats declares an accessor over a whole view.
func floats(view, count int, kind string) string {
	return fmt.Sprintf(`{"bufferView":%d,"componentType":5126,"count":%d,"type":%q},`, view, count, kind)
}

// parts returns the JSON and the buffer, which the JSON finds at uri.
func (s sample) parts(uri string) (text, buffer []byte) {
	var views []string
	for _, values := range append([]any{triangle}, s.data...) {
		start := len(buffer)
		buffer, _ = binary.Append(buffer, binary.LittleEndian, values)
		views = append(views, fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":%d}`, start, len(buffer)-start))
	}
	if s.primitive == "" {
		s.primitive = `"attributes":{"POSITION":0}`
	}
	var keys, changed map[string]json.RawMessage
	must(json.Unmarshal(fmt.Appendf(nil, `{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
		"meshes":[{"primitives":[{%s}]}],"accessors":[%s],"bufferViews":[%s],"buffers":[{"byteLength":%d,"uri":%q}]}`,
		s.primitive, strings.TrimSuffix(floats(0, 3, "VEC3")+s.accessors, ","), strings.Join(views, ","), len(buffer), uri), &keys))
	must(json.Unmarshal([]byte("{"+s.keys+"}"), &changed))
	maps.Copy(keys, changed)
	text, err := json.Marshal(keys)
	must(err)
	return text, buffer
}

func (s sample) glb() []byte { return container(s.parts("")) }

func (s sample) gltf() []byte {
	_, buffer := s.parts("")
	text, _ := s.parts(dataURI(buffer))
	return text
}

func container(text, buffer []byte) []byte {
	size := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	return slices.Concat([]byte("glTF"), size(2), size(28+len(text)+len(buffer)),
		size(len(text)), []byte("JSON"), text, size(len(buffer)), []byte("BIN\x00"), buffer)
}

func dataURI(data []byte) string {
	return "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(data)
}

var orange = color.NRGBA{R: 255, G: 128, A: 255}

func orangePNG() []byte {
	picture := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	picture.SetNRGBA(1, 0, orange)
	var file bytes.Buffer
	must(png.Encode(&file, picture))
	return file.Bytes()
}

// textured is the triangle with a base colour texture.
func textured(uri, extensions string) sample {
	return sample{
		keys: fmt.Sprintf(`"images":[{"uri":%q}],"textures":[{"source":0,"sampler":0}],"samplers":[{"wrapS":33071,"magFilter":9728}],
			"materials":[{"pbrMetallicRoughness":{"baseColorFactor":[0.5,1,1,1],
				"baseColorTexture":{"index":0,"extensions":{%s}}}}]`, uri, extensions),
		primitive: `"attributes":{"POSITION":0,"TEXCOORD_0":1},"material":0`,
		accessors: floats(1, 3, "VEC2"), data: []any{[]float32{0, 0, 1, 0, 0, 1}},
	}
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// save writes a file, and the folders that lead to it.
func save(folder, name string, contents []byte) string {
	path := filepath.Join(folder, name)
	must(os.MkdirAll(filepath.Dir(path), 0o755))
	must(os.WriteFile(path, contents, 0o644))
	return path
}

func mustLoad(tb testing.TB, path string) *Model {
	tb.Helper()
	m, err := Load(tb.Context(), path, Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func wantRefusal(t *testing.T, path string, phrases ...string) {
	t.Helper()
	_, err := Load(t.Context(), path, Options{})
	for _, phrase := range append(phrases, path) {
		if err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("the error is %v, want one with %q", err, phrase)
		}
	}
}

// posed returns every vertex at a time in a clip.
func posed(m *Model, clip *mesh.Clip, seconds float32) []vec.Vec3 {
	var pose mesh.Pose
	m.Mesh.Animate(clip, seconds, vec.Identity(), &pose)
	positions := make([]vec.Vec3, len(m.Mesh.RestPositions()))
	m.Mesh.Deform(pose, positions, nil)
	return positions
}

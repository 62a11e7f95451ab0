package model

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/sim/vec"
)

func contentsOf(path string) []byte {
	data, err := os.ReadFile(path)
	must(err)
	return data
}

// gltfpack reorders vertices, so each is held to the nearest of the original's.
func TestFilesFromGltfpackMoveLikeTheirSource(t *testing.T) {
	source := mustLoad(t, "testdata/cases/travels.gltf")
	want := posed(source, &source.Clips[0], 0.4)
	for _, name := range []string{"plain", "ext", "khr", "optional"} {
		m := mustLoad(t, "testdata/packed/"+name+".glb")
		if m.Mesh.TriangleCount() != source.Mesh.TriangleCount() || len(m.Warnings) > 0 {
			t.Errorf("%s has %d triangles, and the warnings %q", name, m.Mesh.TriangleCount(), m.Warnings)
		}
		for _, got := range posed(m, &m.Clips[0], 0.4) {
			if !slices.ContainsFunc(want, func(v vec.Vec3) bool { return v.Sub(got).Len() < 0.001 }) {
				t.Fatalf("%s has a vertex at %v", name, got)
			}
		}
	}
}

func TestThePlainCopyIsReadWhereThereIsOne(t *testing.T) {
	folder, file := t.TempDir(), contentsOf("testdata/packed/optional.glb")
	alone := mustLoad(t, save(folder, "optional.glb", file))
	if len(alone.Warnings) != 1 || !strings.Contains(alone.Warnings[0], "compressed copy is read") {
		t.Errorf("without the plain copy the warnings are %q", alone.Warnings)
	}
	save(folder, "optional.fallback.bin", contentsOf("testdata/packed/optional.fallback.bin"))
	clear(file[bytes.Index(file, []byte("BIN\x00"))+4:])
	whole := mustLoad(t, save(folder, "optional.glb", file))
	// Compression may start a triangle at another corner, which renumbers vertices.
	positions := whole.Mesh.RestPositions()
	if slices.ContainsFunc(alone.Mesh.RestPositions(), func(v vec.Vec3) bool { return !slices.Contains(positions, v) }) {
		t.Error("the two copies differ")
	}
}

// packedAs is the triangle with its positions claiming to be compressed.
func packedAs(plainBytes, keys string) []byte {
	return withKeys(`"buffers":[{"byteLength":36},{"byteLength":` + plainBytes + `}],
		"bufferViews":[{"buffer":1,"byteLength":` + plainBytes + `,"extensions":{"EXT_meshopt_compression":{"buffer":0,` + keys + `}}}]`)
}

func TestBrokenCompressionIsExplained(t *testing.T) {
	const three = `"byteStride":12,"count":3,`
	for _, c := range []refusal{
		refuse("stream", packedAs("36", three+`"byteLength":36,"mode":"ATTRIBUTES"`), "starts with 0x00"),
		refuse("range", packedAs("36", three+`"byteLength":37,"mode":"ATTRIBUTES"`), "don't fit"),
		refuse("mode", packedAs("36", three+`"byteLength":36,"mode":"ZIP"`), `"ZIP"`),
		refuse("kind of value", packedAs("36", three+`"byteLength":36,"mode":0`), "malformed"),
		refuse("size", packedAs("48", three+`"byteLength":36,"mode":"ATTRIBUTES"`), "not the view's 48 bytes"),
		refuse("claim", packedAs("480000000", `"byteStride":12,"count":40000000,"byteLength":36,"mode":"ATTRIBUTES"`), "cut off"),
	} {
		t.Run(c.name, func(t *testing.T) {
			wantRefusal(t, save(t.TempDir(), "bad.glb", c.contents), append(c.phrases, "bufferViews[0].extensions.EXT_meshopt_compression")...)
		})
	}
}

func TestUnpackedBytesCountTowardsTheLimit(t *testing.T) {
	const view = `{"buffer":1,"byteLength":300000000,
		"extensions":{"EXT_meshopt_compression":{"buffer":0,"byteLength":36,"byteStride":12,"count":25000000,"mode":"ATTRIBUTES"}}}`
	file := sample{
		keys:      `"buffers":[{"byteLength":36},{"byteLength":300000000}],"bufferViews":[` + view + "," + view + "]",
		primitive: `"attributes":{"POSITION":0,"NORMAL":1}`, accessors: floats(1, 3, "VEC3"),
	}
	wantRefusal(t, save(t.TempDir(), "big.glb", file.glb()), "limit", "bytes of buffers")
}

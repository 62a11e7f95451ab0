package model

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"runtime"
	"strings"
	"testing"
)

type refusal struct {
	name     string
	contents []byte
	phrases  []string
}

func refuse(name string, contents []byte, phrases ...string) refusal {
	return refusal{name, contents, phrases}
}

func withKeys(keys string) []byte { return sample{keys: keys}.glb() }

func withPositions(accessor string) []byte { return withKeys(`"accessors":[{` + accessor + `}]`) }

var broken = []refusal{
	refuse("empty", nil, "empty"),
	refuse("another format", []byte("Kaydara FBX Binary"), "not a glTF file", "assimp export IN.fbx"),
	refuse("an unknown format", []byte("solid cube"), "not a glTF file"),
	refuse("a preset", []byte(`{"format":1}`), "not a glTF model"),
	refuse("LFS pointer", []byte("version https://git-lfs.github.com/spec/v1\n"), "git lfs pull"),
	refuse("cut-off JSON", sample{}.gltf()[:50], "cut off"),
	refuse("cut-off header", sample{}.glb()[:9], "cut off"),
	refuse("cut-off chunk", sample{}.glb()[:50], "cut off"),
	refuse("comment", []byte("{\n// hero\n}"), ":2:1", "comments"),
	refuse("trailing comma", []byte("{\"nodes\":[{},\n]}"), "comma"),
	refuse("version 1", withKeys(`"asset":{"version":"1.0"}`), "glTF 2.0"),
	refuse("Draco", withKeys(`"extensionsRequired":["KHR_draco_mesh_compression"]`), "KHR_draco_mesh_compression", "cli copy IN.glb"),
	refuse("two extensions", withKeys(`"extensionsRequired":["EXT_mesh_gpu_instancing","ACME_x"]`), "EXT_mesh_gpu_instancing", "ACME_x"),
	refuse("wrong kind of value", withKeys(`"nodes":[{"mesh":0,"scale":"big"}]`), "nodes[0].scale"),
	refuse("two bad values", withPositions(`"componentType":1,"count":2.5,"type":"VEC3"`), "accessors[0].componentType", "accessors[0].count"),
	refuse("two bad references", withKeys(`"scenes":[{"nodes":[0,1]}],"nodes":[{"mesh":4},{"mesh":0,"skin":-1}]`), "nodes[0].mesh",
		"nodes[1].skin"),
	refuse("null buffer", withKeys(`"buffers":[null]`), "buffers[0]: is null"),
	refuse("cycle", withKeys(`"nodes":[{"mesh":0,"children":[1]},{"children":[0]}]`), "cycle"),
	refuse("shared child", withKeys(`"nodes":[{"children":[1,2]},{"children":[2]},{"mesh":0}]`), "must form a tree"),
	refuse("no triangles", withKeys(`"nodes":[{}]`), "no triangles"),
	refuse("offset past the view", withPositions(`"bufferView":0,"byteOffset":4,"componentType":5126,"count":3,"type":"VEC3"`),
		"accessors[0]", "don't fit"),
	refuse("negative count", withPositions(`"bufferView":0,"componentType":5126,"count":-3,"type":"VEC3"`), "accessors[0].count"),
	refuse("short stride", withKeys(`"bufferViews":[{"buffer":0,"byteLength":36,"byteStride":4}]`), "stride"),
	refuse("short buffer", withKeys(`"buffers":[{"byteLength":99}]`), "declares 99 bytes"),
	refuse("index out of range", sample{
		primitive: `"attributes":{"POSITION":0},"indices":1`,
		accessors: `{"bufferView":1,"componentType":5121,"count":3,"type":"SCALAR"}`, data: []any{[]uint8{0, 1, 3}},
	}.glb(), "uses vertex 3"),
	refuse("sparse index out of range", withPositions(`"componentType":5126,"count":3,"type":"VEC3",
		"sparse":{"count":1,"indices":{"bufferView":0,"byteOffset":12,"componentType":5125},"values":{"bufferView":0}}`), "sparse.indices"),
	refuse("position that is no number", sample{
		primitive: `"attributes":{"POSITION":1}`, accessors: floats(1, 3, "VEC3"), data: []any{append(make([]float32, 8), float32(math.Inf(1)))},
	}.glb(), "position 2"),
	refuse("comment", append([]byte("// hero\n"), sample{}.gltf()...), ":1:1", "comment"),
	refuse("overflowing scale", withKeys(`"nodes":[{"children":[1],"scale":[1e30,1,1]},{"mesh":0,"scale":[1e30,1,1]}]`), "from the origin"),
}

func TestBrokenFilesGiveFilePlaceAndCause(t *testing.T) {
	for _, c := range broken {
		t.Run(c.name, func(t *testing.T) { wantRefusal(t, save(t.TempDir(), "bad.glb", c.contents), c.phrases...) })
	}
	wantRefusal(t, t.TempDir(), "not an ordinary file")
}

// crowd is a scene of nodes that are all alike.
func crowd(nodes int, node string) string {
	return `"scenes":[],"nodes":[` + strings.Repeat(node+",", nodes-1) + node + `]`
}

func primitives(count int) string {
	const one = `{"attributes":{"POSITION":0}}`
	return `"meshes":[{"primitives":[` + strings.Repeat(one+",", count-1) + one + `]}]`
}

// claimedPNG has a header for the given size, and too few pixels.
func claimedPNG(side uint32) string {
	file := orangePNG()
	binary.BigEndian.PutUint32(file[16:], side)
	binary.BigEndian.PutUint32(file[20:], side)
	binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
	return dataURI(file)
}

func oversized() []refusal {
	declared := func(vertices int) string {
		return fmt.Sprintf(`"buffers":[{"byteLength":%d}],"bufferViews":[{"buffer":0,"byteLength":%[1]d}],"accessors":[%s]`,
			12*vertices, strings.TrimSuffix(floats(0, vertices, "VEC3"), ","))
	}
	morphs := `"attributes":{"POSITION":0},"targets":[` + strings.Repeat("{},", 999) + "{}]"
	return []refusal{
		refuse("chunk", []byte("glTF\x02\x00\x00\x00\xff\xff\xff\xff\xff\xff\xff\xf0JSON{}"), "declares"),
		refuse("buffer", withKeys(`"buffers":[{"byteLength":2000000000}]`), "limit", "bytes of buffers"),
		refuse("buffer beyond 32 bits", withKeys(`"buffers":[{"byteLength":8e9}]`), "buffers[0].byteLength", "limit"),
		refuse("accessor", withPositions(`"componentType":5126,"count":2000000000,"type":"VEC3"`), "limit"),
		refuse("accessor without data", withPositions(`"componentType":5126,"count":6000000,"type":"VEC3"`), "no triangles"),
		refuse("triangles", withKeys(declared(9_000_000)), "limit of 2,000,000 triangles"),
		refuse("instances", withKeys(declared(3000)+","+crowd(3000, `{"mesh":0}`)), "limit of 2,000,000 triangles"),
		refuse("morphs", sample{keys: declared(300_000), primitive: morphs}.glb(), "limit", "morph targets"),
		refuse("joints", withKeys(crowd(5000, `{"mesh":0}`)), "limit of 4,096 joints"),
		refuse("nodes", withKeys(crowd(101_000, `{}`)), "limit of 100,000 nodes"),
		refuse("primitives", withKeys(primitives(60_000)), "limit of 50,000 primitives"),
		refuse("parts", withKeys(primitives(100)+","+crowd(1000, `{"mesh":0}`)), "limit of 50,000 primitives, counting every instance"),
		refuse("objects", []byte(`{"a":[`+strings.Repeat("{},", 1_000_001)), "limit", "JSON objects"),
		refuse("nesting", []byte(`{"extras":`+strings.Repeat("[", 1_000_000)), "depth"),
		refuse("image", textured(claimedPNG(60_000), "").glb(), "images[0]", "limit of 8192"),
	}
}

func TestOversizedFilesAreRefusedBeforeAnyLargeAllocation(t *testing.T) {
	check := func(t *testing.T, path string, phrases ...string) {
		t.Helper()
		const mostBytes = 64 << 20
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		wantRefusal(t, path, phrases...)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; used > mostBytes {
			t.Errorf("the refusal took %d bytes", used)
		}
	}
	for _, c := range oversized() {
		t.Run(c.name, func(t *testing.T) { check(t, save(t.TempDir(), "big.glb", c.contents), c.phrases...) })
	}
	path := save(t.TempDir(), "big.gltf", []byte("{"))
	must(os.Truncate(path, int64(textLimit.most)+1))
	check(t, path, "limit", "bytes of JSON")
}

func TestAnImageTooShortForItsSizeIsNotDecoded(t *testing.T) {
	m := mustLoad(t, save(t.TempDir(), "cut.glb", textured(claimedPNG(maxImageSide), "").glb()))
	if len(m.Warnings) != 1 || !strings.Contains(m.Warnings[0], "cannot hold 8192 × 8192 pixels") || m.Materials[0].BaseColorTexture != nil {
		t.Errorf("the warnings are %q", m.Warnings)
	}
}

package model

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"
)

// FuzzLoad varies the JSON and the data of a .glb apart, so that the container
// stays whole. Without data, the first argument is the whole file.
func FuzzLoad(f *testing.F) {
	add := func(s sample) {
		text, data := s.parts("")
		f.Add(text, data)
	}
	for _, shape := range shapes {
		add(shape.file)
	}
	add(transformed)
	embedded := textured("", "")
	embedded.keys = strings.Replace(embedded.keys, `"uri":""`, `"bufferView":2`, 1)
	embedded.data = append(embedded.data, orangePNG())
	add(embedded)
	for _, name := range []string{"ext", "khr", "optional"} {
		f.Add(contentsOf("testdata/packed/"+name+".glb"), []byte{})
	}
	for _, c := range broken {
		f.Add(c.contents, []byte{})
	}
	path := filepath.Join(f.TempDir(), "fuzzed.glb")
	f.Fuzz(func(t *testing.T, file, data []byte) {
		if len(data) > 0 {
			file = container(file, data)
		}
		m, err := read(t.Context(), &Model{Name: path, Files: []string{path}}, bytes.NewReader(file), Options{})
		if err != nil {
			if !strings.HasPrefix(err.Error(), path) {
				t.Errorf("the error doesn't name the file: %v", err)
			}
			return
		}
		checkLooks(t, m)
		for i := range m.Clips {
			posed(m, &m.Clips[i], 0.3)
		}
	})
}

// checkLooks holds a model to what the documentation of [Looks] promises.
func checkLooks(t *testing.T, m *Model) {
	t.Helper()
	geometry, covered := m.Mesh.Geometry(), 0
	for _, part := range m.Parts {
		if part.FirstTriangle != covered || part.UVSets > len(m.UVSets) || part.FirstMorph+len(part.MorphNames) > len(geometry.Morphs) {
			t.Errorf("the part at triangle %d is %+v", covered, part)
		}
		if texture := m.Materials[part.Material].BaseColorTexture; texture != nil && texture.Image.Pixels == nil {
			t.Error("a base colour texture has no pixels")
		}
		covered += part.Triangles
	}
	vertices := len(geometry.Positions)
	if covered != m.Mesh.TriangleCount() || len(m.UVs) != vertices || len(m.Colors) != 0 && len(m.Colors) != vertices {
		t.Errorf("parts cover %d triangles, with %d UVs and %d colours for %d vertices", covered, len(m.UVs), len(m.Colors), vertices)
	}
	for _, uvs := range m.UVSets {
		if len(uvs) != vertices {
			t.Errorf("a set has %d UVs for %d vertices", len(uvs), vertices)
		}
	}
}

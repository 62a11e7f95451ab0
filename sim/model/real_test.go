package model

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// realModel returns the path of a model made by other people, or skips the test.
func realModel(t *testing.T, name string) string {
	t.Helper()
	folder := os.Getenv("FLAYBENCH_MODELS")
	if folder == "" {
		t.Skip("FLAYBENCH_MODELS is not set")
	}
	return filepath.Join(folder, name)
}

// The expected figures come with the models, and were not taken from this loader.
func TestRealModels(t *testing.T) {
	for _, want := range []struct {
		file                    string
		triangles, parts, clips int
		height                  float64
		warning                 string
	}{
		{"CesiumMan.glb", 4672, 1, 1, 1.51, "don't sum to 1"},
		{"lumberjack.glb", 1538, 1, 3, 1.57, ""},
		{"Fox.glb", 576, 1, 3, 79.03, ""},
		{"Knight.glb", 6952, 15, 76, 2.47, ""},
		{"greenman.glb", 356, 1, 4, 2.03, ""},
		{"robot.glb", 3238, 19, 14, 4.56, ""},
		{"kenney-character/character.glb", 550, 6, 4, 1.10, ""},
		{"alien.glb", 292, 18, 0, 0.84, ""},
		{"box-with-spaces/Box With Spaces.gltf", 12, 1, 0, 2, ""},
		{"SimpleSparseAccessor.gltf", 12, 1, 0, 4, ""},
		{"interleaved/Buffer_Interleaved_03.gltf", 2, 1, 0, 1, ""},
		{"strip/Mesh_PrimitiveMode_04.gltf", 2, 1, 0, 1, ""},
		{"fan/Mesh_PrimitiveMode_12.gltf", 2, 1, 0, 1, ""},
		{"InterpolationTest.glb", 110, 10, 9, 9.96, ""},
		{"NegativeScaleTest.glb", 7724, 11, 0, 8.91, ""},
	} {
		t.Run(want.file, func(t *testing.T) {
			m, err := Load(t.Context(), realModel(t, want.file), Options{})
			if err != nil {
				t.Fatal(err)
			}
			if m.Mesh.TriangleCount() != want.triangles || len(m.Parts) != want.parts || len(m.Clips) != want.clips {
				t.Errorf("%d triangles, %d parts and %d clips, want %+v", m.Mesh.TriangleCount(), len(m.Parts), len(m.Clips), want)
			}
			if low, high := m.Mesh.Bounds(); math.Abs(float64(high.Y-low.Y)-want.height) > 0.0051 {
				t.Errorf("the height is %g, want %g", high.Y-low.Y, want.height)
			}
			if got := strings.Join(m.Warnings, "\n"); !strings.Contains(got, want.warning) || (got == "") != (want.warning == "") {
				t.Errorf("the warnings are %q, want %q", got, want.warning)
			}
		})
	}
}

func TestRealDracoModelIsRefusedByName(t *testing.T) {
	_, err := Load(t.Context(), realModel(t, "Box_Draco.glb"), Options{})
	if err == nil || !strings.Contains(err.Error(), "KHR_draco_mesh_compression") {
		t.Errorf("the error is %v", err)
	}
}

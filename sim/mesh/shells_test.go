package mesh_test

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

// shareCutShort shoots a mesh from the front and the back, and returns the share
// of its wounds of 30 mm that leave out skin seen within 15 mm of their centre.
func shareCutShort(t *testing.T, m *mesh.Mesh, version int) float64 {
	t.Helper()
	atlas, err := m.Atlas(1024, version)
	if err != nil {
		t.Fatal(err)
	}
	var patch mesh.Patch
	var areas []float64
	picker, random, cutShort := mesh.NewPicker(m), rand.New(rand.NewPCG(1, 2)), 0
	for len(areas) < 600 {
		side := float32(len(areas)%2*2 - 1)
		ray := vec.Ray{Origin: vec.Vec3{X: random.Float32()*1.2 - 0.6, Y: random.Float32() * 1.8, Z: side}, Direction: vec.Vec3{Z: -side}}
		hit, ok := picker.Pick(ray)
		if !ok {
			continue
		}
		var areaMM2 float64
		for _, texel := range patch.Cover(atlas, hit, 30) {
			areaMM2 += float64(atlas.AreaMM2(int(texel.Index)))
		}
		areas = append(areas, areaMM2/(math.Pi*30*30))
		if slices.ContainsFunc([]vec.Vec3{{X: 0.012}, {X: -0.012}, {Y: 0.012}, {Y: -0.012}}, func(aside vec.Vec3) bool {
			near, ok := picker.Pick(vec.Ray{Origin: ray.Origin.Add(aside), Direction: ray.Direction})
			offset, reached := patch.OffsetMM(near)
			return ok && near.Point.Sub(hit.Point).Len() < 0.015 && (!reached || offset.Len() > 30)
		}) {
			cutShort++
		}
	}
	slices.Sort(areas)
	t.Logf("version %d: %d of %d are cut short; area ×%.2f, ×%.2f and ×%.2f of a disc at the 5th, 50th and 95th percentile",
		version, cutShort, len(areas), areas[len(areas)/20], areas[len(areas)/2], areas[len(areas)*19/20])
	return float64(cutShort) / float64(len(areas))
}

func TestWoundsCarryOnOverOverlappingShells(t *testing.T) {
	folder := os.Getenv("FLAYBENCH_CHARACTERS")
	if folder == "" || testing.Short() {
		t.Skip("needs FLAYBENCH_CHARACTERS")
	}
	dummy, err := model.Load(t.Context(), filepath.Join(folder, "human-male.glb"), model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	before, after := shareCutShort(t, dummy.Mesh, 1), shareCutShort(t, dummy.Mesh, mesh.PartsAtlasVersion)
	if after > 0.01 || after > before/3 {
		t.Errorf("%.1f%% of wounds end at a shell's edge, and %.1f%% under version 1", 100*after, 100*before)
	}
}

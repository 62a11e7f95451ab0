package mesh_test

import (
	"testing"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

func loadMannequin(b *testing.B) *model.Model {
	b.Helper()
	m, err := model.Load(b.Context(), model.Mannequin, model.Options{})
	if err != nil {
		b.Fatal(err)
	}
	return m
}

func atTheFront(i int) vec.Ray {
	return vec.Ray{Origin: vec.Vec3{X: float32(i%5-2) / 20, Y: 0.6 + float32(i%11)/10, Z: 2}, Direction: vec.Vec3{Z: -1}}
}

// BenchmarkPoseAndPick is the first ray after each new pose of the walking
// mannequin. Its baseline only skins the whole mesh.
func BenchmarkPoseAndPick(b *testing.B) {
	m := loadMannequin(b)
	walk, _ := m.Clip("walk")
	poses := make([]mesh.Pose, 16)
	for i := range poses {
		m.Mesh.Animate(walk, float32(i)/16, vec.Identity(), &poses[i])
	}
	b.Run("plain", func(b *testing.B) {
		positions := make([]vec.Vec3, len(m.Mesh.RestPositions()))
		for i := 0; b.Loop(); i++ {
			m.Mesh.Deform(poses[i%len(poses)], positions, nil)
		}
	})
	b.Run("fast", func(b *testing.B) {
		picker := mesh.NewPicker(m.Mesh)
		for i := 0; b.Loop(); i++ {
			picker.SetPose(poses[i%len(poses)])
			picker.Pick(atTheFront(i))
		}
	})
}

// BenchmarkPatchOnMannequin covers 100 mm round a hit, as a wound with its runs of blood does.
func BenchmarkPatchOnMannequin(b *testing.B) {
	m := loadMannequin(b).Mesh
	atlas, _ := m.Atlas(1024, 1)
	var hits []mesh.Hit
	for i := range 55 {
		if hit, ok := mesh.NewPicker(m).Pick(atTheFront(i)); ok {
			hits = append(hits, hit)
		}
	}
	var patch mesh.Patch
	for i := 0; b.Loop(); i++ {
		patch.Cover(atlas, hits[i%len(hits)], 100)
	}
}

package model_test

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

const (
	onTheSpot = "testdata/cases/on-the-spot.gltf"
	clipsOnly = "testdata/cases/clips-only.gltf"
)

type gltfNode = map[string]any

// withNodes writes a copy of a case whose nodes have been changed. Its first is the hips.
func withNodes(t *testing.T, path string, change func(nodes []gltfNode) []gltfNode) string {
	t.Helper()
	var file map[string]json.RawMessage
	var nodes []gltfNode
	data, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(data, &file) != nil || json.Unmarshal(file["nodes"], &nodes) != nil {
		t.Fatal("the case cannot be read", err)
	}
	count := len(nodes)
	nodes = change(nodes)
	if len(nodes) > count {
		file["scenes"], _ = json.Marshal([]gltfNode{{"nodes": []int{count, count - 1}}})
	}
	file["nodes"], _ = json.Marshal(nodes)
	data, _ = json.Marshal(file)
	changed := filepath.Join(t.TempDir(), filepath.Base(path))
	if err := os.WriteFile(changed, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return changed
}

func renamed(prefix string) func([]gltfNode) []gltfNode {
	return func(nodes []gltfNode) []gltfNode {
		for _, node := range nodes {
			node["name"] = prefix + node["name"].(string)
		}
		return nodes
	}
}

// inCentimetres stands the same skeleton in a node that is turned and scaled, as Mixamo's are.
func inCentimetres(nodes []gltfNode) []gltfNode {
	const half = math.Sqrt2 / 2
	nodes[0]["translation"], nodes[0]["rotation"] = []float64{0, 0, -90}, []float64{-half, 0, 0, half}
	nodes[1]["translation"], nodes[2]["translation"] = []float64{0, 20, 0}, []float64{0, 25, 0}
	armature := gltfNode{"name": "Armature", "children": []int{0}, "rotation": []float64{half, 0, 0, half}}
	armature["scale"] = []float64{0.01, 0.01, 0.01}
	return append(nodes, armature)
}

func longerSpine(nodes []gltfNode) []gltfNode {
	nodes[0]["translation"], nodes[1]["translation"] = []float64{0, 1.3, 0}, []float64{0, 0.1, 0}
	return nodes
}

func borrow(t *testing.T, path string, scale float32, donors ...string) (*model.Model, error) {
	t.Helper()
	m, err := model.Load(t.Context(), path, model.Options{Scale: scale})
	if err != nil {
		t.Fatal(err)
	}
	return m.WithClipsFrom(t.Context(), scale, donors...)
}

func TestBorrowedClipFitsTheModel(t *testing.T) {
	for name, c := range map[string]struct {
		model, donor string
		scale        float32
		wantChest    vec.Vec3
	}{
		"as it is":          {onTheSpot, clipsOnly, 0, vec.Vec3{X: 0.5, Y: 1.35}},
		"scaled":            {onTheSpot, clipsOnly, 2, vec.Vec3{X: 1, Y: 2.7}},
		"other prefixes":    {withNodes(t, onTheSpot, renamed("a:b:")), withNodes(t, clipsOnly, renamed("rig:")), 0, vec.Vec3{X: 0.5, Y: 1.35}},
		"other units":       {withNodes(t, onTheSpot, inCentimetres), clipsOnly, 0, vec.Vec3{X: 0.5, Y: 1.35}},
		"other proportions": {withNodes(t, onTheSpot, longerSpine), clipsOnly, 0, vec.Vec3{X: 0.5, Y: 1.65}},
	} {
		m, err := borrow(t, c.model, c.scale, c.donor)
		if err != nil || len(m.Warnings) > 0 || !slices.Contains(m.Files, c.donor) {
			t.Fatalf("%s: it has an error (%v) or a warning, or does not list the file", name, err)
		}
		var pose mesh.Pose
		m.Mesh.Animate(&m.Clips[1], 0.5, vec.Identity(), &pose)
		chest := slices.IndexFunc(m.Mesh.Geometry().Joints, func(j mesh.Joint) bool { return strings.HasSuffix(j.Name, "Chest") })
		if got := pose.Joints[chest].Origin; m.Clips[1].Name != "sidestep" || got.Sub(c.wantChest).Len() > 1e-4 {
			t.Errorf("%s: in %q the chest is at %v, want %v", name, m.Clips[1].Name, got, c.wantChest)
		}
	}
}

func TestBorrowedClipsAreAModelsOwnToTheBit(t *testing.T) {
	paths := []string{"mannequin.glb", "guard.glb"}
	for _, variable := range []string{"FLAYBENCH_MODELS", "FLAYBENCH_CHARACTERS"} {
		if folder := os.Getenv(variable); folder != "" {
			found, _ := filepath.Glob(filepath.Join(folder, "*.glb"))
			paths = append(paths, found...)
		}
	}
	for _, path := range paths {
		own, err := model.Load(t.Context(), path, model.Options{})
		if err != nil || len(own.Clips) == 0 {
			continue
		}
		both, err := own.WithClipsFrom(t.Context(), 1, path)
		if err != nil || len(both.Clips) != 2*len(own.Clips) {
			t.Fatalf("%s: %v", path, err)
		}
		var want, got mesh.Pose
		for i, clip := range own.Clips {
			twin := &both.Clips[len(own.Clips)+i]
			own.Mesh.Animate(&clip, 0.3, vec.Identity(), &want)
			own.Mesh.Animate(twin, 0.3, vec.Identity(), &got)
			if twin.Name != clip.Name+".001" || !slices.Equal(got.Joints, want.Joints) {
				t.Errorf("%s: %q differs from %q", path, twin.Name, clip.Name)
			}
		}
	}
}

func TestUselessClipFilesAreRefusedWithTheCause(t *testing.T) {
	for cause, donor := range map[string]string{
		`move "other_Hips", and`: withNodes(t, clipsOnly, renamed("other_")),
		"has no clips":           "testdata/cases/centred.gltf",
		"absent.glb":             "absent.glb",
	} {
		_, err := borrow(t, onTheSpot, 0, donor)
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("the error is %v, want %q", err, cause)
		}
	}
}

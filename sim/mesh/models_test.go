package mesh_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/sim/internal/fnv"
	"github.com/flaybench/flaybench/sim/internal/vectors"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// load returns the mannequin or a shared model, scaled to a longest side of 1.8 m.
func load(t *testing.T, name string) *mesh.Mesh {
	t.Helper()
	var options model.Options
	if name != model.Mannequin {
		folder := os.Getenv("FLAYBENCH_MODELS")
		if folder == "" || testing.Short() {
			t.Skip("needs FLAYBENCH_MODELS")
		}
		name = filepath.Join(folder, name)
		asMade, err := model.Load(t.Context(), name, options)
		if err != nil {
			t.Fatal(err)
		}
		low, high := asMade.Mesh.Bounds()
		options.Scale = 1.8 / max(high.X-low.X, high.Y-low.Y, high.Z-low.Z)
	}
	m, err := model.Load(t.Context(), name, options)
	if err != nil {
		t.Fatal(err)
	}
	return m.Mesh
}

var characters = []string{
	model.Mannequin, "CesiumMan.glb", "Fox.glb", "Knight.glb", "alien.glb", "greenman.glb", "lumberjack.glb", "robot.glb",
}

// Digests and exported UVs depend on the layout, so a released one never changes.
func TestAtlasVersion1KeepsItsLayout(t *testing.T) {
	atlas, err := load(t, model.Mannequin).Atlas(1024, 1)
	if err != nil {
		t.Fatal(err)
	}
	hash := fnv.Empty
	for _, uv := range atlas.CornerUVs() {
		hash = hash.Float(uv.X).Float(uv.Y)
	}
	for texel := range 1024 * 1024 {
		hash = hash.Uint32(uint32(atlas.Triangle(texel))).Float(atlas.AreaMM2(texel))
	}
	if got, want := vectors.Digest(hash), "805c6474ac159ee6"; got != want {
		t.Errorf("the layout's digest is %s, want %s", got, want)
	}
}

func TestWoundsOnCharactersHaveTheirTrueArea(t *testing.T) {
	for _, name := range characters {
		t.Run(name, func(t *testing.T) {
			m := load(t, name)
			atlas, err := m.Atlas(1024, 1)
			if err != nil {
				t.Fatal(err)
			}
			var patch mesh.Patch
			var ratios []float64
			for texel := 0; texel < 1024*1024; texel += 4099 {
				if atlas.AreaMM2(texel) == 0 {
					continue
				}
				point, _ := atlas.Locate(texel)
				var areaMM2 float64
				for _, covered := range patch.Cover(atlas, m.Nearest(point), 40) {
					areaMM2 += float64(atlas.AreaMM2(int(covered.Index)))
				}
				ratios = append(ratios, areaMM2/(math.Pi*40*40))
			}
			// A disc on a finger, an ear or a loose part is smaller by nature.
			slices.Sort(ratios)
			median, most := ratios[len(ratios)/2], ratios[len(ratios)*9/10]
			t.Logf("%.2f mm per texel, %d%% used; area ×%.3f, ninth decile ×%.3f",
				atlas.MMPerTexel(), atlas.SurfaceTexels()*100>>20, median, most)
			if math.Abs(median-1) > 0.05 {
				t.Error("the median should be within 5% of a flat disc")
			}
		})
	}
}

func TestCharactersHaveEveryRegionAndFittingCapsules(t *testing.T) {
	for _, name := range characters {
		t.Run(name, func(t *testing.T) {
			m := load(t, name)
			regions, err := m.Regions(nil)
			for region := range tissue.Region(tissue.RegionCount) {
				// The green man's head has no joint of its own.
				if slices.Contains(regions, region) == (name == "greenman.glb" && region == tissue.Head) {
					t.Errorf("the %s is guessed wrongly in %v (%v)", region, regions, err)
				}
			}
			low, high := m.Bounds()
			capsules := m.AppendCapsules(nil, m.RestPose())
			if len(capsules) < 5 || slices.ContainsFunc(capsules, func(c vec.Capsule) bool {
				middle := c.A.Lerp(c.B, 0.5)
				return !(c.Radius > 0 && c.Radius < 0.6) || middle.Max(low).Min(high) != middle
			}) {
				t.Errorf("the capsules are %v", capsules)
			}
		})
	}
}

func TestRegionOverridesPassToChildren(t *testing.T) {
	m := load(t, model.Mannequin)
	joints := m.Geometry().Joints
	hand := slices.IndexFunc(joints, func(j mesh.Joint) bool { return strings.Contains(strings.ToLower(j.Name), "hand") })
	forearm := joints[hand].Parent
	regions, err := m.Regions(map[string]tissue.Region{joints[forearm].Name: tissue.Head})
	if err != nil || regions[hand] != tissue.Head || regions[joints[forearm].Parent] != tissue.Limb {
		t.Errorf("the regions are %v (%v)", regions, err)
	}
	misspelt := map[string]tissue.Region{joints[forearm].Name + "x": tissue.Head}
	if _, err := m.Regions(misspelt); err == nil || !strings.Contains(err.Error(), `"`+joints[forearm].Name+`"`) {
		t.Errorf("a misspelt joint gives %v", err)
	}
}

package anatomy_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/kernel/anatomy"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// loaded lets the tests share each fit.
var loaded = map[string]*mesh.Mesh{}

func load(tb testing.TB, path string) *mesh.Mesh {
	tb.Helper()
	if loaded[path] == nil {
		loaded[path] = must(model.Load(tb.Context(), path, model.Options{})).Mesh
	}
	return loaded[path]
}

func fit(m *mesh.Mesh, boneScale float32, zones ...tissue.Zone) *anatomy.Anatomy {
	regions := must(m.Internal(bridge.Key{}).RegionsUnder(mesh.PartsAtlasVersion, nil))
	return anatomy.Fit(m, boneScale, tissue.DefaultThickness(), append(anatomy.StandardZones(), zones...), regions)
}

// under returns the zone at an aim, the depth at which bone or a cavity begins, and which it is.
func under(m *mesh.Mesh, a *anatomy.Anatomy, aim mesh.Aim) (zone string, depthMM float32, found anatomy.Stratum) {
	hit := must(m.Internal(bridge.Key{}).Locate(aim, nil)).Hit
	stack := a.StackAt(hit.Joint, hit.RestPoint)
	for _, found = range a.Strata(stack, hit.Triangle, hit.RestPoint) {
		if found.Layer >= tissue.Cortex {
			break
		}
		depthMM += found.ThicknessMM
	}
	return a.Zones()[stack.Zone].Name, depthMM, found
}

func TestFleshIsAsDeepAsAnAdults(t *testing.T) {
	m := load(t, model.Mannequin)
	a := fit(m, 1)
	for _, c := range []struct {
		aim       mesh.Aim
		zone      string
		low, high float32
		layer     tissue.Layer
	}{
		{mesh.Aim{At: "head", Along: 0.78}, "head", 3, 8, tissue.Cortex},
		{mesh.Aim{At: "shin_l", Along: 0.5}, "shin", 3, 9, tissue.Cortex},
		{mesh.Aim{At: "chest", Along: 0.5}, "chest", 8, 25, tissue.Cortex},
		{mesh.Aim{At: "upper_arm_r", Along: 0.5}, "upper_arm", 25, 48, tissue.Cortex},
		{mesh.Aim{At: "thigh_l", Along: 0.5}, "thigh", 48, 72, tissue.Cortex},
		{mesh.Aim{At: "belly", Along: 0.5, AroundDegrees: 20}, "belly", 24, 40, tissue.Cavity},
	} {
		zone, depthMM, found := under(m, a, c.aim)
		if zone != c.zone || depthMM < c.low || depthMM > c.high || found.Layer != c.layer {
			t.Errorf("%s: zone %s, %s at %.1f mm; want %s, %s at %v to %v", c.aim.At, zone, found.Layer, depthMM, c.zone, c.layer, c.low, c.high)
		}
	}
}

func TestRibsTakeTurnsWithLung(t *testing.T) {
	m := load(t, model.Mannequin)
	a := fit(m, 1)
	var seen []tissue.Layer
	for step := range 60 {
		_, _, found := under(m, a, mesh.Aim{At: "chest", Along: 0.3 + 0.4*float32(step)/60, AroundDegrees: 35})
		if found.Layer == tissue.Cavity && found.Organ != anatomy.Lung {
			t.Errorf("%s lies behind the ribs", found.Organ)
		}
		seen = append(seen, found.Layer)
	}
	if turns := len(slices.Compact(seen)); turns < 7 || turns > 12 {
		t.Errorf("bone and cavity take %d turns, want 7 to 12", turns)
	}
}

func TestThickerBonesLieNearerTheSkin(t *testing.T) {
	m := load(t, model.Mannequin)
	for _, at := range []string{"thigh_r", "chest", "upper_arm_l"} {
		_, thin, _ := under(m, fit(m, 0.7), mesh.Aim{At: at, Along: 0.5})
		_, thick, _ := under(m, fit(m, 1.6), mesh.Aim{At: at, Along: 0.5})
		if thick > thin-3 {
			t.Errorf("%s: bone at %.1f mm when thin, and %.1f when thick", at, thin, thick)
		}
	}
}

func characters() []string {
	paths := model.Builtins()
	for variable, names := range map[string][]string{
		"FLAYBENCH_MODELS":     {"Fox.glb", "Knight.glb", "CesiumMan.glb"},
		"FLAYBENCH_CHARACTERS": {"human-male.glb", "kaiju-animations.glb"},
	} {
		for _, name := range names {
			if folder := os.Getenv(variable); folder != "" {
				paths = append(paths, filepath.Join(folder, name))
			}
		}
	}
	return paths
}

// enclosed reports whether a point has woundable skin on nearly every side.
func enclosed(picker *mesh.Picker, m *mesh.Mesh, point vec.Vec3) bool {
	open := 0
	for _, way := range []vec.Vec3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
		woundable := func(triangle int, _ [3]float32) bool { return m.TriangleKind(triangle).Woundable() }
		if _, found := picker.PickWhere(vec.Ray{Origin: point, Direction: way}, woundable); !found {
			open++
		}
	}
	return open <= 1
}

func TestBonesAndCavitiesLieWithinTheSkin(t *testing.T) {
	if testing.Short() {
		t.Skip("it casts many rays")
	}
	for _, path := range characters() {
		m := load(t, path)
		random, picker := rand.New(rand.NewPCG(1, 2)), mesh.NewPicker(m)
		low, high := m.Bounds()
		for _, boneScale := range []float32{1, 3} {
			a, inside, astray := fit(m, boneScale), 0, 0
			for range 25_000 {
				size := high.Sub(low)
				point := low.Add(vec.Vec3{X: size.X * random.Float32(), Y: size.Y * random.Float32(), Z: size.Z * random.Float32()})
				if s := a.At(point, 25); min(s.BoneMM, s.CavityMM) > 0 {
					continue
				}
				inside++
				if !enclosed(picker, m, point) {
					astray++
				}
			}
			if inside < 100 || astray > inside/100 {
				t.Errorf("%s at scale %v: %d of %d points of bone or cavity lie outside", filepath.Base(path), boneScale, astray, inside)
			}
		}
	}
}

func TestAModelWithoutASkeletonHasNoAnatomy(t *testing.T) {
	for _, name := range []string{"whole", "gap", "sleeve"} {
		if fit(load(t, "../../../sim/model/testdata/cases/"+name+".gltf"), 1) != nil {
			t.Errorf("%s has anatomy", name)
		}
	}
}

func TestAnAddedZoneTakesItsJointsAndTheirChildren(t *testing.T) {
	m := load(t, model.Mannequin)
	upper := m.Geometry().Joints[must(m.Internal(bridge.Key{}).Locate(mesh.Aim{At: "upper_arm_l", Along: 0.5}, nil)).Hit.Joint].Name
	club := tissue.Zone{Name: "club", Region: tissue.Head, Joints: []string{"*" + upper[1:]}}
	club.Thickness[tissue.Skin], club.Own[tissue.Skin] = 7, true
	a := fit(m, 1, club)

	hit := must(m.Internal(bridge.Key{}).Locate(mesh.Aim{At: "forearm_l", Along: 0.5}, nil)).Hit
	stack, want := a.StackAt(hit.Joint, hit.RestPoint), tissue.DefaultThickness()[tissue.Head]
	want[tissue.Skin] = 7
	if a.Zones()[stack.Zone].Name != "club" || stack.Layers != tissue.NewTable(want) {
		t.Errorf("the left forearm is %s with %v", a.Zones()[stack.Zone].Name, stack.Layers)
	}
	if zone, _, _ := under(m, a, mesh.Aim{At: "forearm_r", Along: 0.5}); zone != "forearm" {
		t.Errorf("the right forearm is %s", zone)
	}
}

func TestActorsShareOneFit(t *testing.T) {
	first := fit(load(t, model.Guard), 1.5)
	if fit(load(t, model.Guard), 1.5).Body != first.Body {
		t.Error("the body was fitted twice")
	}
}

func BenchmarkFit(b *testing.B) {
	for _, name := range model.Builtins() {
		b.Run(name, func(b *testing.B) {
			geometry := load(b, name).Geometry()
			for b.Loop() {
				fit(must(mesh.New(geometry)), 1)
			}
			b.ReportMetric(float64(len(geometry.Indices)/3), "triangles")
		})
	}
}

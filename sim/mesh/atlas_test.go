package mesh

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/flaybench/flaybench/sim/vec"
)

func mustAtlas(tb testing.TB, m *Mesh, size int) *Atlas {
	tb.Helper()
	atlas, err := m.Atlas(size, AtlasVersion)
	if err != nil {
		tb.Fatal(err)
	}
	return atlas
}

func coveredMM2(atlas *Atlas, texels []PatchTexel) (area float64) {
	for _, texel := range texels {
		area += float64(atlas.AreaMM2(int(texel.Index)))
	}
	return area
}

func TestAtlasIsUniqueAndEven(t *testing.T) {
	m := mustMake(t, ball(24, 0.3, 0.2))
	atlas := mustAtlas(t, m, 256)
	texelMM := float64(atlas.MMPerTexel())
	var total float64
	for texel := range 256 * 256 {
		area := float64(atlas.AreaMM2(texel))
		if total += area; area > 1.6*texelMM*texelMM {
			t.Fatalf("texel %d holds %g mm², and the mean width is %g mm", texel, area, texelMM)
		}
	}
	if math.Abs(total/atlas.SurfaceMM2()-1) > 1e-3 {
		t.Errorf("the texels hold %g of %g mm²", total, atlas.SurfaceMM2())
	}
	// Each texel that filtering reads for a point must lie beside that point.
	picker := NewPicker(m)
	for _, ray := range awkwardRays(900, m.restPositions, m.geometry.Indices, 0.05) {
		hit, _ := picker.Pick(ray)
		at := atlas.UV(hit).Scale(256).Sub(vec.Vec2{X: 0.5, Y: 0.5})
		for corner := range 4 {
			point, _ := atlas.Locate((int(at.Y)+corner/2)*256 + int(at.X) + corner%2)
			if awayMM := float64(point.Sub(hit.Point).Len()) * mmPerMetre; awayMM > gutterReach*texelMM {
				t.Fatalf("filtering at %v reads a texel %g mm away", hit.Point, awayMM)
			}
		}
	}
}

func TestActorsShareAnAtlas(t *testing.T) {
	m := mustMake(t, ball(8, 0.3, 0))
	first, other := mustAtlas(t, m, 64), mustAtlas(t, m, 32)
	if again := mustAtlas(t, m, 64); again != first || other == first {
		t.Error("each size should have one atlas")
	}
	if _, err := m.Atlas(64, PartsAtlasVersion+1); err == nil {
		t.Error("an unknown version was accepted")
	}
}

func TestPatchHasItsTrueAreaOnASphere(t *testing.T) {
	const sphereMM, patchMM = 100.0, 40.0
	m := mustMake(t, ball(40, sphereMM/mmPerMetre, 0))
	atlas, picker := mustAtlas(t, m, 384), NewPicker(m)
	want := 2 * math.Pi * sphereMM * sphereMM * (1 - math.Cos(patchMM/sphereMM))
	var patch Patch
	for _, ray := range awkwardRays(45, m.restPositions, m.geometry.Indices, 0.01) {
		hit, _ := picker.Pick(ray)
		if area := coveredMM2(atlas, patch.Cover(atlas, hit, patchMM)); math.Abs(area/want-1) > 0.02 {
			t.Errorf("at %v it covers %.0f mm², want %.0f", hit.Point, area, want)
		}
	}
	hit := m.Nearest(vec.Vec3{Z: 1})
	patch.Cover(atlas, hit, patchMM)
	if allocations := testing.AllocsPerRun(3, func() { patch.Cover(atlas, hit, patchMM) }); allocations > 0 {
		t.Errorf("a warm patch makes %g allocations", allocations)
	}
}

func TestPatchStaysOffTheFarSideOfAThinLimb(t *testing.T) {
	g := ball(40, 0.1, 0)
	for i := range g.Positions {
		g.Positions[i].Z /= 25
	}
	m := mustMake(t, g)
	atlas := mustAtlas(t, m, 256)
	texels := new(Patch).Cover(atlas, m.Nearest(vec.Vec3{X: 0.01, Z: 0.005}), 40)
	if slices.ContainsFunc(texels, func(texel PatchTexel) bool {
		point, _ := atlas.Locate(int(texel.Index))
		return point.Z < 0
	}) || len(texels) < 1000 {
		t.Errorf("the %d texels should all lie on the front", len(texels))
	}
}

func BenchmarkAtlas(b *testing.B) {
	for _, rings := range []int{159, 500} {
		g := ball(rings, 0.5, 0.2)
		b.Run(fmt.Sprint(len(g.Indices)/3), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				mustAtlas(b, mustMake(b, g), 1024)
			}
		})
	}
}

// BenchmarkPatch covers as many texels in atlases of three sizes.
func BenchmarkPatch(b *testing.B) {
	m := mustMake(b, ball(40, 0.5, 0.2))
	for _, size := range []int{512, 1024, 4096} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			atlas, hit := mustAtlas(b, m, size), m.Nearest(vec.Vec3{Z: 1})
			var patch Patch
			for b.Loop() {
				patch.Cover(atlas, hit, 20*atlas.MMPerTexel())
			}
		})
	}
}

package mesh

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/flaybench/flaybench/sim/internal/vectors"
	"github.com/flaybench/flaybench/sim/vec"
)

// scan is the plain picker, which tries every triangle.
func (p *Picker) scan(ray vec.Ray, positions []vec.Vec3) (Hit, bool) {
	s, _ := newShot(ray)
	first := noCrossing
	for triangle := range p.mesh.TriangleCount() {
		s.improve(&first, triangle, p.mesh.corners(triangle, positions), -1, nil)
	}
	return p.hit(first, s.heading.Neg())
}

func (p *Picker) deformed() []vec.Vec3 {
	positions := make([]vec.Vec3, len(p.mesh.restPositions))
	p.mesh.Deform(p.pose, positions, nil)
	return positions
}

func (p *UVPicker) scan(ray vec.Ray) (UVHit, bool) {
	first := uvCrossing{way: float32(math.Inf(1))}
	for i := range p.triangles {
		first.improve(&p.triangles[i], ray)
	}
	return first.hit(ray)
}

func uvPickerOf(tb testing.TB, g Geometry) *UVPicker {
	tb.Helper()
	uvs := make([]vec.Vec2, len(g.Positions))
	for i, position := range g.Positions {
		uvs[i] = vec.Vec2{X: position.X, Y: position.Y}
	}
	picker, err := NewUVPicker(g.Positions, uvs, g.Indices)
	if err != nil {
		tb.Fatal(err)
	}
	return picker
}

type goldenMesh struct {
	Name      string
	Positions []vectors.Triple
	UVs       []vectors.Pair
	Indices   []uint32
	Rays      []struct {
		Origin, Direction vectors.Triple
		Result, Bits      string
	}
}

func (g *goldenMesh) pick(ray vec.Ray) (result, bits string) {
	var positions []vec.Vec3
	var uvs []vec.Vec2
	for _, position := range g.Positions {
		positions = append(positions, position.Vec())
	}
	for _, uv := range g.UVs {
		uvs = append(uvs, uv.Vec())
	}
	picker, err := NewUVPicker(positions, uvs, g.Indices)
	if errors.Is(err, ErrUnusable) {
		return "unusable", ""
	}
	h, ok := picker.Pick(ray)
	if !ok {
		return "miss", ""
	}
	return "hit", vectors.Bits(h.UV.X, h.UV.Y, h.Point.X, h.Point.Y, h.Point.Z, h.Normal.X, h.Normal.Y, h.Normal.Z)
}

func TestGoldenPicks(t *testing.T) {
	for _, g := range vectors.Load[struct{ Meshes []goldenMesh }](t, "pick.json").Meshes {
		for i, want := range g.Rays {
			result, bits := g.pick(vec.Ray{Origin: want.Origin.Vec(), Direction: want.Direction.Vec()})
			if result != want.Result || bits != want.Bits {
				t.Errorf("%s, ray %d: %s %s, want %s %s", g.Name, i, result, bits, want.Result, want.Bits)
			}
		}
	}
}

func TestTreesGiveTheResultOfAScan(t *testing.T) {
	g := ball(16, 0.5, 0.2)
	g.Indices = append(g.Indices, g.Indices...) // so that every hit is a tie
	m := mustMake(t, g)
	picker, uvPicker := NewPicker(m), uvPickerOf(t, g)
	for i, ray := range awkwardRays(900, g.Positions, g.Indices, 2) {
		picker.SetPose(leaning(m, float32(i/300)/4))
		got, _ := picker.Pick(ray)
		if want, _ := picker.scan(ray, picker.deformed()); got != want {
			t.Fatalf("ray %v: %+v, want %+v", ray, got, want)
		}
		gotUV, _ := uvPicker.Pick(ray)
		if want, _ := uvPicker.scan(ray); gotUV != want {
			t.Fatalf("ray %v: %+v, want %+v", ray, gotUV, want)
		}
	}
}

func TestNoRayLeavesAClosedMesh(t *testing.T) {
	for _, radius := range []float32{1e-5, 1, 1e3} {
		g := ball(24, radius, 0.2)
		picker := NewPicker(mustMake(t, g))
		for _, ray := range awkwardRays(3000, g.Positions, g.Indices, radius/4) {
			if _, ok := picker.Pick(ray); !ok {
				t.Fatalf("%v slips out of a ball of radius %g", ray, radius)
			}
		}
	}
}

func TestShotsMeetThePoseAndLeaveOnTheFarSide(t *testing.T) {
	m := mustMake(t, ball(24, 0.5, 0))
	picker, ray := NewPicker(m), vec.Ray{Origin: vec.Vec3{X: 2, Y: 0.4, Z: 3}, Direction: vec.Vec3{Z: -1}}
	if _, ok := picker.Pick(ray); ok {
		t.Error("the ray hits the rest pose")
	}
	picker.SetPose(leaning(m, 2))
	entry, _ := picker.Pick(ray)
	if entry.Joint != 1 || entry.RestPoint.Sub(vec.Vec3{Y: 0.4, Z: 0.3}).Len() > 0.01 || entry.Normal.Z <= 0 {
		t.Errorf("it enters at %+v", entry)
	}
	if exit, _ := picker.Exit(ray, entry); exit.Point.Sub(vec.Vec3{X: 2, Y: 0.4, Z: -0.3}).Len() > 0.01 || exit.Normal.Z >= 0 {
		t.Errorf("it leaves at %+v", exit)
	}
}

func benchmarkRays[H any](rays []vec.Ray, pick func(vec.Ray) (H, bool)) func(*testing.B) {
	return func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			pick(rays[i%len(rays)])
		}
	}
}

// BenchmarkPick casts one ray at 50,000 triangles with the area of a human body.
func BenchmarkPick(b *testing.B) {
	for i, name := range []string{"smooth", "lumpy"} {
		g := ball(159, 0.38, float32(i)*0.2)
		picker, uvPicker, rays := NewPicker(mustMake(b, g)), uvPickerOf(b, g), awkwardRays(1024, g.Positions, g.Indices, 2)
		picker.Pick(rays[0])
		b.Run(name+"/watertight/plain", benchmarkRays(rays, func(ray vec.Ray) (Hit, bool) {
			return picker.scan(ray, picker.mesh.restPositions)
		}))
		b.Run(name+"/watertight/fast", benchmarkRays(rays, picker.Pick))
		b.Run(name+"/uv/plain", benchmarkRays(rays, uvPicker.scan))
		b.Run(name+"/uv/fast", benchmarkRays(rays, uvPicker.Pick))
	}
}

// Rays within a triangle's plane are where rounding reports crossings far outside it.
func TestUVTreeKeepsTheScansStrayCrossings(t *testing.T) {
	g := ball(12, 2, 0.2)
	picker, random := uvPickerOf(t, g), rand.New(rand.NewPCG(5, 6))
	for range 5000 {
		corners := picker.triangles[random.IntN(len(picker.triangles))].corners
		inPlane := func() vec.Vec3 {
			at := randomPoint(random, 8)
			return blend(corners, [3]float32{0, at.X, at.Y})
		}
		ray := vec.Ray{Origin: inPlane()}
		ray.Direction = inPlane().Sub(ray.Origin)
		got, _ := picker.Pick(ray)
		if want, _ := picker.scan(ray); got != want {
			t.Fatalf("ray %v: %+v, want %+v", ray, got, want)
		}
	}
}

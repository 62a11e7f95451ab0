package model

import (
	"slices"
	"testing"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// verticesOf lists the vertices of a node's parts.
func verticesOf(m *Model, node string) (vertices []uint32) {
	for _, part := range m.Mesh.Parts() {
		if part.Node == node {
			vertices = append(vertices, m.Mesh.Geometry().Indices[3*part.FirstTriangle:][:3*part.Triangles]...)
		}
	}
	slices.Sort(vertices)
	return slices.Compact(vertices)
}

func TestGuardsPartsAreGuessedRight(t *testing.T) {
	m := mustLoad(t, Guard)
	want := map[string]mesh.Kind{
		"Body": mesh.Flesh, "Shirt": mesh.Cloth, "Trousers": mesh.Cloth, "Boots": mesh.Cloth,
		"Helmet": mesh.Armor, "Hair": mesh.Passable, "Sword": mesh.Prop,
	}
	for node := range want {
		if len(verticesOf(m, node)) == 0 {
			t.Errorf("he has no %s", node)
		}
	}
	for _, part := range m.Mesh.Parts() {
		if part.Kind != want[part.Node] || (part.Solid != nil) != (part.Node == "Hair") {
			t.Errorf("%s is %v, and a cut-out: %v", part.Material, part.Kind, part.Solid != nil)
		}
	}
	low, high := m.Mesh.Bounds()
	if exact.Abs(low.Y) > 0.002 || exact.Abs(high.Y-1.83) > 0.01 || m.Mesh.TriangleCount() > 20_000 || len(m.Warnings) > 0 {
		t.Errorf("he stands from %g to %g m and has %d triangles, with warnings %q", low.Y, high.Y, m.Mesh.TriangleCount(), m.Warnings)
	}
}

func TestGuardHasABodyUnderHisShirtButNotHisTrousers(t *testing.T) {
	m := mustLoad(t, Guard)
	picker := mesh.NewPicker(m.Mesh)
	isFlesh := func(triangle int, _ [3]float32) bool { return m.Mesh.TriangleKind(triangle) == mesh.Flesh }
	for y, wantFlesh := range map[float32]bool{1.35: true, 1.15: true, 0.95: false, 0.7: false, 0.2: false} {
		ray := vec.Ray{Origin: vec.Vec3{X: 0.1, Y: y, Z: 1}, Direction: vec.Vec3{Z: -1}}
		first, _ := picker.Pick(ray)
		_, hasFlesh := picker.PickWhere(ray, isFlesh)
		if kind := m.Mesh.TriangleKind(first.Triangle); kind != mesh.Cloth || hasFlesh != wantFlesh {
			t.Errorf("at %g m a ray meets %v, and flesh after it: %v", y, kind, hasFlesh)
		}
	}
}

func TestGuardsBodyStaysInsideHisClothes(t *testing.T) {
	if testing.Short() {
		t.Skip("is slow under an emulator")
	}
	m := mustLoad(t, Guard)
	rest := m.Mesh.RestPositions()
	covered := slices.DeleteFunc(verticesOf(m, "Body"), func(vertex uint32) bool {
		p := rest[vertex]
		x := exact.Abs(p.X)
		atCollar := p.Y > 1.4 && x < 0.08 && p.Z > 0 || p.Y > 1.49 && x < 0.08
		belowCuff := x > 0.22 && p.Y < 1.2+(x-0.3)/2
		return atCollar || belowCuff || p.Y > 1.56
	})
	if len(covered) < 300 {
		t.Fatalf("only %d vertices are under the shirt", len(covered))
	}
	picker, positions, normals := mesh.NewPicker(m.Mesh), slices.Clone(rest), slices.Clone(rest)
	var pose mesh.Pose
	for _, clip := range m.Clips {
		for step := range 12 {
			m.Mesh.Animate(&clip, clip.Seconds*float32(step)/12, vec.Identity(), &pose)
			m.Mesh.Deform(pose, positions, normals)
			picker.SetPose(pose)
			for _, vertex := range covered {
				outwards := vec.Ray{Origin: positions[vertex].Add(normals[vertex].Scale(0.001)), Direction: normals[vertex]}
				if _, hidden := picker.Pick(outwards); !hidden {
					t.Errorf("%s, step %d: the skin that rests at %v shows", clip.Name, step, rest[vertex])
					break
				}
			}
		}
	}
}

func TestGuardKeepsToTheFloor(t *testing.T) {
	m := mustLoad(t, Guard)
	heights := func(clip *mesh.Clip, seconds float32) (low, high float32) {
		low = 1
		for _, p := range posed(m, clip, seconds) {
			low, high = min(low, p.Y), max(high, p.Y)
		}
		return low, high
	}
	for _, name := range []string{"idle", "walk", "death"} {
		clip, err := m.Clip(name)
		if err != nil {
			t.Fatal(err)
		}
		for step := range 25 {
			if low, _ := heights(clip, clip.Seconds*float32(step)/25); exact.Abs(low) > 0.008 {
				t.Errorf("%s, step %d: the lowest point is at %g m", name, step, low)
			}
		}
		start, end := posed(m, clip, 0), posed(m, clip, clip.Seconds-0.001)
		loops := slices.EqualFunc(start, end, func(a, b vec.Vec3) bool { return a.Sub(b).Len() < 0.005 })
		if _, high := heights(clip, clip.Seconds-0.001); name == "death" && high > 0.35 || name != "death" && !loops {
			t.Errorf("%s ends %g m high, and where it began: %v", name, high, loops)
		}
	}
}

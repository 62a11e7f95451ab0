package raster

import (
	"context"
	"image"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/parallel"
	"github.com/flaybench/flaybench/sim/vec"
)

var size = image.Pt(48, 40)

// perspective looks along +Z from the origin.
var perspective = Projection{
	X:           Linear{Gradient: vec.Vec3{X: 20, Z: 24}},
	Y:           Linear{Gradient: vec.Vec3{Y: 20, Z: 20}},
	Z:           Linear{Offset: 1},
	W:           Linear{Gradient: vec.Vec3{Z: 1}},
	MaxNearness: 1000,
}

// An eye inside a closed shape sees it everywhere, though its triangles share
// edges, often through pixel centres, and half of them pass behind the eye.
func TestClosedShapeLeavesNoGap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		mesh := Mesh{
			Positions: []vec.Vec3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}},
			Indices:   []uint32{0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5},
		}
		shift := func() float32 { return float32(rapid.IntRange(-8, 8).Draw(t, "shift")) / 40 }
		for i, corner := range mesh.Positions {
			mesh.Positions[i] = corner.Add(vec.Vec3{X: shift(), Y: shift(), Z: shift()})
		}
		var buffer Buffer
		buffer.Draw(context.Background(), mesh, perspective, size)
		if gap := slices.Index(buffer.Triangles, None); gap >= 0 {
			t.Fatalf("pixel %d, %d sees nothing", gap%size.X, gap/size.X)
		}
		for i, triangle := range buffer.Triangles {
			at, corners := buffer.Weights(int(triangle), i%size.X, i/size.X), mesh.Indices[3*triangle:]
			point := mesh.Positions[corners[0]].Scale(at.A).Add(mesh.Positions[corners[1]].Scale(at.B)).Add(mesh.Positions[corners[2]].Scale(at.C))
			column := perspective.X.At(point) / point.Z
			if exact.Abs(column-float32(i%size.X)-0.5) > 0.01 || exact.Abs(buffer.Nearness[i]*point.Z-1) > 0.001 {
				t.Fatalf("pixel %d has nearness %v and weights that lead to %v", i, buffer.Nearness[i], point)
			}
		}
	})
}

func TestNearestSolidTriangleWins(t *testing.T) {
	var mesh Mesh
	for i, distance := range []float32{3, 1, 2} {
		mesh.Positions = append(mesh.Positions, vec.Vec3{X: -9, Y: -9, Z: distance}, vec.Vec3{X: 9, Y: -9, Z: distance},
			vec.Vec3{Y: 9, Z: distance})
		mesh.Indices = append(mesh.Indices, uint32(3*i), uint32(3*i+1), uint32(3*i+2))
	}
	var buffer Buffer
	middle := size.Y/2*size.X + size.X/2
	buffer.Draw(t.Context(), mesh, perspective, size)
	if buffer.Triangles[middle] != 1 {
		t.Errorf("saw triangle %d, want the nearest", buffer.Triangles[middle])
	}
	mesh.Style = func(int) Style { return CutOut }
	mesh.Alpha = func(triangle int, _ Weights) float32 { return []float32{1, 0, 1}[triangle] }
	buffer.Draw(t.Context(), mesh, perspective, size)
	if buffer.Triangles[middle] != 2 {
		t.Errorf("saw triangle %d through the hole, want the next nearest", buffer.Triangles[middle])
	}
}

func TestParallelRaisesPanicsInTheCaller(t *testing.T) {
	defer func() {
		if message, _ := recover().(string); !strings.Contains(message, "broken run") {
			t.Errorf("recovered %q", message)
		}
	}()
	parallel.Runs(t.Context(), 64, 1, func(int, int) { panic("broken run") })
}

func TestPeelKeepsTheNearestSheetsInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		distances := rapid.SliceOfNDistinct(rapid.IntRange(1, 40), 1, 2*MaxSheets, rapid.ID).Draw(t, "distances")
		mesh := Mesh{Style: func(int) Style { return Blended }, Alpha: func(int, Weights) float32 { return 0.5 }}
		for i, distance := range distances {
			z := float32(distance)
			mesh.Positions = append(mesh.Positions, vec.Vec3{X: -9, Y: -9, Z: z}, vec.Vec3{X: 9, Y: -9, Z: z}, vec.Vec3{Y: 9, Z: z})
			mesh.Indices = append(mesh.Indices, uint32(3*i), uint32(3*i+1), uint32(3*i+2))
		}
		projection := perspective
		projection.SolidAlpha = 0.9
		var buffer Buffer
		var stack Stack
		buffer.Draw(context.Background(), mesh, projection, size)
		buffer.Peel(BandRows, 2*BandRows, &stack)
		var got []int
		for sheet := range stack.At(size.Y/2*size.X + size.X/2) {
			got = append(got, distances[sheet.Triangle])
		}
		want := slices.Sorted(slices.Values(distances))[:min(len(distances), MaxSheets)]
		if !slices.Equal(got, want) {
			t.Fatalf("the sheets are at %v, want %v", got, want)
		}
	})
}

package model

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

func TestBuiltinsAreAsReleased(t *testing.T) {
	for _, builtin := range []struct{ name, glb, released string }{
		{Mannequin, mannequinGLB, "a80bcd9b70e06934ab4432b03c3cb1682baf57e825093301833155bdbc696b6d"},
		{Guard, guardGLB, "ecd5c7c177d7cd271c898cb6d8791e49ca83d8dfbfaf6832e2f61a041463c38a"},
	} {
		if got := fmt.Sprintf("%x", sha256.Sum256([]byte(builtin.glb))); got != builtin.released {
			t.Errorf("the %s's SHA-256 is %s: users' digests depend on the released file", builtin.name, got)
		}
	}
}

func TestMannequinIsAClosedHumanFigure(t *testing.T) {
	m := mustLoad(t, Mannequin)
	indices, positions := m.Mesh.Geometry().Indices, m.Mesh.RestPositions()
	edges, litres := map[[2]uint32]int{}, float32(0)
	for corners := range slices.Chunk(indices, 3) {
		for i, vertex := range corners {
			edges[[2]uint32{vertex, corners[(i+1)%3]}]++
		}
		litres += positions[corners[0]].Dot(positions[corners[1]].Cross(positions[corners[2]])) * 1000 / 6
	}
	for edge, uses := range edges {
		if uses != 1 || edges[[2]uint32{edge[1], edge[0]}] != 1 {
			t.Fatalf("edge %v is not between exactly two triangles", edge)
		}
	}
	if euler := len(positions) - len(edges)/2 + len(indices)/3; euler != 2 {
		t.Errorf("the Euler characteristic is %d, so it has handles or loose pieces", euler)
	}
	low, high := m.Mesh.Bounds()
	if exact.Abs(low.Y) > 0.001 || exact.Abs(high.Y-1.8) > 0.001 || litres < 65 || litres > 85 || len(m.Warnings) > 0 {
		t.Errorf("it stands from %g to %g m and holds %g litres, with warnings %q", low.Y, high.Y, litres, m.Warnings)
	}
}

func TestMannequinClipsKeepAFootOnTheFloorAndLoop(t *testing.T) {
	m := mustLoad(t, Mannequin)
	for _, clip := range m.Clips {
		for step := range 12 {
			lowest := float32(1)
			for _, p := range posed(m, &clip, clip.Seconds*float32(step)/12) {
				lowest = min(lowest, p.Y)
			}
			if exact.Abs(lowest) > 0.008 {
				t.Errorf("%s, step %d: the lowest point is at %g m", clip.Name, step, lowest)
			}
		}
		if !slices.EqualFunc(posed(m, &clip, 0), posed(m, &clip, clip.Seconds-0.001),
			func(a, b vec.Vec3) bool { return a.Sub(b).Len() < 0.005 }) {
			t.Errorf("%s jumps where it loops", clip.Name)
		}
	}
}

func TestMannequinReachPassesCloseBeforeTheTorso(t *testing.T) {
	m := mustLoad(t, Mannequin)
	reach, _ := m.Clip("reach")
	for _, seconds := range []float32{1.1, 1.5} {
		arm, torso := float32(1), float32(0)
		var forearm []vec.Vec3
		positions := posed(m, reach, seconds)
		for i, rest := range m.Mesh.RestPositions() {
			if p := positions[i]; rest.X < -0.3 && exact.Abs(p.X) < 0.02 {
				arm, forearm = min(arm, p.Z), append(forearm, p)
			}
		}
		for i, rest := range m.Mesh.RestPositions() {
			if p := positions[i]; exact.Abs(rest.X) < 0.02 && len(forearm) > 0 && exact.Abs(p.Y-forearm[0].Y) < 0.05 {
				torso = max(torso, p.Z)
			}
		}
		if gap := arm - torso; gap < 0 || gap > 0.04 {
			t.Errorf("at %g s the forearm is %g m before the torso", seconds, gap)
		}
	}
}

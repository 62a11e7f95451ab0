package viscera

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/sim/vec"
)

// dial draws the ends of a hard range as often as a usual value.
func dial(t *rapid.T, name string, low, usual, high float32) float32 {
	return rapid.OneOf(rapid.SampledFrom([]float32{low, usual, usual, high}), rapid.Float32Range(low, high)).Draw(t, name)
}

func drawPoint(t *rapid.T, name string) vec.Vec3 {
	return vec.Vec3{X: dial(t, name, -1, 0, 1), Y: dial(t, name, -1, 1.4, 2), Z: dial(t, name, -1, 0, 1)}
}

func drawSettings(t *rapid.T) Settings {
	s := DefaultSettings()
	passes := rapid.SampledFrom([][2]int{{1, 1}, {1, 64}, {64, 1}, {2, 3}, {4, 8}, {4, 8}}).Draw(t, "passes")
	s.Substeps, s.Iterations = passes[0], passes[1]
	s.Gravity, s.FloorY, s.Damping = dial(t, "gravity", -100, 18, 100), dial(t, "floor", -100, 0, 100), dial(t, "damping", 0, 0.02, 1)
	s.StretchCompliance, s.BendCompliance = dial(t, "stretch", 0, 1e-6, 1), dial(t, "bend", 0, 5e-4, 1)
	s.LinkCompliance, s.AnchorEvery = dial(t, "link", 0, 6e-5, 1), rapid.IntRange(0, 64).Draw(t, "anchors")
	s.TearStrain, s.StrandTearStrain = dial(t, "link tear", 0, 0.35, 100), dial(t, "strand tear", 0, 0.6, 100)
	s.Segments, s.SegmentLength = rapid.IntRange(1, maxSegments).Draw(t, "segments"), dial(t, "length", 0.001, 0.04, 1)
	s.Radius, s.OpeningRadius = dial(t, "radius", 0, 0.016, 0.5), dial(t, "opening", 0, 0.02, 1)
	s.SpreadDegrees, s.LaunchSpeed = dial(t, "spread", 0, 30, 180), dial(t, "speed", 0, 1, 50)
	if rapid.Bool().Draw(t, "extras") {
		s.DampingPerSecond, s.HangSeconds = dial(t, "drag", 0, 1, 1000), dial(t, "hang", 0, 0.1, 3600)
		s.Curl, s.Viscosity = dial(t, "curl", 0, 0.5, 1), dial(t, "viscosity", 0, 0.5, 1)
		s.Pour, s.MesenteryLength = rapid.Bool().Draw(t, "pour"), dial(t, "mesentery", 0, 0.3, 10)
		s.Collide, s.RestSpeed = rapid.Bool().Draw(t, "collide"), dial(t, "rest", 0, 0.02, 1)
		s.Friction, s.FloorFriction = dial(t, "friction", 0, 0.5, 10), dial(t, "floor friction", 0, 0.5, 10)
	}
	return s
}

// story is a scene's settings, and what is done to it before each of some ticks.
type story struct {
	settings Settings
	edits    []func(*Scene)
}

const storyTicks = 8

func drawStory(t *rapid.T) story {
	s := story{settings: drawSettings(t), edits: []func(*Scene){drawSpill(t)}}
	for range storyTicks - 1 {
		strand, index, point := rapid.IntRange(-1, 5).Draw(t, "strand"), rapid.IntRange(-1, 33).Draw(t, "index"), drawPoint(t, "point")
		joint := vec.Identity()
		joint.Origin = point
		edits := []func(*Scene){
			func(*Scene) {},
			drawSpill(t),
			func(s *Scene) { s.CutSegment(strand, index) },
			func(s *Scene) { s.CutLink(strand, index/4) },
			func(s *Scene) { s.AddLink(strand, index, point) },
			func(s *Scene) { s.MoveLink(strand, index/4, point) },
			func(s *Scene) { s.Grab(strand, index, point) },
			(*Scene).Release,
			func(s *Scene) { s.SetBody([]vec.Affine{joint}, []vec.Capsule{{A: point, B: wound, Radius: 0.1}}) },
		}
		s.edits = append(s.edits, edits[rapid.IntRange(0, len(edits)-1).Draw(t, "edit")])
	}
	return s
}

func drawSpill(t *rapid.T) func(*Scene) {
	spill := Spill{
		Origin: drawPoint(t, "origin"), Direction: drawPoint(t, "direction"), Count: rapid.IntRange(0, 8).Draw(t, "count"),
		Seed: rapid.Uint32().Draw(t, "seed"), Attached: rapid.Bool().Draw(t, "attached"), JointTransform: vec.Identity(),
	}
	return func(s *Scene) { s.Spill(spill) }
}

func saved(scene *Scene) []byte {
	data, _ := scene.AppendBinary(nil)
	return data
}

func TestEverySolverGivesTheSameBits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		stories := rapid.SliceOfN(rapid.Custom(drawStory), 1, 3).Draw(t, "stories")
		// Only scenes that agree in their passes share lanes.
		for i := range len(stories) - rapid.IntRange(0, 1).Draw(t, "odd ones out") {
			stories[i].settings.Substeps, stories[i].settings.Iterations = stories[0].settings.Substeps, stories[0].settings.Iterations
		}
		play := func(step func(...*Scene)) (state []byte) {
			var scenes []*Scene
			for _, s := range stories {
				scenes = append(scenes, NewScene(s.settings))
			}
			for tick := range storyTicks {
				for i, s := range stories {
					s.edits[tick](scenes[i])
				}
				step(scenes...)
			}
			for _, scene := range scenes {
				state = append(state, saved(scene)...)
			}
			return state
		}
		want := play(steppers()["plain"])
		for name, step := range steppers() {
			if !bytes.Equal(play(step), want) {
				t.Fatalf("%s differs from the plain solver", name)
			}
		}
	})
}

func TestNothingHealsSinksOrBecomesNaN(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawStory(t)
		s.settings.Look = wet().Look
		scene, before := NewScene(s.settings), Stats{}
		for _, edit := range s.edits {
			edit(scene)
			scene.Step()
			eachNode(scene, func(strand *Strand, i int, node vec.Vec3) {
				if !node.Finite() || node.Y < s.settings.FloorY+strand.radius {
					t.Fatalf("node %d is at %v", i, node)
				}
			})
			now := scene.Stats()
			if now.LinksTorn < before.LinksTorn || now.SegmentsTorn < before.SegmentsTorn {
				t.Fatalf("%+v healed to %+v", before, now)
			}
			before = now
		}
		var mesh Mesh
		for strand := range min(scene.Len(), 2) {
			scene.Tube(strand, 4, &mesh)
			checkMesh(t, &mesh)
			scene.Sheet(strand, &mesh)
			checkMesh(t, &mesh)
		}
	})
}

func checkMesh(t *rapid.T, mesh *Mesh) {
	for _, index := range mesh.Indices {
		if !mesh.Positions[index].Finite() || !mesh.Normals[index].Finite() {
			t.Fatalf("vertex %d is at %v, facing %v", index, mesh.Positions[index], mesh.Normals[index])
		}
	}
}

func TestRestoredSceneGoesOnAlike(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawStory(t)
		straight := NewScene(s.settings)
		for _, edit := range s.edits {
			edit(straight)
			restored := NewScene(s.settings)
			if err := restored.UnmarshalBinary(saved(straight)); err != nil {
				t.Fatal(err)
			}
			straight.Step()
			restored.Step()
			if !bytes.Equal(saved(straight), saved(restored)) {
				t.Fatal("the restored scene went another way")
			}
		}
	})
}

package draw_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/shade"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

func riggedModels() []string {
	if testing.Short() {
		return []string{model.Mannequin}
	}
	paths := model.Builtins()
	for variable, names := range map[string][]string{
		"FLAYBENCH_CHARACTERS": {"human-male.glb", "kaiju-animations.glb", "cryptovoxels.vrm"},
		"FLAYBENCH_MODELS": {
			"CesiumMan.glb", "Fox.glb", "Knight.glb", "greenman.glb", "lumberjack.glb", "robot.glb", "kenney-character/character.glb",
		},
	} {
		for _, name := range names {
			if folder := os.Getenv(variable); folder != "" {
				paths = append(paths, filepath.Join(folder, name))
			}
		}
	}
	return paths
}

// cutScene is an actor without an atlas, whose cuts take no time to set up.
type cutScene struct {
	*testing.T
	model  *model.Model
	actor  *sim.Actor
	list   *draw.List
	mirror shade.Mirror
}

func newCutScene(t *testing.T, path string, atlasSize int) *cutScene {
	t.Helper()
	s := &cutScene{T: t}
	preset, err := presets.Load("realistic")
	s.check(err)
	preset.Character.AtlasSize, preset.Character.TexelMM, preset.Sever.SpillCount = atlasSize, 0, 0
	s.model, err = model.Load(t.Context(), path, model.Options{})
	s.check(err)
	s.actor, err = sim.NewCharacter(preset, s.model.Mesh, nil)
	s.check(err)
	s.list = draw.NewList(s.actor)
	return s
}

func (s *cutScene) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *cutScene) pose(random *rand.Rand) {
	if clips := s.model.Clips; len(clips) > 0 {
		var pose mesh.Pose
		clip := &clips[random.IntN(len(clips))]
		s.model.Mesh.Animate(clip, random.Float32()*clip.Seconds, vec.Identity(), &pose)
		s.check(s.actor.SetPose(pose))
	}
}

// visit passes each triangle that is drawn, in the world and at rest.
func (s *cutScene) visit(visit func(m *draw.Mesh, world, rest [3]vec.Vec3)) {
	var update draw.Update
	s.list.Update(&update)
	s.mirror.Apply(&update)
	hidden := make([]bool, s.actor.Mesh().TriangleCount())
	for _, span := range s.mirror.Hidden {
		for i := range span.Count {
			hidden[span.First+i] = true
		}
	}
	for _, m := range s.mirror.Meshes {
		if m.Kind != draw.Body && m.Kind != draw.Crater {
			continue
		}
		posed := s.mirror.Skin(nil, m, s.actor.Mesh(), s.actor.Pose())
		for triangle, source := range m.Triangles {
			var world, rest [3]vec.Vec3
			for i, vertex := range m.Indices[3*triangle:][:3] {
				world[i], rest[i] = posed[vertex], m.RestPositions[vertex]
				if !world[i].Finite() || !m.Normals[vertex].Finite() {
					s.Fatalf("mesh %d has a vertex that is not finite", m.ID)
				}
			}
			if m.Kind == draw.Crater || !hidden[source] {
				visit(m, world, rest)
			}
		}
	}
}

// survey returns the area of the skin at rest, and the length of the edges of flesh that no other triangle has.
func (s *cutScene) survey() (area, open float64) {
	type edge struct {
		piece    int
		from, to vec.Vec3
	}
	type use struct {
		count int
		flesh bool
	}
	edges := map[edge]use{}
	// Where two cuts cross, a face and the skin round it are split apart, and round differently.
	low, high := s.actor.Mesh().Bounds()
	grid := float64(high.Sub(low).Len()) * 1e-5
	snap := func(x float32) float32 { return float32(math.Round(float64(x)/grid) * grid) }
	s.visit(func(m *draw.Mesh, world, rest [3]vec.Vec3) {
		if !m.Face {
			area += float64(rest[1].Sub(rest[0]).Cross(rest[2].Sub(rest[0])).Len()) / 2
		}
		for i, p := range world {
			world[i] = vec.Vec3{X: snap(p.X), Y: snap(p.Y), Z: snap(p.Z)}
		}
		for i, from := range world {
			to := world[(i+1)%3]
			if cmp.Or(cmp.Compare(from.X, to.X), cmp.Compare(from.Y, to.Y), cmp.Compare(from.Z, to.Z)) < 0 {
				from, to = to, from
			}
			old := edges[edge{m.Piece, from, to}]
			edges[edge{m.Piece, from, to}] = use{old.count + 1, !m.Face && s.actor.PartKind(m.Part) == mesh.Flesh}
		}
	})
	for e, use := range edges {
		if use.count == 1 && use.flesh {
			open += float64(e.to.Sub(e.from).Len())
		}
	}
	return area, open
}

func TestRandomCutsLoseNoSurfaceAndLeaveNoneOpen(t *testing.T) {
	for _, path := range riggedModels() {
		t.Run(filepath.Base(path), func(t *testing.T) {
			s, random := newCutScene(t, path, 0), rand.New(rand.NewPCG(17, 1))
			landmarks, made, tried := s.actor.Mesh().Landmarks(), 0, 0
			for round := 0; round < 1 || round < 3 && !testing.Short(); round++ {
				s.actor.Reset()
				s.pose(random)
				area, open := s.survey()
				var story []string
				for range 4 {
					aim := mesh.Aim{At: landmarks[random.IntN(len(landmarks))].Name, Along: random.Float32()}
					aim.AroundDegrees, aim.SlashDegrees = 360*random.Float32(), 50*random.Float32()-25
					blow, err := s.actor.Aim(aim)
					if err != nil {
						continue // it is gone
					}
					err = s.actor.Sever(blow, random.IntN(2) == 0)
					story, tried = append(story, fmt.Sprintf("%s %.2f: %v", aim.At, aim.Along, err)), tried+1
				}
				made += len(s.actor.Pieces())
				var rims float64
				for _, piece := range s.actor.Internal(bridge.Key{}).Severed().Pieces() {
					rims += 2 * math.Pi * float64(piece.Cut.Radius)
				}
				cutArea, cutOpen := s.survey()
				t.Logf("%q: area %+.1e, open %+.1e of the rims", story, cutArea/area-1, (cutOpen-open)/rims)
				if math.Abs(cutArea/area-1) > 1e-3 || cutOpen-open > 0.02*rims+1e-3*open {
					t.Errorf("the area went from %g to %g, and open edges from %g to %g", area, cutArea, open, cutOpen)
				}
			}
			if 10*made < 7*tried {
				t.Errorf("only %d of %d cuts were made", made, tried)
			}
		})
	}
}

func TestAStumpStaysSealedThroughCratersPosesAndFurtherCuts(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs an atlas")
	}
	s, random := newCutScene(t, model.Mannequin, 512), rand.New(rand.NewPCG(17, 2))
	_, open := s.survey()
	axe, _ := s.actor.Preset().Weapon("axe")
	aim := func(aim mesh.Aim) sim.RestBlow {
		blow, err := s.actor.Aim(aim)
		s.check(err)
		return blow
	}
	wound, again := aim(mesh.Aim{At: "thigh_l", Along: 0.5}), aim(mesh.Aim{At: "shin_l", Along: 0.5})
	_, err := s.actor.Strike(wound, axe)
	s.check(err)
	s.survey()
	s.check(s.actor.Sever(aim(mesh.Aim{At: "thigh_l", Along: 0.5}), true))
	s.check(s.actor.Sever(again, false))
	// This one crosses the face of the first.
	s.check(s.actor.Sever(aim(mesh.Aim{At: "thigh_l", Along: 0.42, AroundDegrees: 180, SlashDegrees: 45}), false))
	for range 3 {
		s.pose(random)
		s.actor.Step()
		if _, now := s.survey(); now > open+0.02 {
			t.Errorf("open edges went from %g m to %g m", open, now)
		}
	}
	s.actor.Reset()
	s.visit(func(m *draw.Mesh, _, _ [3]vec.Vec3) {
		if m.Kind != draw.Body {
			t.Fatalf("mesh %d is left after a reset", m.ID)
		}
	})
}

func BenchmarkCut(b *testing.B) {
	for _, part := range []string{"forearm_l", "belly"} {
		b.Run(part, func(b *testing.B) {
			preset, _ := presets.Load("realistic")
			preset.Sever.SpillCount = 0
			body, _ := model.Load(b.Context(), model.Mannequin, model.Options{})
			actor, _ := sim.NewCharacter(preset, body.Mesh, nil)
			blow, _ := actor.Aim(mesh.Aim{At: part, Along: 0.5})
			list, update := draw.NewList(actor), new(draw.Update)
			b.Run("actor", func(b *testing.B) {
				for b.Loop() {
					actor.Reset()
					_ = actor.Sever(blow, false)
				}
			})
			b.Run("and_list", func(b *testing.B) {
				for b.Loop() {
					actor.Reset()
					_ = actor.Sever(blow, false)
					list.Update(update)
				}
				b.ReportMetric(float64(list.Cost().Meshes), "mesh-bytes")
			})
		})
	}
}

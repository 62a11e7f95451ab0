package draw_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/shade"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/internal/sever"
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
	update draw.Update
	mirror shade.Mirror
	posed  []vec.Vec3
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

// visit passes each triangle that is drawn. Meanwhile posed holds its mesh's vertices in the world.
func (s *cutScene) visit(visit func(m *draw.Mesh, triangle int)) {
	s.list.Update(&s.update)
	s.mirror.Apply(&s.update)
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
		s.posed = s.mirror.Skin(s.posed[:0], m, s.actor.Mesh(), s.actor.Pose())
		for vertex, position := range s.posed {
			if !position.Finite() || !m.Normals[vertex].Finite() {
				s.Fatalf("mesh %d has a vertex that is not finite", m.ID)
			}
		}
		for triangle, source := range m.Triangles {
			if m.Kind == draw.Crater || !hidden[source] {
				visit(m, triangle)
			}
		}
	}
}

func (s *cutScene) cut(aim mesh.Aim, torn bool) error {
	blow, err := s.actor.Aim(aim)
	if err != nil {
		return err
	}
	return s.actor.Sever(blow, torn)
}

func TestEveryLandmarkCanBeCutOffAnywhere(t *testing.T) {
	// Each cut must take the end of its own limb, and leave that of another.
	ends := map[string][2]string{
		"neck": {"head", "shin_l"}, "chest": {"head", "shin_l"}, "belly": {"head", "shin_r"},
		"upper_arm_l": {"forearm_l", "forearm_r"}, "upper_arm_r": {"forearm_r", "head"},
		"thigh_l": {"shin_l", "shin_r"}, "thigh_r": {"shin_r", "shin_l"},
	}
	for _, path := range riggedModels() {
		t.Run(filepath.Base(path), func(t *testing.T) {
			s, random := newCutScene(t, path, 0), rand.New(rand.NewPCG(17, 3))
			gone := func(at string) bool {
				_, err := s.actor.Aim(mesh.Aim{At: at, Along: 0.95})
				return err != nil
			}
			for _, landmark := range s.actor.Mesh().Landmarks() {
				for i, along := range []float32{0.5, 0, 1, 0.25, 0.75, 0.1, 0.6} {
					if testing.Short() && i > 0 {
						break
					}
					aim, tilted := mesh.Aim{At: landmark.Name, Along: along, AroundDegrees: 360 * random.Float32()}, i > 4
					if tilted {
						aim.SlashDegrees = 70*random.Float32() - 35
					}
					s.actor.Reset()
					if err := s.cut(aim, i%2 == 1); err != nil {
						t.Errorf("%+v: %v", aim, err)
					} else if end, has := ends[aim.At]; has && !tilted && (!gone(end[0]) || gone(end[1])) {
						t.Errorf("%+v: the %s is gone: %t; the %s: %t", aim, end[0], gone(end[0]), end[1], gone(end[1]))
					}
				}
			}
		})
	}
}

func TestRandomCutsLoseNoSurfaceAndLeaveNoneOpen(t *testing.T) {
	for _, path := range riggedModels() {
		t.Run(filepath.Base(path), func(t *testing.T) { newCutScene(t, path, 0).newSurface().cutAtRandom(0, 1, 2) })
	}
}

func TestAFaceOnMoreThanFourJointsStretchesLikeItsRim(t *testing.T) {
	folder := os.Getenv("FLAYBENCH_MODELS")
	if folder == "" || testing.Short() {
		t.Skip("it needs FLAYBENCH_MODELS, and some time")
	}
	for name, rounds := range map[string][]int{"CesiumMan.glb": {10}, "greenman.glb": {13}, "lumberjack.glb": {29, 31, 44, 55, 79}} {
		t.Run(name, func(t *testing.T) { newCutScene(t, filepath.Join(folder, name), 0).newSurface().cutAtRandom(rounds...) })
	}
	// These cross creases that his crouch at rest presses shut, and that other poses open.
	t.Run("creases", func(t *testing.T) {
		whole := newCutScene(t, filepath.Join(folder, "lumberjack.glb"), 0).newSurface()
		whole.mostStretch = 4
		whole.cutAtRandom(6, 18, 47, 75)
	})
}

func TestCutsCloseAMeshThatIsSpoiled(t *testing.T) {
	spoilers := map[string]func(triangle int, corners []uint32) []uint32{
		"holes":        func(i int, c []uint32) []uint32 { return c[:3*min(i%23, 1)] },
		"double-sided": func(_ int, c []uint32) []uint32 { return []uint32{c[0], c[1], c[2], c[2], c[1], c[0]} },
		"flipped":      func(i int, c []uint32) []uint32 { return []uint32{c[0], c[1+i%7/6], c[2-i%7/6]} },
	}
	for name, spoil := range spoilers {
		t.Run(name, func(t *testing.T) {
			s := newCutScene(t, model.Mannequin, 0)
			whole := s.model.Mesh.Geometry().Indices
			var spoiled []uint32
			for triangle := range len(whole) / 3 {
				spoiled = append(spoiled, spoil(triangle, whole[3*triangle:][:3])...)
			}
			s.useIndices(spoiled)
			s.newSurface().cutAtRandom(0)
		})
	}
}

func (s *cutScene) useIndices(indices []uint32) {
	if testing.Short() {
		s.Skip("it fits a body anew")
	}
	geometry := s.model.Mesh.Geometry()
	geometry.Indices, geometry.Parts = indices, nil
	s.actor = must(sim.NewCharacter(s.actor.Preset(), must(mesh.New(geometry)), nil))
	s.list = draw.NewList(s.actor)
}

func TestACutFreesAHandThatIsWeldedToAThigh(t *testing.T) {
	s := newCutScene(t, model.Mannequin, 0)
	wrist, thigh := mesh.Aim{At: "forearm_l", Along: 1}, mesh.Aim{At: "thigh_l", Along: 0.3}
	indices := s.model.Mesh.Geometry().Indices
	from, to := indices[3*must(s.actor.Aim(wrist)).At.Triangle:][:3], indices[3*must(s.actor.Aim(thigh)).At.Triangle:][:3]
	indices = slices.Clone(indices)
	for i := range 3 {
		next := (i + 1) % 3
		indices = append(indices, from[i], from[next], to[2-i], from[next], to[2-next], to[2-i])
	}
	s.useIndices(indices)
	whole := s.newSurface()
	s.check(s.cut(mesh.Aim{At: "upper_arm_l", Along: 0.7}, false))
	saved := must(s.actor.MarshalBinary())
	s.actor.Reset()
	s.check(s.actor.UnmarshalBinary(saved))
	_, atWrist := s.actor.Aim(wrist)
	if _, atThigh := s.actor.Aim(thigh); atWrist == nil || atThigh != nil || !s.cuts()[0].Bent() {
		t.Errorf("an aim at the wrist gives %v, and one at the thigh %v", atWrist, atThigh)
	}
	for _, fault := range whole.faults() {
		t.Error(fault)
	}
}

func TestACutLeavesNoScrapOfTheHelmetThatItGrazes(t *testing.T) {
	s := newCutScene(t, model.Guard, 0)
	s.check(s.cut(mesh.Aim{At: "head", Along: 0.6}, false))
	s.visit(func(m *draw.Mesh, _ int) {
		if part := s.actor.Mesh().Parts()[m.Part]; part.Node == "Helmet" && !m.OnPiece {
			t.Fatal("some of the helmet is left on the body")
		}
	})
}

func TestACutRedrawsNoEarlierOne(t *testing.T) {
	s := newCutScene(t, model.Mannequin, 0)
	for i, at := range []string{"forearm_l", "shin_r"} {
		s.check(s.cut(mesh.Aim{At: at, Along: 0.5}, false))
		s.list.Update(&s.update)
		ofAnother := func(m *draw.Mesh) bool { return m.OnPiece && m.Piece != i }
		if len(s.update.Removed) > 0 || slices.ContainsFunc(s.update.Meshes, ofAnother) {
			t.Errorf("the cut of the %s removes %v, or sends another piece", at, s.update.Removed)
		}
	}
}

// cutAtRandom plays some rounds of one seeded series, by their numbers in rising order.
func (s *surface) cutAtRandom(rounds ...int) {
	random, landmarks := rand.New(rand.NewPCG(17, 1)), s.actor.Mesh().Landmarks()
	if testing.Short() {
		rounds = rounds[:1]
	}
	for round := range slices.Max(rounds) + 1 {
		s.actor.Reset()
		s.pose(random)
		var story []string
		var blows []sim.RestBlow
		for range 4 {
			aim := mesh.Aim{At: landmarks[random.IntN(len(landmarks))].Name, Along: random.Float32()}
			aim.AroundDegrees, aim.SlashDegrees = 360*random.Float32(), 50*random.Float32()-25
			// The second crosses the face of the first.
			crossing := aim
			crossing.AroundDegrees, crossing.SlashDegrees = aim.AroundDegrees+180, 40
			story, blows = append(story, fmt.Sprintf("%s %.2f", aim.At, aim.Along)), append(blows, must(s.actor.Aim(aim)))
			if len(story) == 2 {
				blows = append(blows, must(s.actor.Aim(crossing)))
			}
		}
		torn := make([]bool, len(blows))
		for i := range torn {
			torn[i] = random.IntN(2) == 0
		}
		if !slices.Contains(rounds, round) {
			s.pose(random)
			continue
		}
		for i, blow := range blows {
			// One that lands beside an earlier cut may take too little.
			if err := s.actor.Sever(blow, torn[i]); err != nil && !s.cuts().Beside(s.restPointOf(blow)) {
				s.Errorf("%q: %v", story, err)
			}
		}
		s.pose(random)
		for _, fault := range s.faults() {
			s.Errorf("%q: %s", story, fault)
		}
	}
}

func (s *cutScene) cuts() sever.Cuts { return s.actor.Internal(bridge.Key{}).Severed().Cuts() }

func (s *cutScene) restPointOf(blow sim.RestBlow) vec.Vec3 {
	u, v := float32(blow.At.U)/math.MaxUint16, float32(blow.At.V)/math.MaxUint16
	return s.actor.Mesh().HitAt(int(blow.At.Triangle), [3]float32{1 - u - v, u, v}, mesh.Pose{}).RestPoint
}

func TestAStumpStaysSealedThroughCratersPosesAndFurtherCuts(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs an atlas")
	}
	s, random := newCutScene(t, model.Mannequin, 512), rand.New(rand.NewPCG(17, 2))
	whole := s.newSurface()
	axe, _ := s.actor.Preset().Weapon("axe")
	aim := func(aim mesh.Aim) sim.RestBlow {
		blow, err := s.actor.Aim(aim)
		s.check(err)
		return blow
	}
	wound, again := aim(mesh.Aim{At: "thigh_l", Along: 0.5}), aim(mesh.Aim{At: "shin_l", Along: 0.5})
	_, err := s.actor.Strike(wound, axe)
	s.check(err)
	s.visit(func(*draw.Mesh, int) {})
	s.check(s.actor.Sever(aim(mesh.Aim{At: "thigh_l", Along: 0.5}), true))
	s.check(s.actor.Sever(again, false))
	// This one crosses the face of the first.
	s.check(s.actor.Sever(aim(mesh.Aim{At: "thigh_l", Along: 0.42, AroundDegrees: 180, SlashDegrees: 45}), false))
	for range 3 {
		s.pose(random)
		s.actor.Step()
		for _, fault := range whole.faults() {
			t.Error(fault)
		}
	}
	s.actor.Reset()
	s.visit(func(m *draw.Mesh, _ int) {
		if m.Kind != draw.Body {
			t.Fatalf("mesh %d is left after a reset", m.ID)
		}
	})
}

func BenchmarkCut(b *testing.B) {
	for _, part := range []string{"forearm_l", "neck", "chest", "belly"} {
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
				b.ReportMetric(heapOfCut(preset, body.Mesh, blow), "heap-bytes")
			})
		})
	}
}

// heapOfCut returns the live heap that a cut adds to an actor and its list. Meshes are in the update, which lists share.
func heapOfCut(preset *presets.Preset, body *mesh.Mesh, blow sim.RestBlow) float64 {
	actor := must(sim.NewCharacter(preset, body, nil))
	list := draw.NewList(actor)
	live := func() float64 {
		var stats runtime.MemStats
		list.Update(new(draw.Update))
		// Pools last through one collection.
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		runtime.KeepAlive(list)
		return float64(stats.HeapAlloc)
	}
	before := live()
	_ = actor.Sever(blow, false)
	return live() - before
}

package export_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/export"
	"github.com/flaybench/flaybench/internal/testing/systest"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera"
)

// validate has the Khronos validator judge the glTF files of exports.
func validate(t *testing.T, folders []string) {
	t.Helper()
	t.Run("validator", func(t *testing.T) {
		systest.Require(t)
		arguments := []string{"../../tools/validator/validate.js"}
		for _, folder := range folders {
			arguments = append(arguments, must(filepath.Glob(filepath.Join(folder, "*.glb")))...)
		}
		if len(arguments) <= len(folders) {
			t.Fatal("some exports have no glTF file")
		}
		for line := range strings.Lines(systest.Run(t, "node", arguments...)) {
			// These two come with the models' own node trees and normal textures.
			if !strings.HasPrefix(line, "warning NODE_SKINNED_MESH_") && !strings.HasPrefix(line, "warning MESH_PRIMITIVE_GENERATED_TANGENT_SPACE") {
				t.Error(line)
			}
		}
	})
}

func TestCharacters(t *testing.T) {
	var folders []string
	for _, path := range characters(t) {
		s := fight(t, path)
		folder := exported(t, s, export.Options{})
		folders = append(folders, folder)
		t.Run(filepath.Base(path), func(t *testing.T) {
			checkGameModel(t, s, reload(t, folder, "model.glb"))
			checkWounded(t, s, reload(t, folder, "scene.glb"))
		})
	}
	validate(t, folders)
}

func checkGameModel(t *testing.T, s replay.Scene, copied *model.Model) {
	t.Helper()
	own, theirs := s.Model.Mesh.Geometry().Indices, copied.Mesh.Geometry().Indices
	if len(own) != len(theirs) || len(copied.Clips) != len(s.Model.Clips) {
		t.Fatalf("%d indices and %d clips, want %d and %d", len(theirs), len(copied.Clips), len(own), len(s.Model.Clips))
	}
	for i, clip := range s.Model.Clips {
		want, got := posed(s.Model, clip.Name, 0.4), posed(copied, clip.Name, 0.4)
		for corner := range own {
			miss := got[theirs[corner]].Sub(want[own[corner]]).Len()
			if miss > 1e-4 || copied.Clips[i].Seconds != clip.Seconds {
				t.Fatalf("%s lasts %g s and not %g s, or its corner %d is %g m out", clip.Name, copied.Clips[i].Seconds, clip.Seconds, corner, miss)
			}
		}
	}
	atlas := playTo(t, s, 0).Actor().Atlas().CornerUVs()
	// A game may give the copy to the runtime too, and must then get the same layout.
	again := must(copied.Mesh.Atlas(s.Preset.Character.AtlasSize, mesh.AtlasVersion)).CornerUVs()
	for corner, vertex := range theirs {
		got := copied.UVSets[len(copied.UVSets)-1][vertex]
		if got != atlas[corner] || again[corner].Sub(got).Len() > 1e-5 {
			t.Fatalf("corner %d has the atlas UV %v, or %v once loaded; want %v", corner, got, again[corner], atlas[corner])
		}
		if got, want := copied.UVs[vertex], s.Model.UVs[own[corner]]; got != want && len(s.Model.UVSets) > 0 {
			t.Fatalf("corner %d has its own UV at %v, want %v", corner, got, want)
		}
	}
}

// checkWounded wants each pose to be the model's, apart from craters.
func checkWounded(t *testing.T, s replay.Scene, scene *model.Model) {
	t.Helper()
	actor := playTo(t, s, s.Script.Ticks).Actor()
	atPlayhead := make([]vec.Vec3, len(s.Model.Mesh.RestPositions()))
	s.Model.Mesh.Deform(actor.Pose(), atPlayhead, nil)
	wantAmong(t, "the playhead", atPlayhead, scene.Mesh.RestPositions(), 0.8)
	for _, clip := range s.Model.Clips[:min(len(s.Model.Clips), 4)] {
		wantAmong(t, clip.Name, posed(s.Model, clip.Name, 0.4), posed(scene, clip.Name, 0.4), 0.8)
	}
	var tube viscera.Mesh
	actor.Guts().Tube(0, 16, &tube)
	wantAmong(t, "the guts", tube.Positions, scene.Mesh.RestPositions(), 1)

	wounded := slices.IndexFunc(scene.Parts, func(p model.Part) bool {
		return strings.HasSuffix(scene.Materials[p.Material].Name, " wounded")
	})
	if wounded < 0 || !showsBlood(scene.Materials[scene.Parts[wounded].Material].BaseColorTexture) {
		t.Error("no material shows a wound")
	}
}

func showsBlood(albedo *model.Texture) bool {
	for pixel := range slices.Chunk(albedo.Image.Pixels.Pix, 4) {
		if pixel[0] > 40 && pixel[0]/2 > max(pixel[1], pixel[2]) {
			return true
		}
	}
	return false
}

// wantAmong wants a share of some of the points to be within 0.1 mm of others.
func wantAmong(t *testing.T, what string, points, others []vec.Vec3, share float32) {
	t.Helper()
	var tried, found float32
	for i := 0; i < len(points); i += len(points)/100 + 1 {
		tried++
		if slices.ContainsFunc(others, func(other vec.Vec3) bool { return other.Sub(points[i]).Len() < 1e-4 }) {
			found++
		}
	}
	if tried == 0 || found < share*tried {
		t.Errorf("%s: %g of %g vertices are in the scene", what, found, tried)
	}
}

func TestCratersAreAsDeepAsTheWounds(t *testing.T) {
	slab := builtin(t, "reference", "peel")
	slab.Script.Ticks, slab.Script.Events = 1, []script.Event{{UV: vec.Vec2{X: 0.25, Y: 0.25}, Radius: 200, DepthMM: 10}}
	figure := builtin(t, "reference", "assault")
	figure.Script.Ticks, figure.Script.Target.Clip = 1, ""
	figure.Script.Events = []script.Event{
		{Type: script.Shot, Origin: vec.Vec3{X: 0.08, Y: 1.35, Z: 3}, Direction: vec.Vec3{Z: -1}, Radius: 70, DepthMM: 10},
	}
	var folders []string
	for s, ray := range map[replay.Scene]vec.Ray{
		slab:   {Origin: vec.Vec3{X: -0.25, Y: 1.65, Z: 3}, Direction: vec.Vec3{Z: -1}},
		figure: {Origin: figure.Script.Events[0].Origin, Direction: vec.Vec3{Z: -1}},
	} {
		folders = append(folders, exported(t, s, export.Options{}))
		intact, _ := playTo(t, s, 0).Actor().Pick(ray)
		floor, _ := mesh.NewPicker(reload(t, folders[len(folders)-1], "scene.glb").Mesh).Pick(ray)
		depthMM := 1000 * intact.Position.Sub(floor.Point).Dot(intact.Normal)
		if depthMM < 9 || depthMM > 10.5 {
			t.Errorf("on %+v the crater is %g mm deep, want 10", s.Script.Target, depthMM)
		}
	}
	validate(t, folders)
}

func TestMasksShowWithoutAnAtlas(t *testing.T) {
	s := builtin(t, "reference", "assault")
	s.Preset.Character.AtlasSize = 0
	folder := exported(t, s, export.Options{})
	bloody := func(m model.Material) bool { return m.BaseColorTexture != nil && showsBlood(m.BaseColorTexture) }
	if !slices.ContainsFunc(reload(t, folder, "scene.glb").Materials, bloody) {
		t.Error("no material shows a mask")
	}
	validate(t, []string{folder})
}

func TestBakedSpillMovesAsTheReplayDid(t *testing.T) {
	walking, plain := builtin(t, "human", "drag"), builtin(t, "reference", "spill")
	walking.Script.Ticks = 150
	spill := func(tick int) script.Event {
		return script.Event{Tick: tick, Type: script.Spill, Origin: vec.Vec3{Y: 1.4}, Direction: vec.Vec3{Z: 1}, Count: 2}
	}
	plain.Script.Ticks = 61
	plain.Script.Events = []script.Event{
		spill(0), {Tick: 4, Type: script.Clear}, spill(4), spill(20), {Tick: 50, Type: script.CutStrand, Index: 9},
	}
	staged := builtin(t, "human", "drag")
	staged.Script.Ticks = 150
	staged.Script.Target.Position, staged.Script.Target.YawDegrees = vec.Vec3{Z: -0.1}, 5
	staged.Script.Events = append(staged.Script.Events,
		script.Event{Tick: 100, Type: script.Move, Position: vec.Vec3{X: 20}, HasPosition: true, YawDegrees: 120, HasYaw: true},
		script.Event{Tick: 120, Type: script.Play, Clip: "reach", FadeTicks: 20})
	var folders []string
	for _, s := range []replay.Scene{walking, plain, staged} {
		folder := t.TempDir()
		first := *must(export.Write(t.Context(), s, folder, export.Options{Tick: s.Script.Ticks, BakeSpill: true})).SpillFromTick
		scene, tick := reload(t, folder, "scene.glb"), s.Script.Ticks-20
		folders = append(folders, folder)
		baked, actor := posed(scene, scene.Clips[0].Name, float32(tick-first)/60), playTo(t, s, tick).Actor()
		for strand := range actor.Guts().Len() {
			for i, node := range actor.Guts().Strand(strand).Nodes()[:8] {
				// The wall of the tube lies round each node.
				near := slices.DeleteFunc(slices.Clone(baked), func(p vec.Vec3) bool { return p.Sub(node).Len() > 1.5*s.Preset.Viscera.Radius })
				if len(near) < 12 {
					t.Errorf("strand %d has %d vertices round its node %d", strand, len(near), i)
				}
			}
		}
		if s.Model != nil {
			body := make([]vec.Vec3, len(s.Model.Mesh.RestPositions()))
			s.Model.Mesh.Deform(actor.Pose(), body, nil)
			wantAmong(t, "the walker", body, baked, 0.9)
		}
	}
	validate(t, folders)
}

func TestASpillTooLongToBakeIsRefused(t *testing.T) {
	s := builtin(t, "human", "spill")
	s.Preset.Viscera.Substeps, s.Preset.Viscera.Iterations, s.Preset.Viscera.Collide, s.Preset.Viscera.MaxStrands = 1, 1, false, 100
	s.Script.Ticks, s.Script.Events[0].Count = 2600, 100
	_, err := export.Write(t.Context(), s, t.TempDir(), export.Options{Tick: 2600, BakeSpill: true})
	if err == nil || !strings.Contains(err.Error(), "too long to bake") {
		t.Errorf("the error is %v", err)
	}
}

func TestScenesHoldStumpsAndPieces(t *testing.T) {
	if testing.Short() {
		t.Skip("it fits an anatomy")
	}
	s := builtin(t, "realistic", "peel")
	s.Preset.Character.TexelMM, s.Preset.Blood.Flow, s.Preset.Sever.SpillCount = 0, false, 1
	const scale = 0.25 // for fewer texels to bake
	aim := func(at string) mesh.Aim { return mesh.Aim{At: at, Along: 0.5} }
	s.Script = &script.Script{Ticks: 30, Target: script.Target{Model: model.Guard, Scale: scale, Clip: "walk"}, Events: []script.Event{
		{Tick: 2, Type: script.Sever, Aim: aim("forearm_r")},
		{Tick: 3, Type: script.Sever, Aim: aim("belly"), Torn: true},
	}}
	s.Model = must(model.Load(t.Context(), model.Guard, model.Options{Scale: scale}))
	folder, actor := exported(t, s, export.Options{}), playTo(t, s, s.Script.Ticks).Actor()
	scene := reload(t, folder, "scene.glb")
	for _, piece := range actor.Pieces() {
		var corners []vec.Vec3
		for _, corner := range piece.Hull {
			corners = append(corners, piece.Transform.Point(corner))
		}
		wantAmong(t, "the "+piece.Zone, corners, scene.Mesh.RestPositions(), 0.4) // the others lie on the rim
	}
	// From above, the stump of the waist is closed where the actor has it.
	stump, _ := actor.LatestWound()
	hit, met := mesh.NewPicker(scene.Mesh).PickWhere(vec.Ray{Origin: stump.Position.Add(stump.Normal), Direction: stump.Normal.Neg()},
		func(triangle int, _ [3]float32) bool {
			return strings.HasSuffix(scene.Materials[scene.Parts[scene.Mesh.TrianglePart(triangle)].Material].Name, " wounded")
		})
	if len(actor.Pieces()) != 2 || !met || hit.Point.Sub(stump.Position).Len() > 0.012 {
		t.Errorf("there are %d pieces, and the face at %v is met at %v", len(actor.Pieces()), stump.Position, hit.Point)
	}
	validate(t, []string{folder})
}

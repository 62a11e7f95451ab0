package export_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"github.com/flaybench/flaybench/internal/export"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// builtin loads a scene with small textures, which keep the tests quick.
func builtin(t *testing.T, preset, name string) replay.Scene {
	t.Helper()
	s := must(replay.Load(t.Context(), preset, name))
	s.Preset.Flay.CanvasSize, s.Preset.Character.AtlasSize, s.Preset.Flay.TileMM = 64, 256, 5
	return s
}

// fight makes a model the size of a person, and shoots and guts it as it moves.
func fight(t *testing.T, path string) replay.Scene {
	t.Helper()
	low, high := must(model.Load(t.Context(), path, model.Options{})).Mesh.Bounds()
	s := builtin(t, "human", "peel")
	s.Script = &script.Script{Ticks: 20, Target: script.Target{Model: path, Scale: 2 / high.Sub(low).Len()}}
	s.Model = must(model.Load(t.Context(), path, model.Options{Scale: s.Script.Target.Scale}))
	if len(s.Model.Clips) > 0 {
		s.Script.Target.Clip = s.Model.Clips[len(s.Model.Clips)-1].Name
	}
	positions, indices := posed(s.Model, s.Script.Target.Clip, 0), s.Model.Mesh.Geometry().Indices
	for i, weapon := range []string{"rifle", "club", "shotgun"} {
		corners := indices[i*len(indices)/9*3:]
		a, b, c := positions[corners[0]], positions[corners[1]], positions[corners[2]]
		aim, outwards := a.Add(b).Add(c).Div(3), b.Sub(a).Cross(c.Sub(a)).UnitOr(vec.Vec3{Z: 1})
		shot := script.Event{Type: script.Shot, Origin: aim.Add(outwards), Direction: outwards.Neg(), Weapon: weapon}
		s.Script.Events = append(s.Script.Events, shot)
	}
	s.Script.Events = append(s.Script.Events, script.Event{Tick: 3, Type: script.Spill, AtWound: true, Count: 1})
	return s
}

func posed(m *model.Model, clip string, seconds float32) []vec.Vec3 {
	pose, positions := m.Mesh.RestPose(), make([]vec.Vec3, len(m.Mesh.RestPositions()))
	m.Mesh.Animate(must(m.Clip(clip)), seconds, vec.Identity(), &pose)
	m.Mesh.Deform(pose, positions, nil)
	return positions
}

func playTo(t *testing.T, s replay.Scene, tick int) *replay.Player {
	t.Helper()
	player := must(replay.NewPlayer(s))
	return must(player, player.Seek(t.Context(), tick))
}

// exported writes the end of a scene, and returns the folder.
func exported(t *testing.T, s replay.Scene, options export.Options) string {
	t.Helper()
	folder := t.TempDir()
	options.Tick = s.Script.Ticks
	must(export.Write(t.Context(), s, folder, options))
	return folder
}

func reload(t *testing.T, folder, name string) *model.Model {
	t.Helper()
	m := must(model.Load(t.Context(), filepath.Join(folder, name), model.Options{}))
	if len(m.Warnings) > 0 {
		t.Errorf("%s: %q", name, m.Warnings)
	}
	return m
}

// characters lists the mannequin, an awkward model, and all real ones that load.
func characters(t *testing.T) []string {
	t.Helper()
	return append(realModels("FLAYBENCH_MODELS"), model.Mannequin, awkwardModel(t))
}

// realModels lists those that load, in the folders that some variables name.
func realModels(variables ...string) (paths []string) {
	for _, variable := range variables {
		folder := os.Getenv(variable)
		if folder == "" {
			continue
		}
		must(0, filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			if slices.Contains([]string{".glb", ".gltf", ".vrm"}, filepath.Ext(path)) && !strings.Contains(path, "Draco") {
				paths = append(paths, path)
			}
			return err
		}))
	}
	return paths
}

// awkwardModel has what the real ones lack, and faults that the loader forgives:
// morphs, a mesh that is only partly skinned, a skin with two roots and a joint
// listed twice, a texture without its UVs, a spline of one key, a clip that moves
// nothing, a mirror, and a scale of zero.
func awkwardModel(t *testing.T) string {
	t.Helper()
	doc := gltf.NewDocument()
	numbers := func(values ...float32) int { return modeler.WriteAccessor(doc, gltf.TargetNone, values) }
	quad := func(x float32) *gltf.Primitive {
		return &gltf.Primitive{
			Mode: gltf.PrimitiveTriangleFan, Material: new(0),
			Attributes: gltf.PrimitiveAttributes{
				gltf.POSITION:   modeler.WritePosition(doc, [][3]float32{{x, 0, 0}, {x + 0.5, 0, 0}, {x + 0.5, 1, 0}, {x, 1, 0}}),
				gltf.TEXCOORD_0: modeler.WriteTextureCoord(doc, [][2]float32{{0, 2}, {1, 2}, {1, 0}, {0, 0}}),
			},
			Targets: []gltf.PrimitiveAttributes{
				{gltf.POSITION: modeler.WritePosition(doc, [][3]float32{{}, {}, {0, 0.2, 0}, {}})},
				{gltf.POSITION: modeler.WritePosition(doc, [][3]float32{{0, 0, 0.1}, {}, {}, {}})},
			},
		}
	}
	skinned, rigid := quad(0), quad(0.6)
	skinned.Attributes[gltf.JOINTS_0] = modeler.WriteJoints(doc, [][4]uint8{{0, 1}, {0, 2}, {1, 1}, {1}})
	skinned.Attributes[gltf.WEIGHTS_0] = modeler.WriteWeights(doc, [][4]float32{{0.9, 0.3}, {0.5, 0.5}, {0.5, 0.5}, {1}})
	rigid.Attributes[gltf.COLOR_0] = modeler.WriteColor(doc, [][3]float32{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}})
	doc.Meshes = []*gltf.Mesh{
		{Primitives: []*gltf.Primitive{skinned, rigid}, Weights: []float64{0.25, 0}}, {Primitives: []*gltf.Primitive{quad(0.1)}},
	}
	doc.Nodes = []*gltf.Node{
		{Name: "hips"}, {Name: "head"}, {Name: "body", Mesh: new(0), Skin: new(0)},
		{Name: "mirror", Mesh: new(1), Scale: [3]float64{-1, 1, 1}}, {Name: "camera"},
	}
	doc.Scenes[0].Nodes, doc.Skins = []int{0, 1, 2, 3, 4}, []*gltf.Skin{{Joints: []int{0, 1, 0}}}

	var file bytes.Buffer
	pixels := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	pixels.SetNRGBA(0, 0, color.NRGBA{40, 90, 200, 255})
	pixels.SetNRGBA(1, 0, color.NRGBA{150, 110, 240, 200})
	must(0, png.Encode(&file, pixels))
	doc.Textures = []*gltf.Texture{{Source: new(must(modeler.WriteImage(doc, "", "image/png", &file)))}}
	doc.Materials = []*gltf.Material{{
		AlphaMode: gltf.AlphaMask, EmissiveFactor: [3]float64{0.1, 0, 0}, EmissiveTexture: &gltf.TextureInfo{},
		PBRMetallicRoughness: &gltf.PBRMetallicRoughness{BaseColorTexture: &gltf.TextureInfo{}, MetallicRoughnessTexture: &gltf.TextureInfo{}},
		NormalTexture:        &gltf.NormalTexture{Index: new(0)}, OcclusionTexture: &gltf.OcclusionTexture{Index: new(0), TexCoord: 1},
	}}

	animate := func(name string, node int, path gltf.TRSProperty, sampler gltf.AnimationSampler) {
		doc.Animations = append(doc.Animations, &gltf.Animation{
			Name: name, Samplers: []*gltf.AnimationSampler{&sampler},
			Channels: []*gltf.AnimationChannel{{Target: gltf.AnimationChannelTarget{Node: &node, Path: path}}},
		})
	}
	vectors := func(values ...[3]float32) int { return modeler.WriteAccessor(doc, gltf.TargetNone, values) }
	animate("pan", 4, gltf.TRSTranslation, gltf.AnimationSampler{Input: numbers(0, 2), Output: vectors([3]float32{}, [3]float32{1})})
	animate("lean", 1, gltf.TRSTranslation, gltf.AnimationSampler{
		Interpolation: gltf.InterpolationCubicSpline, Input: numbers(0), Output: vectors([3]float32{}, [3]float32{0.2}, [3]float32{}),
	})
	animate("vanish", 3, gltf.TRSScale, gltf.AnimationSampler{Input: numbers(0), Output: vectors([3]float32{})})
	animate("swell", 2, gltf.TRSWeights, gltf.AnimationSampler{
		Interpolation: gltf.InterpolationCubicSpline, Input: numbers(0, 1), Output: numbers(0, 0, 0, 1, 1, 0, 0, 0, 1, 0, 0, 0),
	})
	path := filepath.Join(t.TempDir(), "awkward.glb")
	return must(path, gltf.SaveBinary(doc, path))
}

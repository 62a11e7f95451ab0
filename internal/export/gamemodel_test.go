package export_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"github.com/flaybench/flaybench/internal/base/bridge"
	"github.com/flaybench/flaybench/internal/export"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

// equippedJSON has all that the runtime has no use for. Its images are 1, 2, 3 and 4 pixels wide.
const equippedJSON = `{
  "asset": {"version": "2.0", "extras": {"author": "studio"}},
  "extras": ["no", "object"],
  "extensionsUsed": ["KHR_materials_clearcoat", "KHR_materials_transmission", "KHR_materials_volume", "KHR_materials_variants",
    "KHR_texture_transform"],
  "extensions": {"KHR_materials_variants": {"variants": [{"name": "winter"}]}},
  "scenes": [{"name": "Armoury", "nodes": [0, 4], "extras": {"level": 3}}],
  "nodes": [
    {"name": "root", "children": [1, 3]},
    {"name": "socket", "children": [2], "translation": [0.5, 1, 0], "extras": {"holds": "sword", "flaybench_landmark": ""}},
    {"name": "muzzle", "translation": [0, 0, 0.25]},
    {"name": "body", "mesh": 0},
    {"name": "camera target"},
    {"name": "in no scene"}
  ],
  "meshes": [{"name": "BodyMesh", "extras": {"lod": 0}, "primitives": [{
    "attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2, "COLOR_0": 3, "COLOR_1": 4, "TANGENT": 5, "_WIND": 6},
    "indices": 7, "material": 1, "extras": {"slot": "skin"},
    "extensions": {"KHR_materials_variants": {"mappings": [{"material": 0, "variants": [0]}]}}
  }]}],
  "materials": [
    {"name": "frost", "pbrMetallicRoughness": {"baseColorTexture": {"index": 1}}},
    {"name": "skin", "extras": {"shader": "sss"}, "pbrMetallicRoughness": {"baseColorTexture": {"index": 3}}, "extensions": {
      "KHR_materials_clearcoat": {"clearcoatFactor": 0.5,
        "clearcoatTexture": {"index": 2, "extensions": {"KHR_texture_transform": {"scale": [2, 2]}}}},
      "KHR_materials_transmission": {"transmissionFactor": 0.1},
      "KHR_materials_volume": {"thicknessFactor": 0.25}
    }}
  ],
  "textures": [{"source": 0}, {"source": 1}, {"source": 2}, {"source": 3, "sampler": 0, "name": "Skin"}],
  "samplers": [{"magFilter": 9728, "minFilter": 9984, "wrapS": 33071}],
  "animations": [{"name": "draw", "extras": {"loop": false},
    "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}], "samplers": [{"input": 8, "output": 9}]}]
}`

// equipped exports that model at twice its size, after an edit.
func equipped(t *testing.T, edit func(*gltf.Document)) (source *model.Model, folder string) {
	t.Helper()
	doc := new(gltf.Document)
	must(0, json.Unmarshal([]byte(equippedJSON), doc))
	doc.Nodes[0].Extras = json.RawMessage(`{"id": 9007199254740993}`) // too long for a float
	modeler.WritePosition(doc, [][3]float32{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}})
	modeler.WriteNormal(doc, slices.Repeat([][3]float32{{0, 0, 1}}, 4))
	modeler.WriteTextureCoord(doc, [][2]float32{{0, 1}, {1, 1}, {1, 0}, {0, 0}})
	modeler.WriteColor(doc, slices.Repeat([][4]uint8{{255, 255, 255, 255}}, 4))
	modeler.WriteColor(doc, [][3]float32{{0, 0, 0.5}, {1, 0, 0.5}, {1, 1, 0.5}, {0, 1, 0.5}})
	modeler.WriteTangent(doc, slices.Repeat([][4]float32{{0, 1, 0, -1}}, 4))
	modeler.WriteAccessor(doc, gltf.TargetArrayBuffer, []float32{0, 10, 11, 1})
	modeler.WriteIndices(doc, []uint16{2, 3, 0, 0, 1, 2})
	modeler.WriteAccessor(doc, gltf.TargetNone, []float32{0, 1})
	modeler.WriteAccessor(doc, gltf.TargetNone, [][3]float32{{0.5, 1, 0}, {0.5, 1.5, 0}})
	for width := 1; width <= 4; width++ {
		var file bytes.Buffer
		must(0, png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 1))))
		must(modeler.WriteImage(doc, "", "image/png", &file))
	}
	edit(doc)
	path := filepath.Join(t.TempDir(), "equipped.glb")
	must(0, gltf.SaveBinary(doc, path))

	s := builtin(t, "human", "peel")
	s.Script = &script.Script{Ticks: 1, Target: script.Target{Model: path, Scale: 2}}
	s.Model = must(model.Load(t.Context(), path, model.Options{Scale: 2}))
	return s.Model, exported(t, s, export.Options{})
}

func wantJSON(t *testing.T, what string, value any, want string) {
	t.Helper()
	var got, wanted any
	must(0, json.Unmarshal(must(json.Marshal(value)), &got))
	must(0, json.Unmarshal([]byte(want), &wanted))
	if !reflect.DeepEqual(got, wanted) {
		t.Errorf("%s: got %s, want %s", what, must(json.Marshal(value)), want)
	}
}

func jointNames(m *model.Model) (names []string) {
	for _, joint := range m.Mesh.Geometry().Joints {
		names = append(names, joint.Name)
	}
	return names
}

func TestTheGameModelKeepsWhatTheRuntimeIgnores(t *testing.T) {
	source, folder := equipped(t, func(*gltf.Document) {})
	path := filepath.Join(folder, "model.glb")
	doc := must(gltf.Open(path))
	primitive := doc.Meshes[0].Primitives[0]
	validate(t, []string{folder})

	t.Run("nodes", func(t *testing.T) {
		wantJSON(t, "the source's joints", jointNames(source), `["root", "body"]`)
		wantJSON(t, "the copy's joints", jointNames(reload(t, folder, "model.glb")), `["root", "body"]`)
		wantJSON(t, "the root's children", doc.Nodes[0].Children, `[1, 2]`)
		wantJSON(t, "the empty nodes", doc.Nodes[2:], `[
			{"name": "socket", "children": [3], "translation": [1, 2, 0], "extras": {"holds": "sword"}},
			{"name": "muzzle", "translation": [0, 0, 0.5]}, {"name": "camera target"}]`)
		clip := doc.Animations[0]
		channel := clip.Channels[len(clip.Channels)-1]
		wantJSON(t, "the socket's channel", &channel.Target, `{"node": 2, "path": "translation"}`)
		keys := must(modeler.ReadAccessor(doc, doc.Accessors[clip.Samplers[channel.Sampler].Output], nil))
		wantJSON(t, "its keys", keys, `[[1, 2, 0], [1, 3, 0]]`)
	})
	t.Run("extras", func(t *testing.T) {
		wantJSON(t, "the scene", doc.Scenes[0], `{"name": "Armoury", "nodes": [0, 4], "extras": {"level": 3}}`)
		wantJSON(t, "the mesh's name", doc.Meshes[0].Name, `"BodyMesh"`)
		wantJSON(t, "the others",
			[]any{doc.Asset.Extras, doc.Extras, doc.Meshes[0].Extras, primitive.Extras, doc.Materials[0].Extras, doc.Animations[0].Extras},
			`[{"author": "studio"}, ["no", "object"], {"lod": 0}, {"slot": "skin"}, {"shader": "sss"}, {"loop": false}]`)
		if !bytes.Contains(must(os.ReadFile(path)), []byte(`"id":9007199254740993`)) {
			t.Error("a long number has lost digits")
		}
	})
	t.Run("attributes", func(t *testing.T) {
		read := func(name string) any {
			return must(modeler.ReadAccessor(doc, doc.Accessors[primitive.Attributes[name]], nil))
		}
		for i, position := range read("POSITION").([][3]float32) {
			x, y := position[0]/2, position[1]/2
			got := []any{
				read("COLOR_0").([][4]float32)[i], read("COLOR_1").([][3]float32)[i], read("TANGENT").([][4]float32)[i], read("_WIND").([]float32)[i],
			}
			wantJSON(t, fmt.Sprint("at ", position), got, fmt.Sprintf(`[[1, 1, 1, 1], [%g, %g, 0.5], [0, 1, 0, -1], %g]`, x, y, 10*x+y))
		}
	})
	t.Run("materials", func(t *testing.T) {
		var widths []int
		for _, texture := range doc.Textures {
			file := must(modeler.ReadBufferView(doc, doc.BufferViews[*doc.Images[*texture.Source].BufferView]))
			widths = append(widths, must(png.DecodeConfig(bytes.NewReader(file))).Width)
		}
		wantJSON(t, "the textures' widths", widths, `[4, 3, 2]`)
		wantJSON(t, "the skin's texture", doc.Textures[0], `{"name": "Skin", "sampler": 0, "source": 0}`)
		wantJSON(t, "samplers", doc.Samplers, `[{"magFilter": 9728, "minFilter": 9984, "wrapS": 33071}]`)
		wantJSON(t, "extensions", doc.Materials[0].Extensions, `{
			"KHR_materials_clearcoat": {"clearcoatFactor": 0.5,
				"clearcoatTexture": {"index": 1, "extensions": {"KHR_texture_transform": {"scale": [2, 2]}}}},
			"KHR_materials_transmission": {"transmissionFactor": 0.1}, "KHR_materials_volume": {"thicknessFactor": 0.5}}`)
		wantJSON(t, "variants", primitive.Extensions, `{"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}}`)
		wantJSON(t, "the variant", doc.Materials[1], `{"name": "frost", "pbrMetallicRoughness": {"baseColorTexture": {"index": 2}}}`)
	})
}

func TestAFaultInWhatOnlyAnExportKeepsIsAWarning(t *testing.T) {
	source, folder := equipped(t, func(doc *gltf.Document) {
		doc.Meshes[0].Primitives[0].Attributes["COLOR_1"] = 99
		doc.Textures[2].Source = new(99)
	})
	if len(source.Warnings) != 2 || !strings.Contains(source.Warnings[0], "COLOR_1") || !strings.Contains(source.Warnings[1], "textures[2]") {
		t.Errorf("the warnings are %q", source.Warnings)
	}
	doc := must(gltf.Open(filepath.Join(folder, "model.glb")))
	wantJSON(t, "the clear coat", doc.Materials[0].Extensions["KHR_materials_clearcoat"], `{"clearcoatFactor": 0.5}`)
	validate(t, []string{folder})
}

// shipped returns a scene as a game has it: with model.glb, and nothing said about its parts.
func shipped(t *testing.T, s replay.Scene) replay.Scene {
	t.Helper()
	folder := t.TempDir()
	must(export.Write(t.Context(), s, folder, export.Options{}))
	s.Script = s.Script.Clone()
	s.Script.Target = script.Target{Model: filepath.Join(folder, "model.glb"), Clip: s.Script.Target.Clip}
	s.Model = must(model.Load(t.Context(), s.Script.Target.Model, model.Options{}))
	return s
}

func labelsOf(body *mesh.Mesh) (labels []string) {
	for _, part := range body.Parts() {
		labels = append(labels, strings.Join([]string{part.Node, part.Mesh, part.Material, part.Kind.String()}, "/"))
	}
	for _, landmark := range body.Landmarks() {
		labels = append(labels, landmark.Name+" at "+body.Geometry().Joints[landmark.Joint].Name)
	}
	return labels
}

func wantSameBody(t *testing.T, s, game replay.Scene) {
	t.Helper()
	want, got := labelsOf(must(s.Internal(bridge.Key{}).Body())), labelsOf(game.Model.Mesh)
	if !slices.Equal(got, want) {
		t.Errorf("the copy has %q, want %q", got, want)
	}
	wantDigest, digest := playTo(t, s, s.Script.Ticks).Actor().Digest(), playTo(t, game, s.Script.Ticks).Actor().Digest()
	if digest != wantDigest {
		t.Errorf("the copy replays to %016x, want %016x", digest, wantDigest)
	}
}

// aimedFight is a fight under the newest atlas, with a shot at each landmark.
func aimedFight(t *testing.T, path string) replay.Scene {
	t.Helper()
	s := fight(t, path)
	s.Preset = builtin(t, "realistic", "peel").Preset
	for _, landmark := range s.Model.Mesh.Landmarks() {
		aim := mesh.Aim{At: landmark.Name, Along: 0.5}
		s.Script.Events = append(s.Script.Events, script.Event{Tick: 5, Type: script.Shot, Aim: aim, Weapon: "pistol"})
	}
	return s
}

func TestAGameNeedsOnlyTheGameModel(t *testing.T) {
	paths := append(realModels("FLAYBENCH_MODELS", "FLAYBENCH_CHARACTERS"), model.Guard, model.Mannequin)
	for _, name := range []string{"cut-out", "glass", "outline-hull", "scaled-away", "stacked-lods", "numbered-spine"} {
		paths = append(paths, "../../sim/model/testdata/cases/"+name+".gltf")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			s := aimedFight(t, path)
			wantSameBody(t, s, shipped(t, s))
		})
	}
}

func TestAScriptsCorrectionsGoIntoTheGameModel(t *testing.T) {
	s := aimedFight(t, model.Guard)
	guessed := labelsOf(s.Model.Mesh)
	cloth := s.Model.Mesh.Parts()[slices.IndexFunc(s.Model.Mesh.Parts(), func(p mesh.Part) bool { return p.Node == "Trousers" })].Material
	s.Script.Target.Parts = map[string]mesh.Kind{"Helmet": mesh.Hidden, "Sword": mesh.Armor, cloth: mesh.Flesh}
	s.Script.Target.Landmarks = map[string]string{"forearm_l": "hand.L"}
	game := shipped(t, s)
	wantSameBody(t, s, game)
	corrected := slices.DeleteFunc(labelsOf(game.Model.Mesh), func(label string) bool { return slices.Contains(guessed, label) })
	if len(corrected) < 4 {
		t.Errorf("only %q differ from the guesses", corrected)
	}

	// What the copy now says gives way to a later correction.
	game.Script.Target.Parts = map[string]mesh.Kind{"Trousers": mesh.Armor, "Helmet": mesh.Armor}
	game.Script.Target.Landmarks = map[string]string{"forearm_l": "forearm.L"}
	wantSameBody(t, game, shipped(t, game))
}

func TestTheGameModelHasBorrowedClipsButNoPlacement(t *testing.T) {
	const cases = "../../sim/model/testdata/cases/"
	s := builtin(t, "human", "peel")
	s.Script = &script.Script{Ticks: 1, Target: script.Target{Model: cases + "on-the-spot.gltf", Clip: "sidestep", Position: vec.Vec3{X: 9}}}
	own := must(model.Load(t.Context(), s.Script.Target.Model, model.Options{}))
	s.Model = must(own.WithClipsFrom(t.Context(), 1, cases+"clips-only.gltf"))
	game := shipped(t, s).Model
	wantAmong(t, "at rest", own.Mesh.RestPositions(), game.Mesh.RestPositions(), 1)
	wantAmong(t, "sidestep", posed(s.Model, "sidestep", 0.2), posed(game, "sidestep", 0.2), 1)
}

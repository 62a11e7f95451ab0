package soak

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/jpeg"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/testing/tamper"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/vec"
)

func smallImages() (asPNG, asJPEG []byte) {
	picture := image.NewNRGBA(image.Rect(0, 0, 5, 3))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(i * 77)
	}
	var first, second bytes.Buffer
	must(0, png.Encode(&first, picture))
	must(0, jpeg.Encode(&second, picture, nil))
	return first.Bytes(), second.Bytes()
}

func FuzzPreset(f *testing.F) {
	const child = `{"format": 2, "extends": "parent.json",
"zones": {"belly": {"fat_mm": 40, "cortex_mm": 2}, "hump": {"inherits": "limb", "joints": ["Chest"], "skin_mm": 6}},
"textures": {"muscle": {"color": "a.png", "normal": "a.png", "roughness": "a.png", "size_mm": 40}, "blood": {"color": null}},
"blood": {"amount_ml_s": 9, "thickness_mm": 2, "clotting_s": 9, "spray_ml": 9, "spray_speed": 3,
 "pulse": 1, "max_drops": 9, "max_stains": 9},
"garments": {"layered": true, "cloth_mm": 1, "cloth_toughness": 1, "tear_mm": 3, "soak_mm": 9},
"sever": {"max_pieces": 2, "blade_reach": 1, "tear_below": 0.5, "ragged_mm": 9, "launch_speed": 1, "spill_count": 1},
"anatomy": {"fitted": true, "bone_scale": 1, "spill_cm2": 1}, "character": {"atlas_version": 2, "atlas_size": 40, "texel_mm": 9},
"weapons": {"rifle": {"shape": "slash", "radius_mm": 9, "depth_mm": 60, "length_mm": 90, "exit_scale": 2, "graze": 1}}}`
	const toon = `{"format": 2, "extends": "toon"}`
	asPNG, asJPEG := smallImages()
	f.Add([]byte(child), []byte{}, []byte(toon), asPNG)
	f.Add([]byte(child), []byte{}, []byte(`{"format": 1, "layers": {"torso": {"fat_mm": 3}}}`), asJPEG)
	f.Fuzz(func(t *testing.T, text, edits, parent, picture []byte) {
		read := func(path string) ([]byte, error) {
			if data, known := map[string][]byte{"parent.json": parent, "a.png": picture}[path]; known {
				return data, nil
			}
			return nil, fs.ErrNotExist
		}
		p, err := presets.ParseWith("child.json", tamper.JSON(text, edits), read)
		if err != nil && string(text) == child && len(edits) == 0 && bytes.Equal(picture, asPNG) && string(parent) == toon {
			t.Fatal(err)
		} else if err != nil {
			return
		}
		if again, err := presets.ParseWith("child.json", p.Encode(), read); err != nil || !again.Equal(p) {
			t.Fatalf("this doesn't read back as it was: %v\n%s", err, p.Encode())
		}
		zones := lighten(p).ZoneNames()
		use(must(sim.NewZoneSlab(p, zones[len(zones)-1])), "rifle")
		if actor, err := sim.NewCharacter(p, dummy().Mesh, nil); err == nil {
			use(actor, "rifle")
		}
	})
}

// FuzzScript gives any model's name to the dummy, and so opens no file.
func FuzzScript(f *testing.F) {
	f.Add([]byte(brawl), []byte{})
	f.Add([]byte(`{"format": 2, "ticks": 9, "target": {"zone": "chest"}, "events": [
{"tick": 0, "type": "hit", "uv": [0.5, 0.5], "end_uv": [0.1, 0.2], "radius_uv": 0.1, "depth_mm": 40},
{"tick": 1, "type": "spill", "origin": [0, 1, 0], "direction": [0, 0, 1], "count": 1}]}`), []byte{})
	f.Fuzz(func(t *testing.T, text, edits []byte) {
		s, err := script.Parse("s.json", tamper.JSON(text, edits))
		if err != nil {
			return
		}
		if again, err := script.Parse("", s.Encode()); err != nil || !again.Equal(s) {
			t.Fatalf("this doesn't read back as it was: %v\n%s", err, s.Encode())
		}
		s.Ticks = min(s.Ticks, 10)
		scene := replay.Scene{Preset: lightPreset(), Script: s}
		if s.Target.Model != "" {
			scene.Model = dummy()
		}
		player, err := replay.NewPlayer(scene)
		if err != nil {
			return
		}
		must(must(player.Record(t.Context())).MarshalJSON())
		must(0, player.Seek(t.Context(), s.Ticks-1))
		new(eye).glance(player.Actor())
	})
}

// FuzzModel reads a file from memory as a character, and from disk for its clips.
func FuzzModel(f *testing.F) {
	asPNG, _ := smallImages()
	for name, changes := range map[string][]string{
		"travels": {
			`"scene":`, `"extensions": {"VRMC_vrm": {"meta": {}, "humanoid": {"humanBones": {"head": {"node": 2}}}}}, "scene":`,
			`"Body",`, `"Body", "extras": {"flaybench_kind": "cloth"},`,
		},
		"numbered-spine": {
			`"scene":`, `"extensions": {"VRM": {"humanoid": {"humanBones": [{"bone": "head", "node": 5}]}}}, "scene":`,
			`"DEF-spine.002",`, `"DEF-spine.002", "extras": {"flaybench_landmark": "chest, belly"},`,
		},
		"whole": {
			`"scene":`, `"images": [{"name": "m", "uri": "data:image/png;base64,` + base64.StdEncoding.EncodeToString(asPNG) + `"}], "scene":`,
			`"attributes":`, `"extras": {"flaybench_kind_mask": "m"}, "attributes":`,
		},
		"cut-out": nil, "scaled-away": nil, "clips-only": nil,
	} {
		text := string(must(os.ReadFile(filepath.Join(casesFolder, name+".gltf"))))
		file := []byte(strings.NewReplacer(changes...).Replace(text))
		if name != "clips-only" {
			must(model.Parse(f.Context(), name, file, model.Options{}))
		}
		f.Add(file, []byte{})
	}
	f.Add(must(os.ReadFile(casesFolder+"/../packed/ext.glb")), []byte{})
	path := filepath.Join(f.TempDir(), "clips.glb")
	f.Fuzz(func(t *testing.T, file, edits []byte) {
		if bytes.HasPrefix(file, []byte("glTF")) {
			file = tamper.Words(file, edits)
		} else {
			file = tamper.JSON(file, edits)
		}
		if m, err := model.Parse(t.Context(), "m", file, model.Options{}); err == nil {
			useModel(m)
		}
		must(0, os.WriteFile(path, file, 0o600))
		if m, err := dummy().WithClipsFrom(t.Context(), 1, path); err == nil {
			useModel(m)
		}
	})
}

func FuzzKindMask(f *testing.F) {
	asPNG, asJPEG := smallImages()
	f.Add(asPNG, "Body")
	f.Add(asJPEG, "*o*")
	body, path := must(model.Load(f.Context(), casesFolder+"/whole.gltf", model.Options{})), filepath.Join(f.TempDir(), "mask")
	f.Fuzz(func(t *testing.T, picture []byte, pattern string) {
		must(0, os.WriteFile(path, picture, 0o600))
		if m, err := body.WithKindMasks(t.Context(), map[string]string{pattern: path}); err == nil {
			useModel(m)
		}
	})
}

// useModel puts up with any refusal.
func useModel(m *model.Model) {
	actor, err := sim.NewCharacter(lightPreset(), m.Mesh, nil)
	if err != nil {
		return
	}
	if len(m.Clips) > 0 {
		var pose mesh.Pose
		motion := m.Mesh.NewMotion(mesh.MotionStart{Stand: true, RootMotion: true, Clip: &m.Clips[len(m.Clips)-1]})
		motion.Pose(100, &pose)
		_ = actor.Teleport(pose)
	}
	for _, landmark := range m.Mesh.Landmarks() {
		_, _, _ = actor.Locate(mesh.Aim{At: landmark.Name, Along: 0.5, Offset: vec.Vec3{X: 0.1}})
	}
	_ = actor.Sever(blowOn(m.Mesh, 3), true)
	use(actor, "rifle")
}

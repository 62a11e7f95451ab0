package export_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/flaybench/flaybench/internal/export"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

func picture(folder, name string) image.Image {
	return must(png.Decode(bytes.NewReader(must(os.ReadFile(filepath.Join(folder, name+".png"))))))
}

func straight(c color.Color) color.NRGBA { return color.NRGBAModel.Convert(c).(color.NRGBA) }

func TestTexturesAreTheRuntimes(t *testing.T) {
	for _, s := range []replay.Scene{builtin(t, "reference", "peel"), builtin(t, "human", "assault")} {
		folder, canvas := exported(t, s, export.Options{}), playTo(t, s, s.Script.Ticks).Actor().Canvas()
		albedo, material, depth := picture(folder, "albedo"), picture(folder, "material"), picture(folder, "depth").(*image.Gray16)
		var masks [tissue.LayerCount]*image.Gray
		for layer := range masks {
			masks[layer] = picture(folder, "mask_"+tissue.Layer(layer).String()).(*image.Gray)
		}
		split := picture(folder, "depth_rg")
		var areas [tissue.LayerCount]int
		for texel, steps := range canvas.Depths() {
			if atlas := canvas.Atlas(); atlas != nil && atlas.AreaMM2(texel) == 0 {
				continue
			}
			x, y := texel%canvas.Size(), texel/canvas.Size()
			if straight(albedo.At(x, y)) != color.NRGBA(canvas.Albedo().RGBAAt(x, y)) ||
				straight(material.At(x, y)) != color.NRGBA(canvas.Material().RGBAAt(x, y)) || depth.Gray16At(x, y).Y != steps {
				t.Fatalf("texel %d, %d has %v, %v and %v", x, y, albedo.At(x, y), material.At(x, y), depth.At(x, y))
			}
			if c := straight(split.At(x, y)); 256*uint16(c.R)+uint16(c.G) != steps {
				t.Fatalf("texel %d, %d has the depth %v, want %d", x, y, c, steps)
			}
			for layer, mask := range masks {
				areas[layer] += int(mask.GrayAt(x, y).Y / 255)
			}
		}
		if areas != canvas.Areas() {
			t.Errorf("the masks cover %v, want %v", areas, canvas.Areas())
		}
	}
}

func TestNoMipmapOfAWhollyWoundedAtlasShowsIntactSkin(t *testing.T) {
	s := fight(t, awkwardModel(t))
	s.Preset, s.Script.Target.Clip, s.Script.Events = builtin(t, "reference", "peel").Preset, "", nil
	for _, x := range []float32{-0.3, 0.3, 1} {
		shot := script.Event{Type: script.Shot, Origin: vec.Vec3{X: x, Y: 0.5, Z: 3}, Direction: vec.Vec3{Z: -1}, Radius: 5000, DepthMM: 9}
		s.Script.Events = append(s.Script.Events, shot)
	}
	if atlas := playTo(t, s, 0).Actor().Atlas(); atlas.SurfaceTexels() > atlas.Size()*atlas.Size()*9/10 {
		t.Fatal("the atlas has no gaps to pad")
	}
	coverage := picture(exported(t, s, export.Options{}), "coverage").(*image.Gray)
	if bytes.Count(coverage.Pix, []byte{255}) != len(coverage.Pix) {
		t.Error("some texels are not covered")
	}
}

func TestEnginesGetTheirChannels(t *testing.T) {
	s := builtin(t, "reference", "peel")
	s.Script.Ticks, s.Script.Events = 1, []script.Event{{UV: vec.Vec2{X: 0.5, Y: 0.5}, Radius: 100, DepthMM: 60}}
	const skinRoughness = 140
	for _, want := range []struct {
		engine  export.Engine
		file    string
		intact  color.NRGBA
		greenUp bool
	}{
		{export.GLTF, "orm", color.NRGBA{255, skinRoughness, 0, 255}, true},
		{export.Godot, "orm", color.NRGBA{255, skinRoughness, 0, 255}, true},
		{export.Unity, "maskmap", color.NRGBA{0, 255, 0, 255 - skinRoughness}, true},
		{export.Unreal, "orm", color.NRGBA{255, skinRoughness, 0, 255}, false},
	} {
		folder := exported(t, s, export.Options{Engine: want.engine})
		if got := straight(picture(folder, want.file).At(0, 0)); got != want.intact {
			t.Errorf("%v: intact skin is packed as %v, want %v", want.engine, got, want.intact)
		}
		// The lower left wall of a crater faces up the image and to the right.
		wall := straight(picture(folder, "normal").At(29, 34))
		if wall.R < 140 || wall.G > 140 != want.greenUp || wall.G < 115 == want.greenUp {
			t.Errorf("%v: the wall's normal is %v", want.engine, wall)
		}
	}
}

func TestTheManifestIsEnoughToMakeTheExportAgain(t *testing.T) {
	folder, again := t.TempDir(), t.TempDir()
	must(export.Write(t.Context(), builtin(t, "reference", "assault"), folder, export.Options{Tick: 70, Engine: export.Unreal}))
	var manifest export.Manifest
	must(0, json.Unmarshal(must(os.ReadFile(filepath.Join(folder, "manifest.json"))), &manifest))

	s := builtin(t, "human", "drag")
	s.Preset, s.Script = must(presets.Parse("preset", manifest.Preset)), must(script.Parse("script", manifest.Script))
	if want := fmt.Sprintf("%016x", playTo(t, s, manifest.Tick).Actor().Digest()); manifest.Digest != want {
		t.Errorf("the digest is %s, want %s", manifest.Digest, want)
	}
	must(export.Write(t.Context(), s, again, export.Options{Tick: manifest.Tick, Engine: manifest.Engine}))
	wantContents(t, again, contents(folder))
	if files := len(contents(folder)); files != len(manifest.Files)+1 {
		t.Errorf("there are %d files, and the manifest lists %d", files, len(manifest.Files))
	}
}

package model

import (
	"slices"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/sim/vec"
)

var transformed = textured(dataURI(orangePNG()), `"KHR_texture_transform":{"offset":[0.5,0],"scale":[2,3],"rotation":1.5707964}`)

func TestTextureWithTransform(t *testing.T) {
	m := mustLoad(t, save(t.TempDir(), "model.gltf", transformed.gltf()))
	material := m.Materials[m.Parts[0].Material]
	texture := material.BaseColorTexture
	if material.BaseColor[0] != 0.5 || texture.Image.Pixels.NRGBAAt(1, 0) != orange || !texture.Nearest || texture.WrapU != WrapClamp ||
		texture.WrapV != WrapRepeat {
		t.Errorf("the material is %+v with %+v", material, texture)
	}
	for i, want := range []vec.Vec2{{X: 0.5}, {X: 0.5, Y: -2}, {X: 3.5}} {
		if m.UVs[i].Sub(want).Len() > 1e-5 {
			t.Errorf("UV %d is %v, want %v", i, m.UVs[i], want)
		}
	}
	if m.UVSets[0][1] != (vec.Vec2{X: 1}) {
		t.Errorf("the file's own UVs became %v", m.UVSets)
	}
}

func TestVertexColoursAndBareSkin(t *testing.T) {
	file := sample{
		primitive: `"attributes":{"POSITION":0}},{"attributes":{"POSITION":0,"COLOR_0":1}`,
		accessors: `{"bufferView":1,"componentType":5121,"normalized":true,"count":3,"type":"VEC3"}`,
		data:      []any{[]uint8{255, 0, 51, 0, 0, 0, 0, 0, 0}},
	}
	m := mustLoad(t, save(t.TempDir(), "model.glb", file.glb()))
	if m.Colors[0] != white || m.Colors[3] != [4]float32{1, 0, 0.2, 1} {
		t.Errorf("the colours are %v", m.Colors)
	}
	if !m.Materials[m.Parts[0].Material].BareSkin || m.Materials[m.Parts[1].Material].BareSkin {
		t.Errorf("only the part without colours should be bare skin: %+v", m.Materials)
	}
}

func TestImagesMayLieAnywhereButMustBeImages(t *testing.T) {
	folder := t.TempDir()
	save(folder, "shared textures/é.png", orangePNG())
	save(folder, "notes.txt", []byte("no picture"))
	save(folder, "cut.png", orangePNG()[:40])
	for uri, warning := range map[string]string{
		"../shared%20textures/%C3%A9.png": "",
		`..\shared textures\é.png`:        "",
		"../notes.txt":                    "is not a PNG",
		"../cut.png":                      "is damaged",
		"missing.png":                     "missing.png",
		"..":                              "not an ordinary file",
		"https://example.invalid/a.png":   "nothing else is fetched",
		folder + "/cut.png":               "is not a relative path",
	} {
		m := mustLoad(t, save(folder, "model/model.gltf", textured(uri, "").gltf()))
		got := strings.Join(m.Warnings, "\n")
		if !strings.Contains(got, warning) || (m.Materials[0].BaseColorTexture != nil) != (warning == "") {
			t.Errorf("%s: the texture is %v and the warnings are %q, want %q", uri, m.Materials[0].BaseColorTexture, got, warning)
		}
	}
}

func TestSpecularGlossiness(t *testing.T) {
	for keys, roughness := range map[string]float32{``: 0, `"glossinessFactor":0.75,`: 0.25, `"specularGlossinessTexture":{"index":0},`: 0.4} {
		file := transformed
		file.keys = strings.NewReplacer(
			`"pbrMetallicRoughness":{`, `"extensions":{"KHR_materials_pbrSpecularGlossiness":{`+keys,
			"baseColor", "diffuse", `}}}}}]`, `}}}}}}]`).Replace(file.keys)
		got, want := mustParse(t, file.glb()), mustParse(t, transformed.glb())
		if material := got.Materials[0]; material.Roughness != roughness || material.Metallic != 0 || material.BaseColor[0] != 0.5 {
			t.Errorf("with %q the material is %+v", keys, material)
		}
		if !slices.Equal(got.UVs, want.UVs) {
			t.Errorf("the UVs are %v, want %v", got.UVs, want.UVs)
		}
	}
}

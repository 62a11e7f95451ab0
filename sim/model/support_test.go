package model

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func wantWarning(t *testing.T, m *Model, want string) {
	t.Helper()
	got := strings.Join(m.Warnings, "\n")
	if !strings.Contains(got, want) || (got == "") != (want == "") {
		t.Errorf("the warnings are %q, want %q", got, want)
	}
}

func mustParse(t *testing.T, file []byte) *Model {
	t.Helper()
	m, err := Parse(t.Context(), "memory", file, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestRequiredExtensionsOfLooksAreWarnings(t *testing.T) {
	for _, name := range []string{
		"KHR_materials_specular", "KHR_materials_variants", "KHR_texture_basisu", "EXT_texture_avif", "MSFT_texture_dds",
		"VRMC_materials_mtoon", "VRMC_springBone", "EXT_lights_image_based", "KHR_materials_not_yet_thought_of",
	} {
		wantWarning(t, mustParse(t, withKeys(`"extensionsRequired":["`+name+`"]`)), name)
	}
	basis := textured(dataURI([]byte("«KTX 20»")), "")
	basis.keys = strings.Replace(basis.keys, `"source":0`, `"extensions":{"KHR_texture_basisu":{"source":0}}`, 1)
	m := mustParse(t, basis.glb())
	wantWarning(t, m, "textures[0]: has no PNG")
	if m.Materials[0].BaseColorTexture != nil {
		t.Error("a texture is left without an image")
	}
}

func TestAvatarsLoadAndTellOfTheirLicence(t *testing.T) {
	for extension, warning := range map[string]string{
		`"VRM":{"meta":{"violentUssageName":"Allow"}}`:              "",
		`"VRM":{"meta":{"violentUssageName":"Disallow"}}`:           "doesn't allow violent use",
		`"VRMC_vrm":{"meta":{"allowExcessivelyViolentUsage":true}}`: "",
		`"VRMC_vrm":{"meta":{}}`:                                    "doesn't allow excessively violent use",
	} {
		name, _, _ := strings.Cut(extension, ":")
		file := withKeys(`"extensionsRequired":[` + name + `],"extensions":{` + extension + `}`)
		wantWarning(t, mustLoad(t, save(t.TempDir(), "avatar.vrm", file)), warning)
	}
}

func TestMorphTargetsOfEarlyAvatars(t *testing.T) {
	file := sample{primitive: `"attributes":{"POSITION":0,"JOINTS_0":-1},"targets":[{"POSITION":0,"NORMAL":-1,"extra":{"name":"smile"}}]`}
	morphs := mustParse(t, file.glb()).Mesh.Geometry().Morphs
	if len(morphs) != 1 || morphs[0].Offsets[1].X != 1 {
		t.Errorf("the morphs are %v", morphs)
	}
}

func TestRealAvatar(t *testing.T) {
	folder := os.Getenv("FLAYBENCH_CHARACTERS")
	if folder == "" {
		t.Skip("FLAYBENCH_CHARACTERS is not set")
	}
	m := mustLoad(t, filepath.Join(folder, "cryptovoxels.vrm"))
	wantWarning(t, m, "")
	if m.Parts[0].Skin == nil {
		t.Error("the avatar has no skin")
	}
}

func TestAModelFromMemoryIsTheSameAndKeepsNothing(t *testing.T) {
	for _, path := range []string{"testdata/cases/cut-out.gltf", "testdata/packed/ext.glb"} {
		file := contentsOf(path)
		want, got := mustLoad(t, path), mustParse(t, file)
		clear(file)
		if !slices.Equal(got.Mesh.RestPositions(), want.Mesh.RestPositions()) || !slices.Equal(got.UVs, want.UVs) || got.Files != nil {
			t.Errorf("%s is another model from memory, with the files %q", path, got.Files)
		}
		wantWarning(t, got, "")
	}
}

func TestAModelFromMemoryOpensNoFile(t *testing.T) {
	t.Chdir(t.TempDir())
	text, buffer := sample{}.parts("data.bin")
	save(".", "data.bin", buffer)
	save(".", "orange.png", orangePNG())
	_, err := Parse(t.Context(), "memory", text, Options{})
	if err == nil || !strings.Contains(err.Error(), `memory: buffers[0]: "data.bin" is another file`) {
		t.Errorf("the error is %v", err)
	}
	wantWarning(t, mustParse(t, textured("orange.png", "").glb()), `"orange.png" is another file`)
}

func clipNames(m *Model) (names []string) {
	for _, clip := range m.Clips {
		names = append(names, clip.Name)
	}
	return names
}

func TestTwinClipsCanBothBeChosen(t *testing.T) {
	m := mustLoad(t, "testdata/cases/twin-clips.gltf")
	second, err := m.Clip("Take.001")
	if err != nil || second != &m.Clips[1] || !slices.Equal(clipNames(m), []string{"Take", "Take.001"}) {
		t.Errorf("the clips are %q: %v", clipNames(m), err)
	}
}

func TestNumberingTwinsTakesNoNameOfTheFile(t *testing.T) {
	m := mustParse(t, withKeys(`"animations":[{"name":"a"},{"name":"a"},{"name":"a.001"},{"name":"a"},{"name":"clip5"},{},{"name":"a.001"}]`))
	want := []string{"a", "a.002", "a.001", "a.003", "clip5", "clip5.001", "a.001.001"}
	if got := clipNames(m); !slices.Equal(got, want) {
		t.Errorf("the clips are %q, want %q", got, want)
	}
}

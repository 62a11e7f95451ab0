package render_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/render"
	"github.com/flaybench/flaybench/sim/vec"
)

// card is a square of side 2 about the origin that faces +Z, with u to the right
// and v downwards. Both fields hold glTF keys.
type card struct{ node, material string }

const (
	behind = `"translation":[0,0,-0.2],`
	before = `"translation":[0,0,0.2],`
	turned = `"rotation":[0,1,0,0],`
)

func paint(rgba string) string {
	return `"pbrMetallicRoughness":{"metallicFactor":0,"baseColorFactor":[` + rgba + `]}`
}

func dataURI(data []byte) string { return "data:;base64," + base64.StdEncoding.EncodeToString(data) }

func save(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// cards writes a model whose only texture is all of one colour.
func cards(t *testing.T, texture color.NRGBA, list ...card) string {
	t.Helper()
	var nodes, meshes, materials []string
	for i, c := range list {
		nodes = append(nodes, fmt.Sprintf(`{%s"mesh":%d}`, c.node, i))
		meshes = append(meshes, fmt.Sprintf(`{"primitives":[{"mode":6,"attributes":{"POSITION":0,"TEXCOORD_0":1},"material":%d}]}`, i))
		materials = append(materials, "{"+c.material+"}")
	}
	data, _ := binary.Append(nil, binary.LittleEndian, []float32{-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0, 0, 1, 1, 1, 1, 0, 0, 0})
	pixel := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	pixel.SetNRGBA(0, 0, texture)
	var file bytes.Buffer
	if err := png.Encode(&file, pixel); err != nil {
		t.Fatal(err)
	}
	return save(t, "cards.gltf", fmt.Sprintf(`{"asset":{"version":"2.0"},"nodes":[%s],"meshes":[%s],"materials":[%s],
		"buffers":[{"byteLength":80,"uri":%q}],"bufferViews":[{"buffer":0,"byteLength":80}],"images":[{"uri":%q}],"textures":[{"source":0}],
		"accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
			{"bufferView":0,"byteOffset":48,"componentType":5126,"count":4,"type":"VEC2"}]}`,
		strings.Join(nodes, ","), strings.Join(meshes, ","), strings.Join(materials, ","), dataURI(data), dataURI(file.Bytes())))
}

// seenAt returns the colour of a model from the front, and what a probe finds there.
func seenAt(t *testing.T, modelPath string, point vec.Vec3, events string) (color.RGBA, render.Probe) {
	t.Helper()
	modelPath, _ = filepath.Abs(modelPath)
	script := save(t, "script.json", fmt.Sprintf(`{"format":1,"target":{"model":%q},"ticks":1,"events":[%s]}`, modelPath, events))
	scene := load(t, "human", script)
	scene.Preset.Character.AtlasSize = 128
	subject := render.SubjectOf(play(t, scene, end))
	picture := draw(t, subject, home(subject).Facing(), render.Options{})
	at, _ := picture.Project(point)
	return picture.Image.RGBAAt(int(at.X), int(at.Y)), picture.Probe(at.X, at.Y)
}

func colorOf(t *testing.T, texture color.NRGBA, list ...card) color.RGBA {
	t.Helper()
	seen, _ := seenAt(t, cards(t, texture, list...), vec.Vec3{}, "")
	return seen
}

func TestSingleSidedMaterialsShowOnlyTheirFronts(t *testing.T) {
	red := paint("1,0,0,1")
	for name, test := range map[string]struct {
		card
		wantZ float32
	}{
		"front":                 {card{"", red}, 0},
		"back":                  {card{turned, red}, -0.2},
		"back of two sides":     {card{turned, red + `,"doubleSided":true`}, 0},
		"front in a mirror":     {card{`"scale":[-1,1,1],`, red}, 0},
		"back through a mirror": {card{`"scale":[1,1,-1],`, red}, -0.2},
	} {
		_, probe := seenAt(t, cards(t, color.NRGBA{}, test.card, card{behind, red}), vec.Vec3{}, "")
		if probe.Thing != render.OnCharacter || abs(probe.Point.Z-test.wantZ) > 0.01 {
			t.Errorf("%s: the probe finds %+v, want z = %g", name, probe, test.wantZ)
		}
	}
}

func abs(x float32) float32 { return max(x, -x) }

const cases = "../../sim/model/testdata/cases/"

func TestAnOutlineHullNeitherHidesNorShadesItsBody(t *testing.T) {
	seen, probe := seenAt(t, cases+"outline-hull.gltf", vec.Vec3{Y: 1.21, Z: 0.15}, "")
	if seen.R < 190 || abs(probe.Point.Z-0.15) > 0.003 {
		t.Errorf("the body is %v at %v, want a lit tan at z = 0.15", seen, probe.Point)
	}
}

func TestGlassTintsTheBodyBehindIt(t *testing.T) {
	point := vec.Vec3{Y: 1.21, Z: 0.15}
	bare, _ := seenAt(t, cases+"whole.gltf", point, "")
	seen, probe := seenAt(t, cases+"glass.gltf", point, "")
	if seen.B < bare.B+10 || seen.R < seen.B || abs(probe.Point.Z-0.15) > 0.003 {
		t.Errorf("skin of %v is %v behind blue glass, and found at %v", bare, seen, probe.Point)
	}
}

func TestBlendedSheetsMixByDepthNotByOrder(t *testing.T) {
	red, blue := card{before, paint("1,0,0,0.6") + `,"alphaMode":"BLEND"`}, card{"", paint("0,0,1,0.6") + `,"alphaMode":"BLEND"`}
	green := card{behind, `"emissiveFactor":[0,0.5,0],` + paint("0,0,0,1")}
	seen, probe := seenAt(t, cards(t, color.NRGBA{}, red, blue, green), vec.Vec3{}, "")
	if reversed := colorOf(t, color.NRGBA{}, green, blue, red); reversed != seen {
		t.Errorf("one order gives %v and the other %v", seen, reversed)
	}
	if seen.R <= seen.B || seen.B < 60 || seen.G < 60 || abs(probe.Point.Z-0.2) > 0.01 {
		t.Errorf("red over blue over green is %v, and is found at %v", seen, probe.Point)
	}
}

func TestAlphaCountsOnlyWhereTheModeSaysSo(t *testing.T) {
	for keys, wantRed := range map[string]bool{
		``: true, `,"alphaMode":"MASK"`: false, `,"alphaMode":"MASK","alphaCutoff":0.3`: true,
	} {
		seen := colorOf(t, color.NRGBA{}, card{"", paint("1,0,0,0.4") + keys}, card{behind, paint("0,0,1,1")})
		if (seen.R > 200 && seen.B < 80) != wantRed {
			t.Errorf("with %q the card is %v", keys, seen)
		}
	}
}

func TestTransmissionIsSeenThrough(t *testing.T) {
	const glass = `,"extensions":{"KHR_materials_transmission":{"transmissionFactor":1}}`
	seen, probe := seenAt(t, cards(t, color.NRGBA{}, card{"", paint("1,1,1,1") + glass}, card{behind, paint("0,0,1,1")}), vec.Vec3{}, "")
	if seen.B < 200 || seen.R > 150 || seen.R < 80 || abs(probe.Point.Z+0.2) > 0.01 {
		t.Errorf("blue behind clear glass is %v, and is found at %v", seen, probe.Point)
	}
}

// The key lamp stands above and to the left.
func TestNormalMapsTurnASurfaceTheRightWay(t *testing.T) {
	bumped := func(info string) string { return paint("0.3,0.3,0.3,1") + `,"normalTexture":{"index":0` + info + `}` }
	left, up := color.NRGBA{64, 128, 238, 255}, color.NRGBA{128, 191, 238, 255}
	right, down := color.NRGBA{191, 128, 238, 255}, color.NRGBA{128, 64, 238, 255}
	flat := int(colorOf(t, left, card{"", paint("0.3,0.3,0.3,1")}).G)
	for name, test := range map[string]struct {
		card
		brighter, darker color.NRGBA
	}{
		"across":       {card{"", bumped("")}, left, right},
		"up":           {card{"", bumped("")}, up, down},
		"mirrored":     {card{`"scale":[-1,1,1],`, bumped("")}, right, left},
		"mirrored, up": {card{`"scale":[-1,1,1],`, bumped("")}, up, down},
		"from behind":  {card{turned, bumped("") + `,"doubleSided":true`}, down, up},
		"mirrored UVs": {card{"", bumped(`,"extensions":{"KHR_texture_transform":{"scale":[1,-1]}}`)}, down, up},
	} {
		brighter, darker := int(colorOf(t, test.brighter, test.card).G), int(colorOf(t, test.darker, test.card).G)
		if brighter < flat || darker > flat-15 {
			t.Errorf("%s: turned to the lamp it is %d, flat %d, and turned away %d", name, brighter, flat, darker)
		}
	}
	if off := int(colorOf(t, right, card{"", bumped(`,"scale":0`)}).G); off != flat {
		t.Errorf("with no strength it is %d, and flat %d", off, flat)
	}
}

func TestMapsMultiplyTheirFactors(t *testing.T) {
	const gold = `"pbrMetallicRoughness":{"baseColorFactor":[1,0.7,0.2,1],`
	for name, test := range map[string]struct {
		texture       color.NRGBA
		mapped, plain string
	}{
		"metal": {color.NRGBA{0, 51, 255, 255}, gold + `"metallicRoughnessTexture":{"index":0}}`, gold + `"roughnessFactor":0.2}`},
		"paint": {color.NRGBA{0, 255, 0, 255}, gold + `"metallicRoughnessTexture":{"index":0}}`, gold + `"metallicFactor":0}`},
		"glow":  {color.NRGBA{0, 255, 0, 255}, `"emissiveFactor":[1,1,1],"emissiveTexture":{"index":0}`, `"emissiveFactor":[0,1,0]`},
	} {
		mapped, plain := colorOf(t, test.texture, card{"", test.mapped}), colorOf(t, test.texture, card{"", test.plain})
		if mapped != plain {
			t.Errorf("%s is %v from a map and %v from factors", name, mapped, plain)
		}
	}
	metal := colorOf(t, color.NRGBA{}, card{"", gold + `"roughnessFactor":0.2}`})
	painted := colorOf(t, color.NRGBA{}, card{"", gold + `"roughnessFactor":0.2,"metallicFactor":0}`})
	if metal.R > painted.R-20 || metal.R < 2*metal.B {
		t.Errorf("gold that mirrors no lamp is %v, and paint %v", metal, painted)
	}
	black := color.NRGBA{A: 255}
	open, folded := paint("0.3,0.3,0.3,1"), paint("0.3,0.3,0.3,1")+`,"occlusionTexture":{"index":0}`
	if colorOf(t, black, card{"", folded}).G > colorOf(t, black, card{"", open}).G-15 {
		t.Error("an occlusion map darkens nothing")
	}
}

func TestAWoundPutsOutTheGlow(t *testing.T) {
	const shot = `{"tick":0,"type":"shot","from":[0,0,2],"direction":[0,0,-1],"radius_mm":400,"depth_mm":20}`
	model := cards(t, color.NRGBA{}, card{"", `"emissiveFactor":[0,1,0],` + paint("0,0,0,1")})
	intact, _ := seenAt(t, model, vec.Vec3{X: 0.9, Y: 0.9}, shot)
	wounded, _ := seenAt(t, model, vec.Vec3{}, shot)
	if intact.G < 220 || wounded.G >= wounded.R {
		t.Errorf("the card is %v, and its wound %v", intact, wounded)
	}
}

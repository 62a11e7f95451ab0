package shaders_test

import (
	"cmp"
	_ "embed"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/shade"
	"github.com/flaybench/flaybench/internal/testing/systest"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/shaders"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/vec"
)

var (
	//go:embed testdata/shade.glsl
	shadeProbe string
	//go:embed testdata/filter.glsl
	filterProbe string
)

// The places in the probe's texture, which its first texels hold.
var sections = []string{"DATA", "TABLE", "TABLE_WIDTH", "POOL", "POOL_WIDTH", "IMAGES", "POINTS"}

func shadeSources() (glsl, hlsl string) {
	var defines strings.Builder
	for i, name := range sections {
		fmt.Fprintf(&defines, "#define %s int(FETCH(%d).x)\n", name, i)
	}
	head := defines.String() + filterProbe
	return head + shaders.GLSL + shadeProbe, toHLSL(head) + shaders.HLSL + toHLSL(shadeProbe)
}

func TestPerPixelLookCompiles(t *testing.T) {
	systest.Require(t)
	glsl, _ := shadeSources()
	for _, version := range []string{"300 es", "330 core", "460 core"} {
		glslang(t, glslProgram(version, glsl))
	}
}

func TestFlayShadeGivesWhatGoGives(t *testing.T) {
	systest.Require(t)
	// Every branch counts in a look that is half flat, inked, drying, and has images of its own.
	mixed := must(presets.Load("realistic"))
	mixed.Flay.Flatness, mixed.Flay.InkMM, mixed.Flay.HueDegrees, mixed.Flay.BloodDryTicks = 0.4, 1, 70, 300
	own := &presets.Image{Pixels: image.NewNRGBA(image.Rect(0, 0, 4, 4))}
	for i := range own.Pixels.Pix {
		own.Pixels.Pix[i] = uint8(90 + i*37%80)
	}
	mixed.Textures.Blood = presets.Texture{Color: own, Normal: own, Roughness: own, SizeMM: 30}
	mixed.Textures.Layers[1] = mixed.Textures.Blood

	glsl, hlsl := shadeSources()
	gpu := newGPU(t, glsl, hlsl)
	for name, scene := range map[string]shadeScene{
		"realistic": newShadeScene(t, must(presets.Load("realistic")), draw.TierCarved),
		"mixed":     newShadeScene(t, mixed, draw.TierSurface),
		"garments":  newGarmentScene(t, mixed),
	} {
		for language, got := range gpu.run(scene.texture, 3) {
			for row, what := range []string{"colour and roughness", "normal and flesh", "what was found"} {
				// Go filters tiles in eight bits, as many GPUs do. On a sharp edge that can tip a pixel.
				errors := differences(got[row], scene.want[row])
				median, high := errors[len(errors)/2], errors[len(errors)*97/100]
				t.Logf("%s, %s, %s: median %.1e, 97th percentile %.1e", name, language, what, median, high)
				if !(median < 0.005 && high < 0.04) {
					t.Fail()
				}
			}
		}
	}
}

// differences returns the greatest of each point, in rising order and with NaN last.
func differences(got, want []vec4) (all []float64) {
	for i := range want {
		worst := 0.0
		for channel := range 4 {
			worst = max(worst, math.Abs(float64(got[i][channel]-want[i][channel])))
		}
		all = append(all, worst)
	}
	slices.SortFunc(all, func(a, b float64) int { return cmp.Compare(-b, -a) })
	return all
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// shadeScene is the texture that the probe reads, and the picture that it should draw.
type shadeScene struct {
	texture []vec4
	want    [3][]vec4
}

func newShadeScene(t *testing.T, preset *presets.Preset, tier draw.Tier) (scene shadeScene) {
	t.Helper()
	playback := must(replay.LoadPlayback(t.Context(), preset, "assault"))
	actor := must(playback.NewActor())
	for range playback.Scene().Script.Ticks {
		must(0, playback.Apply(actor))
		actor.Step()
	}
	// Ribs, marrow and organs show in a chest that is dug wide open.
	blast := presets.Weapon{Wound: flay.Wound{RadiusMM: 70, DepthMM: 16}}
	for range 5 {
		must(actor.Strike(must(actor.Aim(mesh.Aim{At: "chest", Along: 0.3, AroundDegrees: -40})), blast))
	}
	for _, part := range []string{"thigh_l", "belly"} {
		must(0, actor.Sever(must(actor.Aim(mesh.Aim{At: part, Along: 0.5})), part == "thigh_l"))
	}
	var (
		list   = draw.NewList(actor)
		update draw.Update
		mirror shade.Mirror
	)
	list.Update(&update)
	craters := slices.DeleteFunc(slices.Clone(update.Meshes), func(m *draw.Mesh) bool { return m.Kind != draw.Crater })

	var shown draw.Update
	list = draw.NewList(actor)
	list.Tier = tier
	list.Update(&shown)
	mirror.Apply(&shown)
	scene.addUpdate(&shown)
	scene.addPoints(t, actor, &mirror, craters)
	return scene
}

func (s *shadeScene) begin(section string, value int) {
	s.texture[slices.Index(sections, section)][0] = float32(value)
}

func (s *shadeScene) addBytes(pix []byte) {
	for texel := range slices.Chunk(pix, 4) {
		s.texture = append(s.texture, vec4{float32(texel[0]) / 255, float32(texel[1]) / 255, float32(texel[2]) / 255, float32(texel[3]) / 255})
	}
}

func (s *shadeScene) addUpdate(u *draw.Update) {
	s.texture = make([]vec4, len(sections))
	s.begin("DATA", len(s.texture))
	s.texture = append(s.texture, u.Data...)
	for name, writes := range map[string]draw.Writes{"TABLE": u.Table, "POOL": u.Pool} {
		whole := image.NewRGBA(image.Rectangle{Max: writes.Size})
		for _, block := range writes.Blocks {
			for y := range block.Rect.Dy() {
				copy(whole.Pix[whole.PixOffset(block.Rect.Min.X, block.Rect.Min.Y+y):][:4*block.Rect.Dx()], block.Pix[4*y*block.Rect.Dx():])
			}
		}
		s.begin(name, len(s.texture))
		s.begin(name+"_WIDTH", writes.Size.X)
		s.addBytes(whole.Pix)
	}
	entries := len(s.texture)
	s.begin("IMAGES", entries)
	s.texture = append(s.texture, make([]vec4, 2*len(*u.Tiles))...)
	for index, tile := range *u.Tiles {
		for i, levels := range [][][]byte{tile.Color, tile.Relief} {
			s.texture[entries+2*index+i] = vec4{float32(len(s.texture)), float32(tile.Size)}
			s.addBytes(slices.Concat(levels...))
		}
	}
}

// addPoints takes them from the craters, which reach well beyond their wounds.
func (s *shadeScene) addPoints(t *testing.T, actor *sim.Actor, mirror *shade.Mirror, craters []*draw.Mesh) {
	t.Helper()
	s.begin("POINTS", len(s.texture))
	random, layers := rand.New(rand.NewPCG(3, 4)), map[float32]int{}
	for i := range samples {
		m := craters[max(random.IntN(len(craters)), random.IntN(len(craters)))]
		a := random.Float32()
		b := random.Float32() * (1 - a)
		p := shade.Point{PixelMM: []float32{0.1, 0.25, 0.9, 3, 9}[i%5], BareSkin: i%3 == 0}
		if i%4 == 0 {
			m = slices.MaxFunc(craters, func(a, b *draw.Mesh) int { return len(a.Triangles) - len(b.Triangles) })
		}
		p.Locate(m, random.IntN(len(m.Triangles)), [3]float32{1 - a - b, a, b}, m.Skin(nil, actor.Mesh(), actor.Pose()))
		p.Normal = p.RestNormal
		_, layer := s.addPoint(mirror, &p)
		layers[layer]++
	}
	if min(layers[-1], layers[0], layers[1], layers[2]) < samples/60 || min(layers[3], layers[4], layers[5]) < samples/300 {
		t.Fatalf("too few points show some layer: %v", layers)
	}
}

func (s *shadeScene) addPoint(mirror *shade.Mirror, p *shade.Point) (shade.Surface, float32) {
	vector := func(v vec.Vec3) vec4 { return vec4{v.X, v.Y, v.Z} }
	for _, place := range []shade.Place{p.Place, p.Steps[0], p.Steps[1]} {
		s.texture = append(s.texture, vec4{place.UV.X, place.UV.Y}, vector(place.World), vector(place.Rest), vector(place.Sink))
	}
	style := vec4{p.PixelMM}
	if p.BareSkin {
		style[1] = 1
	}
	s.texture = append(s.texture, vector(p.Normal), vector(p.RestNormal), style)

	out := shade.Surface{Color: vec.Vec3{X: 0.2, Y: 0.3, Z: 0.4}, Roughness: 0.7, Metallic: 0.5, Normal: p.Normal}
	mirror.Shade(p, &out)
	layer := float32(-1)
	if out.Wounded {
		layer = float32(out.Layer)
	}
	s.want[0] = append(s.want[0], vec4{out.Color.X, out.Color.Y, out.Color.Z, out.Roughness})
	s.want[1] = append(s.want[1], vec4{out.Normal.X, out.Normal.Y, out.Normal.Z, out.Flesh})
	s.want[2] = append(s.want[2], vec4{out.Sunk, out.Hole, layer, out.Metallic})
	return out, layer
}

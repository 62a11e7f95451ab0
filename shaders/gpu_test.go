package shaders_test

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unsafe"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/flaybench/flaybench/internal/testing/systest"
	"github.com/flaybench/flaybench/shaders"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/masks"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

//go:embed testdata/probe.glsl
var probe string

const (
	samples = 1000
	rows    = 4
)

type vec4 = [4]float32

// The programs read one float texture through FETCH, and draw what probe returns.

func glslProgram(version, source string) string {
	return "#version " + version + `
precision highp float;
precision highp int;
uniform highp sampler2D data;
out vec4 result;
#define FETCH(index) texelFetch(data, ivec2((index) % 4096, (index) / 4096), 0)
` + source + "void main() { result = probe(gl_FragCoord.xy); }\n"
}

func hlslProgram(source string) string {
	return `Texture2D<float4> data;
#define FETCH(index) data.Load(int3((index) % 4096, (index) / 4096, 0))
` + source + "float4 main(float4 pixel : SV_Position) : SV_Target { return probe(pixel.xy); }\n"
}

const maskData = "#define FLAY_MASK_DATA(index) FETCH(index)\n"

// gpu runs one program in both languages, through Mesa.
type gpu struct {
	t       *testing.T
	draw    string
	sources map[string]string
}

func newGPU(t *testing.T, glsl, hlsl string) gpu {
	t.Helper()
	draw, spirv := filepath.Join(t.TempDir(), "draw"), filepath.Join(t.TempDir(), "probe.spv")
	systest.Run(t, "cc", "-Wall", "-Werror", "-o", draw, "testdata/draw.c", "-lEGL", "-lGLESv2")
	glslang(t, hlslProgram(hlsl), "-D", "-V", "-e", "main", "-o", spirv)
	sources := map[string]string{"GLSL": filepath.Join(t.TempDir(), "glsl"), "HLSL": filepath.Join(t.TempDir(), "hlsl")}
	systest.Run(t, "spirv-cross", "--es", "--version", "300", "--output", sources["HLSL"], spirv)
	if err := os.WriteFile(sources["GLSL"], []byte(glslProgram("300 es", glsl)), 0o600); err != nil {
		t.Fatal(err)
	}
	return gpu{t, draw, sources}
}

// run returns each language's picture, as rows of samples.
func (g gpu) run(texture []vec4, rows int) map[string][][]vec4 {
	g.t.Helper()
	input := unsafe.Slice((*byte)(unsafe.Pointer(&texture[0])), 16*len(texture))
	pictures := map[string][][]vec4{}
	for language, source := range g.sources {
		program := exec.CommandContext(g.t.Context(), g.draw, source, strconv.Itoa(samples), strconv.Itoa(rows), strconv.Itoa(len(texture)))
		program.Env, program.Stdin = append(os.Environ(), "LIBGL_ALWAYS_SOFTWARE=1"), bytes.NewReader(input)
		picture := make([]vec4, rows*samples)
		if _, err := binary.Decode([]byte(systest.Output(g.t, program)), binary.NativeEndian, picture); err != nil {
			g.t.Fatal(err)
		}
		pictures[language] = slices.Collect(slices.Chunk(picture, samples))
	}
	return pictures
}

func glslang(t *testing.T, source string, flags ...string) {
	t.Helper()
	compiler := exec.CommandContext(t.Context(), "glslangValidator", append([]string{"--stdin", "-S", "frag"}, flags...)...)
	compiler.Stdin = strings.NewReader(source)
	systest.Output(t, compiler)
}

func TestGLSLCompiles(t *testing.T) {
	systest.Require(t)
	for _, version := range []string{"300 es", "330 core", "460 core"} {
		glslang(t, glslProgram(version, maskData+shaders.GLSL+probe))
	}
	glslang(t, "#version 330 core\n"+shaders.GLSL+"void main() {}\n") // wound textures alone
}

func TestShadersGiveWhatTheCPUGives(t *testing.T) {
	systest.Require(t)
	data, want := scene(t)
	var texture []vec4
	for texel := range slices.Chunk(data, 4) {
		texture = append(texture, vec4(texel))
	}
	gpu := newGPU(t, maskData+shaders.GLSL+probe, maskData+shaders.HLSL+toHLSL(probe))
	for language, got := range gpu.run(texture, rows) {
		for row, what := range [rows]string{"mask weights", "the look of masks", "wounds", "normals and depth"} {
			worst := 0.0
			for i := range samples * 4 {
				worst = max(worst, math.Abs(float64(got[row][i/4][i%4]-want[row][i/4][i%4])))
			}
			// A quarter of one step of an 8-bit colour.
			if t.Logf("%s, %s: off by at most %.1e", language, what, worst); !(worst < 1e-3) {
				t.Fail()
			}
		}
	}
}

// scene returns the data that the probe reads, and the picture it should draw.
func scene(t *testing.T) (data []float32, want [rows][samples]vec4) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	point := func() vec.Vec3 {
		return vec.Vec3{X: random.Float32() - 0.5, Y: random.Float32() - 0.5, Z: random.Float32() - 0.5}.Scale(0.4)
	}
	texel := func() vec4 {
		return vec4{random.Float32(), random.Float32(), 0.6 + 0.4*random.Float32(), random.Float32()}
	}

	buffer, _ := masks.NewBuffer(2, masks.MaxPerTarget)
	var targets []*masks.Target
	for _, settings := range []masks.Settings{{PerTarget: 32, Mode: masks.JointSpheres}, {PerTarget: 20, Mode: masks.RestPose}} {
		target := masks.NewTarget(settings)
		for i := range 40 {
			target.Add(masks.Mask{
				Center: point(), RestCenter: point(), Radius: 0.05 + 0.1*random.Float32(),
				Hardness: float32(i%5) / 4, Channel: masks.Gore + masks.Channel(i%2),
			}, mesh.Pose{})
		}
		handle, _ := buffer.Acquire()
		if err := buffer.Write(handle, target); err != nil {
			t.Fatal(err)
		}
		targets = append(targets, target)
	}

	style := flay.DefaultSettings()
	style.BloodColor, style.BruiseColor = [3]float32{0.7, 0.02, 0.03}, [3]float32{0.3, 0.2, 0.4}
	data = slices.Clone(buffer.Floats())
	var onSoftEdges [2]int
	for i := range samples {
		slot, world, rest, sample, material := i%2, point(), point(), texel(), texel()
		data = append(data, world.X, world.Y, world.Z, float32(slot), rest.X, rest.Y, rest.Z, 0)
		data = slices.Concat(data, sample[:], material[:])

		gore, bruise := targets[slot].Sample(world, rest)
		if gore > 0 && gore < 1 && bruise > 0 {
			onSoftEdges[slot]++
		}
		color, roughness, opacity := style.MaskLook(rest.Scale(1000), gore, bruise)
		r, g, b := colorful.Color{R: float64(color[0]), G: float64(color[1]), B: float64(color[2])}.LinearRgb()
		tilt := vec.Vec3{X: 2*sample[0] - 1, Y: 2*sample[1] - 1, Z: 2*sample[2] - 1}
		tilt = tilt.Div(tilt.Len())
		want[0][i] = vec4{gore, bruise, opacity, 1 - material[3]}
		want[1][i] = overGrey(vec4{float32(r), float32(g), float32(b), roughness}, opacity)
		want[2][i] = overGrey(vec4{sample[0], sample[1], sample[2], material[1]}, material[3])
		want[3][i] = vec4{tilt.X, tilt.Y, tilt.Z, 2 * material[0]}
	}
	if min(onSoftEdges[0], onSoftEdges[1]) < 20 {
		t.Fatalf("too few samples meet the masks: %v", onSoftEdges)
	}
	return data, want
}

func overGrey(layer vec4, opacity float32) vec4 {
	for i := range layer {
		layer[i] = 0.5 + (layer[i]-0.5)*opacity
	}
	return layer
}

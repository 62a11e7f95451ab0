package shaders_test

import (
	"flag"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/base/savefile"
	"github.com/flaybench/flaybench/shaders"
)

var update = flag.Bool("update", false, "remake the HLSL from the GLSL")

// toHLSL is enough because the GLSL keeps to what both languages share.
var toHLSL = strings.NewReplacer(
	"GLSL 3.30, GLSL ES 3.00 (at highp) and later.", "HLSL Shader Model 4 and later.",
	"MIT licence.", "MIT licence. Made from flaybench.glsl by go generate.",
	"uvec", "uint", "ivec", "int", "vec2", "float2", "vec3", "float3", "vec4", "float4",
	"const int", "static const int", "mix(", "lerp(", "dFdx", "ddx", "dFdy", "ddy",
).Replace

func TestHLSLIsTheGLSLTranslated(t *testing.T) {
	if *update {
		if err := savefile.Write("flaybench.hlsl", []byte(toHLSL(shaders.GLSL))); err != nil {
			t.Fatal(err)
		}
	} else if shaders.HLSL != toHLSL(shaders.GLSL) {
		t.Error("flaybench.hlsl is stale: run go generate ./shaders")
	}
}

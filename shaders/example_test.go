package shaders_test

import (
	"fmt"
	"strings"

	"github.com/flaybench/flaybench/shaders"
)

func Example() {
	const before = `#version 330 core
uniform vec4 maskData[8 * 13]; // 8 slots of 6 masks
#define FLAY_MASK_DATA(index) maskData[index]
`
	const after = `
uniform int slot;
in vec3 worldPosition, restPosition;
out vec4 color;
void main() { color = vec4(flayMaskWeights(slot, 6, worldPosition, restPosition), 0, 1); }
`
	source := before + shaders.GLSL + after // for glShaderSource
	fmt.Println(strings.Contains(source, "vec2 flayMaskWeights("))
	// Output: true
}

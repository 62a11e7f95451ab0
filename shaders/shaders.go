// Package shaders holds the functions that put wounds and sphere masks
// on screen, as source text to paste before a fragment shader's own code. The
// comments in the text say how to call them.
package shaders

import _ "embed"

//go:generate go test -run TestHLSLIsTheGLSLTranslated -update

// GLSL is for GLSL 3.30, GLSL ES 3.00 and later. It has no #version line.
//
//go:embed flaybench.glsl
var GLSL string

// HLSL is the same functions for Shader Model 4 and later.
//
//go:embed flaybench.hlsl
var HLSL string

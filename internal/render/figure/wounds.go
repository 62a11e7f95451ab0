package figure

import (
	"image"

	"github.com/flaybench/flaybench/internal/render/carve"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/internal/render/texel"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/vec"
)

// wounds samples a canvas's textures as a game's shader would.
type wounds struct {
	canvas *flay.Canvas
	depths carve.Depths
	size   image.Point
	// normal is nil without a normal map.
	albedo, material, normal []byte
	// slopePerStep turns a difference in depth across two texels into a slope.
	slopePerStep float32
}

func newWounds(canvas *flay.Canvas) wounds {
	w := wounds{
		canvas:       canvas,
		depths:       carve.Depths{Values: canvas.Depths(), Size: canvas.Size()},
		size:         image.Pt(canvas.Size(), canvas.Size()),
		albedo:       canvas.Albedo().Pix,
		material:     canvas.Material().Pix,
		slopePerStep: 0.5 / (flay.StepsPerMM * max(canvas.MMPerTexel(), 1e-6)),
	}
	if normal := canvas.Normal(); normal != nil {
		w.normal = normal.Pix
	}
	return w
}

func (w *wounds) quad(uv vec.Vec2) texel.Quad {
	side := float32(w.size.X)
	return texel.Clamped(uv.X*side, uv.Y*side, w.size)
}

// tilt returns a normal, of any length, with X along u and Y against v.
func (w *wounds) tilt(uv vec.Vec2, quad *texel.Quad) vec.Vec3 {
	if w.normal != nil {
		return decodeNormal(quad.Color(w.normal))
	}
	if quad.Value(w.depths.Values) == 0 {
		return vec.Vec3{Z: 1}
	}
	step := 1 / float32(w.size.X)
	depth := func(du, dv float32) float32 {
		beside := w.quad(vec.Vec2{X: uv.X + du, Y: uv.Y + dv})
		return beside.Value(w.depths.Values)
	}
	return vec.Vec3{
		X: (depth(step, 0) - depth(-step, 0)) * w.slopePerStep,
		Y: (depth(0, -step) - depth(0, step)) * w.slopePerStep,
		Z: 1,
	}
}

// sunk reads [studio.Material.Sunk] from a sample of the material texture.
func sunk(material texel.Texel) float32 { return studio.Saturate(10 * share(material.R())) }

// TexelAt returns the texel that holds a UV on a canvas of the given size.
func TexelAt(uv vec.Vec2, size int) (x, y int) {
	side := float32(size)
	return min(int(studio.Saturate(uv.X)*side), size-1), min(int(studio.Saturate(uv.Y)*side), size-1)
}

// TissueOn returns the depth and layer at a UV. A nil canvas is intact.
func TissueOn(canvas *flay.Canvas, uv vec.Vec2) (found Tissue) {
	if canvas != nil {
		found.DepthMM, found.Layer, _ = canvas.At(TexelAt(uv, canvas.Size()))
	}
	return found
}

func decodeNormal(t texel.Texel) vec.Vec3 {
	return vec.Vec3{X: float32(t.R()) - 127.5, Y: float32(t.G()) - 127.5, Z: float32(t.B()) - 127.5}
}

// share turns a channel into a number from 0 to 1.
func share(channel uint8) float32 { return float32(channel) * (1.0 / 255) }

// toTexel rounds a colour as a texture would hold it.
func toTexel(color [3]float32) texel.Texel {
	channel := func(i int) uint8 { return uint8(255*studio.Saturate(color[i]) + 0.5) }
	return texel.New(channel(0), channel(1), channel(2), 255)
}

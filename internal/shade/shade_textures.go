package shade

import (
	"image"

	"github.com/flaybench/flaybench/internal/base/texel"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/vec"
)

// canvasTextures is a canvas shaded texel by texel, for a preset without the per-pixel look.
type canvasTextures struct {
	canvas *flay.Canvas
	// normal is nil without a normal map.
	albedo, material, normal *image.RGBA
	depths                   []uint16
}

func texturesOf(canvas *flay.Canvas) *canvasTextures {
	if canvas == nil {
		return nil
	}
	return &canvasTextures{canvas, canvas.Albedo(), canvas.Material(), canvas.Normal(), canvas.Depths()}
}

// shadeFromTextures is flayApplyMasks, flayApplyWound and flayWoundNormal in turn.
func (m *Mirror) shadeFromTextures(p *Point, gore, bruise float32, s *Surface) {
	if gore > 0 || bruise > 0 {
		color, roughness, opacity := m.settings.MaskLook(p.Rest.Scale(1000), gore, bruise)
		s.cover(linear(vec.Vec3{X: color[0], Y: color[1], Z: color[2]}), roughness, opacity)
	}
	tilt := vec.Vec3{Z: 1}
	if m.textures != nil && p.UV.X > -0.5 {
		tilt = m.textures.shade(p.UV, s)
	}
	if s.Flesh > 0 {
		s.Normal = unit(s.Normal.Lerp(p.Normal, s.Flesh))
		right, up := p.tangents()
		lean := right.Scale(tilt.X).Add(up.Scale(tilt.Y))
		s.Normal = unit(lean.Add(s.Normal.Scale(tilt.Z - lean.Dot(s.Normal))))
	}
}

// tangents returns the ways in which u rises and v falls on the intact triangle, in world space.
func (p *Point) tangents() (right, up vec.Vec3) {
	a, b := &p.Steps[0], &p.Steps[1]
	way := 1 - 2*flag(a.UV.X*b.UV.Y < b.UV.X*a.UV.Y)
	// A crater's walls sink along the normal, so dropping that part of a step undoes them.
	level := func(ofA, ofB float32) vec.Vec3 {
		step := a.World.Scale(way * ofA).Add(b.World.Scale(way * ofB))
		return unit(step.Sub(p.Normal.Scale(step.Dot(p.Normal))))
	}
	return level(b.UV.Y, -a.UV.Y), level(b.UV.X, -a.UV.X)
}

// shade returns a normal of any length, with X along u and Y against v.
func (t *canvasTextures) shade(uv vec.Vec2, s *Surface) vec.Vec3 {
	size := t.canvas.Size()
	q := quadAt(uv, size)
	material, opacity := colorAt(&q, t.material)
	if t.canvas.Atlas() == nil {
		opacity = 1 // a slab has no skin but the canvas's
	}
	if opacity == 0 {
		return vec.Vec3{Z: 1}
	}
	albedo, _ := colorAt(&q, t.albedo)
	s.cover(linear(albedo), material.Y, opacity)
	s.Sunk = saturate(10 * material.X)
	depthMM, layer, _ := t.canvas.At(min(int(saturate(uv.X)*float32(size)), size-1), min(int(saturate(uv.Y)*float32(size)), size-1))
	s.Wounded, s.Layer = depthMM > 0, layer
	if t.normal != nil {
		normal, _ := colorAt(&q, t.normal)
		return normal.Sub(grey(0.5))
	}
	if q.Value(t.depths) == 0 {
		return vec.Vec3{Z: 1}
	}
	step, perDepth := 1/float32(size), 0.5/(flay.StepsPerMM*max(t.canvas.MMPerTexel(), 1e-6))
	depth := func(du, dv float32) float32 {
		beside := quadAt(vec.Vec2{X: uv.X + du, Y: uv.Y + dv}, size)
		return beside.Value(t.depths) * perDepth
	}
	return vec.Vec3{X: depth(step, 0) - depth(-step, 0), Y: depth(0, -step) - depth(0, step), Z: 1}
}

func quadAt(uv vec.Vec2, size int) texel.Quad {
	return texel.Clamped(saturate(uv.X)*float32(size), saturate(uv.Y)*float32(size), image.Pt(size, size))
}

func colorAt(q *texel.Quad, texture *image.RGBA) (color vec.Vec3, alpha float32) {
	t := q.Color(texture.Pix)
	return vec.Vec3{X: float32(t.R()), Y: float32(t.G()), Z: float32(t.B())}.Scale(1.0 / 255), float32(t.A()) / 255
}

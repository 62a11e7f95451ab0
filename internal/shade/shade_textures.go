package shade

import (
	"image"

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
	ofU, ofV := p.uvSlopes()
	// Each axis runs along the other's contours.
	right, up = ofV.Cross(p.RestNormal), p.RestNormal.Cross(ofU)
	if right.Dot(ofU) < 0 {
		right = right.Neg()
	}
	if up.Dot(ofV) > 0 {
		up = up.Neg()
	}
	return unit(p.toWorld(right)), unit(p.toWorld(up))
}

// shade returns a normal of any length, with X along u and Y against v.
func (t *canvasTextures) shade(uv vec.Vec2, s *Surface) vec.Vec3 {
	size := t.canvas.Size()
	q := quadAt(uv, size)
	material, opacity := q.color(t.material)
	if t.canvas.Atlas() == nil {
		opacity = 1 // a slab has no skin but the canvas's
	}
	if opacity == 0 {
		return vec.Vec3{Z: 1}
	}
	albedo, _ := q.color(t.albedo)
	s.cover(linear(albedo), material.Y, opacity)
	s.Sunk = saturate(10 * material.X)
	depthMM, layer, _ := t.canvas.At(min(int(saturate(uv.X)*float32(size)), size-1), min(int(saturate(uv.Y)*float32(size)), size-1))
	s.Wounded, s.Layer = depthMM > 0, layer
	if t.normal != nil {
		normal, _ := q.color(t.normal)
		return normal.Sub(grey(0.5))
	}
	if q.value(t.depths) == 0 {
		return vec.Vec3{Z: 1}
	}
	step, perDepth := 1/float32(size), 0.5/(flay.StepsPerMM*max(t.canvas.MMPerTexel(), 1e-6))
	depth := func(du, dv float32) float32 {
		beside := quadAt(vec.Vec2{X: uv.X + du, Y: uv.Y + dv}, size)
		return beside.value(t.depths) * perDepth
	}
	return vec.Vec3{X: depth(step, 0) - depth(-step, 0), Y: depth(0, -step) - depth(0, step), Z: 1}
}

// quad is the four texels round a point, with their bilinear weights.
type quad struct {
	texels  [4]int
	weights [4]float32
}

func quadAt(uv vec.Vec2, size int) quad {
	x, y := atLeast(saturate(uv.X)*float32(size)-0.5, 0), atLeast(saturate(uv.Y)*float32(size)-0.5, 0)
	left, top := int(x), int(y)
	right, bottom := min(left+1, size-1), min(top+1, size-1)
	across, down := x-float32(left), y-float32(top)
	return quad{
		[4]int{top*size + left, top*size + right, bottom*size + left, bottom*size + right},
		[4]float32{(1 - across) * (1 - down), across * (1 - down), (1 - across) * down, across * down},
	}
}

func (q *quad) color(texture *image.RGBA) (color vec.Vec3, alpha float32) {
	for i, texel := range q.texels {
		c, weight := texture.Pix[4*texel:][:4], q.weights[i]/255
		color = color.Add(vec.Vec3{X: float32(c[0]), Y: float32(c[1]), Z: float32(c[2])}.Scale(weight))
		alpha += float32(c[3]) * weight
	}
	return color, alpha
}

func (q *quad) value(plane []uint16) (sum float32) {
	for i, texel := range q.texels {
		sum += float32(plane[texel]) * q.weights[i]
	}
	return sum
}

package scene

import (
	"image"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/flaybench/flaybench/internal/base/texel"
	"github.com/flaybench/flaybench/internal/export/texture"
	"github.com/flaybench/flaybench/internal/render/figure"
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/internal/shade"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

// painter reads one of a model's materials, and has the draw list shade it.
type painter struct {
	body     *body
	mirror   *shade.Mirror
	material *model.Material
	// pixels holds nil for a damaged image.
	pixels map[*model.Texture]*image.NRGBA
	// holed is set once a hole has been painted.
	holed atomic.Bool
}

func newPainter(b *body, mirror *shade.Mirror, material *model.Material) *painter {
	p := &painter{body: b, mirror: mirror, material: material, pixels: map[*model.Texture]*image.NRGBA{}}
	for _, t := range material.Textures() {
		p.pixels[t], _ = texture.Pixels(t.Image) // viewers also do without a damaged image
	}
	return p
}

// paint leaves bare skin plain, as it is on the triangles that aren't baked.
func (p *painter) paint(f *facet, on raster.Weights, texelMetres float32) swatch {
	point := f.point(on, texelMetres)
	own := p.ownLook(p.body.pointOf(f, on), point.Normal)
	s := shade.Surface{
		Color:     vec.Vec3{X: own.albedo.R, Y: own.albedo.G, Z: own.albedo.B},
		Roughness: own.roughness, Metallic: own.metallic, Normal: own.normal,
	}
	p.mirror.Shade(&point, &s)
	if s.Hole > 0.5 {
		p.holed.Store(true)
	}
	left := 1 - s.Flesh
	return swatch{
		albedo: studio.RGB{R: s.Color.X, G: s.Color.Y, B: s.Color.Z}, roughness: s.Roughness, metallic: s.Metallic, normal: s.Normal,
		emissive: own.emissive.Scale(left), occlusion: 1 - (1-own.occlusion)*left, alpha: own.alpha * (1 - s.Hole),
	}
}

// baked returns the counterpart of the painter's material, once it has been baked.
func (p *painter) baked(b *baker) *model.Material {
	own, baked := p.material, b.material
	baked.Name, baked.DoubleSided, baked.Alpha, baked.AlphaCutoff = own.Name+" wounded", own.DoubleSided, own.Alpha, own.AlphaCutoff
	if own.Alpha == model.AlphaOpaque && p.holed.Load() {
		baked.Alpha, baked.AlphaCutoff = model.AlphaMask, 0.5
	}
	if own.OcclusionTexture != nil {
		baked.OcclusionTexture = baked.MetallicRoughnessTexture
	}
	if own.Emissive == [3]float32{} {
		baked.EmissiveTexture = nil
	} else {
		baked.Emissive = [3]float32{1, 1, 1}
	}
	return &baked
}

func (p *painter) ownLook(at blend, normal vec.Vec3) swatch {
	m, tint := p.material, at.color(p.body.Colors)
	base, _ := p.sample(m.BaseColorTexture, at)
	packed, _ := p.sample(m.MetallicRoughnessTexture, at)
	glow, _ := p.sample(m.EmissiveTexture, at)
	s := swatch{
		albedo:    studio.FromTexel(base).Mul(studio.RGB{R: m.BaseColor[0] * tint[0], G: m.BaseColor[1] * tint[1], B: m.BaseColor[2] * tint[2]}),
		emissive:  studio.FromTexel(glow).Mul(studio.RGB{R: m.Emissive[0], G: m.Emissive[1], B: m.Emissive[2]}),
		roughness: m.Roughness * fraction(packed.G()), metallic: m.Metallic * fraction(packed.B()),
		alpha: 1, occlusion: 1, normal: normal,
	}
	if m.Alpha != model.AlphaOpaque {
		s.alpha = m.BaseColor[3] * tint[3] * fraction(base.A())
	}
	if shade, ok := p.sample(m.OcclusionTexture, at); ok {
		s.occlusion = 1 + m.OcclusionTexture.Strength*(fraction(shade.R())-1)
	}
	if bump, ok := p.sample(m.NormalTexture, at); ok {
		tilt := decodeNormal(bump)
		frame := p.body.tangents(m.NormalTexture, []uint32{at[0].index, at[1].index, at[2].index})
		lean := frame.Right.Scale(tilt.X).Add(frame.Up.Scale(tilt.Y)).Scale(m.NormalTexture.Strength)
		s.normal = lean.Add(normal.Scale(tilt.Z - lean.Dot(normal))).UnitOr(normal)
	}
	return s
}

// sample gives white and false if there is no texture to sample.
func (p *painter) sample(t *model.Texture, at blend) (texel.Texel, bool) {
	pixels := p.pixels[t]
	if pixels == nil {
		return texel.New(255, 255, 255, 255), false
	}
	level := texel.Level{Pix: pixels.Pix, Size: pixels.Rect.Size()}
	return figure.SampleTexture(t, &level, transformed(t, at.uv(p.body.UVSets, t.UVSet)), t.Nearest), true
}

// transformed applies a texture's scale, rotation and offset.
func transformed(t *model.Texture, uv vec.Vec2) vec.Vec2 {
	scaled := mgl32.Vec2{uv.X * t.Scale.X, uv.Y * t.Scale.Y}
	if t.RotationRadians != 0 {
		scaled = mgl32.Rotate2D(-t.RotationRadians).Mul2x1(scaled)
	}
	return t.Offset.Add(vec.Vec2{X: scaled.X(), Y: scaled.Y()})
}

func fraction(channel uint8) float32 { return float32(channel) / 255 }

func decodeNormal(t texel.Texel) vec.Vec3 {
	return vec.Vec3{X: 2*fraction(t.R()) - 1, Y: 2*fraction(t.G()) - 1, Z: 2*fraction(t.B()) - 1}
}

package scene

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/lucasb-eyer/go-colorful"

	"github.com/flaybench/flaybench/internal/export/texture"
	"github.com/flaybench/flaybench/internal/render/figure"
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/internal/render/texel"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/masks"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

// painter says what any point of a character is made of. It blends as the
// viewport does, and also carries the channels that the viewport leaves out.
type painter struct {
	body     *body
	atlas    *mesh.Atlas
	settings *flay.Settings
	masks    *masks.Target
	posed    []vec.Vec3
	// wounds is empty for an actor that has only masks.
	wounds struct{ albedo, material, normal *image.RGBA }
	// decoded holds the images of the material in hand, and nil for damaged ones.
	decoded    map[*model.Image]*image.NRGBA
	decodedFor *model.Material
}

// swatch is the look of one point. Colours are linear.
type swatch struct {
	albedo, emissive                      studio.RGB
	alpha, occlusion, roughness, metallic float32
	// tilt is a normal in the atlas's tangent space.
	tilt vec.Vec3
}

func newPainter(b *body, actor *sim.Actor, atlas *mesh.Atlas) painter {
	p := painter{body: b, atlas: atlas, settings: &actor.Preset().Flay, masks: actor.Masks()}
	p.posed = make([]vec.Vec3, len(b.geometry.Positions))
	b.Mesh.Deform(actor.Pose(), p.posed, nil)
	if canvas := actor.Canvas(); canvas != nil {
		p.wounds.albedo, p.wounds.material, p.wounds.normal = canvas.Albedo(), canvas.Material(), canvas.Normal()
	}
	return p
}

// brush paints one of the mesh's triangles.
type brush struct {
	*painter
	corners  []uint32
	material *model.Material
	// The tangents of the model's normal texture, and of the atlas.
	own, baked figure.Tangents
}

func (p *painter) brush(triangle int, material *model.Material) brush {
	if material != p.decodedFor {
		p.decoded, p.decodedFor = map[*model.Image]*image.NRGBA{}, material
	}
	b := brush{painter: p, corners: p.body.corners(triangle), material: material}
	if t := material.NormalTexture; t != nil && t.UVSet < len(p.body.UVSets) {
		rest, own, baked := p.body.Mesh.RestPositions(), p.body.UVSets[t.UVSet], p.atlas.CornerUVs()[3*triangle:]
		b.own = figure.TangentsOf(rest, b.corners, own[b.corners[0]], own[b.corners[1]], own[b.corners[2]])
		b.baked = figure.TangentsOf(rest, b.corners, baked[0], baked[1], baked[2])
	}
	return b
}

func (b *brush) paint(on raster.Weights, atlasUV vec.Vec2) swatch {
	at := blendOf(b.corners, on)
	s := b.ownLook(at)
	rest := mix(at, b.body.Mesh.RestPositions(), 0)
	gore, bruise := b.masks.Sample(mix(at, b.posed, 0), rest)
	if gore > 0 || bruise > 0 {
		albedo, roughness, opacity := b.settings.MaskLook(rest.Scale(1000), gore, bruise)
		s.cover(studio.FromSRGB(albedo), roughness, opacity)
	}
	if b.wounds.material == nil {
		return s
	}
	size := b.atlas.Size()
	quad := texel.Clamped(atlasUV.X*float32(size), atlasUV.Y*float32(size), image.Pt(size, size))
	if material := quad.Color(b.wounds.material.Pix); material.A() > 0 {
		s.cover(studio.FromTexel(quad.Color(b.wounds.albedo.Pix)), fraction(material.G()), fraction(material.A()))
		wound := decodeNormal(quad.Color(b.wounds.normal.Pix))
		s.tilt = vec.Vec3{X: s.tilt.X + wound.X, Y: s.tilt.Y + wound.Y, Z: s.tilt.Z * wound.Z}
	}
	return s
}

// cover lays flesh over a swatch.
func (s *swatch) cover(albedo studio.RGB, roughness, opacity float32) {
	left := 1 - opacity
	s.albedo, s.emissive = s.albedo.Mix(albedo, opacity), s.emissive.Scale(left)
	s.roughness, s.metallic, s.occlusion = s.roughness*left+roughness*opacity, s.metallic*left, s.occlusion*left+opacity
	s.tilt = s.tilt.Lerp(vec.Vec3{Z: 1}, opacity)
}

func (b *brush) ownLook(at blend) swatch {
	m, tint := b.material, at.color(b.body.Colors)
	base, _ := b.sample(m.BaseColorTexture, at)
	packed, _ := b.sample(m.MetallicRoughnessTexture, at)
	glow, _ := b.sample(m.EmissiveTexture, at)
	s := swatch{
		albedo:    studio.FromTexel(base).Mul(studio.RGB{R: m.BaseColor[0] * tint[0], G: m.BaseColor[1] * tint[1], B: m.BaseColor[2] * tint[2]}),
		emissive:  studio.FromTexel(glow).Mul(studio.RGB{R: m.Emissive[0], G: m.Emissive[1], B: m.Emissive[2]}),
		roughness: m.Roughness * fraction(packed.G()), metallic: m.Metallic * fraction(packed.B()),
		alpha: 1, occlusion: 1, tilt: vec.Vec3{Z: 1},
	}
	if m.Alpha != model.AlphaOpaque {
		s.alpha = m.BaseColor[3] * tint[3] * fraction(base.A())
	}
	if shade, ok := b.sample(m.OcclusionTexture, at); ok {
		s.occlusion = 1 + m.OcclusionTexture.Strength*(fraction(shade.R())-1)
	}
	if bump, ok := b.sample(m.NormalTexture, at); ok {
		tilt := decodeNormal(bump)
		lean := b.own.Right.Scale(tilt.X).Add(b.own.Up.Scale(tilt.Y)).Scale(m.NormalTexture.Strength)
		s.tilt = vec.Vec3{X: lean.Dot(b.baked.Right), Y: lean.Dot(b.baked.Up), Z: tilt.Z}
	}
	return s
}

// sample gives white and false if there is no texture to sample.
func (b *brush) sample(t *model.Texture, at blend) (texel.Texel, bool) {
	pixels := b.pixels(t)
	if pixels == nil {
		return texel.New(255, 255, 255, 255), false
	}
	own := at.uv(b.body.UVSets, t.UVSet)
	turned := mgl32.Rotate2D(-t.RotationRadians).Mul2x1(mgl32.Vec2{own.X * t.Scale.X, own.Y * t.Scale.Y})
	level := texel.Level{Pix: pixels.Pix, Size: pixels.Rect.Size()}
	return figure.SampleTexture(t, &level, t.Offset.Add(vec.Vec2{X: turned.X(), Y: turned.Y()}), t.Nearest), true
}

func (p *painter) pixels(t *model.Texture) *image.NRGBA {
	if t == nil {
		return nil
	}
	pixels, known := p.decoded[t.Image]
	if !known {
		pixels, _ = texture.Pixels(t.Image) // viewers also do without a damaged image
		p.decoded[t.Image] = pixels
	}
	return pixels
}

func fraction(channel uint8) float32 { return float32(channel) / 255 }

func decodeNormal(t texel.Texel) vec.Vec3 {
	return vec.Vec3{X: 2*fraction(t.R()) - 1, Y: 2*fraction(t.G()) - 1, Z: 2*fraction(t.B()) - 1}
}

func encode(r, g, b, a float32) color.NRGBA {
	channel := func(x float32) uint8 { return uint8(255*studio.Saturate(x) + 0.5) }
	return color.NRGBA{R: channel(r), G: channel(g), B: channel(b), A: channel(a)}
}

func encodeSRGB(light studio.RGB, alpha float32) color.NRGBA {
	c := colorful.LinearRgb(float64(light.R), float64(light.G), float64(light.B))
	return encode(float32(c.R), float32(c.G), float32(c.B), alpha)
}

package figure

import (
	"image"
	"math"

	"github.com/flaybench/flaybench/internal/base/texel"
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

// baseColors is a model's own base colour and alpha, made ready for sampling.
type baseColors struct {
	looks   *model.Looks
	indices []uint32
	facets  []baseFacet
}

// baseFacet is what one of the mesh's triangles wears.
type baseFacet struct {
	finish         *finish
	texelsPerMetre float32
}

// finish is a material with its texture's smaller copies.
type finish struct {
	*model.Material
	pyramid texel.Pyramid
}

func newBaseColors(m *model.Model) baseColors {
	c := baseColors{looks: &m.Looks, indices: m.Mesh.Geometry().Indices, facets: make([]baseFacet, m.Mesh.TriangleCount())}
	finishes, pyramids := make([]finish, len(m.Materials)), map[*image.NRGBA]texel.Pyramid{}
	for i := range finishes {
		material := &m.Materials[i]
		finishes[i].Material = material
		if texture := material.BaseColorTexture; texture != nil && texture.Image.Pixels != nil {
			pixels := texture.Image.Pixels
			if pyramids[pixels] == nil {
				pyramids[pixels] = texel.NewPyramid(pixels.Pix, pixels.Rect.Size())
			}
			finishes[i].pyramid = pyramids[pixels]
		}
	}
	for _, part := range m.Parts {
		for triangle := part.FirstTriangle; triangle < part.FirstTriangle+part.Triangles; triangle++ {
			facet := baseFacet{finish: &finishes[part.Material]}
			if pyramid := facet.finish.pyramid; pyramid != nil {
				facet.texelsPerMetre = density(m.Mesh.RestPositions(), m.UVs, c.indices[3*triangle:], pyramid[0].Size)
			}
			c.facets[triangle] = facet
		}
	}
	return c
}

// density returns the texels per metre on a triangle.
func density(positions []vec.Vec3, uvs []vec.Vec2, corners []uint32, size image.Point) float32 {
	a, b, c := corners[0], corners[1], corners[2]
	area := positions[b].Sub(positions[a]).Cross(positions[c].Sub(positions[a])).Len()
	s, t := uvs[b].Sub(uvs[a]), uvs[c].Sub(uvs[a])
	return float32(math.Sqrt(math.Abs(float64(s.X*t.Y-s.Y*t.X)) * float64(size.X*size.Y) / (float64(area) + 1e-20)))
}

// color returns the base colour and its alpha.
func (c *baseColors) color(triangle int, on raster.Weights, pixelMetres float32) (studio.RGB, float32) {
	facet, corners := &c.facets[triangle], c.indices[3*triangle:][:3]
	f := facet.finish
	color, alpha := studio.RGB{R: f.BaseColor[0], G: f.BaseColor[1], B: f.BaseColor[2]}, f.BaseColor[3]
	if f.pyramid != nil {
		uvs := c.looks.UVs
		sample := f.sample(blend2(uvs[corners[0]], uvs[corners[1]], uvs[corners[2]], on), facet.texelsPerMetre*pixelMetres)
		color, alpha = color.Mul(studio.FromTexel(sample)), alpha*share(sample.A())
	}
	if colors := c.looks.Colors; len(colors) > 0 {
		channel := func(i int) float32 {
			return colors[corners[0]][i]*on.A + colors[corners[1]][i]*on.B + colors[corners[2]][i]*on.C
		}
		color, alpha = color.Mul(studio.RGB{R: channel(0), G: channel(1), B: channel(2)}), alpha*channel(3)
	}
	return color, alpha
}

func (f *finish) sample(uv vec.Vec2, texelsPerPixel float32) texel.Texel {
	return SampleTexture(f.BaseColorTexture, f.pyramid.For(texelsPerPixel), uv, f.BaseColorTexture.Nearest && texelsPerPixel < 1)
}

// SampleTexture reads one level of a model's texture, wrapped as that asks.
func SampleTexture(texture *model.Texture, level *texel.Level, uv vec.Vec2, nearest bool) texel.Texel {
	x, y := wrap(uv.X, texture.WrapU, level.Size.X), wrap(uv.Y, texture.WrapV, level.Size.Y)
	if nearest {
		x, y = float32(int(x))+0.5, float32(int(y))+0.5
	}
	quad := texel.Wrapped(x, y, level.Size)
	return quad.Color(level.Pix)
}

// wrap returns the position, in texels, that a coordinate stands for.
func wrap(coordinate float32, mode model.Wrap, length int) float32 {
	switch mode {
	case model.WrapRepeat:
		return studio.Saturate(studio.Fraction(coordinate)) * float32(length)
	case model.WrapMirror:
		coordinate = 2 * studio.Fraction(coordinate/2)
		coordinate = min(coordinate, 2-coordinate)
	}
	return min(max(studio.Saturate(coordinate)*float32(length), 0.5), float32(length)-0.5)
}

package scene

import (
	"context"
	"image"
	"image/color"
	"math"
	"slices"
	"sync"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/flaybench/flaybench/internal/export/texture"
	"github.com/flaybench/flaybench/internal/kernel/parallel"
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

// How wide a baked texel is under the per-pixel look.
const (
	woundTexelMetres = 0.2e-3
	stainTexelMetres = 0.35e-3
)

// swatch is the look of one point. Colours are linear.
type swatch struct {
	albedo, emissive                      studio.RGB
	alpha, occlusion, roughness, metallic float32
	// normal is in the space of the faces.
	normal vec.Vec3
}

// paintFunc returns the look of a point on a face. Several goroutines call it at once.
type paintFunc func(face int, on raster.Weights, texelMetres float32) swatch

// baker paints faces into the textures of a standard material.
type baker struct {
	faces                            []face
	charts                           []*chart
	albedo, packed, normal, emissive *image.NRGBA
	// material has all of the textures.
	material model.Material
}

// newBaker lays the faces out, and sets their UVs and normals. Reach is as for [makeCharts].
func newBaker(faces []face, reach int) (*baker, error) {
	b := &baker{faces: faces, charts: makeCharts(faces, reach)}
	size, err := layOut(b.charts, faces)
	if err != nil {
		return nil, err
	}
	blank := func(fill color.NRGBA) (*image.NRGBA, *model.Texture) {
		pix := slices.Repeat([]byte{fill.R, fill.G, fill.B, fill.A}, size.X*size.Y)
		pixels := &image.NRGBA{Pix: pix, Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
		return pixels, plainTexture(pixels, model.WrapClamp, model.WrapClamp)
	}
	b.material = model.Material{BaseColor: [4]float32{1, 1, 1, 1}, Metallic: 1, Roughness: 1}
	b.albedo, b.material.BaseColorTexture = blank(encode(0.5, 0.5, 0.5))
	b.packed, b.material.MetallicRoughnessTexture = blank(encode(1, 0.5, 0))
	b.normal, b.material.NormalTexture = blank(encode(0.5, 0.5, 1))
	b.emissive, b.material.EmissiveTexture = blank(encode(0, 0, 0))
	return b, nil
}

// bake paints the charts of one group.
func (b *baker) bake(ctx context.Context, group int, paint paintFunc) {
	charts := slices.DeleteFunc(slices.Clone(b.charts), func(c *chart) bool { return c.group != group })
	parallel.Runs(ctx, len(charts), 1, func(i, _ int) { b.bakeChart(ctx, charts[i], paint) })
}

// sample is the point of a chart that is nearest to a texel.
type sample struct {
	face     int32
	on       raster.Weights
	distance float32
}

func (b *baker) bakeChart(ctx context.Context, c *chart, paint paintFunc) {
	const reachTexels = 1.5 // how far filtering reads beyond a face
	size := c.cell.Size()
	samples := slices.Repeat([]sample{{distance: reachTexels}}, size.X*size.Y)
	for _, index := range c.faces {
		outline := c.outline(&b.faces[index])
		for x, y := range texelsOf(outline.bounds(reachTexels).Intersect(c.cell)) {
			s := &samples[(y-c.cell.Min.Y)*size.X+x-c.cell.Min.X]
			if s.distance == 0 {
				continue
			}
			on, distance := outline.nearest(centerOf(x, y))
			if distance < s.distance {
				*s = sample{int32(index), on, distance}
			}
		}
	}
	offset := func(texel int) int { return b.albedo.PixOffset(c.cell.Min.X+texel%size.X, c.cell.Min.Y+texel/size.X) }
	painted := func(texel int) bool { return samples[texel].distance < reachTexels }
	for texel, s := range samples {
		if texel%size.X == 0 && ctx.Err() != nil {
			return
		}
		if painted(texel) {
			look := paint(int(s.face), s.on, c.texelMetres)
			b.store(offset(texel), &look, c.tilt(look.normal, between(b.faces[s.face].normals, s.on)))
		}
	}
	for texel, source := range texture.NewPadding(size, painted) {
		to, from := offset(texel), offset(int(source))
		for _, pixels := range [...]*image.NRGBA{b.albedo, b.packed, b.normal, b.emissive} {
			copy(pixels.Pix[to:to+4], pixels.Pix[from:])
		}
	}
}

// tilt returns a normal in the chart's tangent space, where the mesh's own is base.
func (c *chart) tilt(normal, base vec.Vec3) vec.Vec3 {
	const leastOutwards = 0.05 // a normal map cannot point into its surface
	base = base.UnitOr(c.normal)
	right := c.up.Cross(base).UnitOr(c.right)
	tilt := vec.Vec3{X: normal.Dot(right), Y: normal.Dot(base.Cross(right)), Z: max(normal.Dot(base), leastOutwards)}
	if base.Dot(c.normal) < 0 {
		tilt.X = -tilt.X // the model's normals are on the back of its triangles
	}
	return tilt.UnitOr(vec.Vec3{Z: 1})
}

func (b *baker) store(offset int, s *swatch, tilt vec.Vec3) {
	set := func(pixels *image.NRGBA, c color.NRGBA) { copy(pixels.Pix[offset:], []byte{c.R, c.G, c.B, c.A}) }
	set(b.albedo, encodeSRGB(s.albedo, s.alpha))
	set(b.packed, encode(s.occlusion, s.roughness, s.metallic))
	set(b.normal, encode(0.5+tilt.X/2, 0.5+tilt.Y/2, 0.5+tilt.Z/2))
	set(b.emissive, encodeSRGB(s.emissive, 1))
}

func toByte(x float32) uint8 { return uint8(255*studio.Saturate(x) + 0.5) }

func encode(r, g, b float32) color.NRGBA {
	return color.NRGBA{R: toByte(r), G: toByte(g), B: toByte(b), A: 255}
}

// srgbLevels spares a bake three powers a texel.
var srgbLevels = sync.OnceValue(func() (levels *[math.MaxUint16 + 1]uint8) {
	levels = new([math.MaxUint16 + 1]uint8)
	for i := range levels {
		levels[i] = toByte(float32(colorful.LinearRgb(float64(i)/math.MaxUint16, 0, 0).R))
	}
	return levels
})

func encodeSRGB(light studio.RGB, alpha float32) color.NRGBA {
	levels := srgbLevels()
	level := func(x float32) uint8 { return levels[uint16(math.MaxUint16*studio.Saturate(x)+0.5)] }
	return color.NRGBA{R: level(light.R), G: level(light.G), B: level(light.B), A: toByte(alpha)}
}

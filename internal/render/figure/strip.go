package figure

import (
	"image"

	"github.com/flaybench/flaybench/internal/base/texel"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// strip is the runtime's cut through all layers, laid round the slab's sides.
type strip struct {
	key              stripKey
	albedo, material texel.Pyramid
	// spansPerMetre and tilesPerMetre scale depth and length to the image.
	spansPerMetre, tilesPerMetre float32
}

// stripKey is all that a strip depends on.
type stripKey struct {
	table  tissue.Table
	look   tissue.Look
	seed   uint32
	tileMM float32
}

const stripWidth, maxStripHeight = 128, 256

func (s *strip) update(canvas *flay.Canvas, region tissue.Region) {
	settings := canvas.Settings()
	key := stripKey{canvas.Table(region), settings.Look, settings.Seed, settings.TileMM}
	if key == s.key && s.albedo != nil {
		return
	}
	spanMM, tileMM := max(key.table.SpanMM(), 0.001), max(key.tileMM, 0.001)
	size := image.Pt(stripWidth, int(min(max(stripWidth*tileMM/spanMM, 16), maxStripHeight)))
	albedo, material := canvas.Strip(region, size.X, size.Y)
	*s = strip{key, texel.NewPyramid(albedo.Pix, size), texel.NewPyramid(material.Pix, size), 1000 / spanMM, 1000 / tileMM}
}

func (s *strip) paint(at *studio.Fragment, normal vec.Vec3, out *studio.Material) {
	texelsPerPixel := at.PixelMetres * s.spansPerMetre * stripWidth
	albedo, material := s.albedo.For(texelsPerPixel), s.material.For(texelsPerPixel)
	offset := at.Point.Sub(SlabCenter)
	along := vec.Vec3{X: normal.Y * normal.Y, Y: 1 - normal.Y*normal.Y}
	width, height := float32(albedo.Size.X), float32(albedo.Size.Y)
	x := min(max(-offset.Z*s.spansPerMetre*width, 0.5), width-1.5)
	y := studio.Fraction(offset.Dot(along)*s.tilesPerMetre) * height
	quad := texel.Wrapped(x, y, albedo.Size)
	color := quad.Color(albedo.Pix)

	// A strip has no normal map. Pale grain stands proud, which breaks up highlights.
	const slopePerLevel = 1.0 / 90
	deeper, further := texel.Wrapped(x+1, y, albedo.Size), texel.Wrapped(x, y+1, albedo.Size)
	rise := func(to *texel.Quad) float32 {
		return (float32(to.Color(albedo.Pix).R()) - float32(color.R())) * slopePerLevel
	}
	*out = studio.Material{
		Albedo:    studio.FromTexel(color),
		Normal:    studio.Unit(normal.Add(vec.Vec3{Z: rise(&deeper)}).Sub(along.Scale(rise(&further)))),
		Roughness: share(quad.Color(material.Pix).G()),
		Scatter:   1,
	}
}

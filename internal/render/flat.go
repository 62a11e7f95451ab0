package render

import (
	"context"
	"image"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/flaybench/flaybench/internal/base/texel"
	"github.com/flaybench/flaybench/internal/render/figure"
	"github.com/flaybench/flaybench/internal/render/raster"
	"github.com/flaybench/flaybench/internal/render/sheet"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/vec"
)

// swatch gives the colour of a flat view at a UV, where a pixel spans so much of one.
type swatch func(uv vec.Vec2, pixelUV float32) texel.Texel

// drawTexture shows one of the canvas's textures.
func (r *Renderer) drawTexture(ctx context.Context, camera Camera, size image.Point, options Options) *Picture {
	shaded := options.Texture != DepthTexture && options.Texture != MaskTexture
	if shaded && r.stage.Model == nil && r.stage.Actor.Preset().Flay.PerPixel {
		r.stage.shape(options.Quality)
		return r.drawFlat(ctx, slabSwatch(&r.stage.slab, options.Texture), camera, size, options.Quality)
	}
	colorAt, missing := textureSwatch(r.stage.Actor.Canvas(), options.Texture)
	picture := r.drawFlat(ctx, colorAt, camera, size, options.Quality)
	if missing != "" {
		drawLegend(picture.Image, options.scale(), legend{notes: []string{missing}})
	}
	return picture
}

// slabSwatch shows the colour, roughness or normals of the per-pixel look, which has no texels.
func slabSwatch(slab *figure.Slab, texture Texture) swatch {
	level := func(x float32) uint8 { return uint8(255*studio.Saturate(x) + 0.5) }
	return func(uv vec.Vec2, pixelUV float32) texel.Texel {
		m := slab.FaceAt(uv, pixelUV*slab.Edge)
		switch texture {
		case RoughnessTexture:
			return texel.New(level(m.Roughness), level(m.Roughness), level(m.Roughness), 255)
		case NormalTexture:
			return texel.New(level(0.5+m.Normal.X/2), level(0.5+m.Normal.Y/2), level(0.5+m.Normal.Z/2), 255)
		}
		r, g, b := colorful.LinearRgb(float64(m.Albedo.R), float64(m.Albedo.G), float64(m.Albedo.B)).Clamped().RGB255()
		return texel.New(r, g, b, 255)
	}
}

// textureSwatch also says why there is nothing to show, if so.
func textureSwatch(canvas *flay.Canvas, texture Texture) (colorAt swatch, missing string) {
	plain := func(vec.Vec2, float32) texel.Texel { return texel.New(128, 128, 255, 255) }
	switch {
	case canvas == nil:
		return plain, "This character has sphere masks only, and no wound textures."
	case texture == NormalTexture && canvas.Normal() == nil:
		return plain, "This preset makes no normal map."
	}
	albedo, material, normal := canvas.Albedo(), canvas.Material(), canvas.Normal()
	grey := func(level uint8) texel.Texel { return texel.New(level, level, level, 255) }
	return func(uv vec.Vec2, _ float32) texel.Texel {
		offset := albedo.PixOffset(figure.TexelAt(uv, canvas.Size()))
		switch texture {
		case DepthTexture:
			return grey(material.Pix[offset])
		case RoughnessTexture:
			return grey(material.Pix[offset+1])
		case MaskTexture:
			return grey(material.Pix[offset+3])
		case NormalTexture:
			return texel.Load(normal.Pix, offset)
		}
		if atlas := canvas.Atlas(); atlas != nil {
			// An atlas's albedo means nothing without its coverage. Charts show behind it.
			behind := grey(56)
			if atlas.AreaMM2(offset/4) > 0 {
				behind = grey(150)
			}
			return behind.Mix(texel.Load(albedo.Pix, offset), uint32(material.Pix[offset+3])*texel.Whole/255)
		}
		return texel.Load(albedo.Pix, offset)
	}, ""
}

// drawFlat shows a swatch where the slab's face would be, seen straight on, so
// that probes and brush rings work as they do on the slab. Texels stay square.
func (r *Renderer) drawFlat(ctx context.Context, colorAt swatch, camera Camera, size image.Point, quality Quality) *Picture {
	edge, thing, canvas := r.stage.slab.Edge, OnSlab, r.stage.Actor.Canvas()
	if r.stage.Model != nil {
		edge, thing = 1, OnAtlas
	}
	camera.Offset.Z = 0
	view := camera.Facing().view(frame{Sphere: studio.Sphere{Center: figure.SlabCenter, Radius: 0.54 * edge}}, size)
	distance := view.Eye.Z - figure.SlabCenter.Z
	corner := view.Eye.Add(view.Direction(0, 0).Scale(distance)).Sub(figure.SlabCenter)
	first, perPixel := vec.Vec2{X: 0.5 + corner.X/edge, Y: 0.5 - corner.Y/edge}, distance/(view.FocalPixels*edge)
	uvAt := func(x, y float32) (vec.Vec2, bool) {
		uv := first.Add(vec.Vec2{X: x, Y: y}.Scale(perPixel))
		return uv, uv.X >= 0 && uv.X <= 1 && uv.Y >= 0 && uv.Y <= 1
	}

	picture := &Picture{Image: image.NewRGBA(image.Rectangle{Max: size}), view: view}
	ground := texel.Of(sheet.Ground).Mix(texel.Of(sheet.Dim), texel.Whole/12)
	raster.Bands(ctx, size.Y, func(top, bottom int) {
		for row := top; row < bottom; row++ {
			for column := range size.X {
				color := ground
				if uv, inside := uvAt(float32(column)+0.5, float32(row)+0.5); inside {
					color = colorAt(uv, perPixel)
				}
				color.Store(picture.Image.Pix, 4*(row*size.X+column))
			}
		}
	})
	picture.body = newBodyMap(ctx, size, quality, edge, func(x, y float32, _ *studio.Fragment) bodyCell {
		uv, inside := uvAt(x*float32(size.X), y*float32(size.Y))
		if !inside || canvas == nil {
			return bodyCell{}
		}
		found := figure.TissueOn(canvas, uv)
		found.Region = r.stage.Script.Target.Region
		return newBodyCell(thing, distance, figure.Place{Normal: vec.Vec3{Z: 1}, Joint: -1}, found)
	})
	return picture
}

package render

import (
	"context"
	"image"
	"slices"

	"github.com/flaybench/flaybench/internal/base/palette"
	"github.com/flaybench/flaybench/internal/base/texel"
	"github.com/flaybench/flaybench/internal/render/figure"
	"github.com/flaybench/flaybench/internal/render/studio"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/vec"
)

// Difference returns a picture of how two subjects differ, with a legend that
// calls them A and B. Blue is deeper in a and orange in b; where they bare
// different layers, stripes show the colours of both. Guts that differ are all
// drawn, in the same blue and orange.
//
// Slabs are compared at the same UV and characters at the same point of their
// model. The picture is flat if options ask for a texture, or if the subjects
// have no shape in common. Probes tell of a. It fails only when ctx is done.
func (r *Renderer) Difference(ctx context.Context, a, b Subject, camera Camera, size image.Point, options Options) (*Picture, error) {
	size = limitSize(size)
	r.stage.set(a)
	r.other.set(b)
	c := compare(&r.stage, &r.other)

	var picture *Picture
	if options.Texture != Lit || !c.sameBody {
		picture = r.drawFlat(ctx, c.flatColor, camera, size, options.Quality)
	} else {
		options.Lighting = Studio
		picture = r.photograph(ctx, r.differenceScene(c, options.Quality), camera, size, options)
	}
	drawLegend(picture.Image, options.scale(), c.legend())
	return finish(ctx, picture)
}

// differenceScene is the first subject in false colours, with the guts of the second.
func (r *Renderer) differenceScene(c *contrast, quality Quality) *studio.Scene {
	a, b := &r.stage, &r.other
	a.shape(quality)
	scene := a.scene
	scene.Film.Indices = nil
	own, tubeColor := len(scene.Opaque.Indices)/3, linear(palette.Difference(0))
	if c.gutsDiffer {
		tubeColor = linear(palette.Difference(-1))
		scene.Opaque.Positions, scene.Opaque.Indices = slices.Clip(scene.Opaque.Positions), slices.Clip(scene.Opaque.Indices)
		b.follow(quality)
		b.tubes.Shape(&scene.Opaque.Mesh, &b.drawing, draw.Opaque, b.Actor)
		// Neither this scene's shadows nor the stage's own may pass for the other's.
		scene.Bounds, scene.Revision = studio.BoxOf(scene.Opaque.Positions), a.scene.Revision+1
		a.scene.Revision += 2
	}
	scene.Opaque.Paint = func(at *studio.Fragment, out *studio.Material) {
		switch {
		case at.Triangle >= own:
			b.tubes.Paint(at, out)
			out.Albedo = linear(palette.Difference(1))
		case at.Triangle >= a.bodyTriangles:
			a.tubes.Paint(at, out)
			out.Albedo = tubeColor
		default:
			a.body.Paint(at, out)
			place := a.body.Locate(at)
			out.Albedo = studio.FromTexel(c.color(a.body.TissueAt(place), b.body.TissueAt(place), c.stripe(place, at.PixelMetres)))
		}
		out.Roughness, out.Scatter, out.Metal, out.Glow = 0.8, 0, 0, studio.RGB{}
	}
	return &scene
}

// flatColor compares the two canvases at a UV.
func (c *contrast) flatColor(uv vec.Vec2, _ float32) texel.Texel {
	const stripesPerSide = 90
	a, b := figure.TissueOn(c.a.Actor.Canvas(), uv), figure.TissueOn(c.b.Actor.Canvas(), uv)
	return c.color(a, b, (uv.X+uv.Y)*stripesPerSide/2)
}

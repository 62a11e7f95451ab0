package flay

import (
	"context"
	"image"

	"github.com/flaybench/flaybench/internal/kernel/parallel"
	"github.com/flaybench/flaybench/sim/tissue"
)

// textures are the images of a canvas that has been shaded.
type textures struct {
	albedo, material, normal *image.RGBA
	shader                   shader
	restyled                 bool // the settings have changed
}

func (t *textures) bytes() int {
	if t == nil {
		return 0
	}
	return len(t.albedo.Pix) * (2 + count(t.normal != nil))
}

// Shade brings the textures up to date. The first call, and the first after
// new settings, draws them whole on all cores; others allocate nothing and
// draw only what has changed.
func (c *Canvas) Shade() {
	if c.textures == nil {
		c.textures = &textures{albedo: image.NewRGBA(c.bounds()), material: image.NewRGBA(c.bounds()), restyled: true}
		c.marks.Unpage() // beside these textures, pages save little
	}
	t, tiles := c.textures, &c.tiles
	whole := t.restyled
	if whole {
		c.shadeWhole()
	}
	t.shader.clock = c.dryingClock()
	for _, index := range tiles.unshaded {
		tile := &tiles.all[index]
		if !whole {
			t.shader.shade(tiles.rect(index, tile.unshaded))
		}
		tile.unshaded = area{}
	}
	tiles.unshaded = tiles.unshaded[:0]
}

func (c *Canvas) shadeWhole() {
	t := c.textures
	switch {
	case !c.settings.NormalMap:
		t.normal = nil
	case t.normal == nil:
		t.normal = image.NewRGBA(c.bounds())
	}
	t.shader.setUp(c)
	t.restyled = false

	columns := c.tiles.columns
	parallel.Runs(context.Background(), columns*columns, columns, func(first, end int) {
		shader := t.shader
		for index := first; index < end; index++ {
			shader.shadeTile(int32(index))
		}
	})
}

// Albedo shades the canvas and returns its colour in sRGB. Like the other
// textures, the image is the canvas's own and changes with it. On an atlas,
// blend it over the model's own colour by the alpha of [Canvas.Material].
func (c *Canvas) Albedo() *image.RGBA {
	c.Shade()
	return c.textures.albedo
}

// Material shades the canvas and returns a linear image whose alpha is not
// premultiplied. Red is the depth as a share of the largest span, green is
// roughness and blue is 0. Alpha is 255 in a wound and otherwise 0, except that
// on an atlas it says how far a stain hides the model's own material.
func (c *Canvas) Material() *image.RGBA {
	c.Shade()
	return c.textures.material
}

// Normal shades the canvas and returns its tangent-space normals, or nil without
// [Settings.NormalMap]. As in glTF, red leans along u and green up the image.
// They hold the whole slope of a wound against the intact surface.
func (c *Canvas) Normal() *image.RGBA {
	c.Shade()
	return c.textures.normal
}

// Strip draws a cut through a region's layers in the canvas's colours, as
// [tissue.Strip] does. Its height covers [Settings.TileMM].
func (c *Canvas) Strip(region tissue.Region, width, height int) (albedo, material *image.RGBA) {
	s := &c.settings
	return tissue.Strip(c.Table(region), s.Look, s.Seed, s.TileMM, image.Pt(width, height))
}

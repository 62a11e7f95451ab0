package flay

import (
	"image"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/kernel/paged"
	"github.com/flaybench/flaybench/sim/internal/garment"
	"github.com/flaybench/flaybench/sim/tissue"
)

// Canvas holds the wounds of one surface. Texel (x, y) is at index y·Size + x.
type Canvas struct {
	settings   Settings
	size       int
	mmPerTexel float32
	strata     [tissue.RegionCount]strata
	body       *body     // nil on a flat canvas
	interior   *interior // nil without anatomy

	marks paged.Marks

	outfit *garment.Outfit // nil unless garments are layered
	layers *layering       // borrowed for the length of a blow through them

	tally    tally
	tiles    tiling
	site     site
	digests  digests
	textures *textures // nil until the first shading

	now        int // the tick given to Advance
	lastChange int // the tick of the latest blow that changed anything
	dirty      bool
	dirtySince int
}

// NewCanvas returns an intact square of UV space with one table of layers.
func NewCanvas(settings Settings, table tissue.Table) *Canvas {
	size := min(max(settings.CanvasSize, 1), MaxCanvasSize)
	mmPerTexel := exact.FiniteOr(settings.MMPerUnit/float32(size), 0)
	c := newCanvas(settings, [tissue.RegionCount]tissue.Table{table, table, table}, size, mmPerTexel)
	c.tally.texels[c.strata[0].layer(0)] = size * size
	return c
}

func newCanvas(settings Settings, tables [tissue.RegionCount]tissue.Table, size int, mmPerTexel float32) *Canvas {
	c := &Canvas{
		settings:   settings,
		size:       size,
		mmPerTexel: mmPerTexel,
		tiles:      newTiling(size),
	}
	c.tiles.coarse = settings.PerPixel
	c.marks.Reset(paged.NewGrid(size))
	for region, table := range tables {
		c.strata[region] = newStrata(table, settings.Toughness)
	}
	return c
}

// SetSettings recolours the wounds so far, and shapes later ones by the new
// values. CanvasSize, MMPerUnit, PerPixel and Garments.Layered keep those that the
// canvas was made with.
func (c *Canvas) SetSettings(settings Settings) {
	settings.CanvasSize, settings.MMPerUnit = c.settings.CanvasSize, c.settings.MMPerUnit
	settings.PerPixel, settings.Garments.Layered = c.settings.PerPixel, c.settings.Garments.Layered
	old := c.settings
	c.settings = settings
	if settings.Toughness != old.Toughness {
		for region := range c.strata {
			c.strata[region] = newStrata(c.strata[region].table, settings.Toughness)
		}
	}
	if settings.looks() != old.looks() {
		internalCanvas{c}.Restyle()
	}
}

// Restyle has the textures drawn whole, if there are any.
func (c internalCanvas) Restyle() {
	if c.textures != nil {
		c.textures.restyled = true
		c.tiles.needUpload(c.bounds())
		c.markDirty(c.lastChange)
	}
}

// Settings returns the settings in force.
func (c *Canvas) Settings() Settings { return c.settings }

// Size returns the edge of the canvas in texels.
func (c *Canvas) Size() int { return c.size }

func (c *Canvas) bounds() image.Rectangle { return image.Rect(0, 0, c.size, c.size) }

// MMPerTexel returns the width of a texel on the surface.
func (c *Canvas) MMPerTexel() float32 { return c.mmPerTexel }

// SpanMM returns the depth that a full red channel of [Canvas.Material] stands
// for: the thickness of the thickest region.
func (c *Canvas) SpanMM() float32 {
	spanMM := float32(0.001)
	for region := range c.strata {
		spanMM = max(spanMM, c.strata[region].table.SpanMM())
	}
	return spanMM
}

// Table returns a region's layers. On a flat canvas all regions are alike.
func (c *Canvas) Table(region tissue.Region) tissue.Table {
	return c.strata[min(region, tissue.Head)].table
}

// Depths returns what each texel has lost, in steps of 1/[StepsPerMM] mm. The
// slice is the canvas's own: do not write to it. From the first call on, the
// canvas keeps two bytes for every texel, wounded or not.
func (c *Canvas) Depths() []uint16 { return c.marks.Depths.Dense() }

// Show points a view at the canvas's pages.
func (c internalCanvas) Show(view *paged.View) {
	*view = paged.View{Marks: &c.marks, Changes: &c.tiles.pages, Bytes: c.marks.Bytes() + c.tiles.bytes() + c.textures.bytes()}
}

// At returns the depth removed at a texel and the layer that shows there, or
// false if the texel is off the canvas.
func (c *Canvas) At(x, y int) (depthMM float32, layer tissue.Layer, ok bool) {
	if !image.Pt(x, y).In(c.bounds()) {
		return 0, tissue.Skin, false
	}
	index := y*c.size + x
	depth := c.marks.Depths.At(index)
	if c.interior != nil && depth > 0 {
		k := c.column(index)
		return toMM(depth), k.layer(k.stack), true
	}
	return toMM(depth), c.strata[c.region(index)].layer(depth), true
}

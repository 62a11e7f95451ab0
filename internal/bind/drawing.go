package bind

import (
	"image"

	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera"
)

// The textures, as flaybench.h numbers them.
const (
	Albedo = iota
	Material
	Normal
)

// The parts of the guts, as flaybench.h numbers them.
const (
	Tubes = iota
	Sheets
)

// TakeDirty returns at most limit rectangles that cover all that has changed.
func (a *Actor) TakeDirty(limit int) []image.Rectangle {
	if limit < 1 {
		Fail(BadArgument, "there must be room for at least one rectangle")
	}
	if a.Canvas() == nil {
		return nil
	}
	a.rects = a.Canvas().Upload(a.rects[:0])
	return a.merger.merge(a.rects, limit)
}

// Texture returns one of the wound textures, up to date.
func (a *Actor) Texture(which int32) *image.RGBA {
	canvas := a.Canvas()
	if canvas == nil {
		Fail(BadArgument, "the actor has no textures: its preset's character.atlas_size is 0")
	}
	textures := [...]func(*flay.Canvas) *image.RGBA{
		Albedo: (*flay.Canvas).Albedo, Material: (*flay.Canvas).Material, Normal: (*flay.Canvas).Normal,
	}
	texture := textures[InRange("texture", which, Albedo, Normal)](canvas)
	if texture == nil {
		Fail(BadArgument, "the actor has no normal texture: its preset's flay.normal_map is off")
	}
	return texture
}

// Rectangle returns a rectangle that must lie within a square texture.
func Rectangle(texture *image.RGBA, x, y, width, height int32) image.Rectangle {
	size := texture.Rect.Dx()
	corner := image.Pt(InRange("x", x, 0, size), InRange("y", y, 0, size))
	extent := image.Pt(InRange("width", width, 0, size-corner.X), InRange("height", height, 0, size-corner.Y))
	return image.Rectangle{Min: corner, Max: corner.Add(extent)}
}

// CopyRows packs a rectangle of a texture into pixels.
func CopyRows(pixels []byte, texture *image.RGBA, rect image.Rectangle) {
	for y := rect.Min.Y; y < rect.Max.Y; y++ {
		pixels = pixels[copy(pixels, texture.Pix[texture.PixOffset(rect.Min.X, y):][:4*rect.Dx()]):]
	}
}

// GutsTexture paints one texture of a part of the guts.
func GutsTexture(look viscera.Look, part, which int32, width int) *image.RGBA {
	paint := [...]func(int) viscera.Texture{Tubes: look.TubeTexture, Sheets: look.SheetTexture}
	set := paint[InRange("part", part, Tubes, Sheets)](width)
	return [...]*image.RGBA{Albedo: set.Albedo, Material: set.Material, Normal: set.Normal}[InRange("texture", which, Albedo, Normal)]
}

// Vertex is laid out as flay_vertex.
type Vertex struct {
	Position, Normal vec.Vec3
	UV               vec.Vec2
}

// GutsMesh joins one part of every strand, in memory that the next call reuses.
func (a *Actor) GutsMesh(part, sides int32) ([]Vertex, []uint32) {
	if InRange("part", part, Tubes, Sheets) == Tubes {
		InRange("sides", sides, 3, 32)
	}
	a.vertices, a.indices = a.vertices[:0], a.indices[:0]
	for strand := range a.Guts().Len() {
		if part == Tubes {
			a.Guts().Tube(strand, int(sides), &a.strand)
		} else {
			a.Guts().Sheet(strand, &a.strand)
		}
		for _, index := range a.strand.Indices {
			a.indices = append(a.indices, index+uint32(len(a.vertices)))
		}
		for i, position := range a.strand.Positions {
			a.vertices = append(a.vertices, Vertex{position, a.strand.Normals[i], a.strand.UVs[i]})
		}
	}
	return a.vertices, a.indices
}

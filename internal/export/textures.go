package export

import (
	"image"
	"image/color"

	"github.com/flaybench/flaybench/internal/export/texture"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/replay"
	"github.com/flaybench/flaybench/sim/tissue"
)

const (
	srgb   = "sRGB"
	linear = "linear"
)

var colorChannels = Channels{Red: "red", Green: "green", Blue: "blue"}

func textures(s replay.Scene, actor *sim.Actor, engine Engine) (outputs []output) {
	if canvas := actor.Canvas(); canvas != nil {
		sheet := newSheet(canvas)
		outputs = append(sheet.looks(engine), sheet.measures()...)
		if canvas.Atlas() != nil {
			outputs = append(outputs, sheet.forAtlas(s, engine)...)
		}
	}
	for region := range tissue.Region(tissue.RegionCount) {
		outputs = append(outputs, strips(s, region, engine)...)
	}
	return append(outputs, presetFiles(s.Preset)...)
}

func png(name, about, space string, channels Channels, draw func() image.Image) output {
	return output{
		File:   File{Name: name + ".png", About: about, ColorSpace: space, Channels: channels},
		encode: func() ([]byte, error) { return texture.EncodePNG(draw()) },
	}
}

// sheet draws the images of one picture, in which each texel shows its source.
type sheet struct {
	bounds image.Rectangle
	source func(texel int) image.Point
}

func plainSheet(bounds image.Rectangle) sheet {
	return sheet{bounds, func(texel int) image.Point { return image.Pt(texel%bounds.Dx(), texel/bounds.Dx()) }}
}

// draw fills a new image from the colour at each source.
func draw[Image image.Image, Color color.Color](
	s sheet, newImage func(image.Rectangle) Image, set func(Image, int, int, Color), at func(x, y int) Color,
) func() image.Image {
	return func() image.Image {
		picture, width := newImage(s.bounds), s.bounds.Dx()
		for texel := range width * s.bounds.Dy() {
			from := s.source(texel)
			set(picture, texel%width, texel/width, at(from.X, from.Y))
		}
		return picture
	}
}

func (s sheet) color(at func(x, y int) color.NRGBA) func() image.Image {
	return draw(s, image.NewNRGBA, (*image.NRGBA).SetNRGBA, at)
}

func (s sheet) grey(at func(x, y int) color.Gray) func() image.Image {
	return draw(s, image.NewGray, (*image.Gray).SetGray, at)
}

// packed repacks the roughness of a material image for an engine.
func (s sheet) packed(prefix string, material *image.NRGBA, engine Engine) output {
	p := engines[engine].packing
	return png(prefix+p.name, "The surface, packed for "+engine.Label()+".", linear, p.channels,
		s.color(func(x, y int) color.NRGBA { return p.pack(material.NRGBAAt(x, y).G) }))
}

// canvasSheet is a canvas with the gaps of its atlas padded.
type canvasSheet struct {
	sheet
	canvas                   *flay.Canvas
	albedo, material, normal *image.NRGBA
}

func newSheet(canvas *flay.Canvas) canvasSheet {
	s := canvasSheet{
		sheet: plainSheet(canvas.Albedo().Rect), canvas: canvas,
		albedo: texture.Straight(canvas.Albedo()), material: texture.Straight(canvas.Material()), normal: texture.Straight(canvas.Normal()),
	}
	if atlas := canvas.Atlas(); atlas != nil {
		own, padding := s.source, texture.NewPadding(s.bounds.Size(), func(texel int) bool { return atlas.Triangle(texel) >= 0 })
		s.source = func(texel int) image.Point { return own(int(padding[texel])) }
	}
	return s
}

const coverage = "how far wounds and stains hide the body's own material"

func (s canvasSheet) coverageAt(x, y int) color.Gray {
	return color.Gray{Y: s.material.NRGBAAt(x, y).A}
}

func normalChannels(engine Engine) Channels {
	channels := Channels{Red: "+X, along u", Green: "+Y, up the image (OpenGL)", Blue: "+Z, out of the intact surface"}
	if engines[engine].greenDown {
		channels.Green = "-Y, down the image (DirectX)"
	}
	return channels
}

func (s canvasSheet) looks(engine Engine) []output {
	return []output{
		png("albedo", "The colour of the wounds.", srgb, colorChannels, s.color(s.albedo.NRGBAAt)),
		png("material", "The runtime's material image, for the Flaybench shader functions. Alpha is not premultiplied.", linear,
			Channels{Red: "depth as a share of span_mm", Green: "roughness", Blue: "always 0", Alpha: coverage}, s.color(s.material.NRGBAAt)),
		png("normal", "Tangent-space normals, with the whole slope of each wound.", linear, normalChannels(engine),
			s.color(func(x, y int) color.NRGBA { return engine.normal(s.normal.NRGBAAt(x, y)) })),
		s.packed("", s.material, engine),
		png("coverage", "Blend the other textures over a model's own by this.", linear, Channels{Grey: coverage}, s.grey(s.coverageAt)),
	}
}

func (s canvasSheet) measures() []output {
	depths := s.canvas.Depths()
	depthAt := func(x, y int) color.Gray16 { return color.Gray16{Y: depths[y*s.bounds.Dx()+x]} }
	outputs := []output{png("depth", "The depth removed, in 16 bits.", linear, Channels{Grey: "depth in steps of mm_per_depth_step"},
		draw(s.sheet, image.NewGray16, (*image.Gray16).SetGray16, depthAt))}
	bytes := Channels{Red: "depth in steps of 256 times mm_per_depth_step", Green: "the rest, in steps of mm_per_depth_step", Blue: "always 0"}
	outputs = append(outputs, png("depth_rg", "The same depth in two bytes, for engines that load a PNG in 8 bits.", linear, bytes,
		s.color(func(x, y int) color.NRGBA {
			steps := depthAt(x, y).Y
			return color.NRGBA{R: uint8(steps >> 8), G: uint8(steps), A: 255}
		})))
	for layer := range tissue.Layer(tissue.LayerCount) {
		outputs = append(outputs, png("mask_"+layer.String(), "Each texel is in the mask of just one layer. Intact skin counts as skin.", linear,
			Channels{Grey: "1 where " + layer.String() + " shows"}, s.grey(func(x, y int) color.Gray {
				if _, shown, _ := s.canvas.At(x, y); shown == layer {
					return color.Gray{Y: 255}
				}
				return color.Gray{}
			})))
	}
	return outputs
}

func strips(s replay.Scene, region tissue.Region, engine Engine) []output {
	albedo, material := texture.Strip(&s.Preset.Flay, tissue.NewTable(s.Preset.Layers[region]))
	prefix := "strip_" + region.String() + "_"
	about := "A cut through the " + region.String() + ". " +
		"Depth runs left to right over strip_span_mm; the height covers strip_tile_mm, and repeats."
	return []output{
		png(prefix+"albedo", about, srgb, colorChannels, func() image.Image { return texture.Straight(albedo) }),
		plainSheet(material.Rect).packed(prefix, texture.Straight(material), engine),
	}
}

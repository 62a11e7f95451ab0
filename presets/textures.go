package presets

import (
	"errors"
	"strings"

	"github.com/flaybench/flaybench/internal/base/jsonfile"
	"github.com/flaybench/flaybench/internal/base/keytable"
	"github.com/flaybench/flaybench/internal/base/subject"
	"github.com/flaybench/flaybench/internal/kernel/anatomy"
	"github.com/flaybench/flaybench/sim/tissue"
)

const (
	texturesKey          = "textures"
	defaultTextureSizeMM = 40
)

// Textures holds an artist's own images for each surface. They change the look
// alone, and no digest.
type Textures struct {
	// Layers has an entry for each [tissue.Layer].
	Layers [tissue.LayerCount]Texture
	Blood  Texture
	// Organs has entries for lung, liver, bowel and brain.
	Organs [anatomy.OrganCount]Texture
}

// Texture is the images of one surface. Where one is nil, the built-in look stays.
type Texture struct {
	// Color is sRGB, and replaces the surface's own colour and tint.
	Color *Image
	// Normal is in tangent space, with green up as in glTF.
	Normal *Image
	// Roughness is read from green, so grey images and glTF's packed ones both serve.
	Roughness *Image
	// SizeMM is the width of one tile.
	SizeMM float32
}

// texturedSurface is an entry under "textures".
type texturedSurface struct {
	name    string
	texture func(*Preset) *Texture
}

var texturedSurfaces = []texturedSurface{
	layerSurface(tissue.Skin),
	layerSurface(tissue.Fat),
	layerSurface(tissue.Muscle),
	layerSurface(tissue.Cortex),
	layerSurface(tissue.Marrow),
	{"blood", func(p *Preset) *Texture { return &p.Textures.Blood }},
	organSurface(anatomy.Lung),
	organSurface(anatomy.Liver),
	organSurface(anatomy.Bowel),
	organSurface(anatomy.Brain),
}

func layerSurface(layer tissue.Layer) texturedSurface {
	return texturedSurface{layer.String(), func(p *Preset) *Texture { return &p.Textures.Layers[layer] }}
}

func organSurface(organ anatomy.Organ) texturedSurface {
	return texturedSurface{organ.String(), func(p *Preset) *Texture { return &p.Textures.Organs[organ] }}
}

var imageRoles = []struct {
	key, label, help string
	srgb             bool
	image            func(*Texture) **Image
}{
	{"color", "Colour", "Replaces the surface's own colour and tint. It is sRGB.", true, func(t *Texture) **Image { return &t.Color }},
	{"normal", "Normal", "Relief in tangent space, with green up as in glTF.", false, func(t *Texture) **Image { return &t.Normal }},
	{"roughness", "Roughness", "Black is a mirror and white is matt. Green is read.", false, func(t *Texture) **Image { return &t.Roughness }},
}

func textureTable() (parameters []Parameter) {
	for _, surface := range texturedSurfaces {
		size := number("size_mm", "Tile size", "mm", func(p *Preset) *float32 { return &surface.texture(p).SizeMM }).
			within(0.1, 10_000).logSlider(5, 400).since(2).help("Width of one tile of the surface's own images.")
		hasImage := func(p *Preset) bool {
			t := surface.texture(p)
			return t.Color != nil || t.Normal != nil || t.Roughness != nil
		}
		block := needing(hasImage, "The surface has no image of its own.", group("Textures", texturesKey+"."+surface.name, Look, size))
		parameters = append(parameters, about(subject.OfTexture, surface.name, block)...)
	}
	return parameters
}

type imageSlot = keytable.ImageSlot[Preset, Image]

// imageSlots lists every place for an image, in the order of files and panels.
var imageSlots = func() (slots []imageSlot) {
	for _, surface := range texturedSurfaces {
		for _, role := range imageRoles {
			slots = append(slots, imageSlot{
				Key: texturesKey + "." + surface.name + "." + role.key, Owner: surface.name, Label: role.label, Help: role.help, SRGB: role.srgb,
				Field: func(p *Preset) **Image { return role.image(surface.texture(p)) },
				Same:  (*Image).equal,
			})
		}
	}
	return slots
}()

func checkImage(s imageSlot, p *Preset) error {
	switch image := s.Image(p); {
	case image == nil:
		return nil
	case image.Pixels == nil || image.Pixels.Rect.Min.X != 0 || image.Pixels.Rect.Min.Y != 0:
		return errors.New("the image needs pixels that start at (0, 0)")
	default:
		return checkImageSize(image.Pixels.Rect.Dx(), image.Pixels.Rect.Dy())
	}
}

// decodeImage reads the image that a file names. Null and empty text clear an inherited one.
func decodeImage(s imageSlot, p *Preset, found *jsonfile.Value, read readFunc) {
	s.SetImage(p, nil)
	if found.IsNull() {
		return
	}
	written := found.Path()
	if !found.OK() || strings.TrimSpace(written) == "" {
		return
	}
	image, err := readImage(linkFrom(p.Source(), written), read)
	if err != nil {
		found.Failf("%v", err)
	}
	s.SetImage(p, image)
}

func encodeImage(s imageSlot, p *Preset, file string) jsonfile.JSON {
	image := s.Image(p)
	if image == nil || image.Path == "" {
		return "null"
	}
	return jsonfile.Text(link{image.Path, image.absolute}.writtenIn(file))
}

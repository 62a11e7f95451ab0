package model

import (
	"bytes"
	"errors"
	"image"

	"github.com/flaybench/flaybench/internal/base/imagefile"
)

type texturePlan struct {
	texture      *Texture
	index, image int // in the file
	isBaseColor  bool
}

// fetchImages reads every image that a material uses and checks its header, so
// that none is decoded unless all are within the limits.
func (l *loader) fetchImages() {
	type fetched struct {
		image   *Image
		pixels  int
		counted bool
	}
	images := map[int]*fetched{}
	for _, planned := range l.textures {
		if l.ctx.Err() != nil {
			return
		}
		found := images[planned.image]
		if found == nil {
			found = &fetched{}
			found.image, found.pixels = l.fetchImage(planned.image)
			images[planned.image] = found
		}
		planned.texture.Image = found.image
		if planned.isBaseColor && !found.counted {
			found.counted = true
			l.spend(entry("images", planned.image), pixelLimit, found.pixels)
		}
	}
}

func (l *loader) fetchImage(index int) (picture *Image, pixels int) {
	place := entry("images", index)
	data, err := l.readImage(place, index)
	if err != nil {
		l.warn(place, "%v; its textures are left out", err)
		return nil, 0
	}
	header, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || header.Width == 0 || header.Height == 0 {
		l.warn(place, "is not a PNG, JPEG or WebP image; its textures are left out")
		return nil, 0
	}
	if max(header.Width, header.Height) > maxImageSide {
		l.fail(place, "%d × %d pixels is over the limit of %d a side: scale the image down", header.Width, header.Height, maxImageSide)
		return nil, 0
	}
	// A decoder makes room for all the pixels before it finds that they are missing.
	const mostPixelsPerByte = 8 * 1032 // one bit each, at deflate's best
	if format != "webp" && header.Width*header.Height/mostPixelsPerByte > len(data) {
		l.warn(place, "is cut off: %d bytes cannot hold %d × %d pixels; its textures are left out", len(data), header.Width, header.Height)
		return nil, 0
	}
	return &Image{Encoded: data}, header.Width * header.Height
}

func (l *loader) readImage(place string, index int) ([]byte, error) {
	source := l.doc.Images[index]
	switch {
	case source.BufferView != nil:
		view := l.view(place+".bufferView", *source.BufferView)
		if view == nil || !l.spend(place, imageLimit, view.ByteLength) {
			return nil, nil
		}
		return bytes.Clone(l.bytesOf(view)), nil // a copy lets the rest of the buffer go
	case source.URI == "":
		return nil, errors.New("has neither a uri nor a buffer view")
	}
	return l.readURI(place, source.URI, unconfinedFS{l.directory()}, imageLimit)
}

// decodeImages decodes the base colours, and takes textures without an image
// out of their materials.
func (l *loader) decodeImages() {
	for _, planned := range l.textures {
		picture := planned.texture.Image
		if l.ctx.Err() != nil || !planned.isBaseColor || picture == nil || picture.Pixels != nil || picture.Encoded == nil {
			continue
		}
		pixels, err := imagefile.Decode(l.ctx, picture.Encoded)
		if err != nil {
			l.warn(entry("images", planned.image), "is damaged (%v); its textures are left out", err)
			picture.Encoded = nil
			continue
		}
		picture.Pixels = pixels
	}
	for i := range l.model.Materials {
		m := &l.model.Materials[i]
		slots := []**Texture{&m.BaseColorTexture, &m.MetallicRoughnessTexture, &m.NormalTexture, &m.OcclusionTexture, &m.EmissiveTexture}
		for _, texture := range slots {
			if t := *texture; t != nil && (t.Image == nil || t.Image.Encoded == nil) {
				*texture = nil
			}
		}
	}
}

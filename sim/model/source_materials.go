package model

import (
	"github.com/qmuntal/gltf"

	"github.com/flaybench/flaybench/internal/gltfsource"
)

// keepMaterials ties the model's materials to the file's, and fetches the
// images that only their extensions and variants use.
func (l *loader) keepMaterials(source *gltfsource.File) {
	textureOf := map[*Texture]int{}
	for _, planned := range l.textures {
		textureOf[planned.texture] = planned.index
		source.Images[planned.image] = encodedOf(planned.texture.Image)
	}
	source.Materials = make([]gltfsource.Material, len(l.model.Materials))
	for i := range source.Materials {
		source.Materials[i].Index = -1
		for _, texture := range l.model.Materials[i].Textures() {
			source.Materials[i].Textures = append(source.Materials[i].Textures, textureOf[texture])
		}
	}
	isVariant := map[int]bool{}
	for _, part := range source.Parts {
		for _, mapping := range source.Mappings(part.Primitive) {
			isVariant[mapping.Material] = true
		}
	}
	for index, material := range l.doc.Materials {
		own, used := l.materials[index]
		switch {
		case used:
			source.Materials[own].Index = index
			l.planTexturesIn(entry("materials", index), material.Extensions)
		case isVariant[index]:
			l.planTexturesIn(entry("materials", index), material)
		}
	}
	l.keepImages(source)
}

func (l *loader) planTexturesIn(place string, value any) {
	gltfsource.MapTextures(gltfsource.Decode(value), func(index int) (int, bool) {
		l.texture(place, &gltf.TextureInfo{Index: index}, 1, false)
		return index, true
	})
}

func (l *loader) keepImages(source *gltfsource.File) {
	for _, planned := range l.textures {
		_, tried := source.Images[planned.image]
		if !tried && l.ctx.Err() == nil {
			picture, _ := l.fetchImage(planned.image)
			source.Images[planned.image] = encodedOf(picture)
		}
		if source.Images[planned.image] != nil {
			source.TextureImages[planned.index] = planned.image
		}
	}
}

func encodedOf(picture *Image) []byte {
	if picture == nil {
		return nil
	}
	return picture.Encoded
}

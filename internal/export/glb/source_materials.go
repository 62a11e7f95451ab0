package glb

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/qmuntal/gltf"

	"github.com/flaybench/flaybench/internal/gltfsource"
	"github.com/flaybench/flaybench/sim/model"
)

// keepMaterial writes a material as the loader mended it, with its own samplers, extras and extensions.
func (s *Source) keepMaterial(m *model.Material, from gltfsource.Material) {
	if from.Index < 0 {
		return
	}
	for i, texture := range m.Textures() {
		s.file.keptTextures[texture], _ = s.texture(from.Textures[i]) // the loader has dropped those without an image
	}
	index, own := s.file.material(m), s.from.Doc.Materials[from.Index]
	s.materials[from.Index] = index
	written := s.file.doc.Materials[index]
	written.Extras, written.Extensions = own.Extras, s.extensions(own.Extensions)
}

// keepVariants adds the other materials that a primitive can have.
func (s *Source) keepVariants(written, own *gltf.Primitive) {
	mappings := s.from.Mappings(own)
	if len(mappings) == 0 {
		return
	}
	for i := range mappings {
		mappings[i].Material = s.variant(mappings[i].Material)
	}
	written.Extensions = gltf.Extensions{gltfsource.Variants: gltfsource.Object{"mappings": mappings}}
	s.file.doc.Extensions = gltf.Extensions{gltfsource.Variants: s.from.Doc.Extensions[gltfsource.Variants]}
	s.file.useExtension(gltfsource.Variants)
}

// variant copies a material that the loader may not have read.
func (s *Source) variant(index int) int {
	if written, known := s.materials[index]; known {
		return written
	}
	own := *s.from.Doc.Materials[index]
	extensions := s.extensions(own.Extensions)
	own.Extensions = nil
	core := gltfsource.Decode(&own)
	gltfsource.MapTextures(core, s.texture)
	s.declareExtensionsIn(core)

	var written gltf.Material
	text, err := json.Marshal(core)
	s.file.err = cmp.Or(s.file.err, err, json.Unmarshal(text, &written))
	written.Extras, written.Extensions = own.Extras, extensions
	s.materials[index] = len(s.file.doc.Materials)
	s.file.doc.Materials = append(s.file.doc.Materials, &written)
	return s.materials[index]
}

// extensions copies those of a material that can stand without the rest of their file.
func (s *Source) extensions(own gltf.Extensions) gltf.Extensions {
	kept := gltfsource.Decode(own)
	for name := range kept {
		if s.from.Doc.Extensions[name] != nil || name == "MSFT_lod" {
			delete(kept, name)
		}
	}
	gltfsource.MapTextures(kept, s.texture)
	s.declareExtensionsIn(gltfsource.Object{"extensions": kept})

	volume, _ := kept["KHR_materials_volume"].(gltfsource.Object)
	for _, length := range []string{"thicknessFactor", "attenuationDistance"} {
		number, _ := volume[length].(json.Number)
		value, err := number.Float64()
		if err == nil {
			volume[length] = value * float64(s.scale)
		}
	}
	return kept
}

func (s *Source) declareExtensionsIn(object gltfsource.Object) {
	for key, value := range object {
		inner, _ := value.(gltfsource.Object)
		if key == "extras" {
			continue
		}
		if key == "extensions" {
			for name := range inner {
				s.file.useExtension(name)
			}
		}
		s.declareExtensionsIn(inner)
	}
}

func (f *File) useExtension(name string) {
	at, listed := slices.BinarySearch(f.doc.ExtensionsUsed, name)
	if !listed {
		f.doc.ExtensionsUsed = slices.Insert(f.doc.ExtensionsUsed, at, name)
	}
}

// texture copies one of the model's file, unless it has no image that can be kept.
func (s *Source) texture(index int) (int, bool) {
	image, ok := s.from.TextureImages[index]
	written, known := s.textures[index]
	if known || !ok {
		return written, ok
	}
	doc, own := s.file.doc, s.from.Doc.Textures[index]
	texture := &gltf.Texture{Name: own.Name, Extras: own.Extras, Source: new(s.image(image))}
	sampler := indexOr(own.Sampler, -1)
	if sampler >= 0 && sampler < len(s.from.Doc.Samplers) && s.from.Doc.Samplers[sampler] != nil {
		copied := *s.from.Doc.Samplers[sampler]
		copied.Extensions = nil
		texture.Sampler = new(len(doc.Samplers))
		doc.Samplers = append(doc.Samplers, &copied)
	}
	s.textures[index] = len(doc.Textures)
	doc.Textures = append(doc.Textures, texture)
	return s.textures[index], true
}

func (s *Source) image(index int) int {
	if s.images[index] == nil {
		s.images[index] = &model.Image{Encoded: s.from.Images[index]}
	}
	written := s.file.image(s.images[index])
	if s.file.err == nil {
		own, image := s.from.Doc.Images[index], s.file.doc.Images[written]
		image.Name, image.Extras = own.Name, own.Extras
	}
	return written
}

package glb

import (
	"bytes"
	"cmp"
	"fmt"
	"image"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"github.com/flaybench/flaybench/internal/export/texture"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/vec"
)

const extensionTransform = "KHR_texture_transform"

var (
	alphaModes = [...]gltf.AlphaMode{model.AlphaOpaque: gltf.AlphaOpaque, model.AlphaMask: gltf.AlphaMask, model.AlphaBlend: gltf.AlphaBlend}
	wraps      = [...]gltf.WrappingMode{
		model.WrapRepeat: gltf.WrapRepeat, model.WrapClamp: gltf.WrapClampToEdge, model.WrapMirror: gltf.WrapMirroredRepeat,
	}
)

type textureKey struct {
	image        *model.Image
	wrapU, wrapV model.Wrap
	nearest      bool
}

// transform is spelt out here, because importing the library's type for it would
// change how the library decodes models.
type transform struct {
	Offset   [2]float32 `json:"offset"`
	Rotation float32    `json:"rotation"`
	Scale    [2]float32 `json:"scale"`
}

func (f *File) material(m *model.Material) int {
	if index, known := f.materials[m]; known {
		return index
	}
	color := m.BaseColor
	written := &gltf.Material{
		Name: m.Name, DoubleSided: m.DoubleSided, AlphaMode: alphaModes[m.Alpha],
		PBRMetallicRoughness: &gltf.PBRMetallicRoughness{
			BaseColorFactor: &[4]float64{float64(color[0]), float64(color[1]), float64(color[2]), float64(color[3])},
			MetallicFactor:  new(float64(m.Metallic)), RoughnessFactor: new(float64(m.Roughness)),
			BaseColorTexture: f.textureInfo(m.BaseColorTexture), MetallicRoughnessTexture: f.textureInfo(m.MetallicRoughnessTexture),
		},
		EmissiveFactor:  [3]float64{float64(m.Emissive[0]), float64(m.Emissive[1]), float64(m.Emissive[2])},
		EmissiveTexture: f.textureInfo(m.EmissiveTexture),
	}
	if m.Alpha == model.AlphaMask {
		written.AlphaCutoff = new(float64(m.AlphaCutoff))
	}
	if info := f.textureInfo(m.NormalTexture); info != nil {
		written.NormalTexture = &gltf.NormalTexture{
			Index: &info.Index, TexCoord: info.TexCoord, Extensions: info.Extensions, Scale: new(float64(m.NormalTexture.Strength)),
		}
	}
	if info := f.textureInfo(m.OcclusionTexture); info != nil {
		written.OcclusionTexture = &gltf.OcclusionTexture{
			Index: &info.Index, TexCoord: info.TexCoord, Extensions: info.Extensions, Strength: new(float64(m.OcclusionTexture.Strength)),
		}
	}
	f.materials[m] = len(f.doc.Materials)
	f.doc.Materials = append(f.doc.Materials, written)
	return f.materials[m]
}

func (f *File) textureInfo(t *model.Texture) *gltf.TextureInfo {
	if t == nil {
		return nil
	}
	index, kept := f.keptTextures[t]
	if !kept {
		index = f.texture(textureKey{t.Image, t.WrapU, t.WrapV, t.Nearest})
	}
	info := &gltf.TextureInfo{Index: index, TexCoord: t.UVSet}
	if t.Scale != (vec.Vec2{X: 1, Y: 1}) || t.Offset != (vec.Vec2{}) || t.RotationRadians != 0 {
		info.Extensions = gltf.Extensions{extensionTransform: transform{
			Offset: [2]float32{t.Offset.X, t.Offset.Y}, Rotation: t.RotationRadians, Scale: [2]float32{t.Scale.X, t.Scale.Y},
		}}
		f.useExtension(extensionTransform)
	}
	return info
}

func (f *File) texture(key textureKey) int {
	if index, known := f.textures[key]; known {
		return index
	}
	sampler := &gltf.Sampler{
		MagFilter: gltf.MagLinear, MinFilter: gltf.MinLinearMipMapLinear, WrapS: wraps[key.wrapU], WrapT: wraps[key.wrapV],
	}
	if key.nearest {
		sampler.MagFilter = gltf.MagNearest
	}
	f.textures[key] = len(f.doc.Textures)
	f.doc.Textures = append(f.doc.Textures, &gltf.Texture{Sampler: new(len(f.doc.Samplers)), Source: new(f.image(key.image))})
	f.doc.Samplers = append(f.doc.Samplers, sampler)
	return f.textures[key]
}

func (f *File) image(picture *model.Image) int {
	if _, known := f.images[picture]; !known {
		data, format, err := portable(picture)
		if err == nil {
			f.images[picture], err = modeler.WriteImage(f.doc, "", "image/"+format, bytes.NewBuffer(data))
		}
		f.err = cmp.Or(f.err, err)
	}
	return f.images[picture]
}

// portable returns an image as a PNG or JPEG file, the two that every viewer reads.
func portable(picture *model.Image) (data []byte, format string, err error) {
	_, format, _ = image.DecodeConfig(bytes.NewReader(picture.Encoded)) // without a file there are pixels
	if format == "png" || format == "jpeg" {
		return picture.Encoded, format, nil
	}
	pixels, err := texture.Pixels(picture)
	if err != nil {
		return nil, "", fmt.Errorf("the model has a damaged %s image: %w", format, err)
	}
	data, err = texture.EncodePNG(pixels)
	return data, "png", err
}

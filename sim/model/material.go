package model

import (
	"cmp"
	"math"

	"github.com/qmuntal/gltf"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

var (
	white = [4]float32{1, 1, 1, 1}
	// bareSkin is for triangles with neither a material nor vertex colours.
	bareSkin = Material{Name: "skin", BaseColor: white, Roughness: 0.6, BareSkin: true}

	alphaModes = [...]AlphaMode{gltf.AlphaOpaque: AlphaOpaque, gltf.AlphaMask: AlphaMask, gltf.AlphaBlend: AlphaBlend}
	wraps      = [...]Wrap{gltf.WrapRepeat: WrapRepeat, gltf.WrapClampToEdge: WrapClamp, gltf.WrapMirroredRepeat: WrapMirror}
)

// material returns the index among the model's materials of one in the file, or
// of a stand-in if there is none.
func (l *loader) material(place string, index *int, hasColors bool) int {
	const bareKey, paintedKey = -1, -2
	key, material := bareKey, bareSkin
	if index != nil && follow(l, place, "materials", l.doc.Materials, *index) != nil {
		key = *index
	} else if hasColors {
		key, material.Name, material.BareSkin = paintedKey, "vertex colours", false
	}
	if known, ok := l.materials[key]; ok {
		return known
	}
	if key >= 0 {
		material = l.planMaterial(entry("materials", key), l.doc.Materials[key])
	}
	l.materials[key] = len(l.model.Materials)
	l.model.Materials = append(l.model.Materials, material)
	return l.materials[key]
}

func (l *loader) planMaterial(place string, source *gltf.Material) Material {
	pbr := l.metallicRoughness(place, source)
	material := Material{
		Name: source.Name, DoubleSided: source.DoubleSided,
		Metallic: unit(pbr.MetallicFactorOrDefault()), Roughness: unit(pbr.RoughnessFactorOrDefault()),
		Alpha: alphaModes[source.AlphaMode], AlphaCutoff: unit(source.AlphaCutoffOrDefault()),
		BaseColorTexture:         l.texture(place, pbr.BaseColorTexture, 1, true),
		MetallicRoughnessTexture: l.texture(place, pbr.MetallicRoughnessTexture, 1, false),
		EmissiveTexture:          l.texture(place, source.EmissiveTexture, 1, false),
	}
	material.Transmission = l.transmission(place, source)
	for i, value := range pbr.BaseColorFactorOrDefault() {
		material.BaseColor[i] = unit(value)
	}
	for i, value := range source.EmissiveFactor {
		material.Emissive[i] = unit(value)
	}
	if t := source.NormalTexture; t != nil && t.Index != nil {
		info := &gltf.TextureInfo{Index: *t.Index, TexCoord: t.TexCoord, Extensions: t.Extensions}
		material.NormalTexture = l.texture(place, info, exact.FiniteOr(float32(t.ScaleOrDefault()), 1), false)
	}
	if t := source.OcclusionTexture; t != nil && t.Index != nil {
		info := &gltf.TextureInfo{Index: *t.Index, TexCoord: t.TexCoord, Extensions: t.Extensions}
		material.OcclusionTexture = l.texture(place, info, unit(t.StrengthOrDefault()), false)
	}
	return material
}

// metallicRoughness returns a material's main values, whichever way it gives them.
func (l *loader) metallicRoughness(place string, source *gltf.Material) *gltf.PBRMetallicRoughness {
	specular := struct {
		Diffuse           *[4]float64       `json:"diffuseFactor"`
		DiffuseTexture    *gltf.TextureInfo `json:"diffuseTexture"`
		Glossiness        float64           `json:"glossinessFactor"`
		GlossinessTexture *gltf.TextureInfo `json:"specularGlossinessTexture"`
	}{Glossiness: 1}
	if l.decodeKept(place+".extensions."+extensionSpecular, source.Extensions[extensionSpecular], &specular) {
		if specular.GlossinessTexture != nil {
			const typicalTexel = 0.6 // the texture isn't read, and the factor alone would make a mirror
			specular.Glossiness *= typicalTexel
		}
		return &gltf.PBRMetallicRoughness{
			BaseColorFactor: specular.Diffuse, BaseColorTexture: specular.DiffuseTexture,
			MetallicFactor: new(0.0), RoughnessFactor: new(1 - specular.Glossiness),
		}
	}
	pbr := cmp.Or(source.PBRMetallicRoughness, &gltf.PBRMetallicRoughness{})
	if _, unlit := source.Extensions[extensionUnlit]; unlit && pbr.MetallicFactor == nil {
		pbr.MetallicFactor = new(0.0) // it is lit here, and was never meant as metal
	}
	return pbr
}

func (l *loader) transmission(place string, source *gltf.Material) float32 {
	const extension = "KHR_materials_transmission"
	var transmission struct {
		Factor  float64           `json:"transmissionFactor"`
		Texture *gltf.TextureInfo `json:"transmissionTexture"`
	}
	if !l.decodeKept(place+".extensions."+extension, source.Extensions[extension], &transmission) || transmission.Texture != nil {
		return 0
	}
	return unit(transmission.Factor)
}

func unit(value float64) float32 { return exact.Saturate(float32(value)) }

// texture returns a texture that is still without its image, or nil.
func (l *loader) texture(place string, info *gltf.TextureInfo, strength float32, isBaseColor bool) *Texture {
	if info == nil {
		return nil
	}
	source := follow(l, place, "textures", l.doc.Textures, info.Index)
	if source == nil {
		return nil
	}
	texture := l.placeTexture(place, info)
	texture.Strength = strength
	place = entry("textures", info.Index)
	if source.Sampler != nil {
		if sampler := follow(l, place+".sampler", "samplers", l.doc.Samplers, *source.Sampler); sampler != nil {
			texture.WrapU, texture.WrapV, texture.Nearest = wraps[sampler.WrapS], wraps[sampler.WrapT], sampler.MagFilter == gltf.MagNearest
		}
	}
	var webp struct {
		Source *int `json:"source"`
	}
	l.decodeKept(place+".extensions."+extensionWebP, source.Extensions[extensionWebP], &webp)
	picture := cmp.Or(source.Source, webp.Source)
	if picture == nil {
		l.warn(place, "has no PNG, JPEG or WebP image, and is left out")
	} else if follow(l, place+".source", "images", l.doc.Images, *picture) != nil {
		l.textures = append(l.textures, texturePlan{texture: texture, index: info.Index, image: *picture, isBaseColor: isBaseColor})
	}
	return texture
}

// placeTexture reads which UVs a texture uses, and how they are transformed.
func (l *loader) placeTexture(place string, info *gltf.TextureInfo) *Texture {
	transform := struct {
		Offset   [2]float32 `json:"offset"`
		Rotation float32    `json:"rotation"`
		Scale    [2]float32 `json:"scale"`
		UVSet    int        `json:"texCoord"`
	}{Scale: [2]float32{1, 1}, UVSet: info.TexCoord}
	given := transform
	if l.decodeKept(place+": "+extensionTransform, info.Extensions[extensionTransform], &given) {
		transform = given
	}
	if transform.UVSet < 0 || transform.UVSet >= maxUVSets {
		l.warn(place, "a texture asks for UV set %d, and gets the first", transform.UVSet)
		transform.UVSet = 0
	}
	return &Texture{
		UVSet:           transform.UVSet,
		Scale:           vec.Vec2{X: transform.Scale[0], Y: transform.Scale[1]},
		Offset:          vec.Vec2{X: transform.Offset[0], Y: transform.Offset[1]},
		RotationRadians: float32(math.Mod(float64(transform.Rotation), 2*math.Pi)),
	}
}

// mapBaseColors fills in Looks.UVs.
func (l *loader) mapBaseColors() {
	looks := &l.model.Looks
	looks.UVs = make([]vec.Vec2, len(l.geometry.Positions))
	for _, part := range looks.Parts {
		texture := cmp.Or(looks.Materials[part.Material].BaseColorTexture, &Texture{Scale: vec.Vec2{X: 1, Y: 1}})
		if texture.UVSet >= part.UVSets {
			if texture.Image != nil {
				l.warn(l.geometry.Joints[part.Joint].Name, "has a textured part without the UVs that its texture asks for")
			}
			continue
		}
		sin, cos := exact.SinCos(texture.RotationRadians)
		for _, vertex := range l.geometry.Indices[3*part.FirstTriangle:][:3*part.Triangles] {
			own := looks.UVSets[texture.UVSet][vertex]
			scaled := vec.Vec2{X: float32(own.X * texture.Scale.X), Y: float32(own.Y * texture.Scale.Y)}
			uv := vec.Vec2{X: scaled.Dot(vec.Vec2{X: cos, Y: sin}), Y: scaled.Dot(vec.Vec2{X: -sin, Y: cos})}.Add(texture.Offset)
			looks.UVs[vertex] = vec.Vec2{X: exact.FiniteOr(uv.X, 0), Y: exact.FiniteOr(uv.Y, 0)}
		}
	}
}

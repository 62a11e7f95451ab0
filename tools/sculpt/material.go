package main

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"math"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/ext/texturetransform"
	"github.com/qmuntal/gltf/modeler"

	"github.com/flaybench/flaybench/sim/vec"
)

type material struct {
	name                string
	roughness, metallic float32
	doubleSided, cutOut bool
	// Any texture may be nil. finishes has roughness in green and metal in blue.
	colors, normals, finishes image.Image
	// With a tileMM, colors repeats at that width over UVs whose square is mmPerUV wide.
	tileMM, mmPerUV float32
}

func addMaterial(doc *gltf.Document, m material) int {
	pbr := &gltf.PBRMetallicRoughness{RoughnessFactor: new(float64(m.roughness)), MetallicFactor: new(float64(m.metallic))}
	out := &gltf.Material{Name: m.name, PBRMetallicRoughness: pbr, DoubleSided: m.doubleSided}
	if m.cutOut {
		out.AlphaMode = gltf.AlphaMask
	}
	if m.colors != nil {
		pbr.BaseColorTexture = &gltf.TextureInfo{Index: addTexture(doc, m.colors, m.cutOut)}
	}
	if m.tileMM > 0 {
		tiles := float64(m.mmPerUV / m.tileMM)
		transform := &texturetransform.TextureTranform{Scale: [2]float64{tiles, tiles}}
		pbr.BaseColorTexture.Extensions = gltf.Extensions{texturetransform.ExtensionName: transform}
		doc.ExtensionsUsed = []string{texturetransform.ExtensionName}
	}
	if m.finishes != nil {
		pbr.MetallicRoughnessTexture = &gltf.TextureInfo{Index: addTexture(doc, m.finishes, false)}
	}
	if m.normals != nil {
		out.NormalTexture = &gltf.NormalTexture{Index: new(addTexture(doc, m.normals, false))}
	}
	doc.Materials = append(doc.Materials, out)
	return len(doc.Materials) - 1
}

func addTexture(doc *gltf.Document, picture image.Image, keepAlpha bool) int {
	var file bytes.Buffer
	mimeType := "image/jpeg"
	if keepAlpha {
		mimeType = "image/png"
		check(png.Encode(&file, picture))
	} else {
		check(jpeg.Encode(&file, picture, &jpeg.Options{Quality: 82}))
	}
	source, err := modeler.WriteImage(doc, "", mimeType, &file)
	check(err)
	doc.Textures = append(doc.Textures, &gltf.Texture{Source: &source})
	return len(doc.Textures) - 1
}

// linear decodes an sRGB colour, nearly.
func linear(c vec.Vec3) vec.Vec3 {
	decode := func(x float32) float32 { return float32(math.Pow(float64(saturate(x)), 2.2)) }
	return at(decode(c.X), decode(c.Y), decode(c.Z))
}

// picture samples a function of UV, which gives an sRGB colour and an opacity.
func picture(width, height int, sample func(u, v float32) (vec.Vec3, float32)) image.Image {
	out := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			shade, opacity := sample((float32(x)+0.5)/float32(width), (float32(y)+0.5)/float32(height))
			c := toRGBA(shade)
			copy(out.Pix[out.PixOffset(x, y):], []uint8{c.R, c.G, c.B, uint8(255 * saturate(opacity))})
		}
	}
	return out
}

// weave is a tile of pale cloth. Each thread passes over some of those that cross it, and under as many.
func weave(over int32) image.Image {
	const threads, size = 64, 256
	return picture(size, size, func(u, v float32) (vec.Vec3, float32) {
		thread, crossing, across, along := int32(u*threads), int32(v*threads), u*threads, v
		if (thread+crossing)/over%2 == 0 {
			thread, across, along = crossing+threads, v*threads, u
		}
		sin, cos := sinCos(along)
		slub := streaks(at(sin, cos, 7*float32(thread)), 0.9, 0.9, 1)
		roundness := bell(1.5 * (across - floor(across) - 0.5))
		level := 0.84 + 0.12*roundness + 0.05*slub
		return at(level, level, level), 1
	})
}

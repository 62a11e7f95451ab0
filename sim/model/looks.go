package model

import (
	"image"
	"slices"

	"github.com/flaybench/flaybench/sim/vec"
)

// Looks is a model's own appearance, which shows wherever it is intact.
// Nothing in it affects the simulation.
type Looks struct {
	// Parts covers the mesh's triangles in order, without gaps.
	Parts     []Part
	Materials []Material
	// UVs has one entry per vertex: where it samples its material's
	// BaseColorTexture, with the texture's transform applied. A part without
	// that texture has its first UV set here, or zeros.
	UVs []vec.Vec2
	// UVSets holds the file's UV sets as they are, each with one entry per vertex.
	UVSets [][]vec.Vec2
	// Colors has one linear RGBA colour per vertex, or none. It multiplies
	// the base colour.
	Colors [][4]float32
}

// Part is a run of triangles with one material: a glTF primitive as one node
// places it. Parts share no vertices.
type Part struct {
	FirstTriangle, Triangles int
	// Material is an index into [Looks.Materials].
	Material int
	// Joint is the node that holds the part. Unless Skin is set, the part
	// moves rigidly with it.
	Joint int
	Skin  *Skin
	// UVSets says how many of [Looks.UVSets] the part has.
	UVSets int
	// MorphNames names the part's morphs, which start at FirstMorph in the mesh.
	MorphNames []string
	FirstMorph int
	// KindMask is the image that paints its kinds, if any: see [Model.WithKindMasks].
	KindMask *Image
}

// Skin is a run of the mesh's binds that one glTF skin lists.
type Skin struct {
	Name             string
	FirstBind, Binds int
}

// Material is a glTF metallic-roughness material. Any texture may be nil.
type Material struct {
	Name string
	// BaseColor is linear RGBA. It multiplies BaseColorTexture.
	BaseColor           [4]float32
	Metallic, Roughness float32
	// Emissive is linear RGB.
	Emissive [3]float32
	// BareSkin marks a material with no look of its own, to be drawn in the
	// preset's skin colour and roughness instead.
	BareSkin    bool
	DoubleSided bool
	Alpha       AlphaMode
	// AlphaCutoff is the least alpha that shows under [AlphaMask].
	AlphaCutoff float32
	// Transmission, from 0 to 1, makes glass of it whatever its alpha. It is the
	// factor of KHR_materials_transmission, or 0 where that has a texture.
	Transmission float32

	BaseColorTexture         *Texture
	MetallicRoughnessTexture *Texture
	NormalTexture            *Texture
	OcclusionTexture         *Texture
	EmissiveTexture          *Texture
}

// Textures lists the textures that the material has.
func (m *Material) Textures() []*Texture {
	all := []*Texture{m.BaseColorTexture, m.MetallicRoughnessTexture, m.NormalTexture, m.OcclusionTexture, m.EmissiveTexture}
	return slices.DeleteFunc(all, func(t *Texture) bool { return t == nil })
}

// AlphaMode says what a material's alpha means.
type AlphaMode uint8

// The alpha modes of glTF.
const (
	AlphaOpaque AlphaMode = iota
	AlphaMask
	AlphaBlend
)

// Texture is an image as one material uses it.
type Texture struct {
	Image        *Image
	WrapU, WrapV Wrap
	// Nearest asks for square texels when magnified.
	Nearest bool
	// UVSet is an index into [Looks.UVSets].
	UVSet int
	// Scale, RotationRadians and Offset transform the UVs, in that order.
	Scale, Offset   vec.Vec2
	RotationRadians float32
	// Strength scales the effect of a normal or occlusion texture.
	Strength float32
}

// Wrap says what a texture shows outside 0…1.
type Wrap uint8

// The wrapping modes of glTF.
const (
	WrapRepeat Wrap = iota
	WrapClamp
	WrapMirror
)

// Image is a picture that textures share.
type Image struct {
	// Encoded is the PNG, JPEG or WebP file.
	Encoded []byte
	// Pixels is sRGB with v = 0 at the top. It is nil unless some material
	// takes its base colour from the image.
	Pixels *image.NRGBA
}

package render

import (
	"cmp"

	"github.com/flaybench/flaybench/internal/base/enum"
)

// Options says how a picture is drawn. The zero value is a lit draft.
type Options struct {
	Quality  Quality
	Lighting Lighting
	Texture  Texture
	Overlays Overlay
	Inside   Inside
	// Layers draws which tissue each pixel shows, in flat colours, in place of the lit scene.
	Layers bool
	// Landmarks asks for [Picture.Landmarks].
	Landmarks bool
	// HighlightedPart is the number, from 1, of a character's part to light up, or 0.
	HighlightedPart int
	// Scale is the number of pixels per device-independent pixel, which sizes
	// lines and lettering. Zero means 1.
	Scale float32
}

func (o Options) scale() float32 { return cmp.Or(o.Scale, 1) }

// Quality trades time for finish.
type Quality uint8

// The qualities.
const (
	// Draft is for pictures in motion.
	Draft Quality = iota
	// Refined is for pictures at rest: full resolution, anti-aliased.
	Refined
)

// Lighting is a set-up of lamps.
type Lighting uint8

// The set-ups.
const (
	// Studio is soft and neutral, for judging colours.
	Studio Lighting = iota
	// Daylight is a hard sun under a blue sky.
	Daylight
	// Night is a raking warm lamp with a cold rim, for judging relief and gloss.
	Night
)

// LightingNames holds the name of each [Lighting].
var LightingNames = []string{"studio", "daylight", "night"}

func (l Lighting) String() string { return enum.Name(l, LightingNames...) }

// Texture chooses between the lit scene and a flat view of one wound texture.
type Texture uint8

// The views. On a character the flat ones show its atlas.
const (
	Lit Texture = iota
	ColorTexture
	DepthTexture
	RoughnessTexture
	MaskTexture
	NormalTexture
)

// TextureNames holds the name of each [Texture].
var TextureNames = []string{"lit", "color", "depth", "roughness", "mask", "normal"}

func (t Texture) String() string { return enum.Name(t, TextureNames...) }

// Overlay is a set of aids drawn over the lit scene.
type Overlay uint8

// The overlays. All but Strain need a character.
const (
	// Strain draws the mesentery's links as lines coloured by strain.
	Strain Overlay = 1 << iota
	Skeleton
	Regions
	// Spheres outlines the gore and bruise masks.
	Spheres
	// Capsules outlines what the guts collide with.
	Capsules
	// Atlas shows the wound atlas's texels as a chequer on the surface.
	Atlas
	// Parts colours each part by its kind.
	Parts
)

// OverlayNames holds the name of the [Overlay] 1<<i at index i.
var OverlayNames = []string{"strain", "skeleton", "regions", "spheres", "capsules", "atlas", "parts"}

// Has reports whether any overlay of other is in the set.
func (o Overlay) Has(other Overlay) bool { return o&other != 0 }

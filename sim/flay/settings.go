package flay

import "github.com/flaybench/flaybench/sim/tissue"

// Settings describe a canvas. Start from [DefaultSettings].
type Settings struct {
	// CanvasSize is the edge of a flat canvas in texels, from 1 to [MaxCanvasSize].
	CanvasSize int
	// MMPerUnit is the length of one UV unit on a flat canvas.
	MMPerUnit float32
	// Seed varies the grain, and the outline of ragged wounds.
	Seed uint32
	// MaxUpdatesPerTick is how many canvases a game uploads in one frame.
	MaxUpdatesPerTick int

	// PerPixel keeps what package draw needs to shade each pixel, so that wounds
	// are sharp at any distance. It changes no depth, and no digest.
	PerPixel bool

	// RaggedMM is how far a wound's rim strays from its ideal outline.
	RaggedMM float32
	// RaggedSizeMM is the size of the largest tatters and lumps.
	RaggedSizeMM float32
	// Unevenness is the share by which a blow's depth varies over its floor,
	// from 0 to 1.
	Unevenness float32
	// Steepness turns a dish into a pit with upright walls, from 0 to 1.
	Steepness float32
	// Toughness divides the depth that a blow takes from each [tissue.Layer].
	Toughness [tissue.LayerCount]float32

	// Blood is how freely wounds bleed, from 0 (no blood at all) to 1.
	Blood float32
	// BloodStainMM is how far blood spreads over the skin round a rim.
	BloodStainMM float32
	// BloodRunMM is how far blood trickles down from a wound.
	BloodRunMM float32

	Garments Garments

	// The remaining fields only colour the wounds, so [Canvas.SetSettings] applies
	// them to old ones too.

	tissue.Look
	// TileMM is the length after which a flat canvas's grain repeats downwards.
	TileMM float32
	// SolidGrain carves a flat canvas's grain from a solid, in place of TileMM's
	// pattern, so that steep walls don't smear it. An atlas's always is.
	SolidGrain bool
	// SkinColor and SkinRoughness are those of intact skin.
	SkinColor     [3]float32
	SkinRoughness float32
	// SkinDetail adds pores, creases and blotches to a flat canvas's intact
	// skin, from 0 to 1.
	SkinDetail float32
	// BloodColor is that of fresh blood, which turns to DriedBloodColor.
	BloodColor, DriedBloodColor [3]float32
	// BloodDryTicks is how long blood takes to dry. With 0 it stays wet.
	BloodDryTicks int
	// BruiseColor is that of the middle of a bruise.
	BruiseColor [3]float32
	// NormalMap adds a third texture, made from the wounds' slopes.
	NormalMap bool
	// Relief scales the bumps that grain adds to the normal map; 1 is lifelike.
	Relief float32
	// Cavity darkens hollows and creases, from 0 to 1.
	Cavity float32

	// These belong to the per-pixel look alone.

	// HueDegrees turns every colour of the body round the colour wheel.
	HueDegrees float32
	// Flatness fades grain, gloss and shadow to flat colours, from 0 to 1.
	Flatness float32
	// InkMM is the width of a line, of InkColor, along rims and between tissues.
	InkMM    float32
	InkColor [3]float32
}

// MaxCanvasSize is the greatest edge of a flat canvas, in texels.
const MaxCanvasSize = 4096

// DefaultSettings returns the reference model: round, dry craters.
func DefaultSettings() Settings {
	return Settings{
		CanvasSize:        128,
		MMPerUnit:         1000,
		Seed:              0xF1A95EED,
		MaxUpdatesPerTick: 4,
		RaggedSizeMM:      8,
		Toughness:         [tissue.LayerCount]float32{1, 1, 1, 1, 1},
		Garments:          Garments{ClothMM: 0.6, ClothToughness: 1, TearMM: 3, SoakMM: 30, ArmorMM: 2.5, ArmorToughness: 4},
		Look:              tissue.DefaultLook(),
		TileMM:            20,
		SkinColor:         [3]float32{0.78, 0.66, 0.60},
		SkinRoughness:     0.55,
		BloodColor:        [3]float32{0.36, 0.02, 0.02},
		DriedBloodColor:   [3]float32{0.22, 0.06, 0.035},
		BruiseColor:       [3]float32{0.27, 0.12, 0.2},
		InkColor:          [3]float32{0.1, 0.03, 0.05},
	}
}

// looks returns the settings without those that shading never reads.
func (s Settings) looks() Settings {
	s.MaxUpdatesPerTick, s.Toughness = 0, [tissue.LayerCount]float32{}
	s.RaggedMM, s.RaggedSizeMM, s.Unevenness, s.Steepness, s.BloodStainMM, s.BloodRunMM = 0, 0, 0, 0, 0, 0
	s.HueDegrees, s.Flatness, s.InkMM, s.InkColor = 0, 0, 0, [3]float32{}
	s.Garments = Garments{}
	return s
}

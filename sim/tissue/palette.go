package tissue

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/rgb"
	"github.com/flaybench/flaybench/sim/vec"
)

// Color is sRGB, from 0 to 1.
type Color struct{ R, G, B float32 }

// Sample is the look of one point of tissue.
type Sample struct {
	Color Color
	// Roughness is perceptual, from 0 to 1.
	Roughness float32
	// HeightMM is the relief of the grain.
	HeightMM float32
	// Crease is 1 in the furrows of the grain, where blood and shadow gather.
	Crease float32
}

// Palette draws the grain of each layer. It remembers where it last was, so
// each goroutine needs a copy of its own.
type Palette struct {
	epidermis, dermis, lobule, septum, muscle, sheath rgb.Color
	ivory, canal, strut, redMarrow, yellowMarrow      rgb.Color

	dermalFibres, lobules, fascicles, bundles, canals field
	boneGrain, struts, marrowPatches                  field
	blotches, vessels, meander, swell, shreds         field

	mottling float32
}

// NewPalette returns the palette for texels of the given size. On a plane its
// grain repeats downwards after tileMM.
func NewPalette(look Look, seed uint32, tileMM, texelMM float32) Palette {
	w := fieldSettings{seed: seed, tileMM: exact.AtLeast(tileMM, 0.001), scale: exact.Clamp(look.GrainScale, 0.01, 100)}
	if look.FadeGrain {
		w.texelMM = exact.AtLeast(texelMM, 0)
	}
	stretch := 1 + float32(15*exact.Saturate(look.Fibres))
	follow := func(layer Layer, color rgb.Color) rgb.Color {
		return color.Add(rgb.From(look.Tints[layer]).Add(rgb.From(DefaultLook().Tints[layer]).Scale(-1)).Scale(0.5))
	}
	return Palette{
		epidermis:    follow(Skin, rgb.Color{R: 0.72, G: 0.55, B: 0.47}),
		dermis:       rgb.From(look.Tints[Skin]),
		lobule:       rgb.From(look.Tints[Fat]),
		septum:       follow(Fat, rgb.Color{R: 0.88, G: 0.76, B: 0.70}),
		muscle:       rgb.From(look.Tints[Muscle]),
		sheath:       follow(Muscle, rgb.Color{R: 0.86, G: 0.78, B: 0.76}),
		ivory:        rgb.From(look.Tints[Cortex]),
		canal:        follow(Cortex, rgb.Color{R: 0.45, G: 0.25, B: 0.22}),
		strut:        follow(Cortex, rgb.Color{R: 0.88, G: 0.83, B: 0.72}),
		redMarrow:    rgb.From(look.Tints[Marrow]),
		yellowMarrow: follow(Marrow, rgb.Color{R: 0.84, G: 0.70, B: 0.40}),

		dermalFibres:  w.field(6, 0x51, 1),
		lobules:       w.field(0.5, 0xFA7, 1),
		fascicles:     w.field(1.4285715, 0x3A5, stretch),
		bundles:       w.field(0.33333334, 0x9C1, stretch),
		canals:        w.field(2.857143, 0xB0E, 1),
		boneGrain:     w.field(3, 0x77, stretch),
		struts:        w.field(1.5, 0x1D3, 1),
		marrowPatches: w.field(0.6, 0x4E2, 1),
		blotches:      w.field(0.2, 0xB107, 1),
		vessels:       w.field(0.26, 0x7E55, 1),
		meander:       w.field(0.42, 0x3EA, 1),
		swell:         w.field(0.075, 0x5E11, 1),
		shreds:        w.field(0.7, 0x5A2D, min(stretch, 5)),

		mottling: exact.Saturate(look.Mottling),
	}
}

// Flat samples a layer on a plane, a fraction of the way through it, as
// [Table.At] gives them. Muscle fibres run along Y.
func (p *Palette) Flat(layer Layer, fraction float32, atMM vec.Vec2) Sample {
	return p.sample(layer, fraction, &place{at: vec.Vec3{X: atMM.X, Y: atMM.Y}})
}

// Solid is like [Palette.Flat] for a point in a body, so that a curved surface
// shows no seam. Muscle fibres run along the unit vector fibre.
func (p *Palette) Solid(layer Layer, fraction float32, atMM, fibre vec.Vec3) Sample {
	return p.sample(layer, fraction, &place{at: atMM, fibre: fibre, solid: true})
}

func (p *Palette) sample(layer Layer, fraction float32, where *place) (sample Sample) {
	blotch, lumpMM := p.disturb(layer, where)
	switch layer {
	case Skin:
		return p.skin(fraction, where, blotch)
	case Cortex:
		return p.cortex(fraction, where, blotch)
	case Fat:
		sample = p.fat(fraction, where, blotch)
	case Muscle:
		sample = p.muscleAt(fraction, where, blotch)
	default:
		sample = p.marrow(fraction, where, blotch)
	}
	sample.HeightMM += lumpMM
	return sample
}

// disturb bends the grain's straight cell walls by moving the place, and
// returns how far it lies in a blotch, and how high on a lump of torn flesh.
func (p *Palette) disturb(layer Layer, where *place) (blotch, lumpMM float32) {
	if p.mottling == 0 {
		return 0, 0
	}
	broad, fine := p.blotches.smooth(where)-0.5, p.meander.smooth(where)-0.5
	bend := float32(1.15*fine) + float32(0.5*broad)
	shift := vec.Vec3{X: bend, Y: float32(1.5*broad) - fine, Z: fine}
	if layer == Muscle || layer == Cortex {
		// Fibres are taut, and only sway.
		sway := float32(4.5*(p.swell.smooth(where)-0.5)) + float32(0.3*bend)
		shift = vec.Vec3{X: sway, Y: broad, Z: float32(0.7 * sway)}
	}
	where.at = where.at.Add(shift.Scale(float32(float32(0.4*p.mottling) * p.meander.cellMM)))
	blotch = float32(p.mottling * exact.Smoothstep(0.5+float32(1.6*broad)+float32(0.7*fine)))
	return blotch, float32(float32(p.mottling*p.meander.cellMM) * (float32(0.8*broad) + float32(0.45*fine)))
}
